//! The measures of a state graph. Each measure has its own file, and is computed when first needed.
//!
//! A state's *distance* is the fewest moves that win from it. A *best* move is one that reduces the
//! distance, and a *trap* move leads from a solvable state into a dead end.

mod bottlenecks;
mod components;
mod dead_ends;
mod distances;
mod effects;
mod events;
mod explanation;
mod fields;
pub(crate) mod idle_pieces;
mod obstacle;
mod options;
mod player;
mod prospects;
mod random_win;
mod replay;
mod routes;
mod smaller_games;
mod solution_steps;
mod solutions;
mod value;

use std::{fmt, sync::OnceLock};

use petgraph::graph::NodeIndex;

use components::Components;
pub use dead_ends::DeadEnd;
use dead_ends::WaysIn;
pub(crate) use distances::Distances;
pub(crate) use effects::Effect;
use effects::Hazards;
pub(crate) use events::{Event, Stop};
pub use explanation::Trick;
pub(crate) use explanation::phrases;
pub use fields::Omission;
pub(crate) use fields::{FIELDS, Field, Formula};
pub(crate) use obstacle::Obstacle;
pub use options::Settings;
use player::Precision;
use prefetch_index::prefetch_index;
pub(crate) use prospects::Prospects;
pub(crate) use replay::{Step, Verdict};
pub(crate) use value::as_spreadsheet_text;
pub use value::{Value, ValueKind};

use crate::{
    board::{Board, Tilt},
    budget::{Budget, MAX_STATES_ON_ONE_THREAD},
    error::Error,
    graph::{MoveId, Node, START, StateGraph, with_petgraph},
};

/// A [`StateGraph`] with the distance to a win from every state, and the measures derived from
/// them.
///
/// Each measure in `summary.json` has a method of the same name, apart from the counts of the
/// board's cells and pieces. A measure is computed when it is first asked for.
///
/// ```
/// use tiltgraph::{Analysis, Budget, Value};
///
/// let analysis = Analysis::of(&"R#/#O".parse()?, Budget::default())?.with_name("Walled in");
/// analysis.measure_all()?;
/// assert!(analysis.summary().contains(&("solvable", Value::Flag(false))));
/// assert_eq!(analysis.why_unsolvable().unwrap(), "No marble can move.");
/// assert_eq!(analysis.omissions(), []);
/// # Ok::<(), tiltgraph::Error>(())
/// ```
pub struct Analysis {
    graph: StateGraph,
    distances: Distances,
    settings: Settings,
    name: Option<String>,
    solution_counts: OnceLock<Vec<u64>>,
    solutions_from_start: OnceLock<Option<u64>>,
    hazards: OnceLock<Hazards>,
    ways_in: OnceLock<WaysIn>,
    obstacle: OnceLock<Obstacle>,
    without_blue: OnceLock<Option<smaller_games::Solution>>,
    trick: OnceLock<Option<Trick>>,
    facts: OnceLock<Vec<explanation::Fact>>,
    components: OnceLock<Components>,
    bottlenecks: OnceLock<Vec<Node>>,
    random_win: OnceLock<Option<f64>>,
    player_moves: OnceLock<Result<f64, player::Unsolved>>,
    shown_player_moves: OnceLock<Result<f64, player::Unsolved>>,
}

impl Analysis {
    /// The default move limit, which is the limit in Marble Escape.
    pub const DEFAULT_MOVE_LIMIT: usize = 10;

    /// Computes every state's distance to a win.
    pub fn new(graph: StateGraph) -> Self {
        let distances = with_petgraph!(graph, |petgraph| Distances::new(petgraph));
        Self::from_parts(distances, graph, Settings::default())
    }

    #[inline(always)]
    fn from_parts(distances: Distances, graph: StateGraph, settings: Settings) -> Self {
        Self {
            distances,
            graph,
            settings,
            name: None,
            solution_counts: OnceLock::new(),
            solutions_from_start: OnceLock::new(),
            hazards: OnceLock::new(),
            ways_in: OnceLock::new(),
            obstacle: OnceLock::new(),
            without_blue: OnceLock::new(),
            trick: OnceLock::new(),
            facts: OnceLock::new(),
            components: OnceLock::new(),
            bottlenecks: OnceLock::new(),
            random_win: OnceLock::new(),
            player_moves: OnceLock::new(),
            shown_player_moves: OnceLock::new(),
        }
    }

