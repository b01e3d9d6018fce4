//! A board as SVG, in units of one cell. Every kind of piece has its own shape, so that none relies
//! on colour.

use std::io::{self, Write};

use super::LONGEST_SIDE;
use crate::{
    board::{Board, Cell, Position, Tile},
    export::{
        markup::escape,
        picture::style::{BLUE, BLUE_TINT, FLOOR, GOLD, INK, PAPER, Piece, RED, RED_TINT, WALL},
        words,
    },
};

/// The side of a cell in pixels, when a board is drawn alone.
const CELL: usize = 48;
const GRID: &str = "#ddd8cc";

/// Writes `board` alone, as a complete SVG document.
pub(crate) fn write_board_svg(board: &Board, out: &mut dyn Write) -> io::Result<()> {
    let (rows, cols) = (board.rows(), board.cols());
    let cell = CELL.min(LONGEST_SIDE as usize / rows.max(cols));
    let (width, height) = (cell * cols, cell * rows);
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {cols} {rows}">"#
    )?;
    writeln!(out, "<title>{}</title>", escape(&words::board_facts(board)))?;
    write_piece_definitions(out)?;
    write_board(board, &[], out)?;
    writeln!(out, "</svg>")
}

/// Writes the shapes of the pieces, which a document or page must define once. A target's corners
/// stay visible around a marble that covers it.
pub fn write_piece_definitions(out: &mut dyn Write) -> io::Result<()> {
    writeln!(
        out,
        r##"<defs>
<circle id="hole" cx=".5" cy=".5" r=".33" fill="{PAPER}" stroke="{INK}" stroke-width=".19"/>
<circle id="red" cx=".5" cy=".5" r=".4" fill="{RED}"/>
<path id="blue" d="M.5 .02L.98 .5L.5 .98L.02 .5z" fill="{BLUE}"/>
<path id="thin-wall" d="M.5 0V1" stroke="{INK}" stroke-width=".16"/>
<g id="red-target" fill="none" stroke="{RED}"><rect x=".04" y=".04" width=".92" height=".92" fill="{RED_TINT}" stroke="none"/><path d="M.08 .3V.08H.3M.7 .08H.92V.3M.92 .7V.92H.7M.3 .92H.08V.7" stroke-width=".08"/><circle cx=".5" cy=".5" r=".2" stroke-width=".07"/></g>
<g id="blue-target" fill="none" stroke="{BLUE}"><rect x=".08" y=".08" width=".84" height=".84" fill="{BLUE_TINT}" stroke-width=".08"/><path d="M.5 .26L.74 .5L.5 .74L.26 .5z" stroke-width=".07"/></g>
<path id="star" d="M.5 .16L.59 .4L.85 .41L.65 .57L.72 .82L.5 .68L.28 .82L.35 .57L.15 .41L.41 .4z" fill="{GOLD}" stroke="{INK}" stroke-width=".045" stroke-linejoin="round"/>
</defs>"##
    )
}

pub fn write_piece_at(piece: Piece, cell: Cell, out: &mut dyn Write) -> io::Result<()> {
    let id = piece.id();
    write!(out, r##"<use href="#{id}" x="{}" y="{}"/>"##, cell.col(), cell.row())
}

/// Writes `board` in its starting position. `tinted` says for each tile whether to tint it, and may
/// be empty.
pub fn write_board(board: &Board, tinted: &[bool], out: &mut dyn Write) -> io::Result<()> {
    write_terrain(board, tinted, out)?;
    write_pieces(board, &board.position(), out)
}

/// Numbers the rows and columns on the outer wall, as `board.js` does on the pages' other boards.
pub fn write_cell_numbers(board: &Board, out: &mut dyn Write) -> io::Result<()> {
    let rows = (1..board.rows() - 1).map(|row| (row, 0));
    let cols = (1..board.cols() - 1).map(|col| (0, col));
    rows.chain(cols).try_for_each(|(row, col)| {
        write!(out, r#"<text class="coordinate" x="{col}.5" y="{row}.5">{}</text>"#, row + col)
    })
}

/// Writes everything that does not move. `tinted` says for each tile whether to tint it, and may be
/// empty.
pub(super) fn write_terrain(board: &Board, tinted: &[bool], out: &mut dyn Write) -> io::Result<()> {
    let (terrain, rows, cols) = (board.terrain(), board.rows(), board.cols());
    write!(out, r#"<rect width="{cols}" height="{rows}" fill="{FLOOR}"/>"#)?;
    if !tinted.is_empty() {
        write!(out, r#"<path class="tint" fill="{RED_TINT}" d=""#)?;
        write_runs(tinted, &true, cols, out)?;
    }
    write!(out, r#"<path class="grid" stroke="{GRID}" stroke-width=".03" d=""#)?;
    (2..rows - 1).try_for_each(|row| write!(out, "M1 {row}H{}", cols - 1))?;
    (2..cols - 1).try_for_each(|col| write!(out, "M{col} 1V{}", rows - 1))?;
    write!(out, r#""/><path class="walls" fill="{WALL}" d=""#)?;
    write_runs(terrain.ground(), &Tile::Wall, cols, out)?;
    board.cells(Tile::Hole).try_for_each(|cell| write_piece_at(Piece::Hole, cell, out))?;
    board
        .targets()
        .try_for_each(|(cell, colour)| write_piece_at(Piece::Target(colour), cell, out))?;
    if !terrain.thin_walls().is_empty() {
        write!(out, r#"<path stroke="{INK}" stroke-width=".14" stroke-linecap="round" d=""#)?;
        for wall in terrain.thin_walls() {
            let cell = terrain.cell(wall.second);
            write!(
                out,
                "M{} {}{}1",
                cell.col(),
                cell.row(),
                if wall.is_vertical() { 'v' } else { 'h' }
            )?;
        }
        write!(out, r#""/>"#)?;
    }
    Ok(())
}

/// Ends an open `path` element with a rectangle for each run of `tiles` that equal `wanted`.
fn write_runs<T: PartialEq>(
    tiles: &[T],
    wanted: &T,
    cols: usize,
    out: &mut dyn Write,
) -> io::Result<()> {
    for (row, tiles) in tiles.chunks(cols).enumerate() {
        let mut col = 0;
        for run in tiles.chunk_by(|a, b| a == b) {
            if run[0] == *wanted {
                write!(out, "M{col} {row}h{0}v1h-{0}z", run.len())?;
            }
            col += run.len();
        }
    }
    write!(out, r#""/>"#)
}

/// Writes the marbles and stars of `position`. Stars come last, so that a star under a blue marble
/// is visible.
pub(super) fn write_pieces(
    board: &Board,
    position: &Position,
    out: &mut dyn Write,
) -> io::Result<()> {
    let terrain = board.terrain();
    for marble in &position.marbles {
        write_piece_at(Piece::Marble(marble.colour), terrain.cell(marble.at), out)?;
    }
    board
        .star_indices(&position.stars)
        .try_for_each(|at| write_piece_at(Piece::Star, terrain.cell(at), out))
}
