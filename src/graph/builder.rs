//! Builds the graph of a user's own game from the moves of each state in turn.
//!
//! The searches of a `Game`, of a `Puzzle` and of a game in Python differ only in how they number
//! the states. All of them pass the numbered moves to a [`GraphBuilder`].

use std::io;
use std::{any::Any, sync::atomic::Ordering};

use foldhash::fast::RandomState;
use indexmap::IndexSet;
use petgraph::graph::{DiGraph, Edge, Node as GraphNode};
use prefetch_index::prefetch_index;

use super::{
    MoveId, Node, Petgraph, StateGraph, States,
    request::{LOST, WON},
};
use crate::{
    board::Tilt,
    budget::Budget,
    error::{Error, ErrorKind},
    rules::Next,
    support::{
        memory,
        wording::{counted, grouped},
    },
};

/// The most moves from one state. The limit turns an endless list of moves into an error.
pub(super) const MAX_MOVES_PER_STATE: usize = 1_000_000;
/// The most moves in all, which must fit petgraph's 32-bit indices.
const MAX_MOVES: usize = 4 * Budget::HIGHEST_MAX_STATES;
/// The list of moves is freed in steps of this many states while the petgraph is filled.
const SHRINK_STEP: usize = 1 << 16;
/// How many moves in advance to prefetch the node that a move leads to.
const PREFETCH_DISTANCE: usize = 32;

/// The source of the labels of a user's own game.
#[doc(hidden)]
pub trait Labels: Any + Send + Sync {
    /// Returns the label of the state with this number.
    fn label(&self, state: usize) -> io::Result<String>;
}

/// The graph of a user's own game, while its breadth-first search is running.
///
/// State 0 is the start. The caller adds the moves of state 0, then those of state 1, and so on,
/// and must number new states in the order in which these moves first reach them.
#[doc(hidden)]
#[derive(Debug)]
pub struct GraphBuilder<'a> {
    budget: Budget<'a>,
    has_tilts: bool,
    /// Each name, at the index of its [`MoveId`].
    names: IndexSet<Box<str>, RandomState>,
    /// For each name, the last state that had a move of that name.
    last_used_in: Vec<Option<Node>>,
    /// Every move so far and its target, in the order of their states.
    moves: Vec<(MoveId, Node)>,
    /// For each finished state, the index in `moves` at which its moves end.
    move_ends: Vec<u32>,
    /// The number of moves given for the current state, including those that change nothing.
    given: usize,
    /// The number of states that have been reached.
    found: usize,
    layer_ends: Vec<u32>,
}

impl<'a> GraphBuilder<'a> {
    /// Starts a graph. If `has_tilts` is set, its moves must be named `D`, `L`, `R` and `U`.
    pub fn new(has_tilts: bool, budget: Budget<'a>) -> Self {
        let tilts = Tilt::ALL.iter().filter(|_| has_tilts).map(|tilt| tilt.to_string().into());
        let names = IndexSet::from_iter(tilts);
        Self {
            budget,
            has_tilts,
            last_used_in: vec![None; names.len()],
            names,
            moves: Vec::new(),
            move_ends: Vec::new(),
            given: 0,
            found: 1,
            layer_ends: vec![1],
        }
    }

    /// Returns the number of the state whose moves come next, or `None` if the graph is complete.
    pub fn next_state(&self) -> Option<usize> {
        Some(self.move_ends.len()).filter(|&state| state < self.found)
    }

    /// Returns the id of the move called `name`, or an error if that is not a valid name.
    pub fn move_named(&mut self, name: &str) -> Result<MoveId, Error> {
        if let Some(index) = self.names.get_index_of(name) {
            return Ok(MoveId(index as u32));
        }
        if name.is_empty() || name.contains(char::is_whitespace) {
            let cause =
                format!("a move's name must not be empty or hold white space, but one is {name:?}");
            return Err(Error::new(ErrorKind::InvalidGame, cause));
        }
        assert!(!self.has_tilts, "{name} is not a tilt");
        memory::check_growth(self.names.len())?;
        self.last_used_in.push(None);
        Ok(MoveId(self.names.insert_full(name.into()).0 as u32))
    }

