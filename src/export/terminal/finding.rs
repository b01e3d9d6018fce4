//! The text that `stress` prints for a person.

use std::time::Duration;

use itertools::Itertools;

use super::{
    drawing::{BAD, BOLD, GOOD, styled},
    replay::game,
};
use crate::{
    analysis::Analysis,
    board::Board,
    budget::Budget,
    export::words,
    judge::{Cause, Finding, Problem, Reply, Trial},
    support::wording::{counted, grouped, printable},
};

/// The number of lines shown from each end of a program's long output or errors.
const LINES_AT_EACH_END: usize = 7;
/// The number of characters shown from each end of a long line.
const CHARACTERS_AT_EACH_END: usize = 100;
/// The time limit that Baekjoon set for each of the four problems.
const JUDGE_TIME_LIMIT: Duration = Duration::from_secs(2);

/// Reports a pass, or the first failure before any shrinking.
pub(super) fn outcome(finding: &Finding) -> String {
    let cases = finding.set.boards.len();
    let Some((number, trial)) = &finding.first_failure else {
        let remark = if finding.slowest() > JUDGE_TIME_LIMIT {
            ", which is past the problem's limit of 2 s"
        } else {
            ""
        };
        let (passed, seconds) = (styled(GOOD, "Passed"), finding.slowest().as_secs_f64());
        return format!(
            "{passed} on all {}. The slowest run took {seconds:.2} s{remark}.\n",
            counted(cases, "board")
        );
    };
    let verdict = match trial.reply {
        Reply::Printed(_) => "Wrong answer",
        Reply::Crashed { .. } => "Crashed",
        Reply::TimedOut { .. } => "Out of time",
    };
    let (verdict, number, cases) = (styled(BAD, verdict), grouped(*number), grouped(cases));
    format!("{verdict} on case {number} of {cases}:\n\n{}", failure(trial, finding.set.problem))
}

/// Reports what [`Finding::explain`] has found: a simpler failing board, and the cause.
pub(super) fn diagnosis(finding: &Finding) -> String {
    let (Some((_, first)), Some(trial)) = (&finding.first_failure, &finding.failure) else {
        return String::new();
    };
    let problem = finding.set.problem;
    let mut text = String::new();
    if trial.board != first.board {
        let how =
            if finding.hint().is_some() { "It also fails" } else { "After shrinking, it fails" };
        text = format!("\n{how} on this board:\n\n{}", failure(trial, problem));
    }
    if let Cause::Outside(hint) = finding.cause {
        return format!(
            "{text}\n{} {}\n",
            styled(BOLD, "Hint:"),
            words::hint(hint, problem, trial)
        );
    }
    text += &correct_play(&trial.board, problem);
    match &finding.cause {
        Cause::Mistakes(mistakes) if mistakes.is_empty() => {
            text += "No known mistake, and no pair of them, explains all of its answers.\n";
        }
        Cause::Mistakes(mistakes) => {
            for (label, &mistake) in ["Likely mistake:", "And another:"].into_iter().zip(mistakes) {
                text += &format!("{} {}\n", styled(BOLD, label), words::mistake(mistake));
            }
        }
        Cause::NotLookedFor | Cause::Outside(_) => {}
    }
    text
}

fn failure(Trial { board, reply, .. }: &Trial, problem: Problem) -> String {
    let got = if reply.output().is_empty() { "nothing" } else { reply.output() };
    let mut text = format!(
        "{board}\nExpected: {}\nGot:      {}\n",
        excerpt(&problem.expected(board)),
        excerpt(got)
    );
    match reply {
        Reply::Printed(_) => {}
        Reply::Crashed { how, errors, .. } => {
            text += &format!("Ended:    {}\n", printable(how));
            if !errors.is_empty() {
                text += &format!("Errors:   {}\n", excerpt(errors));
            }
        }
        Reply::TimedOut { limit, .. } => {
            text += &format!("Ended:    stopped at the limit of {} s\n", limit.as_secs_f64());
        }
    }
    text
}

/// Plays out the shortest win of `board`, or says why there is none.
fn correct_play(board: &Board, problem: Problem) -> String {
    let analysis = Analysis::of(board, Budget::default()).expect("a classic board has few states");
    let Some(solution) = analysis.solution() else {
        return format!(
            "\nIt cannot be won. {}\n\n",
            analysis.why_unsolvable().unwrap_or_default()
        );
    };
    let is_past_limit = solution.len() > problem.move_limit();
    let remark = if is_past_limit { ", which is past the limit" } else { "" };
    let game: String = game(&analysis, &solution).collect();
    format!("\nThe shortest win takes {}{remark}:\n\n{game}", counted(solution.len(), "tilt"))
}

/// Shortens `text` to its start and end, makes it safe for a terminal, and indents its later lines
/// to align after a label such as `Expected:`.
fn excerpt(text: &str) -> String {
    let line = |line: &str| {
        let characters = printable(&line.replace('\t', "    ")).chars().collect();
        String::from_iter(elide_middle(characters, CHARACTERS_AT_EACH_END, '…'))
    };
    elide_middle(text.lines().collect(), LINES_AT_EACH_END, "…")
        .into_iter()
        .map(line)
        .join("\n          ")
}

/// Keeps `each` items at both ends of `items` and replaces the rest with `gap`, if that is shorter.
fn elide_middle<Item>(mut items: Vec<Item>, each: usize, gap: Item) -> Vec<Item> {
    if items.len() > 2 * each + 1 {
        items.splice(each..items.len() - each, [gap]);
    }
    items
}
