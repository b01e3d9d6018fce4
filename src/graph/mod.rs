//! The graph of every reachable state.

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

/// A node's index in the petgraph, as plain code uses it.
pub(crate) type Node = u32;
/// The states in order, then `won`, then `lost`.
pub(crate) type Moves = DiGraph<(), Tilt>;

pub(crate) const START: Node = 0;

/// Every state that a board or a [`Game`] can reach, and every move between them.
///
/// States are numbered breadth first from the start, trying tilts in the order of [`Tilt::ALL`],
/// and those numbers are the node indices. Two nodes follow that are not states:
/// [`won`](Self::won) and [`lost`](Self::lost). A tilt that changes nothing is no edge.
///
/// A large board is explored on every thread of the current rayon pool, with the same result as
/// on one.
pub struct StateGraph {
    states: States,
    graph: Moves,
    level_ends: Vec<u32>,
}

/// What the nodes stand for. No measure of the graph looks at it.
enum States {
    OnBoard(Board, PackedStates),
    Labelled(Labels),
}

impl StateGraph {
    /// About how much memory each state of a board takes, to choose a `max_states` by.
    pub const BYTES_PER_STATE: usize = 90;

    /// Explores the whole board, or fails: there is no partial graph.
    ///
    /// A `max_states` above 1,000,000,000 means that number.
    ///
    /// # Errors
    ///
    /// [`TooManyStates`](crate::ErrorKind::TooManyStates) if there are more than `max_states`,
    /// and [`OutOfMemory`](crate::ErrorKind::OutOfMemory) if the system will not hold them.
    pub fn explore(board: &Board, max_states: usize) -> Result<Self, Error> {
        Self::explore_within(board, Budget::new(max_states))
    }

    /// Does the same as [`explore`](Self::explore), within a [`Budget`] that can also cancel it.
    ///
    /// # Errors
    ///
    /// Returns the errors of the [`Budget`].
    pub fn explore_within(board: &Board, budget: Budget) -> Result<Self, Error> {
        explore(board, [board.position()], Extent::EveryState, budget, |found| {
            Ok(Self {
                graph: edges::build_petgraph(found.targets)?,
                states: States::OnBoard(board.clone(), found.states),
                level_ends: found.level_ends.into_owned(),
            })
        })?
    }

    /// Explores a game with rules of its own, on this thread. Its states are numbered as a board's.
    ///
    /// # Errors
    ///
    /// As for [`explore`](Self::explore).
    pub fn explore_game(game: &impl Game, max_states: usize) -> Result<Self, Error> {
        Self::explore_game_within(game, Budget::new(max_states))
    }

    /// Does the same as [`explore_game`](Self::explore_game), within a [`Budget`].
    ///
    /// # Errors
    ///
    /// Returns the errors of the [`Budget`].
    pub fn explore_game_within(game: &impl Game, budget: Budget) -> Result<Self, Error> {
        let GameExploration { labels, targets, level_ends } = explore_game(game, budget)?;
        let graph = edges::build_petgraph(targets.into())?;
        Ok(Self { states: States::Labelled(labels), graph, level_ends })
    }

    /// The graph itself, for petgraph's algorithms. The order of its edges is not promised.
    ///
    /// Some of those recurse, such as `tarjan_scc`, and overflow the stack on a large graph.
    pub fn petgraph(&self) -> &DiGraph<(), Tilt> {
        &self.graph
    }

    /// The number of states, the start included.
    pub fn state_count(&self) -> usize {
        self.graph.node_count() - 2
    }

    /// The starting state, which is node 0.
    pub fn start(&self) -> NodeIndex {
        START.into()
    }

    /// The node that every winning move leads to. Its index is the number of states.
    pub fn won(&self) -> NodeIndex {
        self.won_node().into()
    }

    /// The node that every losing move leads to, which is the last.
    pub fn lost(&self) -> NodeIndex {
        self.lost_node().into()
    }

    /// The board in a state, or `None` for a node that is no state, and in a [`Game`].
    pub fn board(&self, node: NodeIndex) -> Option<Board> {
        Some(self.start_board()?.with_position(&self.position(self.state(node)?)))
    }

    /// The label of a state of a [`Game`], or `None` for a node that is no state, and on a board.
    pub fn label(&self, node: NodeIndex) -> Option<&str> {
        match &self.states {
            States::Labelled(labels) => Some(labels.get(self.state(node)? as usize)),
            States::OnBoard(..) => None,
        }
    }

    /// The state that shows this board, if it can be reached. This looks at every state in turn.
    pub fn node(&self, board: &Board) -> Option<NodeIndex> {
        let start = self.start_board()?;
        let shows_board = |&state: &Node| {
            let position = self.position(state);
            position.marbles[..] == *board.marbles() && start.with_position(&position) == *board
        };
        self.states().find(shows_board).map(NodeIndex::from)
    }

    /// The fewest moves from the start to a state, or `None` for a node that is no state.
    pub fn depth(&self, node: NodeIndex) -> Option<usize> {
        Some(self.depth_of(self.state(node)?))
    }

    /// The start, and the node after each tilt. It ends early if the game does.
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

    /// Refuses tilts that go on after the game has ended, and blames the option that gave them.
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

    /// A [`Game`] has none.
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

    /// Only for a graph that has a [`start_board`](Self::start_board).
    pub(crate) fn position(&self, state: Node) -> Position {
        let States::OnBoard(_, states) = &self.states else { panic!("a game has no positions") };
        states.position(state as usize)
    }

    /// Where a tilt leads, which is the state itself if nothing moves.
    pub(crate) fn target(&self, state: Node, tilt: Tilt) -> Node {
        self.moves(state).find(|&(other, _)| other == tilt).map_or(state, |(_, target)| target)
    }

    /// The moves out of a state, in alphabetical order.
    pub(crate) fn moves(&self, state: Node) -> impl Iterator<Item = (Tilt, Node)> + Clone + '_ {
        let edges = self.graph.raw_edges();
        let first = self.graph.raw_nodes()[state as usize].next_edge(Outgoing);
        let listed = std::iter::successors(edges.get(first.index()), |edge| {
            edges.get(edge.next_edge(Outgoing).index())
        });
        listed.map(|edge| (edge.weight, edge.target().index() as Node))
    }

    /// The node before each tilt and after the last. It ends early if the game does.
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
        self.level_ends.partition_point(|&end| end <= state)
    }

    pub(crate) fn max_depth(&self) -> usize {
        self.level_ends.len() - 1
    }

    /// How many states are at most `depth` moves from the start. They are the first ones.
    pub(crate) fn states_within(&self, depth: usize) -> usize {
        self.level_ends[depth.min(self.max_depth())] as usize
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
