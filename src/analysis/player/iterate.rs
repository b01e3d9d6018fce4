//! Sound value iteration (Quatmann and Katoen, 2018), for large graphs with huge values.
//!
//! Each state holds the outcome of a try from that state, over the moves that have been followed so
//! far. A *sweep* updates every state once, and so follows at least one more move. The rest of a
//! try can go no better than from the best state and no worse than from the worst, which bounds the
//! answer from both sides after every sweep.

use super::{Analysis, Model, Precision, Unsolved, agreed, sweep_cost};
use crate::support::memory;

/// The method does not start unless the budget allows this many sweeps, since few graphs converge
/// in fewer.
const MIN_SWEEPS: u64 = 250;
const SWEEPS_BETWEEN_CHECKS: u64 = 8;
/// The number of checks over which the rate of convergence is measured. The method gives up early
/// if that rate is too slow for the budget.
const CHECKS_TO_JUDGE_PACE: usize = 6;

/// The outcome of a try from one state, over the moves that have been followed so far.
#[derive(Clone, Copy, Default)]
struct Outlook {
    /// The expected number of moves made.
    moves: f64,
    /// The chance that the try has won.
    won: f64,
    /// The chance that the try has won or is back at the start.
    ended: f64,
    /// The chance that the try is still going on. It equals `1 - ended`, but is stored separately
    /// so that neither is found by subtraction.
    playing: f64,
}

/// The target and the chance of each move from each state.
struct Choices {
    moves: Vec<(u32, f64)>,
    /// The moves of the state at `index` are at `starts[index]..starts[index + 1]`.
    starts: Vec<u32>,
}

/// Returns the expected number of moves to 6 digits, or an error if that takes more than `work`
/// multiply-adds or too much memory.
pub(super) fn iterate(analysis: &Analysis, work: u64) -> Result<f64, Unsolved> {
    let states = analysis.solvable_states().len();
    let checks = work / sweep_cost(analysis) / SWEEPS_BETWEEN_CHECKS;
    let bytes_each = size_of::<Outlook>() + 16 * sweep_cost(analysis) as usize / states + 16;
    if checks * SWEEPS_BETWEEN_CHECKS < MIN_SWEEPS
        || memory::ensure_memory(states, bytes_each).is_err()
    {
        return Err(Unsolved::PastBudget);
    }
    let model = Model::new(analysis);
    let choices = Choices::new(&model);
    let mut outlooks = vec![Outlook { playing: 1.0, ..Outlook::default() }; states + 1];
    outlooks[model.start()] = Outlook { ended: 1.0, ..Outlook::default() };
    outlooks[model.win()] = Outlook { won: 1.0, ended: 1.0, ..Outlook::default() };

    let mut playing_before = Vec::new();
    for checks_left in (0..checks).rev() {
        for _ in 0..SWEEPS_BETWEEN_CHECKS {
            // Updating in place, nearest to the win first, lets one sweep follow a whole solution.
            for index in 0..model.start() {
                outlooks[index] = choices.outlook(index, &outlooks);
            }
        }
        let start = choices.outlook(model.start(), &outlooks);
        if let Some(answer) =
            agreed(bounds(start, &outlooks[..model.start()]), Precision::SixDigits)
        {
            return Ok(answer);
        }
        playing_before.push(start.playing);
        if let Some(earlier) = playing_before.iter().rev().nth(CHECKS_TO_JUDGE_PACE) {
            let pace = (start.playing / earlier).powf(1.0 / CHECKS_TO_JUDGE_PACE as f64);
            if start.playing * pace.powf(checks_left as f64) > 1e-4 * start.won {
                break;
            }
        }
    }
    Err(Unsolved::PastBudget)
}

impl Choices {
    fn new(model: &Model) -> Self {
        let (mut moves, mut starts) = (Vec::new(), vec![0]);
        for index in 0..model.win() {
            moves.extend(model.choices(index).map(|(target, chance)| (target as u32, chance)));
            starts.push(moves.len() as u32);
        }
        Self { moves, starts }
    }

    /// Returns the outlook of the state at `index`, one move before `outlooks`.
    fn outlook(&self, index: usize, outlooks: &[Outlook]) -> Outlook {
        let mut sum = Outlook { moves: 1.0, ..Outlook::default() };
        for &(target, chance) in
            &self.moves[self.starts[index] as usize..self.starts[index + 1] as usize]
        {
            let next = &outlooks[target as usize];
            sum.moves += chance * next.moves;
            sum.won += chance * next.won;
            sum.ended += chance * next.ended;
            sum.playing += chance * next.playing;
        }
        sum
    }
}

/// Returns a lower and an upper bound on the answer, from the outlooks of the `start` and of the
/// `others`.
fn bounds(start: Outlook, others: &[Outlook]) -> (f64, f64) {
    let (mut fewest_moves, mut most_moves) = (f64::MAX, 0.0_f64);
    let (mut worst_chance, mut best_chance) = (1.0_f64, 0.0_f64);
    for outlook in others {
        if outlook.ended == 0.0 {
            return (0.0, f64::INFINITY);
        }
        let (moves, chance) = (outlook.moves / outlook.ended, outlook.won / outlook.ended);
        fewest_moves = fewest_moves.min(moves);
        most_moves = most_moves.max(moves);
        worst_chance = worst_chance.min(chance);
        best_chance = best_chance.max(chance);
    }
    let answer = |moves: f64, chance: f64| {
        (start.moves + start.playing * moves) / (start.won + start.playing * chance)
    };
    (answer(fewest_moves, best_chance), answer(most_moves, worst_chance))
}
