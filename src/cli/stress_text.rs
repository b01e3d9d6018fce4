//! What `stress` tells a person.

use super::{
    Context,
    drawing::{BAD, BOLD, GOOD, styled},
    failure::Failure,
    replay_text::print_game,
};
use crate::{
    analysis::Analysis,
    export::words,
    judge::{Finding, Problem, Reply, Trial},
    wording::{counted, grouped, printable},
};

/// How much of a program's output or errors is shown.
const MAX_LINES: usize = 12;
const MAX_LINE_LENGTH: usize = 160;

pub(super) fn print_finding(
    finding: &Finding,
    problem: Problem,
    cases: usize,
    context: &Context,
) -> Result<(), Failure> {
    let print = |text: String| context.console.print_styled(&text);
    let Some((number, Trial { board, reply })) = &finding.failure else {
        return Ok(print(format!(
            "{} on all {}.\n",
            styled(GOOD, "Passed"),
            counted(cases, "board")
        ))?);
    };
    let verdict = match reply {
        Reply::Printed(_) => "Wrong answer",
        Reply::Crashed { .. } => "Crashed",
        Reply::TimedOut { .. } => "Out of time",
    };
    print(format!(
        "{} on case {} of {}. Shrunk, it fails on this board:\n\n{board}\n",
        styled(BAD, verdict),
        grouped(*number),
        grouped(cases)
    ))?;
    print(format!("Expected: {}\n", shown(&problem.expected(board), 0)))?;
    print(format!(
        "Got:      {}\n",
        if reply.output().is_empty() { "nothing".to_owned() } else { shown(reply.output(), 0) }
    ))?;
    if let Reply::Crashed { how, errors, .. } = reply {
        print(format!("Ended:    {how}\n"))?;
        if !errors.is_empty() {
            print(format!(
                "Errors:   {}\n",
                shown(errors, errors.lines().count().saturating_sub(MAX_LINES))
            ))?;
        }
    }

    let analysis = Analysis::of(board, context.budget)?;
    match analysis.solution() {
        Some(solution) => {
            let past_limit = if solution.len() > problem.move_limit() {
                ", which is past the limit"
            } else {
                ""
            };
            print(format!(
                "\nThe shortest win takes {}{past_limit}:\n\n",
                counted(solution.len(), "tilt")
            ))?;
            print_game(&analysis, &solution, context.console)?;
        }
        None => print(format!(
            "\nIt cannot be won. {}\n\n",
            words::obstacle(&analysis).unwrap_or_default()
        ))?,
    }
    match (finding.mistake, reply) {
        (Some(mistake), _) => {
            print(format!("{} {}\n", styled(BOLD, "Likely mistake:"), words::mistake(mistake)))?
        }
        (None, Reply::Printed(_)) => {
            print("No one known mistake explains all of its answers.\n".to_owned())?
        }
        (None, _) => {}
    }
    Ok(())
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
