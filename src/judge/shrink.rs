//! The candidates for shrinking a failure: classic boards that are slightly simpler than a given
//! one.

use itertools::Itertools;

use super::problem::solve_classic;
use crate::board::{Board, BoardBuilder, Cell, EditKind, Tile, what_if};

/// Returns the area, the number of inner walls and the solution length, to be compared in that
/// order. Every step of shrinking lowers this key, so shrinking always ends.
fn complexity(board: &Board) -> (usize, usize, usize) {
    let moves = solve_classic(board).map_or(0, |tilts| tilts.len());
    (board.rows() * board.cols(), board.inner_walls().count(), moves)
}

/// Returns the boards that are one edit away from `board` and have a lower [`complexity`], simplest
/// first. An edit removes a row, a column or a wall, or moves a piece along its row or column.
pub(super) fn simpler(board: &Board) -> Vec<Board> {
    let mut boards: Vec<Board> = Vec::new();
    for row in 1..board.rows() - 1 {
        boards.extend(without_line(board, Some(row), None));
    }
    for col in 1..board.cols() - 1 {
        boards.extend(without_line(board, None, Some(col)));
    }
    let edits = what_if(board, &[EditKind::RemoveWall, EditKind::MoveHole, EditKind::MoveMarble]);
    let is_in_line = |cell: Cell, to: Option<Cell>| {
        to.is_none_or(|to| to.row() == cell.row() || to.col() == cell.col())
    };
    boards.extend(
        edits.filter(|(edit, _)| is_in_line(edit.cell(), edit.to_cell())).map(|(_, edited)| edited),
    );

    let original = complexity(board);
    let measured = boards.into_iter().unique().map(|board| (complexity(&board), board));
    let smaller = measured.filter(|(other, _)| *other < original);
    smaller.into_iter().sorted_by_key(|&(other, _)| other).map(|(_, board)| board).collect()
}

/// Returns `board` with the given `row` or `col` removed.
///
/// Pieces on the removed line move either to the next line or to the previous one, so there are up
/// to two boards.
fn without_line(board: &Board, row: Option<usize>, col: Option<usize>) -> Vec<Board> {
    let (rows, cols) =
        (board.rows() - usize::from(row.is_some()), board.cols() - usize::from(col.is_some()));
    let build = |step_back: bool| {
        let shift = |at: usize, line: Option<usize>| {
            at - usize::from(line.is_some_and(|line| at > line || (step_back && at == line)))
        };
        let moved = |cell: Cell| Cell::new(shift(cell.row(), row), shift(cell.col(), col));
        let mut smaller = BoardBuilder::new(rows, cols);
        for wall in
            board.inner_walls().filter(|wall| Some(wall.row()) != row && Some(wall.col()) != col)
        {
            smaller.set(moved(wall), Tile::Wall);
        }
        for tile in [Tile::Hole, Tile::Red, Tile::Blue] {
            smaller.set(moved(board.cells(tile).next()?), tile);
        }
        smaller.build().ok().filter(|smaller| smaller.count(Tile::Blue) == 1)
    };
    [false, true].into_iter().filter_map(build).collect()
}
