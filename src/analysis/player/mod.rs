//! The moves that a model player needs. `docs/difficulty.md` describes the model.
//!
//! A *try* runs from the start until it wins, or is back at the start. The answer is the moves that
//! one try expects, over its chance to win. That can be astronomically large, so no method here
//! subtracts, and each keeps its precision at any size.

mod dense;
mod iterate;
mod sparse;
#[cfg(test)]
mod tests;

use arrayvec::ArrayVec;

use super::{Analysis, distances::NEVER};
use crate::graph::{Node, START};

/// How much the player favours a move that gets closer.
const BONUS: f64 = 25.0;
/// Boards with up to this many solvable states are always solved.
const ALWAYS_SOLVED: usize = 5000;
/// The multiply-adds that a larger one may take, for each unit of budget.
const ITERATION_WORK: u64 = 1_000_000_000;
const ELIMINATION_WORK: u64 = 50_000_000;

/// Why a solvable board has no value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unsolved {
    PastBudget,
    PastRange,
}

/// The board must be solvable. A `budget` of 1 is the default.
pub(super) fn player_moves(analysis: &Analysis, budget: u64) -> Result<f64, Unsolved> {
    let states = analysis.solvable_states().len();
    let moves = if states <= dense::MAX_STATES {
        dense::eliminate(&Model::new(analysis))
    } else if states <= ALWAYS_SOLVED {
        sparse::eliminate(analysis, u64::MAX)?
    } else {
        iterate::iterate(analysis, ITERATION_WORK.saturating_mul(budget))
            .or_else(|_| sparse::eliminate(analysis, ELIMINATION_WORK.saturating_mul(budget)))?
    };
    if moves.is_finite() { Ok(moves) } else { Err(Unsolved::PastRange) }
}

/// The player as a Markov chain. Its places are the solvable states, nearest to the win first,
/// except that the start is last; and then the win.
struct Model<'a> {
    analysis: &'a Analysis,
    /// By place.
    states: Vec<Node>,
    /// By node. A move that loses or enters a dead end leads to the start's place.
    places: Vec<u32>,
}

impl<'a> Model<'a> {
    fn new(analysis: &'a Analysis) -> Self {
        let solvable = analysis.solvable_states();
        let mut states = Vec::with_capacity(solvable.len());
        states.extend(solvable.iter().filter(|&&state| state != START));
        states.push(START);
        let mut places = vec![states.len() as u32 - 1; analysis.states() + 2];
        for (place, &state) in (0..).zip(&states) {
            places[state as usize] = place;
        }
        places[analysis.graph().won_node() as usize] = states.len() as u32;
        Self { analysis, states, places }
    }

    fn start(&self) -> usize {
        self.states.len() - 1
    }

    fn win(&self) -> usize {
        self.states.len()
    }

    /// Where each move from a place leads, with its chance. Two can lead to one place.
    fn choices(&self, place: usize) -> ArrayVec<(usize, f64), 4> {
        let to_win = &self.analysis.distances.to_win;
        let state = self.states[place];
        let distance = to_win[state as usize];
        debug_assert!(distance != NEVER);
        let mut choices = ArrayVec::new();
        let mut total = 0.0;
        for (_, target) in self.analysis.graph().moves(state) {
            let weight =
                f64::from(distance) + BONUS * f64::from(to_win[target as usize] < distance);
            choices.push((self.places[target as usize] as usize, weight));
            total += weight;
        }
        for (_, weight) in &mut choices {
            *weight /= total;
        }
        choices
    }
}
