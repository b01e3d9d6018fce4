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
mod random;
pub(crate) mod remarks;
mod search;
mod work;

use std::{fmt, ops::RangeInclusive};

use search::Search;

use crate::{
    analysis::Value,
    board::Board,
    budget::{Budget, Cancel, Progress},
    error::Error,
    family::Family,
    table::{Column, Condition, Table, TableKind},
};

/// Makes boards of a [`Family`]. In one release, the same settings give the same boards.
///
/// ```
/// use tiltgraph::{Family, Generator, solve};
///
/// let cards = Generator::new(Family::thinkfun(), 1).unique().minimal().with_moves(8..=9, 2)?;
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
    cancel: Cancel,
}

/// Which boards [`Generator::run`] looks for.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Wanted {
    /// As [`Generator::with_moves`].
    Moves(RangeInclusive<usize>),
    /// As [`Generator::hardest`].
    Hardest,
    /// The highest value of a numeric column, as `Hardest` is for `optimal_moves`. The boards need
    /// not be solvable.
    Highest(String),
    /// As [`Generator::random`].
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
        Self {
            family,
            seed,
            unique: false,
            no_dead_ends: false,
            demands,
            effort: None,
            cancel: Cancel::new(),
        }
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

    /// Ends early, with the boards found so far, once `cancel` is thrown.
    #[must_use]
    pub fn until(self, cancel: &Cancel) -> Self {
        Self { cancel: cancel.clone(), ..self }
    }

    /// Up to `count` different puzzles whose optimal moves are spread evenly over a range, shortest
    /// first. There are fewer if the effort or the puzzles run out.
    ///
    /// # Errors
    ///
    /// [`InvalidRequest`](crate::ErrorKind::InvalidRequest) if the family has no board or the range
    /// no length, and [`TooLarge`](crate::ErrorKind::TooLarge) if its boards are past a limit.
    pub fn with_moves(
        &self,
        moves: RangeInclusive<usize>,
        count: usize,
    ) -> Result<Vec<Board>, Error> {
        self.boards(&Wanted::Moves(moves), count)
    }

    /// Up to `count` different puzzles with the longest solutions that it finds.
    ///
    /// # Errors
    ///
    /// As for [`with_moves`](Self::with_moves).
    pub fn hardest(&self, count: usize) -> Result<Vec<Board>, Error> {
        self.boards(&Wanted::Hardest, count)
    }

    /// Up to `count` boards drawn evenly from the family, solvable or not, repeats allowed.
    ///
    /// # Errors
    ///
    /// As for [`with_moves`](Self::with_moves).
    pub fn random(&self, count: usize) -> Result<Vec<Board>, Error> {
        self.boards(&Wanted::Random, count)
    }

    fn boards(&self, wanted: &Wanted, count: usize) -> Result<Vec<Board>, Error> {
        Ok(self.run(wanted, count, Budget::default())?.boards)
    }

    /// Any of the searches, with an account of it. A budget that can be cancelled takes the
    /// place of [`until`](Self::until).
    ///
    /// # Errors
    ///
    /// As for [`with_moves`](Self::with_moves).
    pub fn run(&self, wanted: &Wanted, count: usize, budget: Budget) -> Result<Generated, Error> {
        let unwatched = Progress::default();
        let progress = budget.progress.unwrap_or(&unwatched);
        let tried_before = progress.boards();
        let cancel = budget.cancel.unwrap_or(&self.cancel);
        let search =
            Search::new(self, Budget::new(budget.max_states).until(cancel), &progress.boards)?;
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
        if cancel.is_cancelled() {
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
