//! The trait for a user's own game with any moves.

use std::{fmt::Display, hash::Hash};

use super::Next;

/// A game for one player, with any rules and any moves.
///
/// [`StateGraph::explore_puzzle`](crate::StateGraph::explore_puzzle) builds its graph on every
/// thread of the current rayon pool. Every measure, table and picture that needs no board then works
/// on that graph. The manual's `docs/own-game.md` has a longer example.
///
/// ```
/// use tiltgraph::{Analysis, Budget, Next, Puzzle, StateGraph};
///
/// /// Start from 1, and reach exactly this number by doubling or by adding 3.
/// struct Reach(u32);
///
/// impl Puzzle for Reach {
///     type State = u32;
///     type Move = &'static str;
///
///     fn start(&self) -> u32 {
///         1
///     }
///
///     fn moves(&self, &number: &u32) -> impl IntoIterator<Item = (&'static str, Next<u32>)> {
///         [("double", 2 * number), ("add", number + 3)].map(|(name, after)| match after {
///             _ if after == self.0 => (name, Next::Won),
///             _ if after > self.0 => (name, Next::Lost),
///             _ => (name, Next::State(after)),
///         })
///     }
///
///     fn label(&self, number: &u32) -> String {
///         number.to_string()
///     }
/// }
///
/// let analysis = Analysis::new(StateGraph::explore_puzzle(Reach(11), Budget::default())?);
/// assert_eq!(analysis.named_solution().unwrap(), ["add", "double", "add"]);
/// assert_eq!(analysis.graph().puzzle_state::<Reach>(2.into()), Some(&4));
/// # Ok::<(), tiltgraph::Error>(())
/// ```
pub trait Puzzle: Send + Sync + 'static {
    /// A position in which play goes on. Equal states become one node of the graph.
    type State: Eq + Hash + Send + Sync;

    /// A move. The text that it displays is its name, which must not be empty or hold white space.
    type Move: Display + Eq + Hash;

    /// Returns the state in which play begins.
    fn start(&self) -> Self::State;

    /// Returns each move that can be made in `state`, with its result. The moves must depend only on
    /// `state`, and no two of them may have the same name.
    ///
    /// Their order decides how the states are numbered, and which of several shortest solutions is
    /// shown. A state can have up to a million moves, or none.
    fn moves(
        &self,
        state: &Self::State,
    ) -> impl IntoIterator<Item = (Self::Move, Next<Self::State>)>;

    /// Returns the text that stands for `state` in tables and pictures. It can have several lines,
    /// which pictures draw in a fixed-width font. This is called only for the states that are shown.
    fn label(&self, state: &Self::State) -> String;
}
