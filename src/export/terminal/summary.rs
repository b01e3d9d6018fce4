//! The summary that `analyze` prints for a person, which fills about one screen for any board.

use super::{
    drawing::{
        BAD, BAR, BOLD, DIM, GOOD, WIDTH, beside, board_key, board_lines, paragraphs, styled,
    },
    steps::step_lines,
};
use crate::{
    analysis::Analysis,
    board::letters,
    export::words::{self, Figure},
    support::wording::printable,
};

/// The number of lines that the summary aims to fit in. A tall board can exceed it, since a few
/// steps are always shown.
const SCREEN_LINES: usize = 42;
const MAX_BARS: usize = 28;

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
        analysis.explanation().iter().flat_map(|fact| wrapped(fact, "- ", "  ")).collect(),
        [figure_lines(&words::difficulty(analysis)), Vec::from_iter(chart_line(analysis))].concat(),
    ];
    blocks.retain(|lines| !lines.is_empty());
    if let Some(key) = board_key(board) {
        blocks.insert(2, vec![words::goal(board), key]);
    }
    if let Some(solution) = analysis.solution() {
        let used: usize = blocks.iter().map(|lines| lines.len() + 1).sum();
        blocks.push(step_lines(analysis, &solution, SCREEN_LINES.saturating_sub(used)));
    }
    paragraphs(&blocks)
}

fn verdict_lines(analysis: &Analysis) -> Vec<String> {
    let verdict = words::verdict(analysis);
    let Some(solution) = analysis.solution() else { return vec![styled(BAD, verdict)] };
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

fn wrapped(text: &str, first_indent: &str, indent: &str) -> Vec<String> {
    let options =
        textwrap::Options::new(WIDTH).initial_indent(first_indent).subsequent_indent(indent);
    textwrap::wrap(text, options).into_iter().map(String::from).collect()
}

/// Draws the number of states at each distance from a win as a line of bars. With more than
/// [`MAX_BARS`] distances, each bar shows the mean of several consecutive ones.
fn chart_line(analysis: &Analysis) -> Option<String> {
    let farthest = analysis.max_distance().filter(|&farthest| farthest > 1)?;
    let runs = analysis.histogram().chunks(farthest.div_ceil(MAX_BARS));
    let heights: Vec<usize> = runs.map(|run| run.iter().sum::<usize>() / run.len()).collect();
    let tallest = heights.iter().max()?;
    let bar = |height: &usize| ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'][(8 * height - 1) / tallest];
    let bars = styled(BAR, heights.iter().map(bar).collect::<String>());
    let meaning = styled(DIM, format!("states at 1 to {farthest} moves from a win"));
    Some(format!("{:<12} {bars}  {meaning}", "Distances"))
}
