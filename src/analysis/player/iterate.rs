//! Sound value iteration (Quatmann and Katoen, 2018), for large graphs with huge values.
//!
//! Each place holds what a try has done from there in the moves followed so far. What it will do
//! afterwards is no better than from the best place and no worse than from the worst, which bounds
//! the answer from both sides after every sweep.

use super::{Analysis, Model, Unsolved, agreed};
use crate::support::memory;

/// Few graphs settle in fewer sweeps, so one that cannot afford them is not begun.
const FEWEST_SWEEPS: u64 = 250;
const SWEEPS_BETWEEN_CHECKS: u64 = 8;
/// The pace of this many checks tells whether the budget will do.
const CHECKS_TO_JUDGE_PACE: usize = 6;

#[derive(Clone, Copy, Default)]
struct Outlook {
    moves: f64,
    /// The chances of having won, of having won or restarted, and of playing still. The last two
    /// add up to 1, and are kept apart so that neither is found by subtraction.
    won: f64,
    ended: f64,
    playing: f64,
}

/// One place's moves, filled up to four with ones of no chance.
#[derive(Default)]
struct Choices {
    targets: [u32; 4],
    chances: [f64; 4],
}

/// Gives the answer to 6 digits in at most `work` multiply-adds.
pub(super) fn iterate(analysis: &Analysis, work: u64) -> Result<f64, Unsolved> {
    let states = analysis.solvable_states().len();
    let checks = work / (4 * states as u64) / SWEEPS_BETWEEN_CHECKS;
    let bytes_each = size_of::<Outlook>() + size_of::<Choices>() + 16;
    if checks * SWEEPS_BETWEEN_CHECKS < FEWEST_SWEEPS
        || memory::ensure_memory(states, bytes_each).is_err()
    {
        return Err(Unsolved::PastBudget);
    }
    let model = Model::new(analysis);
    let choices: Vec<Choices> = (0..states).map(|place| Choices::new(&model, place)).collect();
    let mut outlooks = vec![Outlook { playing: 1.0, ..Outlook::default() }; states + 1];
    outlooks[model.start()] = Outlook { ended: 1.0, ..Outlook::default() };
    outlooks[model.win()] = Outlook { won: 1.0, ended: 1.0, ..Outlook::default() };

    let mut playing_before = Vec::new();
    for checks_left in (0..checks).rev() {
        for _ in 0..SWEEPS_BETWEEN_CHECKS {
            // In place and nearest to the win first, so one sweep follows a whole solution.
            for place in 0..model.start() {
                outlooks[place] = choices[place].outlook(&outlooks);
            }
        }
        let start = choices[model.start()].outlook(&outlooks);
        if let Some(answer) = agreed(bounds(start, &outlooks[..model.start()])) {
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
    fn new(model: &Model, place: usize) -> Self {
        let mut choices = Self::default();
        for (index, (target, chance)) in model.choices(place).into_iter().enumerate() {
            choices.targets[index] = target as u32;
            choices.chances[index] = chance;
        }
        choices
    }

    fn outlook(&self, outlooks: &[Outlook]) -> Outlook {
        let mut sum = Outlook { moves: 1.0, ..Outlook::default() };
        for (&target, &chance) in self.targets.iter().zip(&self.chances) {
            let next = &outlooks[target as usize];
            sum.moves += chance * next.moves;
            sum.won += chance * next.won;
            sum.ended += chance * next.ended;
            sum.playing += chance * next.playing;
        }
        sum
    }
}

/// The least and the most that the answer can be.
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
