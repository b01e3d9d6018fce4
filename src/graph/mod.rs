//! The graph of every reachable state, and the breadth-first searches that build it.
//!
//! A state's *depth* is the fewest moves that reach it, and a *layer* is all the states of one
//! depth. States are numbered in the order that they are found, so each layer is a range of
//! numbers.

mod edges;
mod explore;
mod hash_index;
mod own_game;
mod request;
mod shared;
mod small_search;
mod solve;
mod successors;
#[cfg(test)]
mod tests;

use std::fmt;

use petgraph::{
    Outgoing,
    graph::{DiGraph, NodeIndex},
};

use explore::explore;
use own_game::{GameExploration, Labels, explore_game};
use request::Extent;
pub(crate) use shared::SharedGraph;
pub(crate) use solve::fewest_moves;
pub use solve::{solve, solve_within};

use crate::{
    board::{Board, Position, Tilt, letters},
    budget::Budget,
    error::Error,
    options::Advice,
    rules::{Game, PackedStates},
};

/// A node's index in the petgraph, as a plain integer.
pub(crate) type Node = u32;
/// The petgraph of moves. Its nodes are the states in order, then `won`, then `lost`.
pub(crate) type Moves = DiGraph<(), Tilt>;

pub(crate) const START: Node = 0;

/// Every state that a board or a [`Game`] can reach, and every move between them.
///
/// States are numbered breadth first from the start, trying tilts in the order of [`Tilt::ALL`],
/// and those numbers are the node indices. Two nodes follow that are not states:
/// [`won`](Self::won) and [`lost`](Self::lost). A tilt that changes nothing has no edge.
///
/// A large board is explored on every thread of the current rayon pool, with the same result as
/// on one.
pub struct StateGraph {
    states: States,
    graph: Moves,
    /// For each depth, the number of states at that depth or less.
    layer_ends: Vec<u32>,
}

/// The positions or labels that the nodes stand for. Measures of the graph alone do not read them.
enum States {
    OnBoard(Board, PackedStates),
    Labelled(Labels),
}

impl StateGraph {
    /// The approximate memory that each state of a board takes, in bytes. Use it to choose
    /// `max_states`.
    pub const BYTES_PER_STATE: usize = 90;

    /// Builds the graph of every state that `board` can reach. It never returns a partial graph.
    ///
    /// A `max_states` above 1,000,000,000 is treated as 1,000,000,000.
    ///
    /// # Errors
    ///
    /// Returns [`TooManyStates`](crate::ErrorKind::TooManyStates) if the board has more than
    /// `max_states` states, and [`OutOfMemory`](crate::ErrorKind::OutOfMemory) if the system
    /// refuses the memory for them.
    pub fn explore(board: &Board, max_states: usize) -> Result<Self, Error> {
        Self::explore_within(board, Budget::new(max_states))
    }

    /// Builds the graph of `board` as [`explore`](Self::explore) does, within a [`Budget`] that can
    /// also cancel the search.
    ///
    /// # Errors
    ///
    /// Returns [`TooManyStates`](crate::ErrorKind::TooManyStates) if the board has more states than
    /// `budget` allows, [`Cancelled`](crate::ErrorKind::Cancelled) if the search is cancelled, and
    /// [`OutOfMemory`](crate::ErrorKind::OutOfMemory) if the system refuses the memory.
    pub fn explore_within(board: &Board, budget: Budget) -> Result<Self, Error> {
        explore(board, [board.position()], Extent::EveryState, budget, |found| {
            Ok(Self {
                graph: edges::build_petgraph(found.targets)?,
                states: States::OnBoard(board.clone(), found.states),
                layer_ends: found.layer_ends.into_owned(),
            })
        })?
    }

