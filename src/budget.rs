//! Limits, progress reports and cancellation for long work.

use std::sync::{
    Arc,
    atomic::{AtomicBool, AtomicUsize, Ordering},
};

use crate::error::{Error, ErrorKind};

/// A board with at most this many states is explored on one thread. A larger board has enough work
/// to keep all threads busy.
pub(crate) const MAX_STATES_ON_ONE_THREAD: usize = 250_000;

/// A flag that stops long work from another thread. All clones share the same flag.
///
/// ```
/// use tiltgraph::{Budget, Cancel, ErrorKind, StateGraph};
///
/// let cancel = Cancel::new();
/// cancel.cancel();
/// let stopped = StateGraph::explore_within(&"R./.O".parse()?, Budget::default().until(&cancel));
/// assert_eq!(stopped.unwrap_err().kind(), ErrorKind::Cancelled);
/// # Ok::<(), tiltgraph::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// Creates a flag that is not set.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the flag, so that all work that was given it stops soon.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Returns whether the flag is set.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// Wraps a flag that other code sets, such as a signal handler.
impl From<Arc<AtomicBool>> for Cancel {
    fn from(flag: Arc<AtomicBool>) -> Self {
        Self(flag)
    }
}

/// Counters that long work updates, so that another thread can display its progress. See
/// [`Budget::reporting_to`].
#[derive(Debug, Default)]
pub struct Progress {
    pub(crate) states: AtomicUsize,
    pub(crate) boards: AtomicUsize,
    /// The number of units of work in the current census.
    pub(crate) units: AtomicUsize,
    pub(crate) units_done: AtomicUsize,
}

impl Progress {
    /// Returns the number of states found so far in the latest board that had all threads to
    /// itself.
    pub fn states(&self) -> usize {
        self.states.load(Ordering::Relaxed)
    }

    /// Returns the number of boards that have been measured, tried or run so far.
    pub fn boards(&self) -> usize {
        self.boards.load(Ordering::Relaxed)
    }

    /// Returns the fraction of a census that is done, from 0 to 1.
    pub fn share_done(&self) -> f64 {
        let units = self.units.load(Ordering::Relaxed).max(1);
        self.units_done.load(Ordering::Relaxed) as f64 / units as f64
    }
}

/// The limit on states for a piece of work, with an optional [`Cancel`] flag and [`Progress`]
/// counters.
///
/// ```
/// use tiltgraph::{Analysis, Budget, Cancel, Progress};
///
/// let (cancel, progress) = (Cancel::new(), Progress::default());
/// let budget = Budget::new(1000).until(&cancel).reporting_to(&progress);
/// assert_eq!(Analysis::of(&"R../.#O".parse()?, budget)?.optimal_moves(), Some(2));
/// assert!(progress.states() <= budget.max_states());
/// # Ok::<(), tiltgraph::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Budget<'a> {
    pub(crate) max_states: usize,
    /// The memory that a graph may take. It lowers the limit on states for a board with large states.
    pub(crate) max_bytes: usize,
    /// Whether the work may use every thread of the rayon pool.
    pub(crate) parallel: bool,
    pub(crate) progress: Option<&'a Progress>,
    pub(crate) cancel: Option<&'a Cancel>,
}

/// The default budget allows 20 million states. For a board with hundreds of marbles or stars, it
/// allows only as many as fit in about 2 GB.
impl Default for Budget<'_> {
    fn default() -> Self {
        Self { max_bytes: 2_000_000_000, ..Self::new(20_000_000) }
    }
}

impl<'a> Budget<'a> {
    /// The highest possible limit on states. With four moves from each state, the moves still fit
    /// petgraph's 32-bit indices.
    pub const HIGHEST_MAX_STATES: usize = 1_000_000_000;

    /// Creates a budget under which work fails with [`TooManyStates`](ErrorKind::TooManyStates)
    /// rather than hold more than `max_states` states. The limit is capped at
    /// [`HIGHEST_MAX_STATES`](Self::HIGHEST_MAX_STATES).
    pub fn new(max_states: usize) -> Self {
        let max_states = max_states.min(Self::HIGHEST_MAX_STATES);
        Self { max_states, max_bytes: usize::MAX, parallel: true, progress: None, cancel: None }
    }

    /// Makes the work fail with [`Cancelled`](ErrorKind::Cancelled) soon after `cancel` is set.
    pub fn until(self, cancel: &'a Cancel) -> Self {
        Self { cancel: Some(cancel), ..self }
    }

    /// Makes the work keep `progress` up to date.
    pub fn reporting_to(self, progress: &'a Progress) -> Self {
        Self { progress: Some(progress), ..self }
    }

    /// Returns the maximum number of states that all threads together may hold.
    pub fn max_states(&self) -> usize {
        self.max_states
    }

    pub(crate) fn on_one_thread(max_states: usize) -> Self {
        Self { parallel: false, ..Self::new(max_states) }
    }

    /// Adds `boards` to the progress counter, if there is one.
    pub(crate) fn count_boards(&self, boards: usize) {
        if let Some(progress) = self.progress {
            progress.boards.fetch_add(boards, Ordering::Relaxed);
        }
    }

    pub(crate) fn is_cancelled(&self) -> bool {
        self.cancel.is_some_and(Cancel::is_cancelled)
    }

    pub(crate) fn check_cancelled(&self) -> Result<(), Error> {
        if self.is_cancelled() {
            return Err(Error::new(ErrorKind::Cancelled, "the work was cancelled"));
        }
        Ok(())
    }
}

const _: () = assert!(4 * Budget::HIGHEST_MAX_STATES as u64 <= u32::MAX as u64);
