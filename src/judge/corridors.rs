//! Corridors: boards that have one state at each depth, so that a search has no choice.
//!
//! Some faulty searches expand just one state past their move limit. On a corridor, that state is
//! sure to be on the way to the win. On other boards it is so only if the order of tilts is lucky.
//!
//! A corridor of four moves looks like this:
//!
//! ```text
//! # # # # #
//! # R . # #
//! # # . . #
//! # B # O #
//! # # # # #
//! ```

use itertools::iproduct;

use super::problem::MOVE_LIMIT;
use crate::board::{Board, BoardBuilder, Cell, Symmetry, Tile};

/// Returns the corridors of 9 to 12 moves and the [`forked`] board, each in every orientation.
pub(super) fn corridors() -> impl Iterator<Item = Board> {
    let plain = (MOVE_LIMIT - 1..=MOVE_LIMIT + 2).map(|moves| carved(&staircase(moves)));
    plain
        .chain([forked()])
        .flat_map(|board| Symmetry::all().map(move |symmetry| symmetry.board(&board)))
}

/// Returns the cells of a path of `moves` steps that goes right and down by turns, one cell at a
/// time.
fn staircase(moves: usize) -> Vec<Cell> {
    (0..=moves).map(|number| Cell::new(1 + number / 2, 1 + number.div_ceil(2))).collect()
}

/// Returns a corridor that forks into two states at the move limit, one of which wins on the next
/// move. It distinguishes a search that expands one state too many from a search that expands a
/// whole depth too many.
fn forked() -> Board {
    let mut cells = staircase(MOVE_LIMIT - 1);
    let (row, col) = (cells[MOVE_LIMIT - 1].row(), cells[MOVE_LIMIT - 1].col() + 1);
    let fork = [(row, col), (row - 1, col), (row + 1, col), (row + 1, col + 1)];
    cells.extend(fork.map(|(row, col)| Cell::new(row, col)));
    carved(&cells)
}

/// Builds a board whose floor is the path `cells`, with red on the first cell and the hole on the
/// last. Blue is walled into the bottom left corner.
fn carved(cells: &[Cell]) -> Board {
    let hole = cells[cells.len() - 1];
    let mut board = BoardBuilder::new(hole.row() + 2, hole.col() + 2);
    for cell in iproduct!(1..=hole.row(), 1..=hole.col()).map(|(row, col)| Cell::new(row, col)) {
        board.set(cell, if cells.contains(&cell) { Tile::Floor } else { Tile::Wall });
    }
    board.set(cells[0], Tile::Red).set(hole, Tile::Hole).set(Cell::new(hole.row(), 1), Tile::Blue);
    board.build().expect("it is a classic board")
}
