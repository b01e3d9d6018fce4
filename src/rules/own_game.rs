//! The trait for a user's own game that is played with the four tilts.

use std::hash::Hash;

use crate::board::Tilt;

/// A game that is played by tilting, under any rules.
///
/// [`StateGraph::explore_game`](crate::StateGraph::explore_game) builds its graph. Every measure,
/// table and picture that needs no board then works on that graph. For a game with other moves,
/// implement [`Puzzle`](crate::Puzzle) instead.
///
/// ```
/// use tiltgraph::{Analysis, Game, Next, StateGraph, Tilt};
///
/// /// A marble on a slope of sand, which lets it move one cell at a time.
/// struct Slope;
///
/// impl Game for Slope {
///     type State = u8;
///
///     fn start(&self) -> u8 {
///         1
///     }
///
///     fn tilt(&self, &cell: &u8, tilt: Tilt) -> Next<u8> {
///         match (tilt, cell) {
///             (Tilt::Left, 0) => Next::Lost,
///             (Tilt::Right, 3) => Next::Won,
///             (Tilt::Left, _) => Next::State(cell - 1),
///             (Tilt::Right, _) => Next::State(cell + 1),
///             _ => Next::State(cell),
///         }
///     }
///
///     fn label(&self, cell: &u8) -> String {
///         format!("cell {cell}")
///     }
/// }
///
/// let analysis = Analysis::new(StateGraph::explore_game(&Slope, 1000)?);
/// assert_eq!((analysis.states(), analysis.optimal_moves()), (4, Some(3)));
/// assert_eq!(analysis.graph().label(1.into()), Some("cell 0"));
/// # Ok::<(), tiltgraph::Error>(())
/// ```
pub trait Game {
    /// A position in which play goes on. Equal states become one node of the graph.
    type State: Eq + Hash;

    /// Returns the state in which play begins.
    fn start(&self) -> Self::State;

    /// Returns the result of playing `tilt` in `state`. The result must depend only on the
    /// arguments.
    fn tilt(&self, state: &Self::State, tilt: Tilt) -> Next<Self::State>;

    /// Returns a short name for `state`, which tables and pictures show. The graph does not keep
    /// the game, so this is called for every state while the graph is built.
    fn label(&self, state: &Self::State) -> String;
}

/// The result of a move in a [`Game`] or a [`Puzzle`](crate::Puzzle).
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Next<State> {
    /// Play goes on in this state. If it equals the state before the move, the move is left out.
    State(State),
    /// The move wins the game.
    Won,
    /// The move loses the game.
    Lost,
}
