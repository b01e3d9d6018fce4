//! What a designer could do next to one board.

use std::cmp::Reverse;

use crate::{
    analysis::Analysis,
    board::{Board, Edit, EditKind, edits, what_if},
    budget::Budget,
    error::Error,
    support::runner::in_order,
};

/// What one edit would make of the board.
pub(crate) struct TriedEdit {
    pub edit: Edit,
    pub board: Board,
    pub optimal_moves: Option<usize>,
    pub dead_ends: usize,
}

/// The edits that change one cell or one thin wall.
pub(crate) fn toggles(board: &Board) -> Vec<EditKind> {
    [EditKind::usual_for(board), vec![EditKind::RemoveMarble]].concat()
}

/// How many edits [`tried`] would try, counting no further than `limit` and one.
pub(crate) fn count_edits(board: &Board, kinds: &[EditKind], limit: usize) -> usize {
    edits(board, kinds).take(limit + 1).count()
}

/// Edits that pass the limit on states are left out.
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

/// The edit that gives the longest solution, if that is longer than `moves`. Ties go to fewer dead
/// ends.
pub(crate) fn longest(tried: &[TriedEdit], moves: Option<usize>) -> Option<&TriedEdit> {
    let longer = tried.iter().filter(|edit| edit.optimal_moves > moves);
    longer.min_by_key(|edit| (Reverse(edit.optimal_moves), edit.dead_ends))
}

/// Of the edits that leave no dead end, the one with the longest solution.
pub(crate) fn without_dead_ends(tried: &[TriedEdit]) -> Option<&TriedEdit> {
    let safe = tried.iter().filter(|edit| edit.dead_ends == 0);
    safe.min_by_key(|edit| Reverse(edit.optimal_moves))
}
