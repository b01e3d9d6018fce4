//! The graph of every reachable state, and the breadth-first searches that build it.
//!
//! A state's *depth* is the fewest moves that reach it, and a *layer* is all the states of one
//! depth. States are numbered in the order that they are found, so each layer is a range of
//! numbers.

mod builder;
mod edges;
mod explore;
mod hash_index;
mod moves;
mod own_game;
mod own_puzzle;
mod plain_search;
mod request;
mod sequences;
mod shared;
mod small_search;
mod solve;
mod successors;
#[cfg(test)]
mod tests;

use std::{any::Any, fmt, io, sync::OnceLock};

use petgraph::graph::{DiGraph, NodeIndex};

pub use builder::{GraphBuilder, Labels};
use explore::explore;
pub use moves::MoveId;
pub(crate) use moves::{MovesFrom, Petgraph, with_petgraph};
use own_game::{catching_panics, explore_game};
use own_puzzle::{Explored, explore_puzzle};
use request::Extent;
pub(crate) use shared::SharedGraph;
pub(crate) use solve::fewest_moves;
pub use solve::{solve, solve_within};

use crate::{
    board::{Board, BoardLimits, Position, Tilt},
    budget::Budget,
    error::Error,
    rules::{Game, PackedStates, PlainCodec, Puzzle},
};

/// A node's index in the petgraph, as a plain integer.
pub(crate) type Node = u32;
/// The petgraph of a board's moves. Its nodes are the states in order, then `won`, then `lost`.
pub(crate) type Moves = DiGraph<(), Tilt>;

pub(crate) const START: Node = 0;

/// Every state that a board, a [`Game`] or a [`Puzzle`] can reach, and every move between them.
///
/// States are numbered breadth first from the start, and those numbers are the node indices. Tilts
/// are tried in the order of [`Tilt::ALL`], and a puzzle's moves in the order that it lists them. Two
/// nodes follow that are not states: [`won`](Self::won) and [`lost`](Self::lost). A move that changes
/// nothing has no edge.
///
/// A large board is explored on every thread of the current rayon pool, with the same result as
/// on one.
pub struct StateGraph {
    states: States,
    graph: Petgraph,
    state_count: Node,
    /// For each depth, the number of states at that depth or less.
    layer_ends: Vec<u32>,
}

/// The positions or labels that the nodes stand for. Measures of the graph alone do not read them.
enum States {
    OnBoard(Board, PackedStates),
    Labelled {
        labels: Box<dyn Labels>,
        /// The labels that [`StateGraph::label`] has lent out, by state.
        kept: OnceLock<Vec<KeptLabel>>,
    },
}

/// A label once it has been asked for, or `None` if computing it failed.
type KeptLabel = OnceLock<Option<Box<str>>>;

impl StateGraph {
    /// The approximate memory that each state of a board takes, in bytes. Use it to choose
    /// `max_states`. A board with more than 32 marbles or stars needs 2 or 3 bytes more for each
    /// marble, and a bit for each star.
    pub const BYTES_PER_STATE: usize = 90;

    pub(crate) fn bytes_per_state(board: &Board) -> usize {
        let is_small = BoardLimits::SMALL.admits(board);
        Self::BYTES_PER_STATE + if is_small { 0 } else { PlainCodec::new(board).bytes() }
    }

    /// Returns the most states that `budget` allows for `board`.
    pub(crate) fn max_states(board: &Board, budget: Budget) -> usize {
        let fitting = budget.max_bytes / Self::bytes_per_state(board);
        // Two significant digits show that the figure is a limit, and not a count.
        let unit = 10_usize.pow(fitting.max(10).ilog10() - 1);
        budget.max_states.min(fitting / unit * unit)
    }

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
                state_count: found.targets.len() as Node,
                graph: Petgraph::Tilts(edges::build_petgraph(found.targets)?),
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
    /// `max_states` states, [`OutOfMemory`](crate::ErrorKind::OutOfMemory) if the system refuses
    /// the memory for them, and [`InvalidGame`](crate::ErrorKind::InvalidGame) if `game` panics.
    pub fn explore_game(game: &impl Game, max_states: usize) -> Result<Self, Error> {
        Self::explore_game_within(game, Budget::new(max_states))
    }

    /// Builds the graph of `game` as [`explore_game`](Self::explore_game) does, within a [`Budget`]
    /// that can also cancel the search.
    ///
    /// # Errors
    ///
    /// Returns the errors of [`explore_game`](Self::explore_game), and
    /// [`Cancelled`](crate::ErrorKind::Cancelled) if the search is cancelled.
    pub fn explore_game_within(game: &impl Game, budget: Budget) -> Result<Self, Error> {
        catching_panics(|| explore_game(game, budget))
    }