    /// Explores `board` and computes every state's distance to a win.
    ///
    /// # Errors
    ///
    /// Returns [`TooManyStates`](crate::ErrorKind::TooManyStates) if the board has more states than
    /// `budget` allows, [`Cancelled`](crate::ErrorKind::Cancelled) if the search is cancelled, and
    /// [`OutOfMemory`](crate::ErrorKind::OutOfMemory) if the system refuses the memory.
    pub fn of(board: &Board, budget: Budget) -> Result<Self, Error> {
        Self::of_with(board, budget, Settings::default())
    }

    /// Analyses `board` as [`of`](Self::of) does, with the given `settings`. An `Analysis` is a
    /// large struct, so building it in one step saves much copying relative to the cost of a
    /// classic board.
    pub(crate) fn of_with(
        board: &Board,
        budget: Budget,
        settings: Settings,
    ) -> Result<Self, Error> {
        let graph = StateGraph::explore_within(board, budget)?;
        Distances::ensure_memory(graph.petgraph())?;
        Ok(Self::from_parts(Distances::new(graph.petgraph()), graph, settings))
    }

    /// Sets the name that appears in the headings of pictures, pages and text.
    #[must_use]
    pub fn with_name(self, name: &str) -> Self {
        Self { name: Some(name.to_owned()), ..self }
    }

    /// Multiplies by `times` the default amount of work that [`player_moves`](Self::player_moves)
    /// may do before it gives up.
    #[must_use]
    pub fn with_player_budget(mut self, times: u64) -> Self {
        self.settings.player_budget = times;
        self.player_moves.take();
        self.shown_player_moves.take();
        self
    }

    /// Sets the move limit for [`within_limit`](Self::within_limit) and
    /// [`random_win`](Self::random_win). A higher limit makes `random_win` slower. The limit never
    /// removes states from the graph.
    #[must_use]
    pub fn with_move_limit(mut self, moves: usize) -> Self {
        self.settings.move_limit = moves;
        self.random_win.take();
        self
    }

    /// Sets the move limit and the player's budget together.
    #[doc(hidden)]
    #[must_use]
    pub fn with_settings(self, settings: Settings) -> Self {
        self.with_move_limit(settings.move_limit).with_player_budget(settings.player_budget)
    }

    /// Returns the graph that was analysed.
    pub fn graph(&self) -> &StateGraph {
        &self.graph
    }

    /// Returns the fewest moves that win from `node`, or `None` if it cannot be won. The distance
    /// of the `won` node is 0.
    pub fn distance(&self, node: NodeIndex) -> Option<usize> {
        if node.index() < self.distances.to_win.len() {
            self.to_win(node.index() as Node)
        } else {
            None
        }
    }

    /// Returns the kind of dead end that `node` is, or `None` if it can be won or is not a state.
    pub fn dead_end(&self, node: NodeIndex) -> Option<DeadEnd> {
        let state = self.graph.state(node)?;
        match self.to_win(state) {
            Some(_) => None,
            None => Some(DeadEnd::of(&self.graph, state)),
        }
    }

    /// Returns whether the game can be won from the start.
    pub fn solvable(&self) -> bool {
        self.optimal_moves().is_some()
    }

    /// Returns the fewest moves that win, or `None` if the game cannot be won.
    pub fn optimal_moves(&self) -> Option<usize> {
        self.to_win(START)
    }

    /// Returns the number of shortest solutions, or `None` if it exceeds `u64::MAX`.
    pub fn optimal_solutions(&self) -> Option<u64> {
        *self.solutions_from_start.get_or_init(|| match self.states() > MAX_STATES_ON_ONE_THREAD {
            true => solutions::count_from_start(self),
            false => self.solutions_from(START),
        })
    }

