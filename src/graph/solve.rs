//! One shortest solution, without the rest of the graph.

use super::{
    explore::explore,
    request::{Extent, WON},
};
use crate::{
    board::{Board, Tilt},
    error::Error,
    limits::Budget,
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
    let search = explore(board, [board.position()], Extent::FirstWin { within: moves }, budget)?;
    if !search.targets.last().is_some_and(|row| row.contains(&WON)) {
        return Ok(None);
    }
    // A level is numbered in the alphabetical order of its paths, so the first move into a state
    // is the one to take.
    let levels = search.level_ends.len();
    let mut solution = vec![Tilt::Down; levels];
    let mut target = WON;
    for depth in (0..levels).rev() {
        let first = depth.checked_sub(1).map_or(0, |above| search.level_ends[above]);
        let moves = search.targets[first as usize..].as_flattened();
        let found = moves.iter().position(|&to| to == target).expect("each state has a way in");
        solution[depth] = Tilt::ALL[found % 4];
        target = first + (found / 4) as u32;
    }
    Ok(Some(solution))
}
