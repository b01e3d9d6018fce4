//! Finds one shortest solution without building the whole graph.

use super::{
    explore::explore,
    request::{Extent, WON},
};
use crate::{
    board::{Board, Tilt},
    budget::Budget,
    error::Error,
};

/// Returns the alphabetically first of the shortest solutions of `board`, or `None` if the board
/// cannot be won.
///
/// The search stops at the first win, so it is cheaper than building a
/// [`StateGraph`](crate::StateGraph).
///
/// # Errors
///
/// Returns [`TooManyStates`](crate::ErrorKind::TooManyStates) if the search finds more than
/// `max_states` states before it knows the answer, and
/// [`OutOfMemory`](crate::ErrorKind::OutOfMemory) if the system refuses the memory for them.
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

/// Returns the same solution as [`solve`], or `None` if `board` cannot be won in at most `moves`
/// moves.
///
/// # Errors
///
/// Returns [`TooManyStates`](crate::ErrorKind::TooManyStates) if the search finds more states than
/// `budget` allows, [`Cancelled`](crate::ErrorKind::Cancelled) if it is cancelled, and
/// [`OutOfMemory`](crate::ErrorKind::OutOfMemory) if the system refuses the memory.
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

/// Returns the length of the shortest solution, or `None` if there is none of at most `within`
/// moves.
pub(crate) fn fewest_moves(
    board: &Board,
    within: usize,
    budget: Budget,
) -> Result<Option<usize>, Error> {
    first_win(board, within, budget, |_, layer_ends| layer_ends.len())
}

/// Searches for a win in at most `within` moves. If there is one, returns what `read` makes of the
/// table of targets and the ends of the layers.
fn first_win<Output>(
    board: &Board,
    within: usize,
    budget: Budget,
    read: impl Fn(&[[u32; 4]], &[u32]) -> Output,
) -> Result<Option<Output>, Error> {
    explore(board, [board.position()], Extent::FirstWin { within }, budget, |found| {
        let has_won = found.targets.last().is_some_and(|row| row.contains(&WON));
        has_won.then(|| read(&found.targets, &found.layer_ends))
    })
}

/// Reconstructs the solution by walking back from the win, one layer at a time.
fn trace(targets: &[[u32; 4]], layer_ends: &[u32]) -> Vec<Tilt> {
    // The states of a layer are numbered in the alphabetical order of their shortest paths, so the
    // first move into a state lies on its alphabetically first path.
    let mut solution = vec![Tilt::Up; layer_ends.len()];
    let mut target = WON;
    for depth in (0..layer_ends.len()).rev() {
        let first = depth.checked_sub(1).map_or(0, |above| layer_ends[above]);
        let moves = targets[first as usize..].as_flattened();
        let found = moves.iter().position(|&to| to == target).expect("each state has a way in");
        solution[depth] = Tilt::ALL[found % 4];
        target = first + (found / 4) as u32;
    }
    solution
}
