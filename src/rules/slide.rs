//! One tilt of one position, telling what dropped.

use crate::board::{Board, Marble, Position, Tile, Tilt};

/// What [`Board::tilt`] leads to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// Play goes on. The board is unchanged if no marble could move.
    Playing(Board),
    /// The last red marble dropped, and no blue one did.
    Won,
    /// A blue marble dropped, whatever else did.
    Lost,
}

/// Where a tilt leaves the marbles, even if it ends the game.
pub(crate) struct Slide {
    pub position: Position,
    pub red_dropped: usize,
    pub blue_dropped: usize,
}

impl Slide {
    pub fn has_red(&self) -> bool {
        self.position.iter().any(|marble| marble.red)
    }
}

pub(crate) fn slide(board: &Board, position: &Position, tilt: Tilt) -> Slide {
    let step = tilt.step(board.cols());
    let mut front_first = position.clone();
    if step > 0 {
        front_first.reverse();
    }
    let mut after = Slide { position: Position::new(), red_dropped: 0, blue_dropped: 0 };
    for Marble { mut at, red } in front_first {
        loop {
            let next = at.wrapping_add_signed(step as i16);
            let tile = board.tiles()[usize::from(next)];
            if tile == Tile::Hole {
                *if red { &mut after.red_dropped } else { &mut after.blue_dropped } += 1;
                break;
            }
            if tile == Tile::Wall || after.position.iter().any(|other| other.at == next) {
                after.position.push(Marble { at, red });
                break;
            }
            at = next;
        }
    }
    after.position.sort_unstable();
    after
}

impl Board {
    /// Tilts the board until every marble has stopped or dropped.
    ///
    /// ```
    /// use tiltgraph::{Board, Outcome, Tilt};
    ///
    /// let board: Board = "O.RB.
    ///                     .#...".parse()?;
    /// let after: Board = "O..RB
    ///                     .#...".parse()?;
    /// assert_eq!(board.tilt(Tilt::Right), Outcome::Playing(after));
    /// // Red drops first, but blue follows it.
    /// assert_eq!(board.tilt(Tilt::Left), Outcome::Lost);
    /// # Ok::<(), tiltgraph::Error>(())
    /// ```
    pub fn tilt(&self, tilt: Tilt) -> Outcome {
        let after = slide(self, &self.position(), tilt);
        if after.blue_dropped > 0 {
            Outcome::Lost
        } else if after.has_red() {
            Outcome::Playing(self.with_position(&after.position))
        } else {
            Outcome::Won
        }
    }
}
