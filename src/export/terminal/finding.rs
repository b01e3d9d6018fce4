//! What `stress` tells a person.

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

/// How much of the start and of the end of a program's output or errors is shown.
const LINES_AT_EACH_END: usize = 7;
const CHARACTERS_AT_EACH_END: usize = 100;
/// Baekjoon allowed this for each of the four problems.
const JUDGES_TIME: Duration = Duration::from_secs(2);

/// A pass, or the first failure as it was found.
pub(super) fn outcome(finding: &Finding) -> String {
    let cases = finding.set.boards.len();
    let Some((number, trial)) = &finding.first_failure else {
        let remark = if finding.slowest() > JUDGES_TIME {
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

/// What has been learned since: a simpler board, and the cause.
pub(super) fn diagnosis(finding: &Finding) -> String {
    let (Some((_, first)), Some(trial)) = (&finding.first_failure, &finding.failure) else {
        return String::new();
    };
    let problem = finding.set.problem;
    let mut text = String::new();
    if trial.board != first.board {
        let how = if finding.hint().is_some() { "It also fails" } else { "Shrunk, it fails" };
        text = format!("\n{how} on this board:\n\n{}", failure(trial, problem));
    }
    if let Cause::Outside(hint) = finding.cause {
        return format!(
            "{text}\n{} {}\n",
            styled(BOLD, "Hint:"),
            words::hint(hint, problem, trial)
        );
    }
    text += &right_play(&trial.board, problem);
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
        shown(&problem.expected(board)),
        shown(got)
    );
    match reply {
        Reply::Printed(_) => {}
        Reply::Crashed { how, errors, .. } => {
            text += &format!("Ended:    {}\n", printable(how));
            if !errors.is_empty() {
                text += &format!("Errors:   {}\n", shown(errors));
            }
        }
        Reply::TimedOut { limit, .. } => {
            text += &format!("Ended:    stopped at the limit of {} s\n", limit.as_secs_f64());
        }
    }
    text
}

/// The shortest win played out, or why there is none.
fn right_play(board: &Board, problem: Problem) -> String {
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

/// The start and the end of a text, indented under its label, and safe for a terminal.
fn shown(text: &str) -> String {
    let line = |line: &str| {
        let characters = printable(&line.replace('\t', "    ")).chars().collect();
        String::from_iter(both_ends(characters, CHARACTERS_AT_EACH_END, '…'))
    };
    both_ends(text.lines().collect(), LINES_AT_EACH_END, "…")
        .into_iter()
        .map(line)
        .join("\n          ")
}

fn both_ends<Item>(mut items: Vec<Item>, each: usize, gap: Item) -> Vec<Item> {
    if items.len() > 2 * each + 1 {
        items.splice(each..items.len() - each, [gap]);
    }
    items
}
