//! One graph that is shared by many starting positions on the same terrain.

use super::{Moves, Node, edges::build_petgraph, explore::explore, request::Extent};
use crate::{
    board::{Board, Position},
    budget::Budget,
    error::Error,
    rules::PackedStates,
};

/// The graph of every state that any of several starts can reach. The starts are its first states,
/// in the order given.
///
/// It is not a [`StateGraph`](super::StateGraph), because the measures of that type assume that
/// state 0 reaches every other state.
pub(crate) struct SharedGraph {
    states: PackedStates,
    graph: Moves,
}

impl SharedGraph {
    /// Builds the graph from `starts`. They must be distinct, and each must have as many red and
    /// blue marbles as `board` has.
    pub fn explore(
        board: &Board,
        starts: impl IntoIterator<Item = Position>,
        budget: Budget,
    ) -> Result<Self, Error> {
        explore(board, starts, Extent::EveryState, budget, |found| {
            Ok(Self { states: found.states, graph: build_petgraph(found.targets)? })
        })?
    }

    pub fn petgraph(&self) -> &Moves {
        &self.graph
    }

    pub fn position(&self, state: Node) -> Position {
        self.states.position(state as usize)
    }
}
