//! Naming the mistakes that explain every answer of a program.
//!
//! With so many suspects, one is apt to fit a few answers by chance. So the program is run on the
//! boards that tell the suspects apart, and then on boards that the likeliest gets wrong.

use itertools::Itertools;
use rayon::prelude::*;

use super::{
    Mistake, Problem, TestSet, Trial,
    suspect::Suspect,
    trial::{Run, Trials},
};
use crate::board::Board;

const RUNS_A_ROUND: usize = 8;
const MOST_ROUNDS: usize = 20;
const CONFIRMING_RUNS: usize = 16;

/// The fewest that do, or none.
pub(super) fn diagnose<Stop: Send + Sync>(
    set: &TestSet,
    trials: &mut Trials,
    run: Run<Stop>,
) -> Result<Vec<Mistake>, Stop> {
    let problem = set.problem;
    let mut suspects = Suspect::all();
    acquit(&mut suspects, problem, &trials.0);
    let mut is_confirmed = false;
    for _ in 0..MOST_ROUNDS {
        let Some(likeliest) = suspects.first() else { break };
        let usual = trials.untried(set.usual.iter().cloned());
        let mut boards = most_telling(&suspects, problem, &usual);
        // As simple an explanation by other names is worth a look among far more boards.
        let rivals = &suspects
            [..suspects.partition_point(|rival| rival.mistakes.len() == likeliest.mistakes.len())];
        if boards.is_empty() && rivals.iter().any(|rival| rival.mistakes != likeliest.mistakes) {
            boards = most_telling(rivals, problem, &trials.untried(set.pool.iter().cloned()));
        }
        if boards.is_empty() && !std::mem::replace(&mut is_confirmed, true) {
            boards = confirming(likeliest, problem, usual);
        }
        if boards.is_empty() {
            break;
        }
        let before = trials.0.len();
        trials.run_until(run, &boards, &|trial| trial.printed().is_none())?;
        acquit(&mut suspects, problem, &trials.0[before..]);
    }
    Ok(suspects.first().map(|suspect| suspect.mistakes.to_vec()).unwrap_or_default())
}

fn acquit(suspects: &mut Vec<Suspect>, problem: Problem, trials: &[Trial]) {
    // Most suspects fall at the first wrong answer.
    let trials = trials.iter().sorted_by_key(|trial| trial.passes(problem));
    let answers: Option<Vec<_>> =
        trials.map(|trial| Some((&trial.board, answer(problem, trial)?))).collect();
    let Some(answers) = answers else { return suspects.clear() };
    let explains = |suspect: &Suspect| {
        answers.iter().all(|&(board, answer)| suspect.answer(problem, board) == answer)
    };
    *suspects = std::mem::take(suspects).into_par_iter().filter(explains).collect();
}

/// The answer as a suspect would give it. It is `None` for what no mistake of the search explains.
fn answer(problem: Problem, trial: &Trial) -> Option<Option<i64>> {
    let words: Vec<&str> = trial.printed()?.split_whitespace().collect();
    let number = match words[..] {
        // Python prints this for a function that returns nothing.
        [] | ["None"] => return Some(None),
        [number] => number,
        [number, _] if problem == Problem::CountAndMoves => number,
        _ => return None,
    };
    let is_right = problem.expected(&trial.board).lines().next() == Some(number);
    if is_right && !trial.passes(problem) { None } else { Some(Some(number.parse().ok()?)) }
}

/// A few boards that between them split the suspects into the most groups.
fn most_telling(suspects: &[Suspect], problem: Problem, boards: &[Board]) -> Vec<Board> {
    let answers_for =
        |board: &Board| suspects.iter().map(|suspect| suspect.answer(problem, board)).collect();
    let answers: Vec<Vec<Option<i64>>> = boards.par_iter().map(answers_for).collect();
    let telling = boards.iter().zip(answers).filter(|(_, answers)| !answers.iter().all_equal());
    let (boards, answers): (Vec<&Board>, Vec<_>) = telling.unzip();
    let mut groups = vec![0; suspects.len()];
    let mut chosen = Vec::new();
    while chosen.len() < RUNS_A_ROUND {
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

/// Boards of every size that the likeliest suspect gets wrong, and then others.
fn confirming(likeliest: &Suspect, problem: Problem, boards: Vec<Board>) -> Vec<Board> {
    let right = &Suspect::forms(&[])[0];
    let is_wrong = |board: &Board| likeliest.answer(problem, board) != right.answer(problem, board);
    let (wrong, others): (Vec<Board>, Vec<Board>) = boards.into_iter().partition(is_wrong);
    let spread = |boards: Vec<Board>| {
        let step = boards.len().div_ceil(CONFIRMING_RUNS).max(1);
        boards.into_iter().rev().step_by(step)
    };
    spread(wrong).chain(spread(others)).collect()
}
