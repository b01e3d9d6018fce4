//! The packing for one marble among stars. A tilt is one look-up, in a table that the game fills.

use super::{
    PackedStates, Packing,
    codec::{Codec, Words},
    feature::{
        Feature::{Stars, Targets, ThinWalls},
        needs_only,
    },
    slide,
};
use crate::board::{Board, Colour, Marble, Position, StarSet, Tile, Tilt};

/// What one tilt does from one tile.
#[derive(Clone, Copy, Default)]
struct Roll {
    /// The state that follows if every star was there before.
    after: u64,
    drops: bool,
    ends_on_target: bool,
}

pub(super) struct Maze {
    codec: Codec,
    /// By the marble's code, halved.
    rolls: Vec<[Roll; 4]>,
}

impl Maze {
    pub fn fits(board: &Board) -> bool {
        // Without stars, the other packings are faster.
        needs_only(board, &[ThinWalls, Targets, Stars]) && board.stars().next().is_some()
    }

    pub fn new(board: &Board) -> Self {
        let codec = Codec::new(board);
        let mut rolls = vec![[Roll::default(); 4]; codec.gone as usize / 2];
        let mut position = board.position();
        for at in board.terrain().indices(Tile::Floor) {
            position.marbles[0] = Marble { at: at as u16, colour: Colour::Red };
            rolls[at - codec.origin as usize] = Tilt::ALL.map(|tilt| {
                let after = slide(board, &position, tilt);
                Roll {
                    after: codec.pack::<1>(&after.position).0[0],
                    drops: !after.dropped.is_empty(),
                    ends_on_target: board.meets_goal(&Position { stars: 0, ..after.position }),
                }
            });
        }
        Self { codec, rolls }
    }
}

impl Packing for Maze {
    type State = Words<1>;

    fn pack(&self, position: &Position) -> Words<1> {
        self.codec.pack(position)
    }

    fn expand(&self, states: &[Words<1>], successors: &mut [[Words<1>; 4]]) {
        for (&Words([state]), successors) in states.iter().zip(successors) {
            // Ones in the marble's half, so that the `&` below only keeps collected stars away.
            let stars_left = state | u64::from(StarSet::MAX);
            *successors = self.rolls[self.codec.code(state, 0) as usize / 2].map(|roll| {
                let after = roll.after & stars_left;
                if roll.drops {
                    Words::LOST
                } else if after >> 32 == 0 && roll.ends_on_target {
                    Words::WON
                } else {
                    Words([after])
                }
            });
        }
    }

    fn store(&self, states: Vec<Words<1>>) -> PackedStates {
        self.codec.store(states)
    }
}
