//! Classifies each move by what it does to the distance to a win.

use super::{Analysis, distances::NEVER};
use crate::graph::Node;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Effect {
    Win,
    Closer,
    /// The move leaves the distance unchanged.
    Level,
    Farther,
    /// The move leads from a solvable state into a dead end.
    Trap,
    /// The move leads from one dead end to another.
    Dead,
    Lose,
}

impl Effect {
    pub fn name(self) -> &'static str {
        match self {
            Self::Win => "win",
            Self::Closer => "closer",
            Self::Level => "level",
            Self::Farther => "farther",
            Self::Trap => "trap",
            Self::Dead => "dead",
            Self::Lose => "lose",
        }
    }

    pub fn is_best(self) -> bool {
        matches!(self, Self::Win | Self::Closer)
    }
}

/// The numbers of trap moves and losing moves in the whole graph, which one pass counts together.
#[derive(Clone, Copy, Default)]
pub(super) struct Hazards {
    pub trap_moves: usize,
    pub losing_moves: usize,
}

impl Hazards {
    pub fn count(analysis: &Analysis) -> Self {
        let (graph, to_win) = (analysis.graph(), &analysis.distances.to_win);
        let mut hazards = Self::default();
        graph.for_each_move(|source, target| {
            let loses = target == graph.lost_node();
            let traps =
                (to_win[source as usize] != NEVER) & (to_win[target as usize] == NEVER) & !loses;
            hazards.losing_moves += usize::from(loses);
            hazards.trap_moves += usize::from(traps);
        });
        hazards
    }
}

impl Analysis {
    pub(crate) fn effect(&self, source: Node, target: Node) -> Effect {
        match (self.to_win(source), self.to_win(target)) {
            (_, Some(0)) => Effect::Win,
            _ if target == self.graph.lost_node() => Effect::Lose,
            (None, _) => Effect::Dead,
            (_, None) => Effect::Trap,
            (Some(before), Some(after)) if after < before => Effect::Closer,
            (Some(before), Some(after)) if after == before => Effect::Level,
            _ => Effect::Farther,
        }
    }
}
