//! How much a search has done, or may do.

use std::ops::AddAssign;

/// A board with more states takes too long to be worth trying.
pub(super) const MAX_STATES: usize = 50_000;

#[derive(Clone, Copy, Default)]
pub(super) struct Work {
    pub boards: u64,
    pub states: u64,
    /// The boards that were passed over for their states.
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

    /// How much of `allowance` this is, by whichever measure runs out first.
    pub fn share_of(self, allowance: Self) -> f64 {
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