    /// Builds the graph of `puzzle` on every thread of the current rayon pool. The graph keeps the
    /// puzzle and its states.
    ///
    /// # Errors
    ///
    /// Returns the errors of [`explore_game_within`](Self::explore_game_within). It also returns
    /// [`InvalidGame`](crate::ErrorKind::InvalidGame) if a move's name is invalid or is used twice in
    /// one state, and [`TooLarge`](crate::ErrorKind::TooLarge) if a state has over a million moves.
    pub fn explore_puzzle(puzzle: impl Puzzle, budget: Budget) -> Result<Self, Error> {
        catching_panics(|| explore_puzzle(puzzle, budget))
    }

    /// Returns the underlying graph, for use with petgraph's algorithms. The order of its edges may
    /// change between releases.
    ///
    /// Some of petgraph's algorithms, such as `tarjan_scc`, recurse and overflow the stack on a
    /// large graph.
    ///
    /// # Panics
    ///
    /// Panics if the graph is of a [`Puzzle`], whose moves are not tilts. Use
    /// [`puzzle_petgraph`](Self::puzzle_petgraph) for that.
    pub fn petgraph(&self) -> &DiGraph<(), Tilt> {
        match &self.graph {
            Petgraph::Tilts(graph) => graph,
            Petgraph::Named(..) => panic!("a puzzle's moves are not tilts; use `puzzle_petgraph`"),
        }
    }

    /// Returns the underlying graph of a [`Puzzle`], or `None` if the moves are tilts.
    pub fn puzzle_petgraph(&self) -> Option<&DiGraph<(), MoveId>> {
        match &self.graph {
            Petgraph::Tilts(_) => None,
            Petgraph::Named(graph, _) => Some(graph),
        }
    }

    /// Returns the name of a move. Panics if `id` comes from another graph that has more names.
    pub fn move_name(&self, id: MoveId) -> &str {
        self.graph.name(id).expect("the move belongs to this graph")
    }

    /// Returns the number of states, including the start.
    pub fn state_count(&self) -> usize {
        self.state_count as usize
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

    /// Returns the label of `node` in a [`Game`] or a [`Puzzle`]. Returns `None` if `node` is not a
    /// state, the graph is of a board, or the puzzle panics.
    pub fn label(&self, node: NodeIndex) -> Option<&str> {
        let (States::Labelled { labels, kept }, state) = (&self.states, self.state(node)?) else {
            return None;
        };
        let kept = kept.get_or_init(|| self.states().map(|_| OnceLock::new()).collect());
        let compute = || labels.label(state as usize).ok().map(String::into_boxed_str);
        kept[state as usize].get_or_init(compute).as_deref()
    }

    /// Returns the state at `node`, or `None` if `node` is not a state or the graph is not of a `P`.
    pub fn puzzle_state<P: Puzzle>(&self, node: NodeIndex) -> Option<&P::State> {
        let States::Labelled { labels, .. } = &self.states else { return None };
        (&**labels as &dyn Any).downcast_ref::<Explored<P>>()?.states.get(node.index())
    }

    /// Computes the label of `state`, or returns `None` if the graph is of a board.
    pub(crate) fn label_of(&self, state: Node) -> io::Result<Option<String>> {
        match &self.states {
            States::Labelled { labels, .. } => labels.label(state as usize).map(Some),
            States::OnBoard(..) => Ok(None),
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

    pub(crate) fn either_petgraph(&self) -> &Petgraph {
        &self.graph
    }

    /// Returns whether the moves are the four tilts, as they are on a board and in a [`Game`].
    pub fn has_tilts(&self) -> bool {
        matches!(self.graph, Petgraph::Tilts(_))
    }

    pub(crate) fn state(&self, node: NodeIndex) -> Option<Node> {
        if node.index() < self.state_count() { Some(node.index() as Node) } else { None }
    }

    /// Returns the board at the start, or `None` if the graph is of a [`Game`].
    pub(crate) fn start_board(&self) -> Option<&Board> {
        match &self.states {
            States::OnBoard(board, _) => Some(board),
            States::Labelled { .. } => None,
        }
    }

    pub(crate) fn states(&self) -> std::ops::Range<Node> {
        0..self.won_node()
    }

    pub(crate) fn is_state(&self, node: Node) -> bool {
        node < self.won_node()
    }

    pub(crate) fn won_node(&self) -> Node {
        self.state_count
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

    /// Returns each move from `state` with its target, in the order in which the search tried them.
    /// For tilts, that order is alphabetical.
    #[inline]
    pub(crate) fn moves(&self, state: Node) -> MovesFrom<'_> {
        self.graph.moves(state)
    }

    /// Calls `visit` with the source and the target of every move, in no particular order. This is
    /// faster than asking for the moves of each state.
    #[inline]
    pub(crate) fn for_each_move(&self, mut visit: impl FnMut(Node, Node)) {
        with_petgraph!(self, |petgraph| {
            for edge in petgraph.raw_edges() {
                visit(edge.source().index() as Node, edge.target().index() as Node);
            }
        });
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
