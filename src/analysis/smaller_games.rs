//! The same board with marbles taken away.

use super::Analysis;
use crate::{
    board::{Colour, Position, Tilt},
    budget::Budget,
    graph::solve_within,
};

/// One question may search so many times the graph's own states, within these bounds. Taking a blue
/// marble away takes its losing moves away too, so a smaller game can have more states.
const TIMES_THE_GRAPH: usize = 4;
const FEWEST_STATES: usize = 200_000;
const MOST_STATES: usize = 1_000_000;

/// A shortest solution, or `None` if there is none.
pub(super) type Solution = Option<Vec<Tilt>>;

impl Analysis {
    /// Solves one of the so many games that a question needs, or gives up and returns `None`.
    pub(super) fn solve_smaller(&self, position: &Position, games: usize) -> Option<Solution> {
        let states = (TIMES_THE_GRAPH * self.states()).clamp(FEWEST_STATES, MOST_STATES) / games;
        // One thread, because this runs inside a lock that rayon's waiting threads may want.
        let budget = Budget::on_one_thread(states);
        solve_within(&self.board().with_position(position), usize::MAX, budget).ok()
    }

    /// Solves the board without its blue marbles. The outer `None` means that the search gave up,
    /// or that a blue marble has a target to cover. The inner one means that there is no solution.
    pub(super) fn solution_without_blue(&self) -> Option<Option<&[Tilt]>> {
        let solve = || {
            let (board, start) = (self.board(), self.board().position());
            if start.count(Colour::Blue) == 0 {
                return Some(self.solution());
            }
            if board.has_targets_for(Colour::Blue) {
                return None;
            }
            // The board's trick can depend on this one search, so it has the largest budget.
            let budget = Budget::on_one_thread(MOST_STATES.max(TIMES_THE_GRAPH * self.states()));
            solve_within(&board.with_position(&start.without_blue()), usize::MAX, budget).ok()
        };
        self.without_blue.get_or_init(solve).as_ref().map(Option::as_deref)
    }
}
