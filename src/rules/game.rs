//! The game, stated once and plainly. Every packing must agree with this file.

use crate::board::{Board, Colour, Marble, Marbles, Position, Tile, Tilt};

/// What [`Board::tilt`] leads to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// Play goes on. The board is unchanged if no marble could move.
    Playing(Board),
    /// The last red marble dropped or, on a board with targets or stars, no star is left and every
    /// target is covered.
    Won,
    /// A marble dropped that must not, whatever else happened.
    Lost,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    Won,
    Lost,
}

/// Where a tilt leaves the pieces, even if it ends the game.
pub(crate) struct Slide {
    pub position: Position,
    /// Each at the hole that it fell through.
    pub dropped: Marbles,
}

/// Rolls each marble as far as it goes, the one in front first.
pub(crate) fn slide(board: &Board, position: &Position, tilt: Tilt) -> Slide {
    let terrain = board.terrain();
    let mut front_first = position.marbles.clone();
    if matches!(tilt, Tilt::Down | Tilt::Right) {
        front_first.reverse();
    }
    let mut after = Position { marbles: Marbles::new(), stars: position.stars };
    let mut dropped = Marbles::new();
    for Marble { at, colour } in front_first {
        let mut at = usize::from(at);
        while terrain.ground()[at] != Tile::Hole
            && let Some(next) = terrain.step(at, tilt)
            && after.marble_at(next).is_none()
        {
            at = next;
            if colour == Colour::Red {
                after.stars &= !board.star_at(at);
            }
        }
        let marble = Marble { at: at as u16, colour };
        if terrain.ground()[at] == Tile::Hole {
            dropped.push(marble);
        } else {
            after.marbles.push(marble);
        }
    }
    after.marbles.sort_unstable();
    Slide { position: after, dropped }
}

impl Slide {
    /// How the game ends with this tilt, if it does.
    pub fn ending(&self, board: &Board) -> Option<Ending> {
        if self.dropped.iter().any(|marble| board.goal().forbids_dropping(marble.colour)) {
            Some(Ending::Lost)
        } else if board.meets_goal(&self.position) {
            Some(Ending::Won)
        } else {
            None
        }
    }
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
        match after.ending(self) {
            Some(Ending::Won) => Outcome::Won,
            Some(Ending::Lost) => Outcome::Lost,
            None => Outcome::Playing(self.with_position(&after.position)),
        }
    }
}
