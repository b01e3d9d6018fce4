//! What one piece of work may use, and how it is stopped.

use std::sync::{
    Arc,
    atomic::{AtomicBool, AtomicUsize, Ordering},
};

use crate::error::{Error, ErrorKind};

/// Past this many states, one board keeps all threads busy by itself. Up to it, it has one thread.
pub(crate) const MAX_STATES_ON_ONE_THREAD: usize = 250_000;

/// Stops long work from another thread. Its clones are the same switch.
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
    /// A switch that is not yet thrown.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes all work that was given this switch end soon.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) has been called.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// A flag that something else sets, such as a signal handler, as a switch.
impl From<Arc<AtomicBool>> for Cancel {
    fn from(flag: Arc<AtomicBool>) -> Self {
        Self(flag)
    }
}

/// How far work has come, for another thread to show. See [`Budget`].
#[derive(Debug, Default)]
pub struct Progress {
    pub(crate) states: AtomicUsize,
    pub(crate) boards: AtomicUsize,
    pub(crate) units: AtomicUsize,
    pub(crate) units_done: AtomicUsize,
}

impl Progress {
    /// The states found in the latest board that had every thread to itself.
    pub fn states(&self) -> usize {
        self.states.load(Ordering::Relaxed)
    }

    /// The boards that have been measured, tried or run.
    pub fn boards(&self) -> usize {
        self.boards.load(Ordering::Relaxed)
    }

    /// The share of a census that is done, from 0 to 1.
    pub fn share_done(&self) -> f64 {
        let units = self.units.load(Ordering::Relaxed).max(1);
        self.units_done.load(Ordering::Relaxed) as f64 / units as f64
    }
}

/// What a piece of work may use, what stops it, and who is told how far it has come.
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
    /// Whether it may use every thread of the rayon pool.
    pub(crate) parallel: bool,
    pub(crate) progress: Option<&'a Progress>,
    pub(crate) cancel: Option<&'a Cancel>,
}

/// Up to 20 million states.
impl Default for Budget<'_> {
    fn default() -> Self {
        Self::new(20_000_000)
    }
}

impl<'a> Budget<'a> {
    /// A higher limit means this one, at which the moves still fit petgraph's 32-bit indices.
    pub const HIGHEST_MAX_STATES: usize = 1_000_000_000;

    /// Work fails with [`TooManyStates`](ErrorKind::TooManyStates) where it would hold more.
    pub fn new(max_states: usize) -> Self {
        let max_states = max_states.min(Self::HIGHEST_MAX_STATES);
        Self { max_states, parallel: true, progress: None, cancel: None }
    }

    /// Work fails with [`Cancelled`](ErrorKind::Cancelled) soon after `cancel` is thrown.
    pub fn until(self, cancel: &'a Cancel) -> Self {
        Self { cancel: Some(cancel), ..self }
    }

    /// Work keeps `progress` up to date.
    pub fn reporting_to(self, progress: &'a Progress) -> Self {
        Self { progress: Some(progress), ..self }
    }

    /// The most states that all threads together may hold.
    pub fn max_states(&self) -> usize {
        self.max_states
    }

    pub(crate) fn on_one_thread(max_states: usize) -> Self {
        Self { parallel: false, ..Self::new(max_states) }
    }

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
