//! What the graph says about a board. Each measure has a file, and is computed when first needed.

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
pub(crate) use prospects::Prospects;
pub(crate) use replay::{Step, Verdict};
pub(crate) use value::as_spreadsheet_text;
pub use value::{Value, ValueKind};

use crate::{
    board::{Board, Tilt},
    budget::Budget,
    error::Error,
    graph::{Node, START, StateGraph},
};

/// A [`StateGraph`] with the distance to a win from every state, and the figures that follow.
///
/// The methods without arguments are the fields of `summary.json`, under the same names. Each is
/// computed when it is first asked for.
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
}

impl Analysis {
    /// As in Marble Escape.
    pub const DEFAULT_MOVE_LIMIT: usize = 10;

    /// Computes every state's distance to a win.
    pub fn new(graph: StateGraph) -> Self {
        Self::from_parts(Distances::new(graph.petgraph()), graph, Settings::default())
    }

    #[inline(always)]
    fn from_parts(distances: Distances, graph: StateGraph, settings: Settings) -> Self {
        Self {
            distances,
            graph,
            settings,
            name: None,
            solution_counts: OnceLock::new(),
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
        }
    }

    /// Explores a board and finds its distances.
    ///
    /// # Errors
    ///
    /// Those of the [`Budget`].
    pub fn of(board: &Board, budget: Budget) -> Result<Self, Error> {
        Self::of_with(board, budget, Settings::default())
    }

    /// An analysis is large, so setting it up in one step saves a classic board much copying.
    pub(crate) fn of_with(
        board: &Board,
        budget: Budget,
        settings: Settings,
    ) -> Result<Self, Error> {
        let graph = StateGraph::explore_within(board, budget)?;
        Distances::ensure_memory(graph.petgraph())?;
        Ok(Self::from_parts(Distances::new(graph.petgraph()), graph, settings))
    }

    /// Gives it a name for the headings of pictures, pages and text.
    #[must_use]
    pub fn with_name(self, name: &str) -> Self {
        Self { name: Some(name.to_owned()), ..self }
    }

    /// Lets [`player_moves`](Self::player_moves) do so many times its usual work before it gives up.
    #[must_use]
    pub fn with_player_budget(mut self, times: u64) -> Self {
        self.settings.player_budget = times;
        self.player_moves.take();
        self
    }

    /// Sets the limit for [`within_limit`](Self::within_limit) and
    /// [`random_win`](Self::random_win), whose time grows with it. It never cuts the graph.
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

    /// The graph that was analysed.
    pub fn graph(&self) -> &StateGraph {
        &self.graph
    }

    /// The fewest moves that win from a node: 0 at `won`, and `None` if none do.
    pub fn distance(&self, node: NodeIndex) -> Option<usize> {
        if node.index() < self.distances.to_win.len() {
            self.to_win(node.index() as Node)
        } else {
            None
        }
    }

    /// Every move from a state that gets closer to a win, in alphabetical order.
    pub fn best_moves(&self, node: NodeIndex) -> Vec<Tilt> {
        let state = self.graph.state(node);
        state.into_iter().flat_map(|state| self.best(state)).map(|(tilt, _)| tilt).collect()
    }

    /// The kind of dead end that a state is, or `None` if it can be won or is no state.
    pub fn dead_end(&self, node: NodeIndex) -> Option<DeadEnd> {
        let state = self.graph.state(node)?;
        match self.to_win(state) {
            Some(_) => None,
            None => Some(DeadEnd::of(&self.graph, state)),
        }
    }

    /// The alphabetically first of the shortest paths from the start to a state.
    pub fn path_to(&self, node: NodeIndex) -> Option<Vec<Tilt>> {
        Some(self.ways_in().path(self.graph.state(node)?))
    }

    /// Whether the start can be won.
    pub fn solvable(&self) -> bool {
        self.optimal_moves().is_some()
    }

    /// The fewest moves that win.
    pub fn optimal_moves(&self) -> Option<usize> {
        self.to_win(START)
    }

    /// The alphabetically first of the shortest solutions.
    pub fn solution(&self) -> Option<Vec<Tilt>> {
        if self.solvable() { Some(self.best_tilts(START)) } else { None }
    }

    /// The number of shortest solutions, or `None` if it is past `u64::MAX`.
    pub fn optimal_solutions(&self) -> Option<u64> {
        self.solutions_from(START)
    }

    /// The number of reachable states, the start included.
    pub fn states(&self) -> usize {
        self.graph.state_count()
    }

    /// The number of moves out of all states, winning and losing ones included.
    pub fn transitions(&self) -> usize {
        self.graph.petgraph().edge_count()
    }

    /// The number of states that cannot be won.
    pub fn dead_ends(&self) -> usize {
        self.states() - self.distances.nearest_first.len()
    }

    /// The number of moves from a solvable state into a dead end.
    pub fn trap_moves(&self) -> usize {
        self.hazards.get_or_init(|| Hazards::count(self)).trap_moves
    }

