//! The packing for any board: it unpacks each state and plays the game itself.

use super::{
    Ending, PackedStates, Packing,
    codec::{Codec, Words},
    slide,
};
use crate::board::{Board, Position, Tilt};

pub(super) struct Plain<'a, const N: usize> {
    board: &'a Board,
    codec: Codec,
}

impl<'a, const N: usize> Plain<'a, N> {
    pub fn new(board: &'a Board) -> Self {
        Self { board, codec: Codec::new(board) }
    }
}

impl<const N: usize> Packing for Plain<'_, N> {
    type State = Words<N>;

    fn pack(&self, position: &Position) -> Words<N> {
        self.codec.pack(position)
    }

    fn expand(&self, states: &[Words<N>], successors: &mut [[Words<N>; 4]]) {
        for (state, successors) in states.iter().zip(successors) {
            let position = self.codec.unpack(&state.0);
            *successors = Tilt::ALL.map(|tilt| {
                let after = slide(self.board, &position, tilt);
                match after.ending(self.board) {
                    Some(Ending::Won) => Words::WON,
                    Some(Ending::Lost) => Words::LOST,
                    None => self.pack(&after.position),
                }
            });
        }
    }

    fn store(&self, states: Vec<Words<N>>) -> PackedStates {
        self.codec.store(states)
    }
}
