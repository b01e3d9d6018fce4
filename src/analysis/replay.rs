//! Plays a sequence of tilts from the start, and reports each step and the final result.

use super::Analysis;
use crate::{
    board::Tilt,
    graph::{Node, START},
    rules::{Slide, slide},
};

pub(crate) struct Step {
    pub tilt: Tilt,
    pub from: Node,
    /// The node after the tilt, which equals `from` if nothing moves.
    pub to: Node,
    pub slide: Slide,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    /// The tilts win, and no shorter sequence does.
    Optimal,
    /// The tilts win, but a shorter sequence would too.
    Won,
    /// The tilts end in this state, which can still be won.
    Unfinished(Node),
    Lost,
    /// The tilts end in a dead end. A win became impossible after `since` tilts.
    DeadEnd {
        since: usize,
    },
}

impl Analysis {
    /// Returns a step for each of `tilts`, played from the start. Any tilts after the end of the
    /// game are ignored.
    pub(crate) fn replay<'a>(&'a self, tilts: &'a [Tilt]) -> impl Iterator<Item = Step> + 'a {
        tilts.iter().scan(START, |node, &tilt| {
            let from = *node;
            if !self.graph.is_state(from) {
                return None;
            }
            *node = self.graph.target(from, tilt);
            let slide = slide(self.board(), &self.graph.position(from), tilt);
            Some(Step { tilt, from, to: *node, slide })
        })
    }

    pub(crate) fn verdict(&self, tilts: &[Tilt]) -> Verdict {
        let nodes = self.graph.follow(tilts);
        let played = nodes.len() - 1;
        match self.to_win(nodes[played]) {
            Some(0) if self.optimal_moves() == Some(played) => Verdict::Optimal,
            Some(0) => Verdict::Won,
            Some(_) => Verdict::Unfinished(nodes[played]),
            None if nodes[played] == self.graph.lost_node() => Verdict::Lost,
            None => Verdict::DeadEnd {
                since: nodes.partition_point(|&node| self.to_win(node).is_some()),
            },
        }
    }
}
