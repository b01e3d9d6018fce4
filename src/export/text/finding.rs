//! What `stress` tells a person.

use super::{
    drawing::{BAD, BOLD, GOOD, styled},
    replay::game,
};
use crate::{
    analysis::Analysis,
    board::Board,
    export::words,
    judge::{Finding, Problem, Reply, Trial},
    limits::Budget,
    wording::{counted, grouped, printable},
};

/// How much of a program's output or errors is shown.
const MAX_LINES: usize = 12;
const MAX_LINE_LENGTH: usize = 160;

pub(super) fn finding(finding: &Finding) -> String {
    let Finding { problem, cases, .. } = *finding;
    let Some((number, Trial { board, reply })) = &finding.failure else {
        return format!("{} on all {}.\n", styled(GOOD, "Passed"), counted(cases, "board"));
    };
    let verdict = match reply {
        Reply::Printed(_) => "Wrong answer",
        Reply::Crashed { .. } => "Crashed",
        Reply::TimedOut { .. } => "Out of time",
    };
    let (verdict, number, cases) = (styled(BAD, verdict), grouped(*number), grouped(cases));
    let mut text = format!(
        "{verdict} on case {number} of {cases}. Shrunk, it fails on this board:\n\n{board}\n"
    );
    text += &format!("Expected: {}\n", shown(&problem.expected(board), 0));
    let got = if reply.output().is_empty() { "nothing" } else { reply.output() };
    text += &format!("Got:      {}\n", shown(got, 0));
    if let Reply::Crashed { how, errors, .. } = reply {
        text += &format!("Ended:    {}\n", printable(how));
        if !errors.is_empty() {
            let first = errors.lines().count().saturating_sub(MAX_LINES);
            text += &format!("Errors:   {}\n", shown(errors, first));
        }
    }
    text += &right_play(board, problem);
    match (finding.mistake, reply) {
        (Some(mistake), _) => {
            text + &format!("{} {}\n", styled(BOLD, "Likely mistake:"), words::mistake(mistake))
        }
        (None, Reply::Printed(_)) => text + "No one known mistake explains all of its answers.\n",
        (None, _) => text,
    }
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

/// Some lines from line `first` on, indented under their label, and safe for a terminal.
fn shown(text: &str, first: usize) -> String {
    let mut lines: Vec<String> = Vec::new();
    for line in text.lines().skip(first).take(MAX_LINES) {
        lines.push(printable(&line.replace('\t', "    ")).chars().take(MAX_LINE_LENGTH).collect());
    }
    if text.lines().count() > first + MAX_LINES {
        lines.push("…".to_owned());
    }
    lines.join("\n          ")
}
