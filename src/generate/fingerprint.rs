//! Deciding whether two boards are the same puzzle.

use itertools::Itertools;

use crate::{
    analysis::Analysis,
    board::{Board, Cell, Colour, Symmetry, Tile},
    graph::StateGraph,
};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Feature {
    Hole,
    Marble(Colour),
    Target(Colour),
    Star,
}

/// The holes, goals and marbles of every state on a board's shortest solutions, rotated and flipped
/// into a canonical form.
///
/// Walls are left out. Two boards therefore have equal fingerprints if they are rotations or mirror
/// images, or if they differ only in walls that no shortest solution depends on.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct Fingerprint(Vec<Vec<(Cell, Feature)>>);

impl Fingerprint {
    /// Returns the fingerprint of `board`. This explores the board with no limit on states, so the
    /// caller must already know that its graph is small enough.
    pub fn of(board: &Board) -> Self {
        let graph = StateGraph::explore(board, usize::MAX).expect("the board is small");
        let analysis = Analysis::new(graph);
        let features = |state| {
            let shown = board.with_position(&analysis.graph().position(state));
            let marbles = shown
                .marbles()
                .iter()
                .map(|marble| (shown.terrain().cell(marble.at), Feature::Marble(marble.colour)));
            let mut features: Vec<(Cell, Feature)> = marbles.collect();
            features.extend(shown.cells(Tile::Hole).map(|cell| (cell, Feature::Hole)));
            features.extend(shown.targets().map(|(cell, colour)| (cell, Feature::Target(colour))));
            features.extend(shown.stars().map(|cell| (cell, Feature::Star)));
            features
        };
        let positions: Vec<_> = analysis.optimal_states().into_iter().map(features).collect();
        let form = |symmetry: Symmetry| {
            let turn = |&(cell, feature): &(Cell, Feature)| {
                (symmetry.cell(cell, (board.rows(), board.cols())), feature)
            };
            let turned = |features: &Vec<_>| features.iter().map(turn).sorted().collect_vec();
            positions.iter().map(turned).sorted().collect_vec()
        };
        Self(Symmetry::all().map(form).min().unwrap_or_default())
    }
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
