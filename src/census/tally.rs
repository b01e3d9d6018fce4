//! Running totals for the rows of a census. Each row keeps the example from its earliest unit.

use std::{cmp::Ordering, collections::BTreeMap};

use super::CountedRow;
use crate::{analysis::Value, board::Board, family::PieceCounts};

/// The key of a row for the methods that count by length: the piece counts and the optimal moves.
/// The moves are `None` for boards that cannot be won.
pub(super) type LengthKey = (PieceCounts, Option<usize>);

/// The values of a row in the columns to count by. Rows compare in the order of the final table.
#[derive(Clone)]
pub(super) struct Values(pub Vec<Value>);

impl Ord for Values {
    fn cmp(&self, other: &Self) -> Ordering {
        let mut orders = self.0.iter().zip(&other.0).map(|(one, other)| one.compare(other, false));
        orders.find(|order| order.is_ne()).unwrap_or(Ordering::Equal)
    }
}

impl PartialOrd for Values {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Values {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Values {}

pub(super) struct Count {
    pub boards: u64,
    /// The unit that `example` came from.
    pub unit: usize,
    pub example: Board,
}

pub(super) struct Tally<Key>(pub BTreeMap<Key, Count>);

impl<Key: Ord> Tally<Key> {
    pub fn new() -> Self {
        Self(BTreeMap::new())
    }

    /// Adds `boards` to the row for `key`. Calls `example` only if the row is new, or if its
    /// present example came from a unit after `unit`.
    pub fn add(&mut self, key: Key, boards: u64, unit: usize, example: impl FnOnce() -> Board) {
        if boards == 0 {
            return;
        }
        match self.0.get_mut(&key) {
            Some(count) if count.unit <= unit => count.boards += boards,
            Some(count) => {
                *count = Count { boards: count.boards + boards, unit, example: example() }
            }
            None => _ = self.0.insert(key, Count { boards, unit, example: example() }),
        }
    }
}

impl Tally<Values> {
    /// Sums `rows` into a tally. Where rows have the same values, the first one supplies the
    /// example.
    pub fn of_rows(rows: impl IntoIterator<Item = CountedRow>) -> Self {
        let mut tally = Self::new();
        for row in rows {
            tally.add(Values(row.values), row.boards, 0, || row.example);
        }
        tally
    }

    pub fn into_rows(self) -> Vec<CountedRow> {
        let row = |(Values(values), Count { boards, example, .. })| CountedRow {
            values,
            boards,
            example,
        };
        self.0.into_iter().map(row).collect()
    }
}
