//! One graph for many starts.

use super::{Moves, Node, edges::build_petgraph, explore::explore, request::Extent};
use crate::{
    board::{Board, Position},
    budget::Budget,
    error::Error,
    rules::PackedStates,
};

/// Everything that some starts can reach. They are its first states, in the order given.
///
/// It is no [`StateGraph`](super::StateGraph), whose measures assume that state 0 reaches the rest.
pub(crate) struct SharedGraph {
    states: PackedStates,
    graph: Moves,
}

impl SharedGraph {
    /// The starts are distinct, and have as many red and blue marbles as the board has.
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
