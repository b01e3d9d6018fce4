//! What a search needs of a packing, and which packing a board gets.

use super::{
    codec::{Codec, MAX_WORDS},
    maze::Maze,
    pair::Pair,
    plain::Plain,
    sorted::Sorted,
};
use crate::board::{Board, Position};

/// A position in a few bytes, or one of the two endings. Equal states are equal positions.
pub(crate) trait PackedState: Copy + Default + Eq + Send + Sync {
    /// The state as a number, if every one of this type is small enough to index a table.
    const IS_SMALL: bool;

    /// A small state's number, or else a well-mixed hash.
    fn key(&self) -> u32;

    /// The small state with this number.
    fn from_key(_key: u16) -> Self {
        Self::default()
    }

    fn is_won(&self) -> bool;
    fn is_lost(&self) -> bool;
}

/// A way to hold one board's positions, and to tilt many of them at once.
pub(crate) trait Packing: Sync {
    type State: PackedState;

    fn pack(&self, position: &Position) -> Self::State;

    /// Writes where each tilt, in the order of `Tilt::ALL`, takes each state.
    fn expand(&self, states: &[Self::State], successors: &mut [[Self::State; 4]]);

    fn store(&self, states: Vec<Self::State>) -> PackedStates;
}

/// Numbered states in whichever packing, so that code which only reads them is not generic.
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

/// Work that can run on any packing.
pub(crate) trait PackingUser {
    type Output;

    fn run<P: Packing>(self, packing: &P) -> Self::Output;
}

/// The packing holds any position with no more marbles of either colour than the board has.
pub(crate) fn with_fastest_packing<User: PackingUser>(board: &Board, user: User) -> User::Output {
    if Pair::fits(board) {
        return user.run(&Pair::new(board));
    }
    if Maze::fits(board) {
        return user.run(&Maze::new(board));
    }
    if !Sorted::<1>::fits(board) {
        return with_plain_packing(board, user);
    }
    match Codec::new(board).words() {
        1 => user.run(&Sorted::<1>::new(board)),
        2 => user.run(&Sorted::<2>::new(board)),
        4 => user.run(&Sorted::<4>::new(board)),
        _ => user.run(&Sorted::<MAX_WORDS>::new(board)),
    }
}

pub(crate) fn with_plain_packing<User: PackingUser>(board: &Board, user: User) -> User::Output {
    match Codec::new(board).words() {
        1 => user.run(&Plain::<1>::new(board)),
        2 => user.run(&Plain::<2>::new(board)),
        4 => user.run(&Plain::<4>::new(board)),
        8 => user.run(&Plain::<MAX_WORDS>::new(board)),
        _ => user.run(&Plain::<{ 2 * MAX_WORDS }>::new(board)),
    }
}
