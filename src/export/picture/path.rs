//! The highlighted sequence of moves.

use std::collections::HashSet;

use super::{Arrow, Label};
use crate::{
    analysis::{Analysis, Prospects},
    graph::{MoveId, Node},
};

/// A move, between its source state and its target node.
pub(super) type Move = (Node, MoveId, Node);

pub(super) struct Path {
    /// The moves as they were given, including any that change nothing.
    pub given: Vec<MoveId>,
    /// The moves in the order of play. A tilt that changes nothing is not a move.
    pub moves: Vec<Move>,
    /// The moves that are assists, each with the number of its tilt, counting from 1.
    pub assists: Vec<(usize, Move)>,
    /// `moves` as a set, for lookups.
    move_set: HashSet<Move>,
}

impl Path {
    /// Follows `given` from the start, or follows the solution if `given` is `None`.
    pub fn new(analysis: &Analysis, given: Option<&[MoveId]>) -> Self {
        let given =
            given.map(<[MoveId]>::to_vec).or_else(|| analysis.solution_moves()).unwrap_or_default();
        let nodes = analysis.graph().follow(given.iter().copied());
        let steps = nodes.windows(2).zip(&given).map(|(ends, &id)| (ends[0], id, ends[1]));
        let moves: Vec<Move> = steps.filter(|(from, _, to)| from != to).collect();
        let mut assists = Vec::new();
        if let Some(prospects) = analysis.board_if_any().map(Prospects::new) {
            let tilts = Vec::from_iter(given.iter().map(|id| id.tilt()));
            for (number, step) in (1..).zip(analysis.replay(&tilts)) {
                if prospects.is_assist(&step.slide) {
                    assists.push((number, (step.from, step.tilt.into(), step.to)));
                }
            }
        }
        Self { move_set: moves.iter().copied().collect(), given, moves, assists }
    }

    /// Returns the arrow for a move, which need not be on the path. The arrow's ends are node
    /// numbers, not vertex indices.
    pub fn arrow(&self, analysis: &Analysis, one @ (from, id, to): Move) -> Arrow {
        let on_path = self.move_set.contains(&one);
        Arrow {
            from: from as usize,
            to: to as usize,
            label: Label::of(analysis, id),
            effect: analysis.effect(from, to),
            on_path,
            is_assist: on_path && self.assists.iter().any(|&(_, assist)| assist == one),
            shapes_layout: false,
            finds_new: None,
        }
    }

    /// Returns whether an assist on the path leads from the first of `groups` to the second.
    pub fn assists_between(
        &self,
        groups: (usize, usize),
        group_of: impl Fn(Node) -> usize,
    ) -> bool {
        self.assists.iter().any(|&(_, (from, _, to))| (group_of(from), group_of(to)) == groups)
    }
}
