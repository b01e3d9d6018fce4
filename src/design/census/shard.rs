//! Shares of a census, and putting them together again.

use std::{fmt, ops::Range};

use itertools::Itertools;

use super::{Census, CensusRow, tally::Tally};
use crate::{
    board::Family,
    error::Error,
    limits::Budget,
    wording::{counted, grouped},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Share {
    /// From 1.
    number: u32,
    count: u32,
}

impl Share {
    pub const WHOLE: Self = Self { number: 1, count: 1 };

    fn new(number: u32, count: u32) -> Option<Self> {
        (1..=count).contains(&number).then_some(Self { number, count })
    }

    pub fn parse(text: &str) -> Option<Self> {
        let (number, count) = text.split_once('/')?;
        Self::new(number.parse().ok()?, count.parse().ok()?)
    }

    /// Every method orders its units so that a run of them costs about as much as any other.
    pub(super) fn of(self, units: usize) -> Range<usize> {
        let boundary =
            |shards: u32| (units as u64 * u64::from(shards) / u64::from(self.count)) as usize;
        boundary(self.number - 1)..boundary(self.number)
    }
}

impl fmt::Display for Share {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}

/// One share of a [`Census`], to count on one of several machines.
///
/// ```
/// use tiltgraph::{Budget, Census, Family, Shard, Table, TableKind};
///
/// let (family, budget) = (Family::new(5, 5), Budget::default());
/// Census::check(&family, 100_000)?;
/// let mut shards = Vec::new();
/// for number in 1..=2 {
///     let mut file = Vec::new();
///     Shard::count(&family, number, 2, budget)?.write(&mut file)?;
///     shards.push((format!("{number}.csv"), Shard::read(&file[..])?));
/// }
/// let census = Census::merge(shards)?;
/// assert_eq!(census, Census::count_within(&family, budget)?);
/// assert_eq!(census.table_rows(&Table::new(TableKind::Census)).count(), census.rows().len());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Shard {
    pub(crate) share: Share,
    /// The family's options, and the release that cut it into units.
    pub(crate) family: String,
    /// The boards of the whole family.
    pub(crate) total: u64,
    pub(crate) rows: Vec<CensusRow>,
}

impl Shard {
    /// Counts share `number`, from 1, of `shares` that take about as long as one another.
    ///
    /// # Errors
    ///
    /// As for [`Census::count`]. A number outside the shares is an invalid request.
    pub fn count(family: &Family, number: u32, shares: u32, budget: Budget) -> Result<Self, Error> {
        let share = Share::new(number, shares).ok_or_else(|| {
            Error::invalid_request(format!("there is no shard {number} of {shares}"))
        })?;
        Ok(Self {
            share,
            rows: Census::count_share(family, share, budget)?.rows,
            family: format!("{family} in {}", env!("CARGO_PKG_VERSION")),
            total: family.boards().unwrap_or_default() as u64,
        })
    }
}

impl Census {
    /// Puts all the shards of a census together. Each comes with a name for messages.
    ///
    /// # Errors
    ///
    /// If the set is incomplete, repeats a shard, or is of two families or releases.
    pub fn merge(shards: impl IntoIterator<Item = (String, Shard)>) -> Result<Self, Error> {
        merge(shards.into_iter().collect())
    }
}

fn merge(mut tables: Vec<(String, Shard)>) -> Result<Census, Error> {
    tables.sort_by_key(|(_, table)| table.share.number);
    let Some((_, first)) = tables.first() else {
        return Err(Error::invalid("there is no shard to merge"));
    };
    let (count, total) = (first.share.count, first.total);
    for ((name, table), (other_name, other)) in tables.iter().tuple_windows() {
        if (&table.family, table.share.count) != (&other.family, other.share.count) {
            let [one, other] =
                [table, other].map(|table| format!("{} of {}", table.share, table.family));
            return Err(Error::invalid(format!(
                "the shards are not of one census: {name} is {one}, and {other_name} is {other}"
            )));
        }
        if table.share == other.share {
            return Err(Error::invalid(format!(
                "shard {} is given twice: {name} and {other_name}",
                table.share
            )));
        }
    }
    if tables.len() < count as usize {
        let is_missing = |number: &u32| {
            tables.binary_search_by_key(number, |(_, table)| table.share.number).is_err()
        };
        let missing = count as usize - tables.len();
        let first_few = (1..=count).filter(is_missing).take(10).join(", ")
            + if missing > 10 { "…" } else { "" };
        return Err(Error::invalid(format!(
            "the set lacks {} of {count}: {first_few}",
            counted(missing, "shard")
        )));
    }
    let boards: u128 =
        tables.iter().flat_map(|(_, table)| &table.rows).map(|row| u128::from(row.boards)).sum();
    if boards != total.into() {
        return Err(Error::invalid(format!(
            "the shards hold {} boards, but the family has {}",
            grouped(boards),
            grouped(total)
        )));
    }

    let mut tally = Tally::default();
    for (order, (_, table)) in tables.into_iter().enumerate() {
        for row in table.rows {
            tally.add(row.makeup(), row.optimal_moves, row.boards, order, || row.example);
        }
    }
    Ok(tally.into_census())
}

/// As the options that give it, for a family without lists. A shard names its family so.
impl fmt::Display for Family {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "--size {}x{}", self.rows, self.cols)?;
        let most_walls = self.makeups().map(|makeup| makeup.walls).max().unwrap_or(0);
        let walls = *self.walls.start()..=most_walls;
        for (name, range) in [("walls", &walls), ("red", &self.red), ("blue", &self.blue)] {
            write!(f, " --{name} {}..{}", range.start(), range.end())?;
        }
        self.hole.map_or(Ok(()), |hole| write!(f, " --hole {hole}"))
    }
}