    /// Adds a move from the [next state](Self::next_state), unless it leads back to that state.
    #[inline]
    pub fn add_move(&mut self, id: MoveId, next: &Next<usize>) -> Result<(), Error> {
        let source = self.move_ends.len() as Node;
        self.given += 1;
        let is_repeated = self.last_used_in[id.0 as usize].replace(source) == Some(source);
        let target = match *next {
            Next::State(state) => {
                self.found = self.found.max(state + 1);
                state as Node
            }
            Next::Won => WON,
            Next::Lost => LOST,
        };
        if is_repeated
            || self.given > MAX_MOVES_PER_STATE
            || self.found > self.budget.max_states
            || self.moves.len() == MAX_MOVES
        {
            return Err(self.refusal(id, is_repeated));
        }
        if target != source {
            memory::reserve(&mut self.moves, 1)?;
            self.moves.push((id, target));
        }
        Ok(())
    }

    #[cold]
    fn refusal(&self, id: MoveId, is_repeated: bool) -> Error {
        let (state, name) = (self.move_ends.len(), &self.names[id.0 as usize]);
        if is_repeated {
            let cause = format!("state {state} has two moves that are named {name:?}");
            Error::new(ErrorKind::InvalidGame, cause)
        } else if self.found > self.budget.max_states {
            let cause =
                format!("the game has more than {}", counted(self.budget.max_states, "state"));
            Error::new(ErrorKind::TooManyStates, cause)
        } else if self.given > MAX_MOVES_PER_STATE {
            let cause =
                format!("state {state} has more than {} moves", grouped(MAX_MOVES_PER_STATE));
            Error::new(ErrorKind::TooLarge, cause)
        } else {
            Error::new(
                ErrorKind::TooLarge,
                format!("the game has more than {} moves", grouped(MAX_MOVES)),
            )
        }
    }

    /// Ends the moves of the [next state](Self::next_state).
    #[inline]
    pub fn end_state(&mut self) -> Result<(), Error> {
        memory::reserve(&mut self.move_ends, 1)?;
        self.move_ends.push(self.moves.len() as u32);
        self.given = 0;
        let done = self.move_ends.len();
        if self.layer_ends.last() == Some(&(done as u32)) && self.found > done {
            self.layer_ends.push(self.found as u32);
        }
        if let Some(progress) = self.budget.progress {
            progress.states.store(self.found, Ordering::Relaxed);
        }
        self.budget.check_cancelled()
    }

    /// Returns the graph, once [`next_state`](Self::next_state) has returned `None`.
    pub fn finish(self, labels: impl Labels) -> Result<StateGraph, Error> {
        let Self { names, moves, move_ends, layer_ends, .. } = self;
        let graph = if self.has_tilts {
            Petgraph::Tilts(build_petgraph(moves, &move_ends, MoveId::tilt)?)
        } else {
            Petgraph::Named(build_petgraph(moves, &move_ends, |id| id)?, Vec::from_iter(names))
        };
        let states = States::Labelled { labels: Box::new(labels), kept: Default::default() };
        Ok(StateGraph { states, graph, state_count: move_ends.len() as Node, layer_ends })
    }
}

/// Adds `moves` to a new petgraph from last to first, as `edges` does for a board. petgraph lists a
/// node's newest edge first, and `moves` can be freed while the graph grows.
fn build_petgraph<Weight>(
    mut moves: Vec<(MoveId, Node)>,
    move_ends: &[u32],
    weight: impl Fn(MoveId) -> Weight,
) -> Result<DiGraph<(), Weight>, Error> {
    let (won, nodes) = (move_ends.len() as Node, move_ends.len() + 2);
    let bytes = moves.len() * size_of::<Edge<Weight>>() + nodes * size_of::<GraphNode<()>>();
    memory::ensure_memory(bytes, 1)?;
    let mut graph = DiGraph::with_capacity(nodes, moves.len());
    (0..nodes).for_each(|_| _ = graph.add_node(()));
    for source in (0..move_ends.len()).rev() {
        let first = source.checked_sub(1).map_or(0, |before| move_ends[before] as usize);
        for index in (first..move_ends[source] as usize).rev() {
            let (_, soon) = moves[index.saturating_sub(PREFETCH_DISTANCE)];
            prefetch_index(graph.raw_nodes(), soon as usize);
            let (id, target) = moves[index];
            let target = if target >= WON { won + (target - WON) } else { target };
            graph.add_edge((source as Node).into(), target.into(), weight(id));
        }
        if source % SHRINK_STEP == 0 {
            moves.truncate(first);
            moves.shrink_to_fit();
        }
    }
    Ok(graph)
}
