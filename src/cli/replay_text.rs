//! A game played out on a terminal, one tilt at a time.

use std::io;

use super::{
    console::Console,
    drawing::{BOLD, beside, board_key, board_lines, in_mood, styled},
    summary_text::hazards,
};
use crate::{
    analysis::Analysis,
    board::{Position, Tilt},
    export::words,
    graph::{Node, START},
};

/// Prints each board as it is drawn, since a long game on a large board would fill memory. It ends
/// early if the game does.
pub(super) fn print_game(analysis: &Analysis, tilts: &[Tilt], console: &Console) -> io::Result<()> {
    let board = analysis.board();
    let print = |position: &Position, mut lines: Vec<String>, node: Node| {
        if analysis.graph().is_state(node) {
            lines.push(words::outlook(analysis, node));
            let hazards = hazards(analysis, node);
            if analysis.to_win(node).is_some() && !hazards.is_empty() {
                lines.push(format!("From here, {hazards}."));
            }
        }
        console.print_styled(&(beside(&board_lines(board, position), &lines).join("\n") + "\n\n"))
    };
    if let Some(key) = board_key(board) {
        console.print_styled(&format!("{}\n{key}\n\n", words::goal(board)))?;
    }
    print(&board.position(), vec![styled(BOLD, "Start")], START)?;
    for (number, step) in (1..).zip(analysis.replay(tilts)) {
        let mut lines =
            vec![styled(BOLD, format!("Tilt {number}: {} ({})", step.tilt, step.tilt.word()))];
        lines.extend(words::step(analysis, &step).iter().map(in_mood));
        print(&step.slide.position, lines, step.to)?;
    }
    Ok(())
}

pub(super) fn print_verdict(
    analysis: &Analysis,
    tilts: &[Tilt],
    console: &Console,
) -> io::Result<()> {
    let (word, reason) = words::verdict_on(analysis, tilts);
    console.print_styled(&format!("{}: {reason}\n", in_mood(&word)))
}
