//! Rules that a user brings.

use std::hash::Hash;

use crate::board::Tilt;

/// A game that is played by tilting, under any rules.
///
/// [`StateGraph::explore_game`](crate::StateGraph::explore_game) builds its graph. Every measure,
/// table and picture that needs no board then works on it.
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
    /// A position in which play goes on. Equal ones are one node of the graph.
    type State: Eq + Hash;

    /// Where play begins.
    fn start(&self) -> Self::State;

    /// What a tilt leads to. It must depend on nothing but its arguments.
    fn tilt(&self, state: &Self::State, tilt: Tilt) -> Next<Self::State>;

    /// A short name for a state, for tables and pictures.
    fn label(&self, state: &Self::State) -> String;
}

/// What [`Game::tilt`] leads to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Next<State> {
    /// Play goes on. If this is the state that was tilted, the tilt is no move.
    State(State),
    /// The game is over, and won.
    Won,
    /// The game is over, and lost.
    Lost,
}
