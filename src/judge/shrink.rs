//! Simpler boards than a given one, all still classic.

use itertools::Itertools;

use super::problem::solve_classic;
use crate::board::{Board, BoardBuilder, Cell, EditKind, Tile, what_if};

/// Less is simpler. It falls with every step, so shrinking ends.
fn complexity(board: &Board) -> (usize, usize, usize) {
    let moves = solve_classic(board).map_or(0, |tilts| tilts.len());
    (board.rows() * board.cols(), board.inner_walls().count(), moves)
}

/// The simplest first: without a row or a column, without a wall, and with a piece moved.
pub(super) fn simpler(board: &Board) -> Vec<Board> {
    let mut boards: Vec<Board> = Vec::new();
    for row in 1..board.rows() - 1 {
        boards.extend(without_line(board, Some(row), None));
    }
    for col in 1..board.cols() - 1 {
        boards.extend(without_line(board, None, Some(col)));
    }
    let edits = what_if(board, &[EditKind::RemoveWall, EditKind::MoveHole, EditKind::MoveMarble]);
    let is_near = |cell: Cell, to: Option<Cell>| {
        to.is_none_or(|to| to.row() == cell.row() || to.col() == cell.col())
    };
    boards.extend(
        edits.filter(|(edit, _)| is_near(edit.cell(), edit.to_cell())).map(|(_, edited)| edited),
    );

    let own = complexity(board);
    let measured = boards.into_iter().unique().map(|board| (complexity(&board), board));
    let smaller = measured.filter(|(other, _)| *other < own);
    smaller.into_iter().sorted_by_key(|&(other, _)| other).map(|(_, board)| board).collect()
}

/// A piece on the line steps to the line before it or after it, which makes up to two boards.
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
