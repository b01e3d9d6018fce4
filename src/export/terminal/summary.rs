//! The summary that `analyze` prints for a person, which fills about one screen for any board.

use itertools::Itertools;
use textwrap::WordSplitter;

use super::{
    drawing::{
        BAD, BAR, BOLD, DIM, GOOD, WIDTH, beside, board_key, board_lines, paragraphs, styled,
    },
    steps::step_lines,
};
use crate::{
    analysis::Analysis,
    error::Error,
    export::words::{self, Figure},
    graph::START,
    support::wording::{grouped, printable},
};

/// The number of lines that the summary aims to fit in. A tall board can exceed it, since a few
/// steps are always shown.
const SCREEN_LINES: usize = 42;
/// A longer solution is cut short. `solve` prints all of it.
const MAX_SOLUTION_LINES: usize = 10;
const MAX_BARS: usize = 28;

pub(super) fn summary(analysis: &Analysis) -> Result<String, Error> {
    let board = analysis.board_if_any();
    let name = analysis.name().map(|name| styled(BOLD, printable(name)));
    let heading = name.into_iter().chain(board.map(words::board_facts)).join(": ");
    let start = match board {
        Some(board) => board_lines(board, &board.position()),
        None => words::label_lines(
            &analysis.graph().label_of(START).map_err(Error::in_game)?.unwrap_or_default(),
        ),
    };
    let rules = board.and_then(|board| Some(vec![words::goal(board), board_key(board)?]));
    let mut blocks = vec![
        Vec::from_iter(Some(heading).filter(|heading| !heading.is_empty())),
        beside(&start, &figure_lines(&words::counts(analysis))),
        rules.unwrap_or_default(),
        verdict_lines(analysis),
        analysis.explanation().iter().flat_map(|fact| wrapped(fact, "- ", "  ")).collect(),
        [figure_lines(&words::difficulty(analysis)), Vec::from_iter(chart_line(analysis))].concat(),
    ];
    blocks.retain(|lines| !lines.is_empty());
    if let Some(solution) = analysis.solution().filter(|_| board.is_some()) {
        let used: usize = blocks.iter().map(|lines| lines.len() + 1).sum();
        blocks.push(step_lines(analysis, &solution, SCREEN_LINES.saturating_sub(used)));
    }
    Ok(paragraphs(&blocks))
}

fn verdict_lines(analysis: &Analysis) -> Vec<String> {
    let verdict = words::verdict(analysis);
    let Some(solution) = analysis.solution_moves() else { return vec![styled(BAD, verdict)] };
    let solution =
        printable(&words::abridged(analysis.graph(), &solution, MAX_SOLUTION_LINES * WIDTH));
    let mut lines = vec![styled(GOOD, format!("{verdict}:"))];
    if verdict.len() + 2 + solution.len() <= WIDTH {
        lines[0] += &format!(" {}", styled(BOLD, solution));
    } else {
        let options = textwrap::Options::new(WIDTH).word_splitter(WordSplitter::NoHyphenation);
        lines.extend(textwrap::wrap(&solution, options).iter().map(|line| styled(BOLD, line)));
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
    let meaning = styled(DIM, format!("states at 1 to {} moves from a win", grouped(farthest)));
    Some(format!("{:<12} {bars}  {meaning}", "Distances"))
}
