//! Boards on which a search has no choice: each depth has one state, which leads to the win.
//!
//! A search that looks at only one state past its limit finds a win there on no other board, unless
//! it is lucky in the order of its tilts.

use itertools::iproduct;

use super::problem::MOVES;
use crate::board::{Board, BoardBuilder, Cell, Symmetry, Tile};

/// Of each length near the limit, in every orientation.
pub(super) fn corridors() -> impl Iterator<Item = Board> {
    let plain = (MOVES - 1..=MOVES + 2).map(|moves| carved(&staircase(moves)));
    plain
        .chain([forked()])
        .flat_map(|board| Symmetry::all().map(move |symmetry| symmetry.board(&board)))
}

/// Right and down by turns, a cell at a time.
fn staircase(moves: usize) -> Vec<Cell> {
    (0..=moves).map(|number| Cell::new(1 + number / 2, 1 + number.div_ceil(2))).collect()
}

/// It has two states at the limit, and one of them wins. That tells a search that looks at one
/// state too many from one that looks at a whole depth too many.
fn forked() -> Board {
    let mut cells = staircase(MOVES - 1);
    let (row, col) = (cells[MOVES - 1].row(), cells[MOVES - 1].col() + 1);
    let fork = [(row, col), (row - 1, col), (row + 1, col), (row + 1, col + 1)];
    cells.extend(fork.map(|(row, col)| Cell::new(row, col)));
    carved(&cells)
}

/// Red is on the first cell, and the hole is the last. Blue is walled into a corner.
fn carved(cells: &[Cell]) -> Board {
    let hole = cells[cells.len() - 1];
    let mut board = BoardBuilder::new(hole.row() + 2, hole.col() + 2);
    for cell in iproduct!(1..=hole.row(), 1..=hole.col()).map(|(row, col)| Cell::new(row, col)) {
        board.set(cell, if cells.contains(&cell) { Tile::Floor } else { Tile::Wall });
    }
    board.set(cells[0], Tile::Red).set(hole, Tile::Hole).set(Cell::new(hole.row(), 1), Tile::Blue);
    board.build().expect("it is a classic board")
}
