//! The editor's hints, which come from trying single edits on a board and analysing each result.

use std::cmp::Reverse;

use crate::{
    analysis::Analysis,
    board::{Board, Edit, EditKind, what_if},
    budget::Budget,
    error::Error,
    support::runner::in_order,
};

/// One edit, the board that it produces, and that board's results.
pub(crate) struct TriedEdit {
    pub edit: Edit,
    pub board: Board,
    pub optimal_moves: Option<usize>,
    pub dead_ends: usize,
}

/// Returns the kinds of edit that change a single cell or thin wall of `board`. The editor marks
/// their effects on the board itself.
pub(crate) fn toggles(board: &Board) -> Vec<EditKind> {
    [EditKind::usual_for(board), vec![EditKind::RemoveMarble]].concat()
}

/// Applies each edit of `kinds` to `board`, and analyses the result. An edit is left out if its
/// analysis fails, for instance by exceeding the state limit of `budget`.
///
/// # Errors
///
/// Returns an error if `budget` is cancelled.
pub(crate) fn try_edits(
    board: &Board,
    kinds: &[EditKind],
    budget: Budget,
) -> Result<Vec<TriedEdit>, Error> {
    let work = |(_, edited): &mut (Edit, Board), budget: Budget| {
        let analysis = Analysis::of(edited, budget)?;
        Ok((analysis.optimal_moves(), analysis.dead_ends()))
    };
    let mut tried = Vec::new();
    in_order(what_if(board, kinds), budget, work, |round| {
        tried.extend(round.into_iter().filter_map(|((edit, board), result)| {
            let (optimal_moves, dead_ends) = result.ok()?;
            Some(TriedEdit { edit, board, optimal_moves, dead_ends })
        }));
        budget.check_cancelled()
    })?;
    Ok(tried)
}

/// Returns the edit in `tried` with the longest solution, if that is longer than `moves`. Any
/// solution counts as longer than `None`. A tie goes to the edit with fewer dead ends.
pub(crate) fn longest(tried: &[TriedEdit], moves: Option<usize>) -> Option<&TriedEdit> {
    let longer = tried.iter().filter(|edit| edit.optimal_moves > moves);
    longer.min_by_key(|edit| (Reverse(edit.optimal_moves), edit.dead_ends))
}

/// Returns the edit with the longest solution among those in `tried` that leave no dead end.
pub(crate) fn without_dead_ends(tried: &[TriedEdit]) -> Option<&TriedEdit> {
    let safe = tried.iter().filter(|edit| edit.dead_ends == 0);
    safe.min_by_key(|edit| Reverse(edit.optimal_moves))
}
