//! The highlighted sequence of moves.

use std::collections::HashSet;

use super::{Arrow, Label, PictureOptions};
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
    /// Returns the path that `options` highlights, and what the caption and the legend call it. A path
    /// with no moves has no name.
    pub fn choose(analysis: &Analysis, options: &PictureOptions) -> (Self, Option<&'static str>) {
        let is_win_beyond_frames = options.frame.is_some()
            && options.depth.is_some_and(|depth| Some(depth) < analysis.optimal_moves());
        let (path, name) = match (options.path, options.around) {
            (Some(_), _) if analysis.board_if_any().is_some() => {
                (Self::new(analysis, options.path), "the given tilts")
            }
            (Some(_), _) => (Self::new(analysis, options.path), "the given moves"),
            (None, Some(centre)) => (
                Self::new(analysis, Some(&analysis.ways_in().path(centre))),
                "a shortest way there",
            ),
            (None, None) if is_win_beyond_frames => (Self::new(analysis, Some(&[])), ""),
            (None, None) => (Self::new(analysis, None), "solution"),
        };
        let name = Some(name).filter(|_| !path.moves.is_empty());
        (path, name)
    }

    /// Returns whether the path ends in a loss or a dead end.
    pub fn fails(&self, analysis: &Analysis) -> bool {
        self.moves.last().is_some_and(|&(_, _, end)| analysis.to_win(end).is_none())
    }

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
            on_path,
            is_assist: on_path && self.assists.iter().any(|&(_, assist)| assist == one),
            ..Arrow::new(
                from as usize,
                to as usize,
                Label::of(analysis, id),
                analysis.effect(from, to),
            )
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
