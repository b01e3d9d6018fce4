//! New boards of a family, by simulated annealing on small edits.
//!
//! Every climb draws from its own seeded generator, and budgets count boards and states. So a seed
//! gives the same boards on any number of threads.

mod climb;
mod draw;
mod exact;
mod fingerprint;
mod hardest;
mod mutate;
mod random;
mod search;
mod work;

use std::{fmt, ops::RangeInclusive, sync::atomic::AtomicUsize};

pub(crate) use draw::Drawer;
use search::Search;

use super::{Condition, Query};
use crate::{
    board::{Board, Family},
    error::Error,
    limits::{Budget, Cancel},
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
    /// Only its conditions and settings count.
    pub(crate) query: Query,
    /// Boards to try in all. Without it, each board asked for gets a default amount of work.
    effort: Option<u64>,
    cancel: Cancel,
}

pub(crate) enum Request {
    Moves(RangeInclusive<usize>),
    Hardest,
    Random,
}

#[derive(Default)]
pub(crate) struct Generated {
    pub boards: Vec<Board>,
    /// The most moves among them, if the hardest were asked for.
    pub longest: Option<usize>,
    /// The most moves of any board of the family, if a census has shown it.
    pub proven_most: Option<usize>,
    /// Why they are fewer than asked for, or not the outcome of the whole search.
    pub shortfall: Option<Shortfall>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shortfall {
    Effort,
    /// Most of the boards tried had more states than the limit.
    MaxStates,
    /// The search only finds the same puzzles again.
    NoMorePuzzles,
    /// No board of the family takes more moves than this, or has more states.
    TooLong {
        most: u128,
        is_exact: bool,
    },
    Cancelled,
}

impl Generator {
    /// The seed picks which boards.
    pub fn new(family: Family, seed: u64) -> Self {
        Self {
            family,
            seed,
            unique: false,
            no_dead_ends: false,
            query: Query::default(),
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
        self.query.conditions.push(Condition::no_idle_pieces());
        self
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
        self.boards(&Request::Moves(moves), count)
    }

    /// Up to `count` different puzzles with the longest solutions that it finds.
    ///
    /// # Errors
    ///
    /// As for [`with_moves`](Self::with_moves).
    pub fn hardest(&self, count: usize) -> Result<Vec<Board>, Error> {
        self.boards(&Request::Hardest, count)
    }

    /// Up to `count` boards drawn evenly from the family, solvable or not, repeats allowed.
    ///
    /// # Errors
    ///
    /// As for [`with_moves`](Self::with_moves).
    pub fn random(&self, count: usize) -> Result<Vec<Board>, Error> {
        self.boards(&Request::Random, count)
    }

    fn boards(&self, request: &Request, count: usize) -> Result<Vec<Board>, Error> {
        Ok(self.run(request, count, Budget::DEFAULT_MAX_STATES, &AtomicUsize::new(0))?.boards)
    }

    /// `tried` counts the boards tried.
    pub(crate) fn run(
        &self,
        request: &Request,
        count: usize,
        max_states: usize,
        tried: &AtomicUsize,
    ) -> Result<Generated, Error> {
        self.family.check()?;
        let search = Search::new(self, Budget::new(max_states).until(&self.cancel), tried);
        let mut generated = match request {
            _ if count == 0 => Generated::default(),
            Request::Moves(moves) if moves.is_empty() || *moves.start() == 0 => {
                return Err(Error::invalid_request("a board takes at least 1 move"));
            }
            Request::Moves(moves) => search.exact(moves, count),
            Request::Hardest => search.hardest(count),
            Request::Random => search.random(count),
        };
        if self.cancel.is_cancelled() {
            generated.shortfall = Some(Shortfall::Cancelled);
        }
        Ok(generated)
    }
}

impl fmt::Debug for Generator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Generator")
            .field("family", &self.family)
            .field("seed", &self.seed)
            .finish_non_exhaustive()
    }
}