    /// Builds the graph of `game` on the calling thread. The states are numbered in the same way as
    /// a board's.
    ///
    /// # Errors
    ///
    /// Returns [`TooManyStates`](crate::ErrorKind::TooManyStates) if the game has more than
    /// `max_states` states, and [`OutOfMemory`](crate::ErrorKind::OutOfMemory) if the system
    /// refuses the memory for them.
    pub fn explore_game(game: &impl Game, max_states: usize) -> Result<Self, Error> {
        Self::explore_game_within(game, Budget::new(max_states))
    }

    /// Builds the graph of `game` as [`explore_game`](Self::explore_game) does, within a [`Budget`]
    /// that can also cancel the search.
    ///
    /// # Errors
    ///
    /// Returns [`TooManyStates`](crate::ErrorKind::TooManyStates) if the game has more states than
    /// `budget` allows, [`Cancelled`](crate::ErrorKind::Cancelled) if the search is cancelled, and
    /// [`OutOfMemory`](crate::ErrorKind::OutOfMemory) if the system refuses the memory.
    pub fn explore_game_within(game: &impl Game, budget: Budget) -> Result<Self, Error> {
        let GameExploration { labels, targets, layer_ends } = explore_game(game, budget)?;
        let graph = edges::build_petgraph(targets.into())?;
        Ok(Self { states: States::Labelled(labels), graph, layer_ends })
    }

    /// Returns the underlying graph, for use with petgraph's algorithms. The order of its edges may
    /// change between releases.
    ///
    /// Some of petgraph's algorithms, such as `tarjan_scc`, recurse and overflow the stack on a
    /// large graph.
    pub fn petgraph(&self) -> &DiGraph<(), Tilt> {
        &self.graph
    }

    /// Returns the number of states, including the start.
    pub fn state_count(&self) -> usize {
        self.graph.node_count() - 2
    }

    /// Returns the starting state, which is node 0.
    pub fn start(&self) -> NodeIndex {
        START.into()
    }

    /// Returns the node that every winning move leads to. Its index is the number of states.
    pub fn won(&self) -> NodeIndex {
        self.won_node().into()
    }

    /// Returns the node that every losing move leads to, which is the last node.
    pub fn lost(&self) -> NodeIndex {
        self.lost_node().into()
    }

    /// Returns the board as it stands at `node`, or `None` if `node` is not a state or the graph is
    /// of a [`Game`].
    pub fn board(&self, node: NodeIndex) -> Option<Board> {
        Some(self.start_board()?.with_position(&self.position(self.state(node)?)))
    }

    /// Returns the label that a [`Game`] gave to `node`, or `None` if `node` is not a state or the
    /// graph is of a board.
    pub fn label(&self, node: NodeIndex) -> Option<&str> {
        match &self.states {
            States::Labelled(labels) => Some(labels.get(self.state(node)? as usize)),
            States::OnBoard(..) => None,
        }
    }

    /// Returns the state that matches `board`, or `None` if play cannot reach it. This is a linear
    /// search through the states.
    pub fn node(&self, board: &Board) -> Option<NodeIndex> {
        let start = self.start_board()?;
        let shows_board = |&state: &Node| {
            let position = self.position(state);
            position.marbles[..] == *board.marbles() && start.with_position(&position) == *board
        };
        self.states().find(shows_board).map(NodeIndex::from)
    }

    /// Returns the fewest moves from the start to `node`, or `None` if `node` is not a state.
    pub fn depth(&self, node: NodeIndex) -> Option<usize> {
        Some(self.depth_of(self.state(node)?))
    }

    /// Plays `tilts` from the start, and returns the start followed by the node after each tilt.
    /// Any tilts after the end of the game are ignored.
    ///
    /// ```
    /// use tiltgraph::{StateGraph, Tilt};
    ///
    /// let graph = StateGraph::explore(&"R./O.".parse()?, 100)?;
    /// assert_eq!(graph.play(&[Tilt::Down, Tilt::Up]), [graph.start(), graph.won()]);
    /// # Ok::<(), tiltgraph::Error>(())
    /// ```
    pub fn play(&self, tilts: &[Tilt]) -> Vec<NodeIndex> {
        self.follow(tilts).into_iter().map(NodeIndex::from).collect()
    }

