//! What a marble could do if it were alone on the board.

use std::cell::OnceCell;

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
    can_rest_on: Vec<bool>,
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

    pub fn can_rest_on(&self, marble: Marble, tile: u16) -> bool {
        self.range(marble).can_rest_on[usize::from(tile)]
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
        let mut range = Range { can_rest_on: vec![false; self.ranges.len()], aims: 0 };
        let mut waiting = vec![marble];
        range.can_rest_on[usize::from(marble.at)] = true;
        while let Some(marble) = waiting.pop() {
            range.aims |= board.covered_by(marble);
            let alone = Position { marbles: smallvec![marble], stars: StarSet::MAX };
            for tilt in Tilt::ALL {
                let roll = slide(board, &alone, tilt).rolls[0];
                if roll.halt == Halt::Hole {
                    range.aims |= if must_drop { DROP } else { 0 };
                    continue;
                }
                range.aims |= AimSet::from(roll.collects);
                if !std::mem::replace(&mut range.can_rest_on[usize::from(roll.to)], true) {
                    waiting.push(roll.after());
                }
            }
        }
        range
    }
}
