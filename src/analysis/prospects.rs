//! What a marble could do if it were alone on the board.

use std::{cell::OnceCell, collections::VecDeque};

use smallvec::smallvec;

use crate::{
    board::{AimSet, Board, Colour, DROP, Goal, Marble, Position, StarSet, Tilt},
    rules::{Halt, Roll, slide},
};

/// Searches from a tile when it is first asked about, in O(tiles × side).
pub(crate) struct Prospects<'a> {
    pub board: &'a Board,
    /// For each tile, red's and then blue's.
    ranges: Vec<[OnceCell<Box<Range>>; 2]>,
}

struct Range {
    /// For each tile, the fewest tilts that bring it to rest there.
    moves_to: Vec<Option<u16>>,
    aims: AimSet,
}

impl<'a> Prospects<'a> {
    pub fn new(board: &'a Board) -> Self {
        Self { board, ranges: board.terrain().ground().iter().map(|_| <_>::default()).collect() }
    }

    /// The aims that it could reach. The stars are those of the start.
    pub fn of(&self, marble: Marble) -> AimSet {
        self.range(marble).aims
    }

    pub fn moves_to(&self, marble: Marble, tile: u16) -> Option<usize> {
        self.range(marble).moves_to[usize::from(tile)].map(usize::from)
    }

    /// The prospects that a roll gives its marble. If there are any, the tilt is an assist.
    pub fn gained(&self, roll: Roll, stars_left: StarSet) -> AimSet {
        // A marble that a wall stops has gone where it would have gone alone.
        if !matches!(roll.halt, Halt::Marble(_)) || roll.from == roll.to {
            return 0;
        }
        self.of(roll.after()) & !self.of(roll.before()) & !self.board.stars_gone(stars_left)
    }

    fn range(&self, marble: Marble) -> &Range {
        self.ranges[usize::from(marble.at)][marble.colour as usize]
            .get_or_init(|| Box::new(self.search(marble)))
    }

    fn search(&self, marble: Marble) -> Range {
        let board = self.board;
        let must_drop = board.goal() == Goal::Drop && marble.colour == Colour::Red;
        let mut range = Range { moves_to: vec![None; self.ranges.len()], aims: 0 };
        let mut waiting = VecDeque::from([(marble, 0)]);
        range.moves_to[usize::from(marble.at)] = Some(0);
        while let Some((marble, moves)) = waiting.pop_front() {
            range.aims |= board.covered_by(marble);
            let alone = Position { marbles: smallvec![marble], stars: StarSet::MAX };
            for tilt in Tilt::ALL {
                let roll = slide(board, &alone, tilt).rolls[0];
                if roll.halt == Halt::Hole {
                    range.aims |= if must_drop { DROP } else { 0 };
                    continue;
                }
                range.aims |= AimSet::from(roll.collects);
                if let unseen @ None = &mut range.moves_to[usize::from(roll.to)] {
                    *unseen = Some(moves + 1);
                    waiting.push_back((roll.after(), moves + 1));
                }
            }
        }
        range
    }
}
