//! New boards of a family, by simulated annealing on small edits.
//!
//! Every climb draws from its own seeded generator, and budgets count boards and states. So a seed
//! gives the same boards on any number of threads.

mod anneal;
mod climb;
mod exact;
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

/// Makes boards of a [`Family`]. In one release, the same settings give the same boards.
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
    /// It has conditions, and shows no column.
    demands: Table,
    /// Boards to try in all. Without it, each board asked for gets a default amount of work.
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
    /// The highest value of a numeric column, as `Hardest` is for `optimal_moves`. The boards need
    /// not be solvable.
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
    /// At most as many as were asked for.
    pub boards: Vec<Board>,
    /// Why they are fewer than that, or not the outcome of the whole search.
    pub shortfall: Option<Shortfall>,
    pub(crate) wanted: usize,
    pub(crate) tried: usize,
    /// The lengths of a range that have too few boards.
    pub(crate) missing: Vec<usize>,
    /// If the highest of a column was asked for, and any board was found.
    pub(crate) peak: Option<Peak>,
}

#[derive(Clone, Debug)]
pub(crate) struct Peak {
    pub column: Column,
    /// The highest among the boards.
    pub found: Value,
    /// The highest in the family, if a survey has shown it, and whether that had the demands.
    pub proven: Option<(Value, bool)>,
    /// The most states of a board that was tried, if any had more.
    pub state_limit: Option<usize>,
    pub is_solvable: bool,
}

/// Why [`Generated`] boards fall short.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shortfall {
    /// The [effort](Generator::effort) ran out.
    Effort,
    /// Many of the boards tried had more states than the limit.
    MaxStates,
    /// The search only finds the same puzzles again.
    NoMorePuzzles,
    /// No board of the family takes so many moves.
    #[non_exhaustive]
    TooLong {
        /// No board takes more than this.
        most: u128,
        /// Whether some board takes just that many.
        is_exact: bool,
    },
    /// A survey has shown that no board of the family meets the demands.
    NoSuchBoard,
    /// The search was stopped.
    Cancelled,
}

impl Generator {
    /// The seed picks which boards.
    pub fn new(family: Family, seed: u64) -> Self {
        let mut demands = Table::new(TableKind::Boards);
        demands.shown.clear();
        Self { family, seed, unique: false, no_dead_ends: false, demands, effort: None }
    }

    /// Only boards with one shortest solution.
    #[must_use]
    pub fn unique(self) -> Self {
        Self { unique: true, ..self }
    }

    /// Only boards on which every state can be won.
    #[must_use]
    pub fn no_dead_ends(self) -> Self {
        Self { no_dead_ends: true, ..self }
    }

    /// Only boards whose length changes if any inner wall, thin wall or marble is removed.
    #[must_use]
    pub fn minimal(mut self) -> Self {
        self.demands.conditions.push(Condition::equal(Column::IdlePieces, 0));
        self
    }

    /// Only boards for which a condition of [`Table::filter`] holds.
    ///
    /// # Errors
    ///
    /// [`InvalidRequest`](crate::ErrorKind::InvalidRequest), with the columns that there are.
    pub fn filter(mut self, condition: &str) -> Result<Self, Error> {
        let condition = Condition::parse(condition, &Column::of_boards());
        self.demands.conditions.push(condition.map_err(Error::invalid_request)?);
        Ok(self)
    }

    /// Tries at most so many boards in all.
    #[must_use]
    pub fn effort(self, boards: u64) -> Self {
        Self { effort: Some(boards), ..self }
    }

    /// Looks for up to `count` boards, and says how the search went. The result has fewer boards if
    /// the effort or the distinct puzzles run out, or if `budget` is cancelled.
    ///
    /// # Errors
    ///
    /// Returns [`InvalidRequest`](crate::ErrorKind::InvalidRequest) if the family has no board or
    /// the range of moves is empty, and [`TooLarge`](crate::ErrorKind::TooLarge) if the family's
    /// boards are past a limit.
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
