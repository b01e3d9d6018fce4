//! The packing for classic boards. A state is a `u16`, with red's tile index in the high byte and
//! blue's in the low byte.
//!
//! Such a state is small enough to index a table, so these boards need no hashing.

use bytemuck::cast;
use wide::{CmpEq, i16x8};

use super::{
    Ending,
    feature::{
        Feature::{SeveralMarbles, ThinWalls},
        needs_only,
    },
    stops::fill_stops,
};
use crate::board::{Board, Colour, Marble, Position, Tilt};

const TILES: usize = 1 << u8::BITS;
/// The tile index that stands for a dropped marble. No board that fits this packing has floor
/// there.
const GONE: u8 = u8::MAX;
/// The tile index of blue on a board that has no blue marble. It is a corner of the outer wall, and
/// no tilt moves blue from it.
const PARKED: u8 = 0;

pub(crate) struct Pair {
    /// The stop of each tile for each tilt, as written by [`fill_stops`].
    stops: [[i16; 4]; TILES],
    /// The amounts to subtract from red's and blue's stops when the two share a lane: one step for
    /// the marble behind, and 0 for the marble in front. Index 0 applies if red comes first in
    /// reading order, and index 1 if blue does.
    setbacks: [i16x8; 2],
}

impl Pair {
    /// Returns whether this packing supports `board`. The board must have one red marble, at most
    /// one blue marble, no targets or stars, and at most [`TILES`] tiles.
    pub fn fits(board: &Board) -> bool {
        let marbles_fit = match board.marbles() {
            [_] => true,
            [first, second] => first.colour != second.colour,
            _ => false,
        };
        marbles_fit
            && needs_only(board, &[SeveralMarbles, ThinWalls])
            && board.terrain().ground().len() <= TILES
    }

    /// Creates a packing with no board loaded. A `Pair` is large, so callers reuse one for many
    /// boards through [`load`](Self::load).
    pub fn blank() -> Self {
        Self { stops: [[0; 4]; TILES], setbacks: [i16x8::ZERO; 2] }
    }

    pub fn load(&mut self, board: &Board) {
        let steps = Tilt::ALL.map(|tilt| tilt.step(board.cols()) as i16);
        let earlier = steps.map(|step| step.max(0));
        let later = steps.map(|step| step.min(0));
        self.setbacks = [side_by_side(earlier, later), side_by_side(later, earlier)];
        fill_stops(board.terrain(), &mut self.stops);
        self.stops[usize::from(PARKED)] = [i16::from(PARKED); 4];
    }

    /// Returns the state that each tilt leads to from `state`, in the order of `Tilt::ALL`.
    #[inline(always)]
    pub fn tilt(&self, state: u16) -> [u16; 4] {
        let [red, blue] = state.to_be_bytes().map(usize::from);
        let (red_stops, blue_stops) = (self.stops[red], self.stops[blue]);
        let stops = side_by_side(red_stops, blue_stops);
        // This mask is all ones for each tilt in which the marbles share a stop, and so a lane.
        let shared = stops.cmp_eq(side_by_side(blue_stops, red_stops));
        // In a shared lane, the marble behind rests one step short of the stop.
        let rest = stops - (self.setbacks[usize::from(red > blue)] & shared);
        // A stop before a hole is larger than any tile index, so the minimum turns it into `GONE`.
        let [red, blue]: [u64; 2] = cast(rest.min(i16x8::splat(GONE.into())));
        // One shift moves red into the high byte of all four successors.
        cast(red << 8 | blue)
    }

    /// Returns every packed state in which a marble has dropped, with the ending that it stands
    /// for.
    pub fn endings() -> impl Iterator<Item = (u16, Ending)> {
        let lost = (0..=GONE).map(|red| (u16::from_be_bytes([red, GONE]), Ending::Lost));
        let won = (0..GONE).map(|blue| (u16::from_be_bytes([GONE, blue]), Ending::Won));
        lost.chain(won)
    }

    pub fn pack(position: &Position) -> u16 {
        let tile = |colour| position.places(colour).next().map_or(PARKED, |at| at as u8);
        u16::from_be_bytes([tile(Colour::Red), tile(Colour::Blue)])
    }

    pub fn unpack(state: u16) -> Position {
        let [red, blue] = state.to_be_bytes();
        let mut position = Position::default();
        position.marbles.push(Marble::red(red.into()));
        if blue != PARKED {
            let marble = Marble { at: blue.into(), colour: Colour::Blue };
            position.marbles.insert(usize::from(blue > red), marble);
        }
        position
    }
}

/// Builds a vector of red's value for each tilt, followed by blue's value for each tilt.
fn side_by_side(red: [i16; 4], blue: [i16; 4]) -> i16x8 {
    cast([red, blue])
}
