//! The input and the result of a search.

use std::borrow::Cow;

use crate::{board::Position, budget::Budget, rules::PackedStates};

/// The placeholder for the `won` node, whose index is not known until every state has been found.
pub(super) const WON: u32 = u32::MAX - 2;
/// The placeholder for the `lost` node.
pub(super) const LOST: u32 = u32::MAX - 1;

pub(super) struct Request<'a> {
    /// The positions that the search starts from. They become the first states, in this order.
    pub roots: &'a mut dyn Iterator<Item = Position>,
    pub extent: Extent,
    pub budget: Budget<'a>,
}

/// How far a search goes.
#[derive(Clone, Copy)]
pub(super) enum Extent {
    EveryState,
    /// The search stops at the first winning move, or once it knows that there is no win in at most
    /// `within` moves.
    FirstWin {
        within: usize,
    },
}

impl Extent {
    /// Returns the most layers whose states the search tilts.
    pub fn max_layers(self) -> usize {
        match self {
            Self::EveryState => usize::MAX,
            Self::FirstWin { within } => within,
        }
    }
}

/// The result of a search. For a classic board, the tables are borrowed from buffers that belong to
/// the searching thread.
pub(super) struct Exploration<'a> {
    /// The states that were found. A search for the first win may leave this empty.
    pub states: PackedStates,
    /// The table of targets, with a row for each state and a column for each tilt. A target is a
    /// state's number, `WON` or `LOST`. If nothing moves, the target is the row's own state.
    ///
    /// If a search for the first win succeeds, the last row is the one with the winning move.
    pub targets: Cow<'a, [[u32; 4]]>,
    /// For each depth, the number of states that are at most that many moves from a root.
    pub layer_ends: Cow<'a, [u32]>,
}
