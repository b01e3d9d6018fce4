//! The states of an explored board.

use super::{codec::Codec, pair::Pair, plain::PlainCodec};
use crate::board::Position;

/// The packed states of a graph, in the order of their numbers.
pub(crate) enum PackedStates {
    /// Each state is one `u16`, as packed by [`Pair`].
    Pairs(Vec<u16>),
    /// Each state is a run of [`Codec::words`] consecutive words.
    Words(Codec, Vec<u64>),
    /// Each state is a run of [`PlainCodec::bytes`] consecutive bytes.
    Bytes(PlainCodec, Vec<u8>),
}

impl PackedStates {
    pub fn position(&self, state: usize) -> Position {
        match self {
            Self::Pairs(states) => Pair::unpack(states[state]),
            Self::Words(codec, words) => codec.unpack(&words[state * codec.words()..]),
            Self::Bytes(codec, bytes) => {
                codec.unpack(&bytes[state * codec.bytes()..][..codec.bytes()])
            }
        }
    }
}
