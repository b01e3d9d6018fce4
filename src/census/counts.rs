//! The results of a survey, and merging the results of its shards.

use itertools::Itertools;

use super::{Scope, Shard, tally::Tally};
use crate::{
    analysis::Value,
    board::Board,
    error::Error,
    support::wording::{counted, grouped},
    table::{Column, Row, Table},
};

/// The results of a [`Survey`](crate::Survey): for the whole family, for one shard, or for the part
/// that has been counted so far.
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
    pub(crate) shard: Shard,
    /// The number of the shard's units that are done, and the number that it has in all. It is
    /// `None` once the shard is finished.
    pub(crate) units: Option<(usize, usize)>,
    /// The columns that the boards are counted by.
    pub(crate) by: Vec<Column>,
    pub(crate) rows: Vec<CountedRow>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct CountedRow {
    /// The row's value in each column of [`Counts::by`].
    pub values: Vec<Value>,
    pub boards: u64,
    pub example: Board,
}

pub(super) fn table_by(by: &[Column]) -> Table {
    Table::of([by, &[Column::Boards, Column::Example]].concat())
}

impl Counts {
    /// Returns a table of the columns that were counted by, followed by `boards` and `example`.
    pub fn table(&self) -> Table {
        table_by(&self.by)
    }

    /// Returns the rows for `table`, which should come from [`table`](Self::table) or
    /// [`Survey::table`](crate::Survey::table). The rows are sorted by the columns that were
    /// counted by, with absent values last.
    pub fn rows<'t>(&self, table: &'t Table) -> impl Iterator<Item = Row<'t>> {
        self.rows.iter().map(|row| {
            table.row(|column| match self.by.iter().position(|&other| other == column) {
                Some(index) => row.values[index].clone(),
                None if column == Column::Boards => row.boards.into(),
                None => column.spell(&row.example),
            })
        })
    }

    /// Returns the highest value of `column`, the number of boards that have it, and one of those
    /// boards. Returns `None` if no board has a value in that column.
    ///
    /// # Errors
    ///
    /// Returns [`InvalidRequest`](crate::ErrorKind::InvalidRequest) if the survey did not count by
    /// `column`.
    pub fn highest(&self, column: &str) -> Result<Option<(Value, u64, &Board)>, Error> {
        let column = Column::find(column, &self.by).map_err(Error::invalid_request)?;
        Ok(self.highest_rows(column).map(|(value, rows)| {
            (value.clone(), rows.iter().map(|row| row.boards).sum(), &rows[0].example)
        }))
    }

    /// Returns the highest value of `column` and the rows that have it, or `None` if no row has a
    /// value in that column.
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

    /// Describes in words the census and the shard that these counts belong to.
    pub fn describe(&self) -> String {
        let by = self.by.iter().map(|column| column.name()).join(",");
        let shard = if self.shard == Shard::WHOLE {
            String::new()
        } else {
            format!("shard {} of ", self.shard)
        };
        format!("{shard}{}, by {by}", self.scope)
    }

    /// Returns the fraction of the shard's work that is done, from 0 to 1. A survey that is not
    /// divided is one shard.
    pub fn share_done(&self) -> f64 {
        self.units.map_or(1.0, |(done, all)| done as f64 / all as f64)
    }

    /// Combines all the `shards` of a survey into the counts of the whole family. Each shard comes
    /// with a name, such as that of its file, for use in error messages.
    ///
    /// # Errors
    ///
    /// Returns [`InvalidBoard`](crate::ErrorKind::InvalidBoard) if a shard is missing, repeated or
    /// unfinished, if the shards come from different surveys or methods of counting, or if their
    /// boards do not add up to the family's.
    pub fn merge(shards: impl IntoIterator<Item = (String, Self)>) -> Result<Self, Error> {
        let shards =
            shards.into_iter().sorted_by_key(|(_, counts)| counts.shard.number).collect_vec();
        check_set(&shards).map_err(Error::invalid)?;
        let (_, first) = &shards[0];
        let (scope, by) = (first.scope.clone(), first.by.clone());
        let rows =
            Tally::of_rows(shards.into_iter().flat_map(|(_, counts)| counts.rows)).into_rows();
        Ok(Self { scope, shard: Shard::WHOLE, units: None, by, rows })
    }
}

/// Checks that `shards`, which must be sorted by number, make up exactly one finished census.
fn check_set(shards: &[(String, Counts)]) -> Result<(), String> {
    let (_, first) = shards.first().ok_or("there is no shard to merge")?;
    if let Some((name, _)) = shards.iter().find(|(_, counts)| counts.units.is_some()) {
        return Err(format!("{name} is the progress of a census that has not ended"));
    }
    for ((name, one), (other_name, two)) in shards.iter().tuple_windows() {
        if (&one.scope, one.shard.count, &one.by) != (&two.scope, two.shard.count, &two.by) {
            let [one, two] = [one, two].map(Counts::describe);
            return Err(format!(
                "the shards are not of one census: {name} is {one}, and {other_name} is {two}"
            ));
        }
        if one.shard == two.shard {
            return Err(format!("shard {} is given twice: {name} and {other_name}", one.shard));
        }
    }
    let count = first.shard.count;
    if let missing @ 1.. = count as usize - shards.len() {
        let is_missing = |number: &u32| {
            shards.binary_search_by_key(number, |(_, counts)| counts.shard.number).is_err()
        };
        let first_few = (1..=count).filter(is_missing).take(10).join(", ")
            + if missing > 10 { "…" } else { "" };
        return Err(format!("the set lacks {} of {count}: {first_few}", counted(missing, "shard")));
    }
    let rows = shards.iter().flat_map(|(_, counts)| &counts.rows);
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
