//! Sequences of moves: reading them, writing them, and playing them from the start.

use itertools::Itertools;
use petgraph::graph::NodeIndex;

use super::{MoveId, Node, START, StateGraph};
use crate::{
    board::{Tilt, parse_tilts},
    error::Error,
    options::Advice,
};

impl StateGraph {
    /// Plays `tilts` from the start, and returns the start followed by the node after each tilt.
    /// Any tilts after the end of the game are ignored, and so are all tilts in a
    /// [`Puzzle`](crate::Puzzle).
    ///
    /// ```
    /// use tiltgraph::{StateGraph, Tilt};
    ///
    /// let graph = StateGraph::explore(&"R./O.".parse()?, 100)?;
    /// assert_eq!(graph.play(&[Tilt::Down, Tilt::Up]), [graph.start(), graph.won()]);
    /// # Ok::<(), tiltgraph::Error>(())
    /// ```
    pub fn play(&self, tilts: &[Tilt]) -> Vec<NodeIndex> {
        self.follow(self.tilt_moves(tilts)).into_iter().map(NodeIndex::from).collect()
    }

    /// Returns `tilts` as moves of this graph, or no moves if the graph's moves are not tilts.
    pub(crate) fn tilt_moves(&self, tilts: &[Tilt]) -> Vec<MoveId> {
        tilts.iter().filter(|_| self.has_tilts()).map(|&tilt| tilt.into()).collect()
    }

    /// Returns the node that a move leads to from `state`, which is `state` itself if that move
    /// changes nothing there.
    pub(crate) fn target(&self, state: Node, id: impl Into<MoveId>) -> Node {
        let id = id.into();
        self.moves(state).find(|&(other, _)| other == id).map_or(state, |(_, target)| target)
    }

    /// Returns the start, followed by the node after each of `moves` until the game ends.
    pub(crate) fn follow(&self, moves: impl IntoIterator<Item = impl Into<MoveId>>) -> Vec<Node> {
        let mut nodes = vec![START];
        for id in moves {
            match nodes[nodes.len() - 1] {
                state if self.is_state(state) => nodes.push(self.target(state, id)),
                _ => break,
            }
        }
        nodes
    }

    /// Writes `moves` as one text. Tilts are run together, as in `DRUL`, and other names are
    /// separated by spaces.
    pub(crate) fn spell(&self, moves: impl IntoIterator<Item = MoveId>) -> String {
        match self.has_tilts() {
            true => moves.into_iter().map(|id| id.tilt().letter()).collect(),
            false => moves.into_iter().map(|id| self.move_name(id)).join(" "),
        }
    }

    /// Reads moves that are played from the start: tilts in any of their spellings, or a puzzle's
    /// names with white space between them. An error blames `option`, which gave the text.
    pub(crate) fn read_moves(
        &self,
        text: &str,
        option: &'static str,
    ) -> Result<Vec<MoveId>, Error> {
        let refuse = |cause: String| Error::invalid_request(cause).in_option(option);
        if self.has_tilts() {
            let tilts = parse_tilts(text).map_err(refuse)?;
            return self.check_playable(&tilts, option).map(|()| self.tilt_moves(&tilts));
        }
        let (mut moves, mut node) = (Vec::new(), START);
        for (number, name) in (1..).zip(text.split_whitespace()) {
            let possible = || self.is_state(node).then(|| self.moves(node)).into_iter().flatten();
            let Some((id, target)) = possible().find(|&(id, _)| self.move_name(id) == name) else {
                let help = match self.spell(possible().map(|(id, _)| id).take(20)) {
                    names if names.is_empty() => "the game is over by then".to_owned(),
                    names => format!("the moves there include {names}"),
                };
                return Err(
                    refuse(format!("move {number}, {name:?}, cannot be made")).with_help(help)
                );
            };
            moves.push(id);
            node = target;
        }
        Ok(moves)
    }

    /// Returns an error if `tilts` go on after the game has ended. The error blames `option`.
    pub(crate) fn check_playable(&self, tilts: &[Tilt], option: &'static str) -> Result<(), Error> {
        let moves = self.tilt_moves(tilts);
        let nodes = self.follow(moves.iter().copied());
        let played = nodes.len() - 1;
        if played == moves.len() {
            return Ok(());
        }
        let ending = if nodes[played] == self.won_node() { "won" } else { "lost" };
        let unit = if self.start_board().is_some() { "tilt" } else { "move" };
        let cause = format!("the game is {ending} at {unit} {played} of {}", tilts.len());
        let help =
            Advice::with_value("stop there", option, &self.spell(moves.into_iter().take(played)));
        Err(Error::invalid_request(cause).in_option(option).with_help(help))
    }
}
