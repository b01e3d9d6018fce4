//! Counts by row, each with the example from its earliest unit.

use std::collections::BTreeMap;

use super::{Census, CensusRow};
use crate::board::{Board, Makeup};

/// Stands for the moves of an unsolvable board, which so sorts last.
const NEVER: usize = usize::MAX;

struct Count {
    boards: u64,
    unit: usize,
    example: Board,
}

#[derive(Default)]
pub(super) struct Tally(BTreeMap<(Makeup, usize), Count>);

impl Tally {
    /// `example` is called only if no unit as early has given the row one.
    pub fn add(
        &mut self,
        makeup: Makeup,
        moves: Option<usize>,
        boards: u64,
        unit: usize,
        example: impl FnOnce() -> Board,
    ) {
        if boards == 0 {
            return;
        }
        let key = (makeup, moves.unwrap_or(NEVER));
        match self.0.get_mut(&key) {
            Some(count) if count.unit <= unit => count.boards += boards,
            Some(count) => {
                *count = Count { boards: count.boards + boards, unit, example: example() }
            }
            None => _ = self.0.insert(key, Count { boards, unit, example: example() }),
        }
    }

    pub fn has(&self, makeup: Makeup, moves: Option<usize>) -> bool {
        self.0.contains_key(&(makeup, moves.unwrap_or(NEVER)))
    }

    pub fn merge(tallies: Vec<Self>) -> Self {
        let mut merged = Self::default();
        for ((makeup, moves), count) in tallies.into_iter().flat_map(|tally| tally.0) {
            merged.add(makeup, Some(moves), count.boards, count.unit, || count.example);
        }
        merged
    }

    pub fn into_census(self) -> Census {
        let row = |((makeup, moves), count): ((Makeup, usize), Count)| CensusRow {
            walls: makeup.walls,
            red_marbles: makeup.red,
            blue_marbles: makeup.blue,
            optimal_moves: Some(moves).filter(|&moves| moves != NEVER),
            boards: count.boards,
            example: count.example,
        };
        Census { rows: self.0.into_iter().map(row).collect() }
    }
}
