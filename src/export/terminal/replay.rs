//! A game played out on a terminal, one tilt at a time.

use super::{
    drawing::{BOLD, beside, board_key, board_lines, styled, styled_sentence},
    steps::hazards,
};
use crate::{
    analysis::{Analysis, Prospects},
    board::{Position, Tilt},
    export::words,
    graph::{Node, START},
};

/// Returns the start and each tilt as a separate string, since the whole of a long game on a large
/// board would fill memory.
pub(super) fn game<'a>(analysis: &'a Analysis, tilts: &'a [Tilt]) -> impl Iterator<Item = String> {
    let board = analysis.board();
    let key = board_key(board).map(|key| format!("{}\n{key}\n\n", words::goal(board)));
    let start = frame(analysis, &board.position(), vec![styled(BOLD, "Start")], START);
    let prospects = Prospects::new(board);
    let steps = (1..).zip(analysis.replay(tilts)).map(move |(number, step)| {
        let mut lines =
            vec![styled(BOLD, format!("Tilt {number}: {} ({})", step.tilt, step.tilt.word()))];
        lines.extend(words::step(analysis, &prospects, &step).iter().map(styled_sentence));
        frame(analysis, &step.slide.position, lines, step.to)
    });
    std::iter::once(key.unwrap_or_default() + &start).chain(steps)
}

/// Draws `position` beside `lines`, adding the outlook and hazards if `node` is a state.
fn frame(analysis: &Analysis, position: &Position, mut lines: Vec<String>, node: Node) -> String {
    if analysis.graph().is_state(node) {
        lines.push(words::outlook(analysis, node));
        let hazards = hazards(analysis, node);
        if analysis.to_win(node).is_some() && !hazards.is_empty() {
            lines.push(format!("From here, {hazards}."));
        }
    }
    beside(&board_lines(analysis.board(), position), &lines).join("\n") + "\n\n"
}

pub(super) fn verdict(analysis: &Analysis, tilts: &[Tilt]) -> String {
    let played = analysis.graph().follow(tilts).len() - 1;
    let (word, reason) = words::verdict_on(analysis, &tilts[..played]);
    format!("{}: {reason}\n", styled_sentence(&word))
}
