//! Finds the known mistakes that explain every answer of a program.
//!
//! There are enough suspects that one is likely to match a few answers by chance. The program is
//! therefore run on boards that distinguish the remaining suspects, and then on boards that the
//! likeliest suspect gets wrong.

use itertools::Itertools;
use rayon::prelude::*;

use super::{
    Mistake, Problem, TestSet, Trial,
    suspect::Suspect,
    trial::{Run, Trials},
};
use crate::board::Board;

/// The most boards that one round runs in order to distinguish suspects.
const RUNS_PER_ROUND: usize = 8;
const MAX_ROUNDS: usize = 20;
/// The most boards in each of the two groups that [`confirming_boards`] returns.
const CONFIRMING_RUNS: usize = 16;

/// Returns the fewest mistakes that explain every answer, or an empty list if no suspect does.
///
/// Any further runs of the program are added to `trials`.
pub(super) fn diagnose<Stop: Send + Sync>(
    set: &TestSet,
    trials: &mut Trials,
    run: Run<Stop>,
) -> Result<Vec<Mistake>, Stop> {
    let problem = set.problem;
    let mut suspects = Suspect::all();
    eliminate(&mut suspects, problem, &trials.0);
    let mut is_confirmed = false;
    for _ in 0..MAX_ROUNDS {
        let Some(likeliest) = suspects.first() else { break };
        let usual = trials.untried(set.usual.iter().cloned());
        let mut boards = distinguishing_boards(&suspects, problem, &usual);
        // The rivals are the suspects with as few mistakes as the likeliest. If the usual boards
        // cannot distinguish them and they name different mistakes, try the much larger pool.
        let rivals = &suspects
            [..suspects.partition_point(|rival| rival.mistakes.len() == likeliest.mistakes.len())];
        if boards.is_empty() && rivals.iter().any(|rival| rival.mistakes != likeliest.mistakes) {
            boards =
                distinguishing_boards(rivals, problem, &trials.untried(set.pool.iter().cloned()));
        }
        if boards.is_empty() && !std::mem::replace(&mut is_confirmed, true) {
            boards = confirming_boards(likeliest, problem, usual);
        }
        if boards.is_empty() {
            break;
        }
        let before = trials.0.len();
        trials.run_until(run, &boards, &|trial| trial.printed().is_none())?;
        eliminate(&mut suspects, problem, &trials.0[before..]);
    }
    Ok(suspects.first().map(|suspect| suspect.mistakes.to_vec()).unwrap_or_default())
}

/// Removes each suspect that disagrees with the program on any of `trials`.
fn eliminate(suspects: &mut Vec<Suspect>, problem: Problem, trials: &[Trial]) {
    // Check the failed trials first, since the first wrong answer eliminates most suspects.
    let trials = trials.iter().sorted_by_key(|trial| trial.passes(problem));
    let answers: Option<Vec<_>> =
        trials.map(|trial| Some((&trial.board, answer(problem, trial)?))).collect();
    let Some(answers) = answers else { return suspects.clear() };
    let explains = |suspect: &Suspect| {
        answers.iter().all(|&(board, answer)| suspect.answer(problem, board) == answer)
    };
    *suspects = std::mem::take(suspects).into_par_iter().filter(explains).collect();
}

/// Parses the program's output into the form that [`Suspect::answer`] returns.
///
/// Returns `Some(None)` if the program printed no answer. Returns `None` for a result that no
/// suspect can produce: a crash, a timeout, malformed output, or the right count with wrong moves.
fn answer(problem: Problem, trial: &Trial) -> Option<Option<i64>> {
    let words: Vec<&str> = trial.printed()?.split_whitespace().collect();
    let number = match words[..] {
        // Python prints `None` for the result of a function that returns nothing.
        [] | ["None"] => return Some(None),
        [number] => number,
        [number, _] if problem == Problem::CountAndMoves => number,
        _ => return None,
    };
    let is_right = problem.expected(&trial.board).lines().next() == Some(number);
    if is_right && !trial.passes(problem) { None } else { Some(Some(number.parse().ok()?)) }
}

/// Greedily picks up to [`RUNS_PER_ROUND`] of `boards` that together divide `suspects` into the
/// most groups. Two suspects are in the same group if they agree on every board picked.
fn distinguishing_boards(suspects: &[Suspect], problem: Problem, boards: &[Board]) -> Vec<Board> {
    let answers_for =
        |board: &Board| suspects.iter().map(|suspect| suspect.answer(problem, board)).collect();
    let answers: Vec<Vec<Option<i64>>> = boards.par_iter().map(answers_for).collect();
    let informative = boards.iter().zip(answers).filter(|(_, answers)| !answers.iter().all_equal());
    let (boards, answers): (Vec<&Board>, Vec<_>) = informative.unzip();
    let mut groups = vec![0; suspects.len()];
    let mut chosen = Vec::new();
    while chosen.len() < RUNS_PER_ROUND {
        let split_by = |answers: &Vec<_>| groups.iter().zip(answers).unique().count();
        let best = answers
            .iter()
            .map(split_by)
            .enumerate()
            .min_by_key(|&(_, count)| std::cmp::Reverse(count));
        let Some((index, _)) = best.filter(|&(_, count)| count > groups.iter().unique().count())
        else {
            break;
        };
        let keys = groups.iter().copied().zip(&answers[index]).collect_vec();
        let distinct = keys.iter().sorted().dedup().collect_vec();
        groups = keys.iter().map(|key| distinct.partition_point(|&other| other < key)).collect();
        chosen.push(boards[index].clone());
    }
    chosen
}

/// Returns a sample of the `boards` that `likeliest` gets wrong, followed by a sample of the rest.
///
/// `boards` is sorted by size, and each sample is evenly spaced so that it spans the sizes.
fn confirming_boards(likeliest: &Suspect, problem: Problem, boards: Vec<Board>) -> Vec<Board> {
    let correct = &Suspect::forms(&[])[0];
    let is_wrong =
        |board: &Board| likeliest.answer(problem, board) != correct.answer(problem, board);
    let (wrong, others): (Vec<Board>, Vec<Board>) = boards.into_iter().partition(is_wrong);
    let sample = |boards: Vec<Board>| {
        let step = boards.len().div_ceil(CONFIRMING_RUNS).max(1);
        boards.into_iter().rev().step_by(step)
    };
    sample(wrong).chain(sample(others)).collect()
}