    /// Returns the number of reachable states, including the start.
    pub fn states(&self) -> usize {
        self.graph.state_count()
    }

    /// Returns the number of moves from all states, including winning and losing moves.
    pub fn transitions(&self) -> usize {
        with_petgraph!(self.graph, |petgraph| petgraph.edge_count())
    }

    /// Returns the number of states that cannot be won.
    pub fn dead_ends(&self) -> usize {
        self.states() - self.distances.nearest_first.len()
    }

    /// Returns the number of moves from a solvable state into a dead end.
    pub fn trap_moves(&self) -> usize {
        self.hazards.get_or_init(|| Hazards::count(self)).trap_moves
    }

    /// Returns the number of moves, from any state, that lose.
    pub fn losing_moves(&self) -> usize {
        self.hazards.get_or_init(|| Hazards::count(self)).losing_moves
    }

    /// Returns the most moves needed to reach any state from the start.
    pub fn max_depth(&self) -> usize {
        self.graph.max_depth()
    }

    /// Returns the most moves needed to win from any solvable state, or `None` if no state is
    /// solvable.
    pub fn max_distance(&self) -> Option<usize> {
        Some(self.histogram().len()).filter(|&distance| distance > 0)
    }

    /// Returns the limit set by [`with_move_limit`](Self::with_move_limit).
    pub fn move_limit(&self) -> usize {
        self.settings.move_limit
    }

    /// Returns whether the game can be won within the move limit.
    pub fn within_limit(&self) -> bool {
        self.optimal_moves().is_some_and(|moves| moves <= self.move_limit())
    }

    /// Returns the number of strongly connected components among the states.
    pub fn components(&self) -> usize {
        self.component_map().count
    }

    /// Returns the number of states, other than the start, that every winning game passes through,
    /// or `None` if the game cannot be won.
    pub fn bottlenecks(&self) -> Option<usize> {
        self.bottleneck_states().map(<[Node]>::len)
    }

    /// Returns the chance that a player who picks uniformly among the moves wins within the move
    /// limit, or `None` if that chance is positive but too small for an `f64`.
    ///
    /// A limit of over 100 million moves is treated as no limit. The result is then also `None` on
    /// the rare board whose chance does not converge quickly.
    pub fn random_win(&self) -> Option<f64> {
        once_with_rayon(&self.random_win, || {
            random_win::random_win(self, random_win::PARALLEL_FROM)
        })
    }

    /// Returns the expected number of moves that the model player needs, including restarts.
    ///
    /// The result is `None` if the board is unsolvable or the value is too large for an `f64`. On a
    /// board of more than 5,000 solvable states, the value is accurate to 6 digits, and is `None`
    /// if computing it would exceed [the budget](Self::with_player_budget).
    pub fn player_moves(&self) -> Option<f64> {
        self.player_result(Precision::SixDigits)?.ok()
    }

    /// Returns the model player's moves or the reason why they are unknown, or `None` if the board
    /// is unsolvable.
    fn player_result(&self, precision: Precision) -> Option<Result<f64, player::Unsolved>> {
        if !self.solvable() {
            return None;
        }
        let cell = match (precision, self.player_moves.get()) {
            (Precision::AsShown, None) => &self.shown_player_moves,
            _ => &self.player_moves,
        };
        Some(once_with_rayon(cell, || {
            player::player_moves(self, self.settings.player_budget, precision)
        }))
    }

    pub(crate) fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// Returns the board at the start, or `None` for a user's [`Game`](crate::Game).
    pub(crate) fn board_if_any(&self) -> Option<&Board> {
        self.graph.start_board()
    }

    /// Returns the board at the start, and panics for a user's [`Game`](crate::Game). It serves the
    /// features that only boards have: replays, obstacles, miniatures and the pages.
    pub(crate) fn board(&self) -> &Board {
        self.board_if_any().expect("this is not asked of a user's game")
    }

    pub(crate) fn component_map(&self) -> &Components {
        self.components.get_or_init(|| Components::find(&self.graph))
    }

    pub(crate) fn to_win(&self, node: Node) -> Option<usize> {
        self.distances.of(node)
    }

