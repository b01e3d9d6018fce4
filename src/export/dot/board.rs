//! A board as a table in one of Graphviz's HTML-like labels.

use std::io::{self, Write};

use crate::{
    board::{Board, Colour, Position, Tile},
    export::picture::style::{
        BLUE, BLUE_TINT, FLOOR, GOLD, INK, PAPER, Piece, RED, RED_TINT, WALL,
    },
};

/// The start of a borderless table's opening tag. The caller adds any other attributes and the `>`.
pub(super) const TABLE: &str = r#"<TABLE BORDER="0" CELLSPACING="0""#;

/// Writes `board` alone, as a graph with one node.
pub(crate) fn write_board_dot(board: &Board, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "digraph tiltgraph {{")?;
    write!(out, r#"  board [shape=plain, fontname="Helvetica", label=<{TABLE} CELLPADDING="0">"#)?;
    write_rows(board, &board.position(), &[], 36.0, out)?;
    writeln!(out, "</TABLE>>];\n}}")
}

/// Returns the colour and markup that stand for `piece` in a legend.
///
/// A red target is underlined and a blue one overlined. On the board, a marble that covers a target
/// keeps that line.
pub(super) fn symbol(piece: Piece) -> (&'static str, &'static str) {
    match piece {
        Piece::Marble(Colour::Red) => (RED, "<B>R</B>"),
        Piece::Marble(Colour::Blue) => (BLUE, "<B>B</B>"),
        Piece::Hole => (INK, "<B>O</B>"),
        Piece::ThinWall => (INK, "<B>|</B>"),
        Piece::Target(Colour::Red) => (RED, "<U>r</U>"),
        Piece::Target(Colour::Blue) => (BLUE, "<O>b</O>"),
        Piece::Star => (INK, "<B>*</B>"),
    }
}

/// A filled rectangle in a table row: either a cell of the board or a strip between two cells.
#[derive(Clone, PartialEq)]
struct Patch {
    width: f64,
    fill: &'static str,
    /// The colour and markup of the text, if there is any.
    text: Option<(&'static str, String)>,
}

fn patch(board: &Board, position: &Position, at: usize, is_tinted: bool, width: f64) -> Patch {
    let terrain = board.terrain();
    let target = terrain.target_at(at);
    let has_star = board.star_at(at).is_some_and(|star| position.stars.contains(star));
    let (fill, ink, letter) = match (terrain.ground()[at], position.marble_at(at), target) {
        (Tile::Wall, ..) => (WALL, INK, ""),
        (Tile::Hole, ..) => (INK, PAPER, "O"),
        (_, Some(Colour::Red), _) => (RED, PAPER, "R"),
        (_, Some(Colour::Blue), _) if has_star => (BLUE, GOLD, "*"),
        (_, Some(Colour::Blue), _) => (BLUE, PAPER, "B"),
        _ if has_star => (GOLD, INK, "*"),
        (_, _, Some(Colour::Red)) => (RED_TINT, INK, "r"),
        (_, _, Some(Colour::Blue)) => (BLUE_TINT, INK, "b"),
        _ => (if is_tinted { RED_TINT } else { FLOOR }, INK, ""),
    };
    let markup = match target {
        Some(Colour::Red) => format!("<U><B>{letter}</B></U>"),
        Some(Colour::Blue) => format!("<O><B>{letter}</B></O>"),
        None => format!("<B>{letter}</B>"),
    };
    Patch { width, fill, text: if letter.is_empty() { None } else { Some((ink, markup)) } }
}

/// Writes `board` in `position` as table rows, with cells that are `cell` points wide. `tinted`
/// says for each tile whether to tint it, and may be empty.
pub(super) fn write_rows(
    board: &Board,
    position: &Position,
    tinted: &[bool],
    cell: f64,
    out: &mut dyn Write,
) -> io::Result<()> {
    let (terrain, cols) = (board.terrain(), board.cols());
    // A board with thin walls needs a strip between every two rows and every two columns.
    let strip = if terrain.thin_walls().is_empty() { 0.0 } else { (cell / 8.0).ceil() };
    let side = cell - strip;
    let between = |first: usize, second: usize, width: f64| {
        let is_wall = |at: usize| terrain.ground()[at] == Tile::Wall;
        let fill = match terrain.has_thin_wall(first, second) {
            true => INK,
            false if is_wall(first) && is_wall(second) => WALL,
            false => FLOOR,
        };
        Patch { width, fill, text: None }
    };
    for row in 0..board.rows() {
        let (mut cells, mut below) = (Vec::new(), Vec::new());
        for at in row * cols..(row + 1) * cols {
            cells.push(patch(board, position, at, tinted.get(at) == Some(&true), side));
            let has_strip = strip > 0.0 && (at + 1) % cols != 0;
            if has_strip {
                cells.push(between(at, at + 1, strip));
            }
            if strip > 0.0 && row + 1 < board.rows() {
                below.push(between(at, at + cols, if has_strip { cell } else { side }));
            }
        }
        write_row(&cells, side, out)?;
        if !below.is_empty() {
            write_row(&below, strip, out)?;
        }
    }
    Ok(())
}

/// Writes `patches` as a nested table, so that a run of blank patches of one colour can be merged
/// into one wide cell without affecting other rows.
fn write_row(patches: &[Patch], height: f64, out: &mut dyn Write) -> io::Result<()> {
    write!(out, r#"<TR><TD>{TABLE} CELLPADDING="0"><TR>"#)?;
    for run in patches.chunk_by(|a, b| a.fill == b.fill && a.text.is_none() && b.text.is_none()) {
        let width: f64 = run.iter().map(|patch| patch.width).sum();
        write!(out, r#"<TD WIDTH="{width}" HEIGHT="{height}" BGCOLOR="{}">"#, run[0].fill)?;
        if let Some((colour, markup)) = &run[0].text {
            let size = (height * 0.75).floor();
            write!(out, r#"<FONT POINT-SIZE="{size}" COLOR="{colour}">{markup}</FONT>"#)?;
        }
        write!(out, "</TD>")?;
    }
    write!(out, "</TR></TABLE></TD></TR>")
}
