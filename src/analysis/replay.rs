//! What some tilts do to a game, one by one and in the end.

use super::Analysis;
use crate::{
    board::Tilt,
    graph::{Node, START},
    rules::{Slide, slide},
};

pub(crate) struct Step {
    pub tilt: Tilt,
    pub from: Node,
    /// The same as `from` if nothing moves.
    pub to: Node,
    pub slide: Slide,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    Optimal,
    /// In more tilts than needed.
    Won,
    /// Play stands at this state, and can still be won.
    Unfinished(Node),
    Lost,
    /// No win has been possible since so many tilts were played.
    DeadEnd {
        since: usize,
    },
}

impl Analysis {
    /// Ends early if the game does.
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
