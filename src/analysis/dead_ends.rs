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
    /// Every move drops a blue marble.
    Doomed,
    /// Play can go on, but never wins.
    Trapped,
}

impl DeadEnd {
    pub(crate) fn name(self) -> &'static str {
        ["stuck", "doomed", "trapped"][self as usize]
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

/// How a player gets to each state.
pub(crate) struct WaysIn {
    /// The first move into each state: four times its source, plus its tilt.
    first_move: Vec<u32>,
    is_entry: Vec<bool>,
}

impl WaysIn {
    /// One pass over the moves. States were numbered as these moves first reached them.
    pub(super) fn new(analysis: &Analysis) -> Self {
        let graph = analysis.graph();
        let mut first_move = Vec::with_capacity(graph.state_count());
        let mut is_entry = vec![false; graph.state_count()];
        first_move.push(0);
        for state in graph.states() {
            for (tilt, target) in graph.moves(state).filter(|&(_, target)| graph.is_state(target)) {
                if target as usize == first_move.len() {
                    first_move.push(4 * state + tilt as u32);
                }
                if analysis.effect(state, target) == Effect::Trap {
                    is_entry[target as usize] = true;
                }
            }
        }
        Self { first_move, is_entry }
    }

    /// Whether a solvable state has a move into this dead end.
    pub fn is_entry(&self, state: Node) -> bool {
        self.is_entry[state as usize]
    }

    /// The last move of [`path`](Self::path), with its source.
    pub fn last_move(&self, state: Node) -> Option<(Node, Tilt)> {
        let code = self.first_move[state as usize];
        (state != START).then_some((code / 4, Tilt::ALL[code as usize % 4]))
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
