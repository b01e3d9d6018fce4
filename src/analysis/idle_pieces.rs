//! Idle pieces: the walls and marbles whose removal does not change the optimal number of moves.

use crate::{
    board::{Board, EditKind, check_edits, what_if},
    budget::Budget,
    error::Error,
    graph::fewest_moves,
};

const REMOVALS: [EditKind; 3] =
    [EditKind::RemoveWall, EditKind::RemoveMarble, EditKind::RemoveThinWall];

/// Returns an error if `board` is too large for each of its pieces to be tried.
pub(crate) fn check_pieces(board: &Board) -> Result<(), Error> {
    check_edits(board, &REMOVALS, "counting idle pieces")
}

/// Returns one copy of `board` for each idle piece, with that piece removed. `moves` is the length
/// of the board's shortest solution. Inner walls, thin walls and marbles are tried.
pub(crate) fn without_idle_pieces<'a>(
    board: &'a Board,
    moves: usize,
    budget: Budget<'a>,
) -> impl Iterator<Item = Result<Board, Error>> + 'a {
    what_if(board, &REMOVALS).filter_map(move |(_, edited)| {
        fewest_moves(&edited, moves, budget)
            .map(|fewest| (fewest == Some(moves)).then_some(edited))
            .map_err(|error| match error.is_past_limit() {
                true => error.about("with one piece removed, to see whether it is idle"),
                false => error,
            })
            .transpose()
    })
}
