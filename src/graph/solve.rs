//! One shortest solution, without the rest of the graph.

use super::{
    explore::explore,
    request::{Extent, Request, WON},
    small_search,
};
use crate::{
    board::{Board, Tilt},
    error::Error,
    limits::Budget,
    rules::Pair,
};

/// The alphabetically first of the shortest solutions, or `None` if the board cannot be won.
///
/// This stops at the first win, so it is cheaper than a [`StateGraph`](crate::StateGraph).
///
/// # Errors
///
/// [`TooManyStates`](crate::ErrorKind::TooManyStates) if it finds more than `max_states` states
/// before it knows the answer.
///
/// ```
/// use tiltgraph::Tilt::{Down, Right};
///
/// let board = "#####/#R#.#/#..O#/#####".parse()?;
/// assert_eq!(tiltgraph::solve(&board, 1000)?, Some(vec![Down, Right]));
/// # Ok::<(), tiltgraph::Error>(())
/// ```
pub fn solve(board: &Board, max_states: usize) -> Result<Option<Vec<Tilt>>, Error> {
    solve_within(board, usize::MAX, Budget::new(max_states))
}

/// Like [`solve`], but a solution of more than `moves` moves counts as none.
///
/// # Errors
///
/// Those of the [`Budget`].
///
/// ```
/// use tiltgraph::{Budget, solve_within};
///
/// assert_eq!(solve_within(&"R#./..O".parse()?, 1, Budget::default())?, None);
/// # Ok::<(), tiltgraph::Error>(())
/// ```
pub fn solve_within(
    board: &Board,
    moves: usize,
    budget: Budget,
) -> Result<Option<Vec<Tilt>>, Error> {
    let extent = Extent::FirstWin { within: moves };
    let roots = &mut std::iter::once_with(|| board.position());
    if Pair::fits(board) {
        let request = Request { roots, extent, budget };
        return small_search::search(board, request, |found| {
            trace(found.targets, found.level_ends)
        });
    }
    let found = explore(board, roots, extent, budget)?;
    Ok(trace(&found.targets, &found.level_ends))
}

/// Goes back from the win, if the search ended with one.
fn trace(targets: &[[u32; 4]], level_ends: &[u32]) -> Option<Vec<Tilt>> {
    targets.last().filter(|row| row.contains(&WON))?;
    // A level is numbered in the alphabetical order of its paths, so the first move into a state
    // is the one to take.
    let mut solution = vec![Tilt::Up; level_ends.len()];
    let mut target = WON;
    for depth in (0..level_ends.len()).rev() {
        let first = depth.checked_sub(1).map_or(0, |above| level_ends[above]);
        let moves = targets[first as usize..].as_flattened();
        let found = moves.iter().position(|&to| to == target).expect("each state has a way in");
        solution[depth] = Tilt::ALL[found % 4];
        target = first + (found / 4) as u32;
    }
    Some(solution)
}
