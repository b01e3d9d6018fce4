//! The tilt, on boards and on packed states. Nothing here knows of graphs or files.
//!
//! Walls and holes cut each row and column into *lanes*. A tilt sends all the marbles of a lane to
//! one end, where they queue up against a wall or drop through a hole:
//!
//! ```text
//! #.R.B#..RO.#   tilted right   #..RB#...O.#
//! ```

mod pair;
mod slide;
mod sorted;
mod sorting_network;
mod stops;

pub(crate) use pair::Pair;
pub use slide::Outcome;
pub(crate) use slide::{Slide, slide};
pub(crate) use sorted::{Codec, Sorted, Words};

use crate::board::{Marble, Position};

/// A way to hold one board's positions in a few bytes. Equal states are equal positions.
pub(crate) trait Packing: Sync {
    type State: Copy + Default + Send + Sync;

    fn pack(&self, position: &[Marble]) -> Self::State;

    /// Writes where each tilt, in the order of `Tilt::ALL`, takes each state.
    fn expand(&self, states: &[Self::State], successors: &mut [[Self::State; 4]]);

    fn store(&self, states: Vec<Self::State>) -> PackedStates;
}

/// Numbered states in whichever packing, so that code which only reads them is not generic.
pub(crate) enum PackedStates {
    Pairs(Vec<u16>),
    Sorted(Codec, Vec<u64>),
}

impl PackedStates {
    pub fn position(&self, state: usize) -> Position {
        match self {
            Self::Pairs(states) => Pair::unpack(states[state]),
            Self::Sorted(codec, words) => codec.unpack(&words[state * codec.words()..]),
        }
    }
}
