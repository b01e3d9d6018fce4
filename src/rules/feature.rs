//! The features of a board that a packing may or may not support.

use crate::board::Board;

/// Something that a board can have beyond walls, holes and a single marble.
///
/// `Pair` lists the features that it supports, so it rejects any feature that is added here.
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

/// Returns whether every feature that `board` has is in `handled`.
pub(super) fn needs_only(board: &Board, handled: &[Feature]) -> bool {
    Feature::ALL.iter().all(|feature| handled.contains(feature) || !feature.is_on(board))
}
