//! Measuring the work that a search has done, or is allowed to do.

use std::ops::AddAssign;

/// A search by length skips boards with more states than this, because they take too long to try.
pub(super) const MAX_STATES: usize = 50_000;

#[derive(Clone, Copy, Default)]
pub(super) struct Work {
    /// The number of boards tried.
    pub boards: u64,
    /// The total number of states of those boards.
    pub states: u64,
    /// The number of boards that were skipped for having too many states.
    pub too_large: u64,
}

impl Work {
    pub fn times(self, count: u64) -> Self {
        Self {
            boards: self.boards.saturating_mul(count),
            states: self.states.saturating_mul(count),
            ..self
        }
    }

    /// Returns the fraction of `allowance` that this work uses, in boards or in states, whichever
    /// is greater.
    pub fn fraction_of(self, allowance: Self) -> f64 {
        (self.boards as f64 / allowance.boards as f64)
            .max(self.states as f64 / allowance.states as f64)
    }
}

impl AddAssign for Work {
    fn add_assign(&mut self, more: Self) {
        self.boards += more.boards;
        self.states += more.states;
        self.too_large += more.too_large;
    }
}
