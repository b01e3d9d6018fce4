//! The packing for classic boards: one byte for red and one for blue.
//!
//! A state is small enough to index a table, so these boards need no hashing.

use wide::{bytemuck::cast, i16x8};

use super::{PackedStates, Packing, stops::fill_stops};
use crate::board::{Board, Marble, Position, Tilt};

/// Stands for a dropped marble. No board that fits has floor there.
const GONE: u8 = u8::MAX;
/// Where the blue marble of a board without one waits: a corner, which no tilt moves it from.
const PARKED: u8 = 0;

pub(crate) struct Pair {
    stops: [[i16; 4]; 256],
    /// The step back for red and for blue when they share a lane: first if red is the earlier in
    /// reading order, then if blue is.
    give_way: [i16x8; 2],
}

impl Pair {
    /// Whether the board has one red marble, at most one blue, and few enough tiles.
    pub fn fits(board: &Board, position: &[Marble]) -> bool {
        let marbles_fit = match position {
            [_] => true,
            [first, second] => first.red != second.red,
            _ => false,
        };
        marbles_fit && board.tiles().len() <= 256
    }

    pub fn new(board: &Board) -> Self {
        let steps = Tilt::ALL.map(|tilt| tilt.step(board.cols()) as i16);
        let (earlier, later) = (steps.map(|step| step.max(0)), steps.map(|step| step.min(0)));
        let give_way = [side_by_side(earlier, later), side_by_side(later, earlier)];
        let mut pair = Self { stops: [[0; 4]; 256], give_way };
        fill_stops(board, &mut pair.stops);
        pair.stops[usize::from(PARKED)] = [i16::from(PARKED); 4];
        pair
    }

    /// The values that `expand` gives for a won game.
    pub fn wins() -> impl Iterator<Item = u16> {
        (0..GONE).map(|blue| u16::from_be_bytes([GONE, blue]))
    }

    /// The values that `expand` gives for a lost game.
    pub fn losses() -> impl Iterator<Item = u16> {
        (0..=GONE).map(|red| u16::from_be_bytes([red, GONE]))
    }

    pub(super) fn unpack(state: u16) -> Position {
        let [red, blue] = state.to_be_bytes();
        let mut position = Position::new();
        position.push(Marble { at: red.into(), red: true });
        if blue != PARKED {
            position.insert(usize::from(blue > red), Marble { at: blue.into(), red: false });
        }
        position
    }
}

/// One value for each tilt of red, then one for each tilt of blue.
fn side_by_side(red: [i16; 4], blue: [i16; 4]) -> i16x8 {
    cast([red, blue])
}

impl Packing for Pair {
    type State = u16;

    fn pack(&self, position: &[Marble]) -> u16 {
        let mut cells = [PARKED; 2];
        for marble in position {
            cells[usize::from(!marble.red)] = marble.at as u8;
        }
        u16::from_be_bytes(cells)
    }

    fn expand(&self, states: &[u16], successors: &mut [[u16; 4]]) {
        for (state, successors) in states.iter().zip(successors) {
            let [red, blue] = state.to_be_bytes().map(usize::from);
            let (red_stops, blue_stops) = (self.stops[red], self.stops[blue]);
            let stops = side_by_side(red_stops, blue_stops);
            let shared = stops.simd_eq(side_by_side(blue_stops, red_stops));
            let rest = stops - (self.give_way[usize::from(red > blue)] & shared);
            let [red, blue]: [u64; 2] = cast(rest.min(i16x8::splat(GONE.into())));
            *successors = cast(red << 8 | blue);
        }
    }

    fn store(&self, states: Vec<u16>) -> PackedStates {
        PackedStates::Pairs(states)
    }
}