    /// Returns an error if `tilts` go on after the game has ended. The error names `option` as the
    /// source of the tilts.
    pub(crate) fn check_playable(&self, tilts: &[Tilt], option: &'static str) -> Result<(), Error> {
        let nodes = self.follow(tilts);
        let played = nodes.len() - 1;
        if played == tilts.len() {
            return Ok(());
        }
        let ending = if nodes[played] == self.won_node() { "won" } else { "lost" };
        let cause = format!("the game is {ending} at tilt {played} of {}", tilts.len());
        let help = Advice::with_value("stop there", option, &letters(&tilts[..played]));
        Err(Error::invalid_request(cause).in_option(option).with_help(help))
    }

    pub(crate) fn state(&self, node: NodeIndex) -> Option<Node> {
        if node.index() < self.state_count() { Some(node.index() as Node) } else { None }
    }

    /// Returns the board at the start, or `None` if the graph is of a [`Game`].
    pub(crate) fn start_board(&self) -> Option<&Board> {
        match &self.states {
            States::OnBoard(board, _) => Some(board),
            States::Labelled(_) => None,
        }
    }

    pub(crate) fn states(&self) -> std::ops::Range<Node> {
        0..self.won_node()
    }

    pub(crate) fn is_state(&self, node: Node) -> bool {
        node < self.won_node()
    }

    pub(crate) fn won_node(&self) -> Node {
        self.state_count() as Node
    }

    pub(crate) fn lost_node(&self) -> Node {
        self.won_node() + 1
    }

    /// Returns the position of the pieces in `state`. Panics if the graph has no
    /// [`start_board`](Self::start_board).
    pub(crate) fn position(&self, state: Node) -> Position {
        let States::OnBoard(_, states) = &self.states else { panic!("a game has no positions") };
        states.position(state as usize)
    }

    /// Returns the node that `tilt` leads to from `state`, which is `state` itself if nothing
    /// moves.
    pub(crate) fn target(&self, state: Node, tilt: Tilt) -> Node {
        self.moves(state).find(|&(other, _)| other == tilt).map_or(state, |(_, target)| target)
    }

    /// Returns the tilt and target of each move from `state`, in alphabetical order of tilt.
    pub(crate) fn moves(&self, state: Node) -> impl Iterator<Item = (Tilt, Node)> + Clone + '_ {
        let edges = self.graph.raw_edges();
        let first = self.graph.raw_nodes()[state as usize].next_edge(Outgoing);
        let listed = std::iter::successors(edges.get(first.index()), |edge| {
            edges.get(edge.next_edge(Outgoing).index())
        });
        listed.map(|edge| (edge.weight, edge.target().index() as Node))
    }

    /// Returns the same nodes as [`play`](Self::play), as plain integers.
    pub(crate) fn follow(&self, tilts: &[Tilt]) -> Vec<Node> {
        let mut nodes = vec![START];
        for &tilt in tilts {
            match nodes[nodes.len() - 1] {
                state if self.is_state(state) => nodes.push(self.target(state, tilt)),
                _ => break,
            }
        }
        nodes
    }

    pub(crate) fn depth_of(&self, state: Node) -> usize {
        self.layer_ends.partition_point(|&end| end <= state)
    }

    pub(crate) fn max_depth(&self) -> usize {
        self.layer_ends.len() - 1
    }

    /// Returns the number of states that are at most `depth` moves from the start. Those states
    /// have the lowest numbers.
    pub(crate) fn states_within(&self, depth: usize) -> usize {
        self.layer_ends[depth.min(self.max_depth())] as usize
    }
}

impl fmt::Debug for StateGraph {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("StateGraph")
            .field("board", &self.start_board())
            .field("states", &self.state_count())
            .finish_non_exhaustive()
    }
}
