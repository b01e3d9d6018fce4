//! The packing for boards that are too large for the others. It tilts a state by unpacking it and
//! applying the rules in `game`.
//!
//! A state is a run of bytes: a code for each marble in reading order, and then a bit for each star.
//! A marble's code is twice its tile's index, plus one if it is red. A dropped marble has the code
//! 0, which would be a corner of the outer wall.

use std::sync::atomic::{AtomicU16, Ordering::Relaxed};

use super::{Slide, game::slide_with};
use crate::board::{Board, Colour, Marble, Position, StarSet, TileIndex, Tilt};

/// The byte layout of one board's packed states.
#[derive(Clone, Copy)]
pub(crate) struct PlainCodec {
    code_bytes: usize,
    /// The length of all the codes, which is also the offset of the stars.
    marble_bytes: usize,
    star_bytes: usize,
}

impl PlainCodec {
    pub fn new(board: &Board) -> Self {
        let code_bytes = (2 * board.terrain().ground().len()).ilog2() as usize / 8 + 1;
        Self {
            code_bytes,
            marble_bytes: code_bytes * board.marbles().len(),
            star_bytes: board.star_tiles().len().div_ceil(8),
        }
    }

    /// Returns the length of a packed state.
    pub fn bytes(self) -> usize {
        self.marble_bytes + self.star_bytes
    }

    /// Appends the packed form of `position` to `out`.
    pub fn pack(self, position: &Position, out: &mut Vec<u8>) {
        let first = out.len();
        for marble in &position.marbles {
            // Copying a fixed length and truncating is quicker than copying a varying length.
            let end = out.len() + self.code_bytes;
            out.extend((2 * marble.at + TileIndex::from(marble.is_red())).to_le_bytes());
            out.truncate(end);
        }
        out.resize(first + self.marble_bytes, 0);
        position.stars.append_bytes(self.star_bytes, out);
    }

    pub fn unpack(self, state: &[u8]) -> Position {
        let (codes, stars) = state.split_at(self.marble_bytes);
        let code =
            |bytes: &[u8]| bytes.iter().rfold(0, |code, &byte| code << 8 | TileIndex::from(byte));
        let marble = |code: TileIndex| Marble {
            at: code / 2,
            colour: if code % 2 == 1 { Colour::Red } else { Colour::Blue },
        };
        let codes = codes.chunks_exact(self.code_bytes).map(code).take_while(|&code| code != 0);
        Position { marbles: codes.map(marble).collect(), stars: StarSet::from_bytes(stars) }
    }
}

/// The rules for one large board, with a cache of how far a lone marble rolls.
pub(crate) struct Plain<'a> {
    pub board: &'a Board,
    /// One more than the length of the run from each tile for each tilt, or 0 if it is not known yet.
    /// The system provides zeroed memory only when it is first used, so a short search of a huge
    /// board pays for little of this table.
    runs: Vec<[AtomicU16; 4]>,
}

impl<'a> Plain<'a> {
    pub fn new(board: &'a Board) -> Self {
        Self { board, runs: bytemuck::zeroed_vec(board.terrain().ground().len()) }
    }

    pub fn slide(&self, position: &Position, tilt: Tilt) -> Slide {
        slide_with(self.board, position, tilt, |from| {
            let known = &self.runs[from][tilt as usize];
            usize::from(known.load(Relaxed)).checked_sub(1).unwrap_or_else(|| {
                let run = self.board.terrain().run(from, tilt);
                known.store(run as u16 + 1, Relaxed);
                run
            })
        })
    }
}
