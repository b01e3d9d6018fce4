//! What a search is asked, and what it gives.

use std::borrow::Cow;

use crate::{board::Position, budget::Budget, rules::PackedStates};

/// Stand-ins for the two endings until the number of states is known.
pub(super) const WON: u32 = u32::MAX - 2;
pub(super) const LOST: u32 = u32::MAX - 1;

pub(super) struct Request<'a> {
    pub roots: &'a mut dyn Iterator<Item = Position>,
    pub extent: Extent,
    pub budget: Budget<'a>,
}

#[derive(Clone, Copy)]
pub(super) enum Extent {
    EveryState,
    /// Stop at the first winning move, or when none can come within so many moves.
    FirstWin {
        within: usize,
    },
}

/// A classic board's tables are only lent, by the thread that searched it.
pub(super) struct Exploration<'a> {
    /// A search for the first win need not keep them.
    pub states: PackedStates,
    /// Where each tilt takes each state: itself if nothing moves, or `WON` or `LOST`.
    /// A search for the first win ends with the state that makes it.
    pub targets: Cow<'a, [[u32; 4]]>,
    /// For each depth, the number of states at most that far from a root.
    pub level_ends: Cow<'a, [u32]>,
}
