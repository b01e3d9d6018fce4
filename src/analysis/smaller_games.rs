//! The same board with marbles taken away.

use super::Analysis;
use crate::{
    board::{Colour, Position, Tilt},
    graph::solve_within,
    limits::Budget,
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

    /// It is `None` too if a blue marble has a target to cover.
    pub(super) fn solution_without_blue(&self) -> Option<Solution> {
        let start = self.board().position();
        if start.count(Colour::Blue) == 0 {
            return Some(self.solution());
        }
        if self.board().has_targets_for(Colour::Blue) {
            return None;
        }
        self.solve_smaller(&start.without_blue(), 1)
    }
}
