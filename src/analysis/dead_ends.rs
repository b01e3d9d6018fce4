//! States that cannot be won: their kinds, and the ways into them.

use super::{Analysis, Effect};
use crate::{
    board::Tilt,
    graph::{Node, START, StateGraph},
};

/// The kind of a state from which no moves win.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DeadEnd {
    /// No tilt moves anything.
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

    /// The kind of a state that is known to be a dead end.
    pub(crate) fn of(graph: &StateGraph, state: Node) -> Self {
        match graph.moves(state).map(|(_, target)| target).min() {
            None => Self::Stuck,
            Some(target) if target == graph.lost_node() => Self::Doomed,
            Some(_) => Self::Trapped,
        }
    }
}

const NO_TRAP: u32 = u32::MAX;

fn decode(code: u32) -> (Node, Tilt) {
    (code / 4, Tilt::ALL[code as usize % 4])
}

/// How a player gets to each state.
pub(crate) struct WaysIn {
    /// The first move into each state: four times its source, plus its tilt.
    first_move: Vec<u32>,
    /// The first trap move into each state, in the same form, or `NO_TRAP`.
    first_trap: Vec<u32>,
}

impl WaysIn {
    /// One pass over the moves. States were numbered as these moves first reached them.
    pub(super) fn new(analysis: &Analysis) -> Self {
        let graph = analysis.graph();
        let mut first_move = Vec::with_capacity(graph.state_count());
        let mut first_trap = vec![NO_TRAP; graph.state_count()];
        first_move.push(0);
        for state in graph.states() {
            for (tilt, target) in graph.moves(state).filter(|&(_, target)| graph.is_state(target)) {
                if target as usize == first_move.len() {
                    first_move.push(4 * state + tilt as u32);
                }
                if analysis.effect(state, target) == Effect::Trap {
                    let first = &mut first_trap[target as usize];
                    *first = (4 * state + tilt as u32).min(*first);
                }
            }
        }
        Self { first_move, first_trap }
    }

    /// Whether a solvable state has a move into this dead end.
    pub fn is_entry(&self, state: Node) -> bool {
        self.first_trap[state as usize] != NO_TRAP
    }

    /// A shortest way in whose last move is a trap, if the state is an entry, or else its [`path`](Self::path).
    pub fn path_by_trap(&self, state: Node) -> Vec<Tilt> {
        if !self.is_entry(state) {
            return self.path(state);
        }
        let (source, tilt) = decode(self.first_trap[state as usize]);
        let mut path = self.path(source);
        path.push(tilt);
        path
    }

    /// The last move of [`path`](Self::path), with its source.
    pub fn last_move(&self, state: Node) -> Option<(Node, Tilt)> {
        let code = self.first_move[state as usize];
        if state == START { None } else { Some(decode(code)) }
    }

    /// The alphabetically first of the shortest paths from the start.
    pub fn path(&self, state: Node) -> Vec<Tilt> {
        let moves =
            std::iter::successors(self.last_move(state), |&(source, _)| self.last_move(source));
        let mut path: Vec<Tilt> = moves.map(|(_, tilt)| tilt).collect();
        path.reverse();
        path
    }
}
