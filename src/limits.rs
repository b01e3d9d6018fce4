//! What one piece of work may use, and how it is stopped.

use std::sync::{
    Arc,
    atomic::{AtomicBool, AtomicUsize, Ordering},
};

use crate::error::{Error, ErrorKind};

/// Stops long work from another thread. Its clones are the same switch.
///
/// ```
/// use tiltgraph::{Cancel, ErrorKind, StateGraph};
///
/// let cancel = Cancel::new();
/// cancel.cancel();
/// let stopped = StateGraph::explore_until(&"R./.O".parse()?, 1000, &cancel);
/// assert_eq!(stopped.unwrap_err().kind(), ErrorKind::Cancelled);
/// # Ok::<(), tiltgraph::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Cancel(pub(crate) Arc<AtomicBool>);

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

/// What one exploration may use.
#[derive(Clone, Copy)]
pub(crate) struct Budget<'a> {
    pub max_states: usize,
    /// Whether it may use every thread of the rayon pool.
    pub parallel: bool,
    /// Kept up to date with the number of states found.
    pub progress: Option<&'a AtomicUsize>,
    pub cancel: Option<&'a Cancel>,
}

impl<'a> Budget<'a> {
    pub const DEFAULT_MAX_STATES: usize = 20_000_000;
    /// Four moves from each of these states still fit petgraph's 32-bit edge indices.
    pub const HIGHEST_MAX_STATES: usize = 1_000_000_000;

    pub fn new(max_states: usize) -> Self {
        let max_states = max_states.min(Self::HIGHEST_MAX_STATES);
        Self { max_states, parallel: true, progress: None, cancel: None }
    }

    pub fn until(self, cancel: &'a Cancel) -> Self {
        Self { cancel: Some(cancel), ..self }
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancel.is_some_and(Cancel::is_cancelled)
    }

    pub fn check_cancelled(&self) -> Result<(), Error> {
        if self.is_cancelled() {
            return Err(Error::new(ErrorKind::Cancelled, "the work was cancelled"));
        }
        Ok(())
    }
}

const _: () = assert!(4 * Budget::HIGHEST_MAX_STATES as u64 <= u32::MAX as u64);
