//! Solves *smaller games*: the analysed board with some of its marbles removed.

use super::Analysis;
use crate::{
    board::{BoardLimits, Colour, Position, Tilt},
    budget::Budget,
    graph::solve_within,
};

/// The searches behind one point of an explanation may together visit this multiple of the graph's
/// states, clamped between `MIN_STATE_LIMIT` and `MAX_STATE_LIMIT`. Removing a blue marble also
/// removes the losing moves that it causes, so a smaller game can have more states than the
/// original.
const GRAPH_MULTIPLE: usize = 4;
const MIN_STATE_LIMIT: usize = 200_000;
const MAX_STATE_LIMIT: usize = 1_000_000;

/// A shortest solution, or `None` if there is none.
pub(super) type Solution = Option<Vec<Tilt>>;

impl Analysis {
    /// Returns the number by which the limits on states are divided, so that they bound the time
    /// however many marbles a state has. It is 1 for a small board.
    fn state_cost(&self) -> usize {
        self.board().marbles().len().div_ceil(BoardLimits::SMALL.marbles)
    }

    /// Solves the board from `position`, or returns `None` if the search gives up. The state limit
    /// is divided evenly among `games` searches, of which this is one.
    pub(super) fn solve_smaller(&self, position: &Position, games: usize) -> Option<Solution> {
        let [least, most] =
            [MIN_STATE_LIMIT, MAX_STATE_LIMIT].map(|limit| limit / self.state_cost());
        let states = (GRAPH_MULTIPLE * self.states()).clamp(least, most) / games;
        // The search avoids rayon, because it runs inside a lock. A waiting rayon thread could pick
        // up a job that needs the same lock.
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
            // The board's trick can depend on this one search, so its limit is never below
            // `MAX_STATE_LIMIT`.
            let budget = Budget::on_one_thread(
                (MAX_STATE_LIMIT / self.state_cost()).max(GRAPH_MULTIPLE * self.states()),
            );
            solve_within(&board.with_position(&start.without_blue()), usize::MAX, budget).ok()
        };
        self.without_blue.get_or_init(solve).as_ref().map(Option::as_deref)
    }
}
