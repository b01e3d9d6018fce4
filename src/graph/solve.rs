//! One shortest solution, without the rest of the graph.

use super::{
    explore::explore,
    request::{Extent, WON},
};
use crate::{
    board::{Board, Tilt},
    budget::Budget,
    error::Error,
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
    first_win(board, moves, budget, trace)
}

/// The length of [`solve_within`]'s solution.
pub(crate) fn fewest_moves(
    board: &Board,
    within: usize,
    budget: Budget,
) -> Result<Option<usize>, Error> {
    first_win(board, within, budget, |_, level_ends| level_ends.len())
}

/// `read` gets the targets and the ends of the levels, if the search ends with a win.
fn first_win<Output>(
    board: &Board,
    within: usize,
    budget: Budget,
    read: impl Fn(&[[u32; 4]], &[u32]) -> Output,
) -> Result<Option<Output>, Error> {
    explore(board, [board.position()], Extent::FirstWin { within }, budget, |found| {
        let has_won = found.targets.last().is_some_and(|row| row.contains(&WON));
        has_won.then(|| read(&found.targets, &found.level_ends))
    })
}

/// Goes back from the win.
fn trace(targets: &[[u32; 4]], level_ends: &[u32]) -> Vec<Tilt> {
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
    solution
}
