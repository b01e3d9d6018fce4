//! What a survey found, and putting its shards together.

use itertools::Itertools;

use super::{Scope, Shard, tally::Tally};
use crate::{
    analysis::Value,
    board::Board,
    error::Error,
    support::wording::{counted, grouped},
    table::{Column, Row, Table},
};

/// What a [`Survey`](crate::Survey) found: in the whole family, in a shard, or so far.
///
/// ```
/// use tiltgraph::{Budget, Counts, Family, Survey};
///
/// let (survey, budget) = (Survey::new(Family::new(5, 5)).by("states")?, Budget::default());
/// let mut shards = Vec::new();
/// for number in 1..=2 {
///     let mut file = Vec::new();
///     survey.clone().shard(number, 2)?.count(budget)?.write(&mut file)?;
///     shards.push((format!("{number}.csv"), Counts::read(&file[..])?));
/// }
/// let counts = Counts::merge(shards)?;
/// assert_eq!(counts, survey.count(budget)?);
/// assert_eq!(counts.table().header(), ["states", "boards", "example"]);
/// assert_eq!(counts.highest("states")?.unwrap().1 % 4, 0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Counts {
    pub(crate) scope: Scope,
    pub(crate) share: Shard,
    /// While it is unfinished: how many units are done, and how many there are.
    pub(crate) units: Option<(usize, usize)>,
    pub(crate) by: Vec<Column>,
    pub(crate) rows: Vec<CountedRow>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct CountedRow {
    /// One for each column that is counted by.
    pub values: Vec<Value>,
    pub boards: u64,
    pub example: Board,
}

pub(super) fn table_by(by: &[Column]) -> Table {
    Table::of([by, &[Column::Boards, Column::Example]].concat())
}

impl Counts {
    /// A table of the columns that were counted by, and then `boards` and `example`.
    pub fn table(&self) -> Table {
        table_by(&self.by)
    }

    /// Its rows for such a table, sorted by those columns with absent values last.
    pub fn rows<'t>(&self, table: &'t Table) -> impl Iterator<Item = Row<'t>> {
        self.rows.iter().map(|row| {
            table.row(|column| match self.by.iter().position(|&other| other == column) {
                Some(index) => row.values[index].clone(),
                None if column == Column::Boards => row.boards.into(),
                None => column.spell(&row.example),
            })
        })
    }

    /// The highest value of a column, how many boards have it, and one of them. It is `None` if no
    /// board has a value.
    ///
    /// # Errors
    ///
    /// [`InvalidRequest`](crate::ErrorKind::InvalidRequest) if the survey was not by that column.
    pub fn highest(&self, column: &str) -> Result<Option<(Value, u64, &Board)>, Error> {
        let column = Column::find(column, &self.by).map_err(Error::invalid_request)?;
        Ok(self.highest_rows(column).map(|(value, rows)| {
            (value.clone(), rows.iter().map(|row| row.boards).sum(), &rows[0].example)
        }))
    }

    pub(crate) fn highest_rows(&self, column: Column) -> Option<(&Value, Vec<&CountedRow>)> {
        let index = self.by.iter().position(|&other| other == column)?;
        let values = self.rows.iter().map(|row| &row.values[index]);
        let highest =
            values.min_by(|a, b| a.compare(b, true)).filter(|&value| *value != Value::Absent)?;
        Some((highest, self.rows.iter().filter(|row| row.values[index] == *highest).collect()))
    }

    /// Returns only the rows that satisfy the conditions of `table`.
    #[must_use]
    pub fn filtered(&self, table: &Table) -> Self {
        let kept = self.rows.iter().zip(self.rows(table)).filter(|(_, row)| row.failures() == 0);
        let rows = kept.map(|(row, _)| row.clone()).collect();
        Self { scope: self.scope.clone(), by: self.by.clone(), rows, ..*self }
    }

    /// Says in words which census, and which shard of it, these are the counts of.
    pub fn describe(&self) -> String {
        let by = self.by.iter().map(|column| column.name()).join(",");
        let shard = if self.share == Shard::WHOLE {
            String::new()
        } else {
            format!("shard {} of ", self.share)
        };
        format!("{shard}{}, by {by}", self.scope)
    }

    /// The share of its work that is done, from 0 to 1.
    pub fn share_done(&self) -> f64 {
        self.units.map_or(1.0, |(done, all)| done as f64 / all as f64)
    }

    /// Puts all the shards of a survey together. Each comes with a name for messages.
    ///
    /// # Errors
    ///
    /// If the set is incomplete, repeats a shard, or is of two surveys or methods of counting.
    pub fn merge(shards: impl IntoIterator<Item = (String, Self)>) -> Result<Self, Error> {
        let shards =
            shards.into_iter().sorted_by_key(|(_, shard)| shard.share.number).collect_vec();
        check_set(&shards).map_err(Error::invalid)?;
        let (_, first) = &shards[0];
        let (scope, by) = (first.scope.clone(), first.by.clone());
        let rows = Tally::of_rows(shards.into_iter().flat_map(|(_, shard)| shard.rows)).into_rows();
        Ok(Self { scope, share: Shard::WHOLE, units: None, by, rows })
    }
}

/// The shards are in order.
fn check_set(shards: &[(String, Counts)]) -> Result<(), String> {
    let (_, first) = shards.first().ok_or("there is no shard to merge")?;
    if let Some((name, _)) = shards.iter().find(|(_, shard)| shard.units.is_some()) {
        return Err(format!("{name} is the progress of a census that has not ended"));
    }
    for ((name, one), (other_name, two)) in shards.iter().tuple_windows() {
        if (&one.scope, one.share.count, &one.by) != (&two.scope, two.share.count, &two.by) {
            let [one, two] = [one, two].map(Counts::describe);
            return Err(format!(
                "the shards are not of one census: {name} is {one}, and {other_name} is {two}"
            ));
        }
        if one.share == two.share {
            return Err(format!("shard {} is given twice: {name} and {other_name}", one.share));
        }
    }
    let count = first.share.count;
    if let missing @ 1.. = count as usize - shards.len() {
        let is_missing = |number: &u32| {
            shards.binary_search_by_key(number, |(_, shard)| shard.share.number).is_err()
        };
        let first_few = (1..=count).filter(is_missing).take(10).join(", ")
            + if missing > 10 { "…" } else { "" };
        return Err(format!("the set lacks {} of {count}: {first_few}", counted(missing, "shard")));
    }
    let rows = shards.iter().flat_map(|(_, shard)| &shard.rows);
    let (boards, total) =
        (rows.map(|row| u128::from(row.boards)).sum::<u128>(), first.scope.boards.into());
    if boards > total || (boards < total && first.scope.conditions.is_empty()) {
        return Err(format!(
            "the shards hold {} boards, but the family has {}",
            grouped(boards),
            grouped(total)
        ));
    }
    Ok(())
}
