//! Finding the boards with the highest values of a column by measuring every board of a small family.
//!
//! A survey is much faster for each board, but it cannot count every kind of family or test every
//! demand.

use std::sync::atomic::Ordering;

use super::{fingerprint::Fingerprint, search::Search, work::Work};
use crate::{
    analysis::Value,
    board::Board,
    budget::Budget,
    support::runner::in_order,
    table::{Column, Table},
};

/// The best boards so far, highest value first, with only one board for each puzzle.
struct Ranking {
    entries: Vec<(Value, Fingerprint, Board)>,
    /// The most boards that are kept.
    capacity: usize,
}

impl Ranking {
    /// Adds `board` if its `value` is high enough. Among boards with equal values, the earlier ones stay.
    fn offer(&mut self, value: Value, board: Board) {
        let rank = self.entries.partition_point(|(other, ..)| other.compare(&value, true).is_le());
        if rank == self.capacity {
            return;
        }
        let puzzle = Fingerprint::of(&board);
        if self.entries[..rank].iter().all(|(_, other, _)| *other != puzzle) {
            self.entries.retain(|(_, other, _)| *other != puzzle);
            self.entries.insert(rank, (value, puzzle, board));
            self.entries.truncate(self.capacity);
        }
    }
}

impl Search<'_> {
    /// Returns up to `count` different puzzles that meet the demands, with the family's highest values
    /// of `column`, highest first.
    ///
    /// Returns `None` if not every board could be measured. That happens if the family needs more work
    /// than `allowance`, if a board exceeds the budget, or if the search is cancelled.
    pub fn best_of_every_board(
        &self,
        column: Column,
        count: usize,
        allowance: Work,
    ) -> Option<Vec<(Value, Board)>> {
        if self.drawer.arrangements() > allowance.boards {
            return None;
        }
        let table = Table::of(vec![column, Column::field("states")]);
        let measure = |board: &mut Board, budget: Budget| {
            let row = table.measure(board, budget)?;
            let states = row.values()[1].as_number().unwrap_or_default() as u64;
            let value = &row.values()[0];
            let is_accepted = *value != Value::Absent && self.failures(board, budget)? == 0;
            Ok((is_accepted.then(|| value.clone()), states))
        };
        let mut ranking = Ranking { entries: Vec::new(), capacity: count };
        let mut states_left = allowance.states;
        let outcome = in_order(self.drawer.every_board(), self.budget, measure, |round| {
            round.into_iter().try_for_each(|(board, measured)| {
                self.tried.fetch_add(1, Ordering::Relaxed);
                let (value, states) = measured.map_err(|_| "a board exceeds the budget")?;
                states_left = states_left.checked_sub(states).ok_or("the work is used up")?;
                if let Some(value) = value {
                    ranking.offer(value, board);
                }
                if self.budget.is_cancelled() { Err("the search is cancelled") } else { Ok(()) }
            })
        });
        outcome.ok()?;
        Some(ranking.entries.into_iter().map(|(value, _, board)| (value, board)).collect())
    }
}