    /// The number of moves, from any state, that lose.
    pub fn losing_moves(&self) -> usize {
        self.hazards.get_or_init(|| Hazards::count(self)).losing_moves
    }

    /// The most moves needed to reach any state from the start.
    pub fn max_depth(&self) -> usize {
        self.graph.max_depth()
    }

    /// The most moves needed to win from any solvable state.
    pub fn max_distance(&self) -> Option<usize> {
        Some(self.histogram().len()).filter(|&distance| distance > 0)
    }

    /// The limit set by [`with_move_limit`](Self::with_move_limit).
    pub fn move_limit(&self) -> usize {
        self.settings.move_limit
    }

    /// Whether a win fits in the move limit.
    pub fn within_limit(&self) -> bool {
        self.optimal_moves().is_some_and(|moves| moves <= self.move_limit())
    }

    /// The number of strongly connected components among the states.
    pub fn components(&self) -> usize {
        self.component_map().count
    }

    /// The number of states, other than the start, that every winning game passes through.
    pub fn bottlenecks(&self) -> Option<usize> {
        self.bottleneck_states().map(<[Node]>::len)
    }

    /// The chance that a player who picks evenly among the moves wins within the move limit, or
    /// `None` if that is too small for an `f64`. A limit of over 100 million moves stands for no
    /// limit, and gives `None` too on the rare board whose chance does not soon settle.
    pub fn random_win(&self) -> Option<f64> {
        once_with_rayon(&self.random_win, || {
            random_win::random_win(self, random_win::PARALLEL_FROM)
        })
    }

    /// The moves that the model player is expected to need, restarts included.
    ///
    /// It is `None` if the board is unsolvable, if the value is past the range of an `f64`, or if
    /// a board of more than 5,000 solvable states is past [its budget](Self::with_player_budget).
    /// On such a board it is right to 6 digits.
    pub fn player_moves(&self) -> Option<f64> {
        self.player_result()?.ok()
    }

    fn player_result(&self) -> Option<Result<f64, player::Unsolved>> {
        if !self.solvable() {
            return None;
        }
        Some(once_with_rayon(&self.player_moves, || {
            player::player_moves(self, self.settings.player_budget)
        }))
    }

    pub(crate) fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// The board at the start, unless the rules are a user's own.
    pub(crate) fn board_if_any(&self) -> Option<&Board> {
        self.graph.start_board()
    }

    /// For what only boards have: replays, obstacles, miniatures and the pages.
    pub(crate) fn board(&self) -> &Board {
        self.board_if_any().expect("this is not asked of a user's game")
    }

    pub(crate) fn component_map(&self) -> &Components {
        self.components.get_or_init(|| Components::find(&self.graph))
    }

    pub(crate) fn to_win(&self, node: Node) -> Option<usize> {
        self.distances.of(node)
    }

    /// The moves out of a state that get closer.
    pub(crate) fn best(&self, state: Node) -> impl Iterator<Item = (Tilt, Node)> {
        let to_win = &self.distances.to_win;
        let distance = to_win[state as usize];
        self.graph.moves(state).filter(move |&(_, target)| to_win[target as usize] < distance)
    }

    /// The first best move from `state`, and from each state that follows, up to the win.
    pub(crate) fn best_line(&self, state: Node) -> impl Iterator<Item = (Tilt, Node)> {
        let first_best =
            |node| if self.graph.is_state(node) { self.best(node).next() } else { None };
        std::iter::successors(first_best(state), move |&(_, node)| first_best(node))
    }

    pub(crate) fn best_tilts(&self, state: Node) -> Vec<Tilt> {
        self.best_line(state).map(|(tilt, _)| tilt).collect()
    }

    /// The states on any shortest solution, in order. An unsolvable board gives its start.
    pub(crate) fn optimal_states(&self) -> Vec<Node> {
        let mut states = vec![START];
        let mut level = 0..1;
        while !level.is_empty() {
            let best = states[level.clone()].iter().flat_map(|&state| self.best(state));
            let mut next: Vec<Node> =
                best.map(|(_, to)| to).filter(|&to| self.graph.is_state(to)).collect();
            next.sort_unstable();
            next.dedup();
            level = level.end..level.end + next.len();
            states.append(&mut next);
        }
        states
    }

    pub(crate) fn solutions_from(&self, state: Node) -> Option<u64> {
        if self.to_win(state).is_none() {
            return Some(0);
        }
        let counts = self.solution_counts.get_or_init(|| solutions::count_solutions(self));
        Some(counts[state as usize]).filter(|&count| count != solutions::TOO_MANY)
    }

    /// How many states are 1, 2, 3… moves from a win.
    pub(crate) fn histogram(&self) -> &[usize] {
        &self.distances.histogram
    }

    /// The solvable states, nearest to the win first.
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
        let solution = self.graph.follow(&self.solution()?);
        Some(self.bottlenecks.get_or_init(|| bottlenecks::find_bottlenecks(self, &solution)))
    }
}

/// Computes outside the lock, because rayon's waiting threads may run this very call.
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
