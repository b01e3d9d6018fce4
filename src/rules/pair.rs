//! The packing for classic boards: one byte for red and one for blue.
//!
//! A state is small enough to index a table, so these boards need no hashing.

use super::{PackedStates, Packing, stops::fill_stops};
use crate::board::{Board, Marble, Position, Tilt};

/// Stands for a dropped marble. No board that fits has floor there.
const GONE: u8 = u8::MAX;
/// Where the blue marble of a board without one waits: a corner, which no tilt moves it from.
const PARKED: u8 = 0;

pub(crate) struct Pair {
    stops: [[i16; 4]; 256],
    steps: [i16; 4],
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
        let mut pair = Self { stops: [[0; 4]; 256], steps };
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
        // The step back for a marble that shares a lane with one later or earlier in reading order.
        let give_way = [self.steps.map(|step| step.max(0)), self.steps.map(|step| step.min(0))];
        for (state, successors) in states.iter().zip(successors) {
            let [red, blue] = state.to_be_bytes().map(usize::from);
            let (red_stops, blue_stops) = (self.stops[red], self.stops[blue]);
            let red_back = give_way[usize::from(red > blue)];
            let blue_back = give_way[usize::from(red < blue)];
            *successors = std::array::from_fn(|tilt| {
                let shared = -i16::from(red_stops[tilt] == blue_stops[tilt]);
                let red = (red_stops[tilt] - (red_back[tilt] & shared)).min(GONE.into());
                let blue = (blue_stops[tilt] - (blue_back[tilt] & shared)).min(GONE.into());
                (red as u16) << 8 | blue as u16
            });
        }
    }

    fn store(&self, states: Vec<u16>) -> PackedStates {
        PackedStates::Pairs(states)
    }
}
