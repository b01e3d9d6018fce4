//! Telling whether two boards are the same puzzle.

use crate::{
    analysis::Analysis,
    board::{Board, Tile},
    graph::StateGraph,
};

/// The hole and the positions on shortest solutions, turned and flipped into a standard form.
///
/// It is equal for rotations and mirror images, and for boards that differ only in walls that no
/// shortest solution depends on.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct Fingerprint(Vec<Vec<(usize, usize, Tile)>>);

impl Fingerprint {
    /// `board` has been explored before, within the limit.
    pub fn of(board: &Board) -> Self {
        let graph = StateGraph::explore(board, usize::MAX).expect("the board is small");
        let analysis = Analysis::new(graph);
        let pieces = |state| {
            let marbles = analysis
                .graph()
                .position(state)
                .into_iter()
                .map(|marble| (marble.at.into(), marble.tile()));
            marbles
                .chain(board.indices(Tile::Hole).map(|at| (at, Tile::Hole)))
                .collect::<Vec<(usize, Tile)>>()
        };
        let positions: Vec<_> = analysis.optimal_states().into_iter().map(pieces).collect();
        let form = |symmetry: u8| {
            let turn = |&(at, tile): &(usize, Tile)| {
                let cell = board.cell(at);
                let row =
                    if symmetry & 1 == 0 { cell.row() } else { board.rows() - 1 - cell.row() };
                let col =
                    if symmetry & 2 == 0 { cell.col() } else { board.cols() - 1 - cell.col() };
                if symmetry & 4 == 0 { (row, col, tile) } else { (col, row, tile) }
            };
            sorted(positions.iter().map(|pieces| sorted(pieces.iter().map(turn))))
        };
        Self((0..8).map(form).min().unwrap_or_default())
    }
}

fn sorted<T: Ord>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut items: Vec<T> = items.collect();
    items.sort_unstable();
    items
}

#[cfg(test)]
mod tests {
    use super::*;

    fn same(first: &str, second: &str) -> bool {
        Fingerprint::of(&first.parse().unwrap()) == Fingerprint::of(&second.parse().unwrap())
    }

    #[test]
    fn turning_a_board_or_moving_an_idle_wall_makes_no_new_puzzle() {
        assert!(same("R#../..../...O", "O.../..../..#R"));
        assert!(same("R#../..../...O", "R../#../.../..O"));
        assert!(same("R#../..../...O", "R#.#/..../...O"));
        assert!(!same("R#../..../...O", "R#../..../..O."));
    }
}