    /// Prefetches the distances of the targets of a state that comes a little after `state`. A table has
    /// a row for each state or move in order, but the targets lie all over the memory. On a graph of ten
    /// million states, this saves `analyze --out` an eighth of its processor time.
    pub(crate) fn prefetch_ahead_of(&self, state: Node) {
        let later = state + 8;
        if self.graph.is_state(later) {
            for (_, target) in self.graph.moves(later) {
                prefetch_index(&self.distances.to_win, target as usize);
            }
        }
    }

    /// Returns each best move from `state` with its target, in the order of the graph's moves.
    pub(crate) fn best(&self, state: Node) -> impl Iterator<Item = (MoveId, Node)> {
        let to_win = &self.distances.to_win;
        let distance = to_win[state as usize];
        self.graph.moves(state).filter(move |&(_, target)| to_win[target as usize] < distance)
    }

    /// Returns the moves of the first shortest solution from `state`, each with its target.
    pub(crate) fn best_line(&self, state: Node) -> impl Iterator<Item = (MoveId, Node)> {
        let first_best =
            |node| if self.graph.is_state(node) { self.best(node).next() } else { None };
        std::iter::successors(first_best(state), move |&(_, node)| first_best(node))
    }

    pub(crate) fn best_tilts(&self, state: Node) -> Vec<Tilt> {
        self.best_line(state).map(|(id, _)| id.tilt()).collect()
    }

    /// Returns the states that lie on any shortest solution, in ascending order. For an unsolvable
    /// board, it returns only the start.
    pub(crate) fn optimal_states(&self) -> Vec<Node> {
        let mut states = vec![START];
        let mut layer = 0..1;
        while !layer.is_empty() {
            let best = states[layer.clone()].iter().flat_map(|&state| self.best(state));
            let mut next: Vec<Node> =
                best.map(|(_, to)| to).filter(|&to| self.graph.is_state(to)).collect();
            next.sort_unstable();
            next.dedup();
            layer = layer.end..layer.end + next.len();
            states.append(&mut next);
        }
        states
    }

    /// Returns the number of shortest solutions from `state`, or `None` if it exceeds `u64::MAX`.
    pub(crate) fn solutions_from(&self, state: Node) -> Option<u64> {
        if self.to_win(state).is_none() {
            return Some(0);
        }
        let counts = self.solution_counts.get_or_init(|| solutions::count_solutions(self));
        Some(counts[state as usize]).filter(|&count| count != solutions::TOO_MANY)
    }

    /// Returns the number of states at each distance from a win. Index 0 is for distance 1.
    pub(crate) fn histogram(&self) -> &[usize] {
        &self.distances.histogram
    }

    /// Returns the solvable states, nearest to the win first.
    pub(crate) fn solvable_states(&self) -> &[Node] {
        &self.distances.nearest_first
    }

    pub(crate) fn dead_end_states(&self) -> impl Iterator<Item = Node> {
        self.graph.states().filter(|&state| self.to_win(state).is_none())
    }

    pub(crate) fn ways_in(&self) -> &WaysIn {
        self.ways_in.get_or_init(|| WaysIn::new(self))
    }

    pub(crate) fn bottleneck_states(&self) -> Option<&[Node]> {
        let solution = self.graph.follow(self.solution_moves()?);
        Some(self.bottlenecks.get_or_init(|| bottlenecks::find_bottlenecks(self, &solution)))
    }
}

/// Returns the value in `cell`, and calls `compute` first if the cell is empty.
///
/// `compute` runs outside the cell's lock. A rayon thread runs other jobs while it waits, and one
/// of those could ask for the same cell and deadlock.
fn once_with_rayon<T: Copy>(cell: &OnceLock<T>, compute: impl FnOnce() -> T) -> T {
    let value = cell.get().copied().unwrap_or_else(compute);
    *cell.get_or_init(|| value)
}

impl fmt::Debug for Analysis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Analysis")
            .field("graph", &self.graph)
            .field("optimal_moves", &self.optimal_moves())
            .finish_non_exhaustive()
    }
}
