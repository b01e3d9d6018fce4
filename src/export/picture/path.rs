//! The highlighted tilts, as the moves that they make.

use std::collections::HashSet;

use super::{Arrow, Label};
use crate::{
    analysis::{Analysis, Prospects},
    board::Tilt,
    graph::Node,
};

pub(super) type Move = (Node, Tilt, Node);

pub(super) struct Path {
    pub tilts: Vec<Tilt>,
    pub moves: Vec<Move>,
    /// Each with the number of its tilt.
    pub assists: Vec<(usize, Move)>,
    made: HashSet<Move>,
}

impl Path {
    /// Of the given tilts, or else of the solution.
    pub fn new(analysis: &Analysis, tilts: Option<&[Tilt]>) -> Self {
        let tilts = tilts.map(<[Tilt]>::to_vec).or_else(|| analysis.solution()).unwrap_or_default();
        let nodes = analysis.graph().follow(&tilts);
        let steps = nodes.windows(2).zip(&tilts).map(|(ends, &tilt)| (ends[0], tilt, ends[1]));
        let moves: Vec<Move> = steps.filter(|(from, _, to)| from != to).collect();
        let mut assists = Vec::new();
        if let Some(prospects) = analysis.board_if_any().map(Prospects::new) {
            for (number, step) in (1..).zip(analysis.replay(&tilts)) {
                if prospects.is_assist(&step.slide) {
                    assists.push((number, (step.from, step.tilt, step.to)));
                }
            }
        }
        Self { made: moves.iter().copied().collect(), tilts, moves, assists }
    }

    /// The arrow of any move, with nodes for its ends.
    pub fn arrow(&self, analysis: &Analysis, one @ (from, tilt, to): Move) -> Arrow {
        let on_path = self.made.contains(&one);
        Arrow {
            from: from as usize,
            to: to as usize,
            label: Label::Tilt(tilt),
            effect: analysis.effect(from, to),
            on_path,
            is_assist: on_path && self.assists.iter().any(|&(_, assist)| assist == one),
            shapes_layout: false,
            finds_new: None,
        }
    }

    /// Whether an assist leads from one of these groups to the other.
    pub fn assists_between(
        &self,
        groups: (usize, usize),
        group_of: impl Fn(Node) -> usize,
    ) -> bool {
        self.assists.iter().any(|&(_, (from, _, to))| (group_of(from), group_of(to)) == groups)
    }
}
