//! The summary that `analyze` prints for a person: about one screen, whatever the board.

use super::drawing::{
    BAD, BAR, BOLD, DIM, GOOD, WIDTH, beside, board_key, board_lines, in_mood, paragraphs, styled,
};
use crate::{
    analysis::Analysis,
    board::{Tilt, letters},
    export::words::{self, Figure},
    graph::Node,
    wording::{counted, grouped, printable},
};

/// The most lines for the steps, and for the chart.
const MAX_LINES: usize = 14;
const BAR_WIDTH: usize = 14;

pub(super) fn summary(analysis: &Analysis) -> String {
    let board = analysis.board();
    let facts = words::board_facts(board);
    let heading = match analysis.name() {
        Some(name) => format!("{}: {facts}", styled(BOLD, printable(name))),
        None => facts,
    };
    let mut blocks = vec![
        vec![heading],
        beside(&board_lines(board, &board.position()), &figure_lines(&words::counts(analysis))),
        verdict_lines(analysis),
        figure_lines(&words::difficulty(analysis)),
    ];
    if let Some(key) = board_key(board) {
        blocks.insert(2, vec![words::goal(board), key]);
    }
    if let Some(solution) = analysis.solution() {
        blocks.push(beside(&step_lines(analysis, &solution), &chart_lines(analysis)));
    }
    paragraphs(&blocks)
}

fn verdict_lines(analysis: &Analysis) -> Vec<String> {
    let verdict = words::verdict(analysis);
    let Some(solution) = analysis.solution() else {
        return vec![styled(BAD, verdict), analysis.why_unsolvable().unwrap_or_default()];
    };
    let mut lines = vec![styled(GOOD, format!("{verdict}:"))];
    if verdict.len() + 2 + solution.len() <= WIDTH {
        lines[0] += &format!(" {}", styled(BOLD, letters(&solution)));
    } else {
        lines.extend(solution.chunks(WIDTH).map(|tilts| styled(BOLD, letters(tilts))));
    }
    lines.push(words::solution_facts(analysis));
    lines
}

fn figure_lines(figures: &[Figure]) -> Vec<String> {
    let width = figures.iter().map(|figure| figure.value.len()).max().unwrap_or(0);
    let line = |Figure { label, value, meaning }: &Figure| {
        format!(
            "{label:<12} {}  {}",
            styled(BOLD, format!("{value:>width$}")),
            styled(DIM, meaning)
        )
    };
    figures.iter().map(line).collect()
}

/// The solution, with what could go wrong at each step. A long one shows its risky steps only.
fn step_lines(analysis: &Analysis, solution: &[Tilt]) -> Vec<String> {
    let nodes = analysis.graph().follow(solution);
    let steps = (1..).zip(solution).zip(&nodes);
    let mut steps: Vec<_> =
        steps.map(|((number, tilt), &state)| (number, tilt, hazards(analysis, state))).collect();
    let is_safe = steps.iter().all(|(_, _, hazards)| hazards.is_empty());
    let mut footer =
        if is_safe { Some("No step has a tilt that loses or traps.".to_owned()) } else { None };
    if steps.len() > MAX_LINES {
        steps.retain(|(_, _, hazards)| !hazards.is_empty());
        let (safe, unshown) =
            (solution.len() - steps.len(), steps.len().saturating_sub(MAX_LINES - 1));
        footer.get_or_insert_with(|| match unshown {
            0 => format!("No tilt loses or traps at {}.", counted(safe, "other step")),
            _ => format!("`replay` shows {}.", counted(unshown, "more risky step")),
        });
        steps.truncate(MAX_LINES - 1);
    }
    let mut lines = vec![styled(BOLD, "Step  Tilt     Avoid")];
    for (number, tilt, hazards) in steps {
        let line = format!("{number:>4}  {tilt} {:<5}  {hazards}", tilt.word());
        lines.push(line.trim_end().to_owned());
    }
    lines.extend(footer.map(|footer| styled(DIM, footer)));
    lines
}

/// Such as `D, L lose; U traps`.
pub(super) fn hazards(analysis: &Analysis, state: Node) -> String {
    words::hazards(analysis, state).iter().map(in_mood).collect::<Vec<_>>().join("; ")
}

/// A bar for each distance, or for each run of distances if there are many.
fn chart_lines(analysis: &Analysis) -> Vec<String> {
    let span = analysis.histogram().len().div_ceil(MAX_LINES);
    let bars: Vec<_> = (1..).step_by(span).zip(analysis.histogram().chunks(span)).collect();
    let largest: usize = bars.iter().map(|(_, counts)| counts.iter().sum()).max().unwrap_or(1);
    let width = grouped(largest).len().max("States".len());
    let mut lines = vec![styled(BOLD, format!("To win  {:>width$}", "States"))];
    for (first, counts) in bars {
        let (last, states) = (first + counts.len() - 1, counts.iter().sum::<usize>());
        let distances = if first == last { first.to_string() } else { format!("{first}-{last}") };
        let has_start =
            analysis.optimal_moves().is_some_and(|moves| (first..=last).contains(&moves));
        let start = if has_start { " < start" } else { "" };
        let bar = styled(BAR, bar((8 * BAR_WIDTH * states).div_ceil(largest)));
        lines.push(format!("{distances:>6}  {:>width$} {bar}{start}", grouped(states)));
    }
    lines
}

fn bar(eighths: usize) -> String {
    "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]
}
