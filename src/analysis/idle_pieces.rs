//! Idle pieces: the walls and marbles whose removal does not change the optimal number of moves.

use crate::{
    board::{Board, EditKind, what_if},
    budget::Budget,
    error::Error,
    graph::fewest_moves,
};

/// Returns one copy of `board` for each idle piece, with that piece removed. `moves` is the length
/// of the board's shortest solution. Inner walls, thin walls and marbles are tried.
pub(crate) fn without_idle_pieces<'a>(
    board: &'a Board,
    moves: usize,
    budget: Budget<'a>,
) -> impl Iterator<Item = Result<Board, Error>> + 'a {
    const REMOVALS: [EditKind; 3] =
        [EditKind::RemoveWall, EditKind::RemoveMarble, EditKind::RemoveThinWall];
    what_if(board, &REMOVALS).filter_map(move |(_, edited)| {
        fewest_moves(&edited, moves, budget)
            .map(|fewest| (fewest == Some(moves)).then_some(edited))
            .transpose()
    })
}
