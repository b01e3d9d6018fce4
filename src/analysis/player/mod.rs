//! The moves that a model player needs. `docs/difficulty.md` describes the model.
//!
//! A *try* runs from the start until it wins, or is back at the start. The answer is the moves that
//! one try expects, over its chance to win. That can be astronomically large, so no method here but
//! the quick one in `krylov` subtracts, and the others keep their precision at any size.

mod dense;
mod iterate;
mod krylov;
mod sparse;
#[cfg(test)]
mod tests;

use arrayvec::ArrayVec;

use super::{Analysis, distances::NEVER, value::six_digits};
use crate::{
    budget::MAX_STATES_ON_ONE_THREAD,
    graph::{Node, START},
};

/// How much the player favours a move that gets closer.
const BONUS: u32 = 25;
/// Boards with up to this many solvable states are always solved.
const ALWAYS_SOLVED: usize = 5000;
/// The multiply-adds that a larger one may take, for each unit of budget.
const KRYLOV_WORK: u64 = 2_500_000_000;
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
        // A smaller board may be one of a batch, whose other threads are busy.
        let part = (analysis.states() > MAX_STATES_ON_ONE_THREAD).then_some(krylov::PART);
        krylov::solve(analysis, KRYLOV_WORK.saturating_mul(budget), part)
            .or_else(|_| iterate::iterate(analysis, ITERATION_WORK.saturating_mul(budget)))
            .or_else(|_| sparse::eliminate(analysis, ELIMINATION_WORK.saturating_mul(budget)))?
    };
    if moves.is_finite() { Ok(moves) } else { Err(Unsolved::PastRange) }
}

/// Returns the moves that the model player would need if it never lost or entered a dead end. It is
/// `None` for a board that is too large to be solved for exactly.
pub(super) fn careful_player_moves(analysis: &Analysis) -> Option<f64> {
    let model = || Model { is_careful: true, ..Model::new(analysis) };
    let is_small = analysis.solvable_states().len() <= ALWAYS_SOLVED;
    is_small.then(|| sparse::eliminate_within(&model(), u64::MAX).ok())?
}

/// The answer, if its bounds agree to 6 digits.
fn agreed((low, high): (f64, f64)) -> Option<f64> {
    // Bounds this close are as good as equal, even on two sides of a rounding.
    let do_agree = six_digits(low) == six_digits(high) || high <= low * (1.0 + 1e-10);
    (low > 0.0 && high.is_finite() && do_agree).then(|| low.midpoint(high))
}

/// The player as a Markov chain. Its places are the solvable states, nearest to the win first,
/// except that the start is last; and then the win.
struct Model<'a> {
    analysis: &'a Analysis,
    /// By place.
    states: Vec<Node>,
    /// By node. A move that loses or enters a dead end leads to the start's place.
    places: Vec<u32>,
    /// Whether the player never makes a move that loses or enters a dead end.
    is_careful: bool,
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
        Self { analysis, states, places, is_careful: false }
    }

    fn start(&self) -> usize {
        self.states.len() - 1
    }

    fn win(&self) -> usize {
        self.states.len()
    }

    /// The place that each move from a solvable state leads to, with its weight.
    fn weights(&self, state: Node) -> impl Iterator<Item = (u32, u32)> {
        let to_win = &self.analysis.distances.to_win;
        let distance = to_win[state as usize];
        debug_assert!(distance != NEVER);
        self.analysis.graph().moves(state).map(move |(_, target)| {
            let is_closer = to_win[target as usize] < distance;
            let is_avoided = self.is_careful && to_win[target as usize] == NEVER;
            let weight = if is_avoided { 0 } else { distance + BONUS * u32::from(is_closer) };
            (self.places[target as usize], weight)
        })
    }

    /// Where each move from a place leads, with its chance. Two can lead to one place.
    #[inline(always)]
    fn choices(&self, place: usize) -> ArrayVec<(usize, f64), 4> {
        let mut choices = ArrayVec::new();
        let mut total = 0.0;
        for (target, weight) in self.weights(self.states[place]) {
            choices.push((target as usize, f64::from(weight)));
            total += f64::from(weight);
        }
        for (_, weight) in &mut choices {
            *weight /= total;
        }
        choices
    }
}
