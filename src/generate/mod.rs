//! Generating boards of a family, by simulated annealing on small edits.
//!
//! - A *climb* is one run of annealing: it edits a board again and again, and tends to keep the
//!   edits that improve it.
//! - The *demands* are the conditions that a board must meet, apart from belonging to the family
//!   and having the wanted length.
//! - The *length* of a board is its number of optimal moves.
//!
//! Every climb has its own seeded random number generator, and work is limited by counting boards
//! and states, never by time. A seed therefore produces the same boards on any number of threads.

mod anneal;
mod climb;
mod exact;
mod exhaustive;
mod fingerprint;
mod highest;
mod mutate;
mod options;
mod random;
pub(crate) mod remarks;
mod search;
mod work;

use std::{fmt, ops::RangeInclusive};

pub use options::GenerateRequest;
use search::Search;

use crate::{
    analysis::Value,
    board::Board,
    budget::{Budget, Progress},
    error::Error,
    family::Family,
    table::{Column, Condition, Table, TableKind},
};

/// Makes boards of a [`Family`]. Within one release, the same settings produce the same boards.
///
/// ```
/// use tiltgraph::{Budget, Family, Generator, Wanted, solve};
///
/// let generator = Generator::new(Family::thinkfun(), 1).unique().minimal();
/// let cards = generator.run(&Wanted::Moves(8..=9), 2, Budget::default())?.boards;
/// assert_eq!(solve(&cards[1], 100_000)?.unwrap().len(), 9);
/// # Ok::<(), tiltgraph::Error>(())
/// ```
#[derive(Clone)]
pub struct Generator {
    family: Family,
    seed: u64,
    unique: bool,
    no_dead_ends: bool,
    /// A table that holds the conditions from `filter` and `minimal`, and shows no column.
    demands: Table,
    /// The most boards to try in all. If it is `None`, each board that is asked for gets a default
    /// amount of work.
    effort: Option<u64>,
}

/// Which boards [`Generator::run`] looks for.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Wanted {
    /// Distinct puzzles whose optimal moves are spread evenly over this range, shortest first.
    Moves(RangeInclusive<usize>),
    /// Distinct puzzles with the longest solutions that the search finds.
    Hardest,
    /// Distinct puzzles with the highest values that the search finds in the named numeric column.
    /// The boards need not be solvable.
    Highest(String),
    /// Boards drawn uniformly from the family. They may be unsolvable, and may repeat.
    Random,
}

/// The boards that [`Generator::run`] found, and how the search went.
///
/// ```
/// use tiltgraph::{Budget, Family, Generator, Shortfall, Wanted};
///
/// let generator = Generator::new(Family::new(5, 5), 1).filter("dead_ends = 0")?;
/// let hardest = generator.run(&Wanted::Hardest, 1, Budget::default())?;
/// assert!(hardest.how_hard().unwrap().contains("proven maximum"));
///
/// let none = generator.run(&Wanted::Moves(50..=50), 1, Budget::default())?;
/// assert!(none.boards.is_empty() && matches!(none.shortfall, Some(Shortfall::TooLong { .. })));
/// assert!(none.why_short().unwrap().starts_with("found 0 of 1 board"));
/// # Ok::<(), tiltgraph::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Generated {
    /// The boards that were found, which are at most as many as were asked for.
    pub boards: Vec<Board>,
    /// The reason why there are fewer boards than were asked for, or why the search ended early.
    pub shortfall: Option<Shortfall>,
    /// The number of boards that were asked for.
    pub(crate) wanted: usize,
    /// The number of boards that the search tried.
    pub(crate) tried: usize,
    /// The lengths that have too few boards. It is empty unless a range of lengths was asked for.
    pub(crate) missing: Vec<usize>,
    /// The best value found, if the search maximised a column and found any board.
    pub(crate) peak: Option<Peak>,
}

/// The outcome of maximising a column.
#[derive(Clone, Debug)]
pub(crate) struct Peak {
    pub column: Column,
    /// The highest value among the generated boards.
    pub found: Value,
    /// The highest value in the family, if it has been proved, and whether the proof counted
    /// only the boards that meet the demands.
    pub proven: Option<(Value, bool)>,
    /// The search's limit on states, if any board was skipped for exceeding it.
    pub state_limit: Option<usize>,
    /// Whether the board with the value `found` can be won.
    pub is_solvable: bool,
}

