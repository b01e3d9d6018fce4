//! What a board can ask of a packing.

use crate::board::Board;

/// `Pair` lists those that it handles, so it never takes a board with one that is added here.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Feature {
    SeveralMarbles,
    ThinWalls,
    Targets,
    Stars,
}

impl Feature {
    const ALL: [Self; 4] = [Self::SeveralMarbles, Self::ThinWalls, Self::Targets, Self::Stars];

    fn is_on(self, board: &Board) -> bool {
        match self {
            Self::SeveralMarbles => board.marbles().len() > 1,
            Self::ThinWalls => !board.terrain().thin_walls().is_empty(),
            Self::Targets => !board.terrain().targets().is_empty(),
            Self::Stars => board.stars().next().is_some(),
        }
    }
}

/// Whether the board has no feature but these.
pub(super) fn needs_only(board: &Board, handled: &[Feature]) -> bool {
    Feature::ALL.iter().all(|feature| handled.contains(feature) || !feature.is_on(board))
}
