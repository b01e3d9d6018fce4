//! The kinds of dead end, and the shortest paths into dead ends and other states.

use super::{Analysis, Effect};
use crate::graph::{MoveId, Node, START, StateGraph};

/// The kind of a state from which no moves win.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DeadEnd {
    /// No move is possible.
    Stuck,
    /// Every move loses.
    Doomed,
    /// Play can go on, but never wins.
    Trapped,
}

impl DeadEnd {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Stuck => "stuck",
            Self::Doomed => "doomed",
            Self::Trapped => "trapped",
        }
    }

    /// Classifies `state`, which must be a dead end.
    pub(crate) fn of(graph: &StateGraph, state: Node) -> Self {
        match graph.moves(state).map(|(_, target)| target).min() {
            None => Self::Stuck,
            Some(target) if target == graph.lost_node() => Self::Doomed,
            Some(_) => Self::Trapped,
        }
    }
}

/// The moves into each state from which its shortest paths from the start can be rebuilt.
pub(crate) struct WaysIn {
    /// The source and the move by which the search first reached each state. The value for the
    /// start is unused.
    first_move: Vec<(Node, MoveId)>,
    /// The first solvable state that has a trap move into each state, or `NO_TRAP`.
    first_trap: Vec<Node>,
}

const NO_TRAP: Node = Node::MAX;

impl WaysIn {
    /// Builds both tables in one pass over the moves. The search numbered the states in the order
    /// that these moves first reach them, so a move is the first into its target if that target is
    /// the next state without one.
    pub(super) fn new(analysis: &Analysis) -> Self {
        let graph = analysis.graph();
        let mut first_move = Vec::with_capacity(graph.state_count());
        let mut first_trap = vec![NO_TRAP; graph.state_count()];
        first_move.push((START, MoveId::default()));
        for state in graph.states() {
            for (id, target) in graph.moves(state).filter(|&(_, target)| graph.is_state(target)) {
                if target as usize == first_move.len() {
                    first_move.push((state, id));
                }
                if analysis.effect(state, target) == Effect::Trap {
                    let first = &mut first_trap[target as usize];
                    *first = state.min(*first);
                }
            }
        }
        Self { first_move, first_trap }
    }

    /// Returns whether `state` is an *entry*: a dead end that some solvable state has a move into.
    pub fn is_entry(&self, state: Node) -> bool {
        self.first_trap[state as usize] != NO_TRAP
    }

    /// Returns a shortest path to `state` that ends with a trap move. If `state` is not an entry,
    /// returns its [`path`](Self::path).
    pub fn path_by_trap(&self, graph: &StateGraph, state: Node) -> Vec<MoveId> {
        if !self.is_entry(state) {
            return self.path(state);
        }
        let source = self.first_trap[state as usize];
        let mut path = self.path(source);
        path.extend(graph.moves(source).find(|&(_, target)| target == state).map(|(id, _)| id));
        path
    }

    /// Returns the last move of [`path`](Self::path) with its source, or `None` for the start.
    pub fn last_move(&self, state: Node) -> Option<(Node, MoveId)> {
        Some(self.first_move[state as usize]).filter(|_| state != START)
    }

    /// Returns the first of the shortest paths from the start to `state`.
    pub fn path(&self, state: Node) -> Vec<MoveId> {
        let moves =
            std::iter::successors(self.last_move(state), |&(source, _)| self.last_move(source));
        let mut path: Vec<MoveId> = moves.map(|(_, id)| id).collect();
        path.reverse();
        path
    }
}