/// The reason why [`Generated`] has fewer boards than were asked for, or why its search ended
/// early.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shortfall {
    /// The [effort](Generator::effort) ran out.
    Effort,
    /// Many of the boards tried had more states than the limit.
    MaxStates,
    /// The search kept finding puzzles that it already had.
    NoMorePuzzles,
    /// No board of the family takes as many moves as were asked for.
    #[non_exhaustive]
    TooLong {
        /// An upper bound on the optimal moves of the family's boards.
        most: u128,
        /// Whether some board takes exactly `most` moves.
        is_exact: bool,
    },
    /// It has been proved that the family has no further puzzle that meets the conditions and can be won.
    NoSuchBoard,
    /// The search was cancelled through its [`Budget`].
    Cancelled,
}

impl Generator {
    /// Creates a generator for `family`. `seed` decides which boards it finds.
    pub fn new(family: Family, seed: u64) -> Self {
        let mut demands = Table::new(TableKind::Boards);
        demands.shown.clear();
        Self { family, seed, unique: false, no_dead_ends: false, demands, effort: None }
    }

    /// Accepts only boards that have exactly one shortest solution.
    #[must_use]
    pub fn unique(self) -> Self {
        Self { unique: true, ..self }
    }

    /// Accepts only boards on which every state can be won.
    #[must_use]
    pub fn no_dead_ends(self) -> Self {
        Self { no_dead_ends: true, ..self }
    }

    /// Accepts only boards whose optimal moves change if any inner wall, thin wall or marble is
    /// removed.
    #[must_use]
    pub fn minimal(mut self) -> Self {
        self.demands.conditions.push(Condition::equal(Column::IdlePieces, 0));
        self
    }

    /// Accepts only boards that meet `condition`, which is written as for [`Table::filter`].
    ///
    /// # Errors
    ///
    /// Returns [`InvalidRequest`](crate::ErrorKind::InvalidRequest) if `condition` is malformed or
    /// its column is unknown. The error for an unknown column names the valid ones.
    pub fn filter(mut self, condition: &str) -> Result<Self, Error> {
        let condition = Condition::parse(condition, &Column::of_boards());
        self.demands.conditions.push(condition.map_err(Error::invalid_request)?);
        Ok(self)
    }

    /// Limits the search to trying `boards` boards in all.
    #[must_use]
    pub fn effort(self, boards: u64) -> Self {
        Self { effort: Some(boards), ..self }
    }

    /// Looks for up to `count` boards of the `wanted` kind, and reports how the search went. The
    /// result has fewer boards if the effort or the distinct puzzles run out, or if `budget` is
    /// cancelled.
    ///
    /// # Errors
    ///
    /// Returns [`InvalidRequest`](crate::ErrorKind::InvalidRequest) if the family has no board, the
    /// range of moves is empty or starts at 0, or the column to maximise is not a numeric column.
    /// Returns [`TooLarge`](crate::ErrorKind::TooLarge) if the family's boards are past a limit.
    pub fn run(&self, wanted: &Wanted, count: usize, budget: Budget) -> Result<Generated, Error> {
        let unwatched = Progress::default();
        let progress = budget.progress.unwrap_or(&unwatched);
        let tried_before = progress.boards();
        let search = Search::new(self, Budget { progress: None, ..budget }, &progress.boards)?;
        let mut generated = match wanted {
            _ if count == 0 => Generated::default(),
            Wanted::Moves(moves) if moves.is_empty() || *moves.start() == 0 => {
                return Err(Error::invalid_request("a board takes at least 1 move"));
            }
            Wanted::Moves(moves) => search.exact(moves, count),
            Wanted::Hardest => search.highest(Column::field("optimal_moves"), count),
            Wanted::Highest(column) => search.highest(numeric_column(column)?, count),
            Wanted::Random => search.random(count),
        };
        if budget.is_cancelled() {
            generated.shortfall = Some(Shortfall::Cancelled);
        }
        Ok(Generated { wanted: count, tried: progress.boards() - tried_before, ..generated })
    }
}

fn numeric_column(name: &str) -> Result<Column, Error> {
    let mut columns = Column::of_boards();
    columns.retain(|column| column.kind().is_numeric());
    Column::find(name, &columns)
        .map_err(|cause| Error::invalid_request(cause.replacen("column", "numeric column", 2)))
}

impl fmt::Debug for Generator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Generator")
            .field("family", &self.family)
            .field("seed", &self.seed)
            .finish_non_exhaustive()
    }
}
