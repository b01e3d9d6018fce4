//! What a marble could do if it were alone on the board.
//!
//! An *aim* is one part of the goal: dropping a red marble, collecting a star or covering a target.
//! A marble's *prospects* are the aims that it could meet alone, starting from its tile.

use std::{cell::OnceCell, collections::VecDeque};

use smallvec::smallvec;

use crate::{
    board::{AimSet, Board, Colour, DROP, Goal, Marble, Position, StarSet, Tilt},
    rules::{Halt, Roll, slide},
};

/// The prospects of a marble of either colour on any tile. Each is computed when it is first asked
/// for, by a search that takes O(tiles × side) time, where `side` is the board's longer side.
pub(crate) struct Prospects<'a> {
    pub board: &'a Board,
    /// The cached searches, indexed by starting tile and then by colour, with red first.
    reaches: Vec<[OnceCell<Box<Reach>>; 2]>,
}

/// Everything that a lone marble can reach from one tile.
struct Reach {
    /// For each tile, the fewest tilts that bring the marble to rest there, if any do.
    moves_to: Vec<Option<u16>>,
    aims: AimSet,
}

impl<'a> Prospects<'a> {
    pub fn new(board: &'a Board) -> Self {
        Self { board, reaches: board.terrain().ground().iter().map(|_| <_>::default()).collect() }
    }

    /// Returns the prospects of `marble`, as if no star had been collected yet.
    pub fn of(&self, marble: Marble) -> AimSet {
        self.reach(marble).aims
    }

    /// Returns the fewest tilts that bring `marble` to rest on `tile` when it is alone, or `None`
    /// if it cannot rest there.
    pub fn moves_to(&self, marble: Marble, tile: u16) -> Option<usize> {
        self.reach(marble).moves_to[usize::from(tile)].map(usize::from)
    }

    /// Returns the prospects that `roll` adds to its marble, counting a star only if it is in
    /// `stars_left`. If there are any, the tilt is an assist unless it loses.
    pub fn gained(&self, roll: Roll, stars_left: StarSet) -> AimSet {
        // A marble that a wall stops has gone where it would have gone alone.
        if !matches!(roll.halt, Halt::Marble(_)) || roll.from == roll.to {
            return 0;
        }
        self.of(roll.after()) & !self.of(roll.before()) & !self.board.stars_gone(stars_left)
    }

    fn reach(&self, marble: Marble) -> &Reach {
        self.reaches[usize::from(marble.at)][marble.colour as usize]
            .get_or_init(|| Box::new(self.search(marble)))
    }

    fn search(&self, marble: Marble) -> Reach {
        let board = self.board;
        let must_drop = board.goal() == Goal::Drop && marble.colour == Colour::Red;
        let mut reach = Reach { moves_to: vec![None; self.reaches.len()], aims: 0 };
        let mut waiting = VecDeque::from([(marble, 0)]);
        reach.moves_to[usize::from(marble.at)] = Some(0);
        while let Some((marble, moves)) = waiting.pop_front() {
            reach.aims |= board.covered_by(marble);
            let alone = Position { marbles: smallvec![marble], stars: StarSet::MAX };
            for tilt in Tilt::ALL {
                let roll = slide(board, &alone, tilt).rolls[0];
                if roll.halt == Halt::Hole {
                    reach.aims |= if must_drop { DROP } else { 0 };
                    continue;
                }
                reach.aims |= AimSet::from(roll.collects);
                if let unseen @ None = &mut reach.moves_to[usize::from(roll.to)] {
                    *unseen = Some(moves + 1);
                    waiting.push_back((roll.after(), moves + 1));
                }
            }
        }
        reach
    }
}
