//! Finding the boards with the highest values of a column by measuring every board of a small family.
//!
//! A survey is much faster for each board, but it cannot count every kind of family or test every
//! demand.

use std::sync::atomic::Ordering;

use super::{climb::Aim, fingerprint::Fingerprint, search::Search, work::Work};
use crate::{
    analysis::Value,
    board::Board,
    budget::Budget,
    support::runner::in_order,
    table::{Column, Table},
};

/// The best boards so far, highest value first, with only one board for each puzzle.
pub(super) struct Ranking {
    entries: Vec<(Value, Fingerprint, Board)>,
    /// The most boards that are kept.
    capacity: usize,
}

impl Ranking {
    pub fn highest_value(&self) -> Option<Value> {
        self.entries.first().map(|(value, ..)| value.clone())
    }

    pub fn into_boards(self) -> Vec<Board> {
        self.entries.into_iter().map(|(.., board)| board).collect()
    }

    /// Adds the result of `board` if `value` is high enough. Among boards with equal values, the earlier
    /// ones stay.
    fn offer(&mut self, value: &Value, board: impl FnOnce() -> Board) {
        let rank = self.entries.partition_point(|(other, ..)| other.compare(value, true).is_le());
        if rank == self.capacity {
            return;
        }
        let board = board();
        let puzzle = Fingerprint::of(&board);
        if self.entries[..rank].iter().all(|(_, other, _)| *other != puzzle) {
            self.entries.retain(|(_, other, _)| *other != puzzle);
            self.entries.insert(rank, (value.clone(), puzzle, board));
            self.entries.truncate(self.capacity);
        }
    }
}

/// The reason why not every board was measured.
#[derive(PartialEq)]
enum Stop {
    Cancelled,
    OutOfWork,
}

impl Search<'_> {
    /// Ranks up to `count` different puzzles that meet the demands by their values of `column`, and also
    /// returns the work that this took. A board that exceeds the budget is skipped, and a cancelled search
    /// ranks the boards that it has measured.
    ///
    /// Returns `None` if the family needs more work than `allowance`.
    pub fn rank_every_board(
        &self,
        column: Column,
        count: usize,
        allowance: Work,
    ) -> Option<(Ranking, Work)> {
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
        let mut spent = Work::default();
        let outcome = in_order(self.drawer.every_board(), self.budget, measure, |round| {
            round.into_iter().try_for_each(|(board, measured)| {
                if self.budget.is_cancelled() {
                    return Err(Stop::Cancelled);
                }
                self.tried.fetch_add(1, Ordering::Relaxed);
                let too_large = u64::from(measured.is_err());
                let (value, states) = measured.unwrap_or((None, self.budget.max_states as u64));
                spent += Work { boards: 1, states, too_large };
                if let Some(value) = value {
                    let tidied = || self.accepted_example(Aim::highest(column), &board, &value);
                    ranking.offer(&value, || tidied().unwrap_or_else(|| board.clone()));
                }
                if spent.states > allowance.states { Err(Stop::OutOfWork) } else { Ok(()) }
            })
        });
        (outcome != Err(Stop::OutOfWork)).then_some((ranking, spent))
    }
}
