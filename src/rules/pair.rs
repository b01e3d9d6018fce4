//! The packing for classic boards: one byte for red and one for blue.
//!
//! A state is small enough to index a table, so these boards need no hashing.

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
/// Stands for a dropped marble. No board that fits has floor there.
const GONE: u8 = u8::MAX;
/// Where the blue marble of a board without one waits: a corner, which no tilt moves it from.
const PARKED: u8 = 0;

pub(crate) struct Pair {
    stops: [[i16; 4]; TILES],
    /// The step back for red and for blue when they share a lane: first if red is the earlier in
    /// reading order, then if blue is.
    give_way: [i16x8; 2],
}

impl Pair {
    /// Whether one red marble must drop, with at most one blue, on few enough tiles.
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

    /// For no board yet. It is large, so one serves board after board.
    pub fn blank() -> Self {
        Self { stops: [[0; 4]; TILES], give_way: [i16x8::ZERO; 2] }
    }

    pub fn load(&mut self, board: &Board) {
        let steps = Tilt::ALL.map(|tilt| tilt.step(board.cols()) as i16);
        let earlier = steps.map(|step| step.max(0));
        let later = steps.map(|step| step.min(0));
        self.give_way = [side_by_side(earlier, later), side_by_side(later, earlier)];
        fill_stops(board.terrain(), &mut self.stops);
        self.stops[usize::from(PARKED)] = [i16::from(PARKED); 4];
    }

    /// Where each tilt, in the order of `Tilt::ALL`, takes a state.
    #[inline(always)]
    pub fn tilt(&self, state: u16) -> [u16; 4] {
        let [red, blue] = state.to_be_bytes().map(usize::from);
        let (red_stops, blue_stops) = (self.stops[red], self.stops[blue]);
        let stops = side_by_side(red_stops, blue_stops);
        // All ones for each tilt in which the two marbles have one stop, and so one lane.
        let shared = stops.cmp_eq(side_by_side(blue_stops, red_stops));
        // There, the marble behind rests a step short of the stop.
        let rest = stops - (self.give_way[usize::from(red > blue)] & shared);
        // A stop that drops is past every tile, so it becomes `GONE`.
        let [red, blue]: [u64; 2] = cast(rest.min(i16x8::splat(GONE.into())));
        // One shift moves red into the high byte of all four successors.
        cast(red << 8 | blue)
    }

    /// Every state in which a marble has dropped.
    pub fn endings() -> impl Iterator<Item = (u16, Ending)> {
        let lost = (0..=GONE).map(|red| (u16::from_be_bytes([red, GONE]), Ending::Lost));
        let won = (0..GONE).map(|blue| (u16::from_be_bytes([GONE, blue]), Ending::Won));
        lost.chain(won)
    }

    pub fn pack(position: &Position) -> u16 {
        let place = |colour| position.places(colour).next().map_or(PARKED, |at| at as u8);
        u16::from_be_bytes([place(Colour::Red), place(Colour::Blue)])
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

/// One value for each tilt of red, then one for each tilt of blue.
fn side_by_side(red: [i16; 4], blue: [i16; 4]) -> i16x8 {
    cast([red, blue])
}
