//! Shares of a census, and putting them together again.

use std::{fmt, ops::Range, str::FromStr};

use itertools::Itertools;

use super::{Census, CensusRow, tally::Tally};
use crate::{
    board::Family,
    error::Error,
    wording::{counted, grouped},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shard {
    /// From 1.
    number: u32,
    count: u32,
}

impl Shard {
    pub const WHOLE: Self = Self { number: 1, count: 1 };

    /// Every method orders its units so that a run of them costs about as much as any other.
    pub(super) fn share_of(self, units: usize) -> Range<usize> {
        let boundary =
            |shards: u32| (units as u64 * u64::from(shards) / u64::from(self.count)) as usize;
        boundary(self.number - 1)..boundary(self.number)
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let numbers = text
            .split_once('/')
            .and_then(|(number, count)| number.parse().ok().zip(count.parse().ok()));
        match numbers {
            Some((number, count)) if (1..=count).contains(&number) => Ok(Self { number, count }),
            _ => Err("write K/N, with K from 1 to N"),
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}

/// One share's rows, with what they are a share of.
pub(crate) struct ShardTable {
    pub shard: Shard,
    /// The family's options, and the release that cut it into units.
    pub family: String,
    /// The boards of the whole family.
    pub total: u64,
    pub rows: Vec<CensusRow>,
}

/// Refuses a set that is incomplete, repeated or of two families. Each table comes with a name for
/// messages.
pub(crate) fn merge(mut tables: Vec<(String, ShardTable)>) -> Result<Census, Error> {
    tables.sort_by_key(|(_, table)| table.shard.number);
    let Some((_, first)) = tables.first() else {
        return Err(Error::invalid("there is no shard to merge"));
    };
    let (count, total) = (first.shard.count, first.total);
    for ((name, table), (other_name, other)) in tables.iter().tuple_windows() {
        if (&table.family, table.shard.count) != (&other.family, other.shard.count) {
            let [one, other] =
                [table, other].map(|table| format!("{} of {}", table.shard, table.family));
            return Err(Error::invalid(format!(
                "the shards are not of one census: {name} is {one}, and {other_name} is {other}"
            )));
        }
        if table.shard == other.shard {
            return Err(Error::invalid(format!(
                "shard {} is given twice: {name} and {other_name}",
                table.shard
            )));
        }
    }
    if tables.len() < count as usize {
        let is_missing = |number: &u32| {
            tables.binary_search_by_key(number, |(_, table)| table.shard.number).is_err()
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
