//! The expected number of moves that the model player needs. `docs/difficulty.md` describes the
//! model.
//!
//! A *try* runs from the start until the player wins or is back at the start. The answer is the
//! expected number of moves in one try, divided by the chance that a try wins.
//!
//! The answer can be astronomically large, and subtraction would then lose its precision. Only
//! `krylov`, the fast method, subtracts. The other methods keep their precision at any size.

mod dense;
mod iterate;
mod krylov;
mod matrix;
mod pairs;
mod sparse;
#[cfg(test)]
mod tests;

use super::{Analysis, distances::NEVER, value::six_digits};
use crate::{
    budget::MAX_STATES_ON_ONE_THREAD,
    graph::{Node, START},
    support::wording::rounded,
};

/// The extra weight of a move that gets closer to the win. A move's base weight is the distance of
/// the state that it starts from.
const BONUS: u32 = 25;
/// A board with up to this many solvable states is always solved exactly, whatever the budget.
const ALWAYS_SOLVED: usize = 5000;

// The multiply-adds that each method may spend on a larger board, for each unit of budget.
const KRYLOV_WORK: u64 = 2_500_000_000;
const ITERATION_WORK: u64 = 1_000_000_000;
const ELIMINATION_WORK: u64 = 50_000_000;

/// The reason why the model player's moves are unknown for a solvable board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unsolved {
    /// No method found the value within the work and memory allowed.
    PastBudget,
    /// The value is too large for an `f64`.
    PastRange,
}

/// How much of an approximate answer must be right.
#[derive(Clone, Copy)]
pub(super) enum Precision {
    /// The six significant digits that tables and JSON print.
    SixDigits,
    /// Only the digits that the summary's text shows. On `six-marbles`, this makes `analyze` 1.17 times
    /// as fast.
    AsShown,
}

/// Returns the expected number of moves that the model player needs. The board must be solvable.
/// `budget` multiplies the work that each method may do, and is 1 by default.
pub(super) fn player_moves(
    analysis: &Analysis,
    budget: u64,
    precision: Precision,
) -> Result<f64, Unsolved> {
    let states = analysis.solvable_states().len();
    let moves = if states <= dense::MAX_STATES {
        dense::eliminate(&Model::new(analysis))
    } else if states <= ALWAYS_SOLVED {
        sparse::eliminate(analysis, u64::MAX)?
    } else {
        // Only a large board uses threads. A smaller one may be part of a batch that keeps them
        // busy.
        let chunk_len = (analysis.states() > MAX_STATES_ON_ONE_THREAD).then_some(krylov::CHUNK_LEN);
        krylov::solve(analysis, KRYLOV_WORK.saturating_mul(budget), chunk_len, precision)
            .or_else(|_| iterate::iterate(analysis, ITERATION_WORK.saturating_mul(budget)))
            .or_else(|_| sparse::eliminate(analysis, ELIMINATION_WORK.saturating_mul(budget)))?
    };
    if moves.is_finite() { Ok(moves) } else { Err(Unsolved::PastRange) }
}

/// Returns the moves that the model player would need if it never lost or entered a dead end, or
/// `None` if the board has more than [`ALWAYS_SOLVED`] solvable states.
pub(super) fn careful_player_moves(analysis: &Analysis) -> Option<f64> {
    let model = || Model { is_careful: true, ..Model::new(analysis) };
    let is_small = analysis.solvable_states().len() <= ALWAYS_SOLVED;
    is_small.then(|| sparse::eliminate_within(&model(), u64::MAX).ok())?
}

/// Returns the multiply-adds that one sweep over the solvable states is counted as.
fn sweep_cost(analysis: &Analysis) -> u64 {
    let moves_per_state = analysis.transitions().div_ceil(analysis.states()).max(4);
    (moves_per_state * analysis.solvable_states().len()) as u64
}

/// Returns the midpoint of the bounds `low` and `high`, if they agree to `precision`.
fn agreed((low, high): (f64, f64), precision: Precision) -> Option<f64> {
    let [six_of_low, six_of_high] = [low, high].map(six_digits);
    let do_round_alike = match precision {
        Precision::SixDigits => six_of_low == six_of_high,
        Precision::AsShown => rounded(six_of_low) == rounded(six_of_high),
    };
    // Bounds that are extremely close count as equal, even if they round to different values.
    let do_agree = do_round_alike || high <= low * (1.0 + 1e-10);
    (low > 0.0 && high.is_finite() && do_agree).then(|| low.midpoint(high))
}

/// The model player as a Markov chain.
///
/// The chain has its own *indices* for the solvable states. They run roughly from the nearest to the
/// win to the farthest, and the start comes last. One more index after the start stands for the
/// win.
struct Model<'a> {
    analysis: &'a Analysis,
    /// The state at each index.
    states: Vec<Node>,
    /// The index of each node. Dead ends and `lost` have the start's index, because the player
    /// restarts from them.
    indices: Vec<u32>,
    /// Whether the player never makes a move that loses or enters a dead end.
    is_careful: bool,
}

impl<'a> Model<'a> {
    fn new(analysis: &'a Analysis) -> Self {
        let solvable = analysis.solvable_states();
        let mut states = Vec::with_capacity(solvable.len());
        states.extend(solvable.iter().filter(|&&state| state != START));
        states.push(START);
        Self::in_order(analysis, states)
    }

    /// Makes a model whose indices follow `states`, which must hold the solvable states and end with
    /// the start.
    fn in_order(analysis: &'a Analysis, states: Vec<Node>) -> Self {
        let mut indices = vec![states.len() as u32 - 1; analysis.states() + 2];
        for (index, &state) in (0..).zip(&states) {
            indices[state as usize] = index;
        }
        indices[analysis.graph().won_node() as usize] = states.len() as u32;
        Self { analysis, states, indices, is_careful: false }
    }

    fn start(&self) -> usize {
        self.states.len() - 1
    }

    fn win(&self) -> usize {
        self.states.len()
    }

    /// Returns the target index and the weight of each move from `state`, which must be solvable.
    fn weights(&self, state: Node) -> impl Iterator<Item = (u32, u32)> + Clone {
        let to_win = &self.analysis.distances.to_win;
        let distance = to_win[state as usize];
        debug_assert!(distance != NEVER);
        self.analysis.graph().moves(state).map(move |(_, target)| {
            let is_closer = to_win[target as usize] < distance;
            let is_avoided = self.is_careful && to_win[target as usize] == NEVER;
            let weight = if is_avoided { 0 } else { distance + BONUS * u32::from(is_closer) };
            (self.indices[target as usize], weight)
        })
    }

    /// Returns the target index and the chance of each move from the state at `index`. Two moves
    /// can have the same target.
    #[inline(always)]
    fn choices(&self, index: usize) -> impl Iterator<Item = (usize, f64)> {
        let weights = self.weights(self.states[index]);
        let total = weights.clone().map(|(_, weight)| u64::from(weight)).sum::<u64>() as f64;
        weights.map(move |(target, weight)| (target as usize, f64::from(weight) / total))
    }
}
