//! The states of an explored board.

use super::{codec::Codec, pair::Pair};
use crate::board::Position;

/// Numbered states in either packing.
pub(crate) enum PackedStates {
    Pairs(Vec<u16>),
    Words(Codec, Vec<u64>),
}

impl PackedStates {
    pub fn position(&self, state: usize) -> Position {
        match self {
            Self::Pairs(states) => Pair::unpack(states[state]),
            Self::Words(codec, words) => codec.unpack(&words[state * codec.words()..]),
        }
    }
}
