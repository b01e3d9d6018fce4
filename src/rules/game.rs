//! The rules of the game in their plainest form. Every packing must agree with this file.

use smallvec::SmallVec;

use crate::board::{Board, Colour, Marble, Marbles, Position, StarSet, Tile, Tilt};

/// The result of [`Board::tilt`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// Play goes on. The board is unchanged if no marble could move.
    Playing(Board),
    /// The last red marble dropped or, on a board with targets or stars, no star is left and every
    /// target is covered.
    Won,
    /// A marble that must not drop has dropped. This loses even if the same tilt meets the goal.
    Lost,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    Won,
    Lost,
}

/// What one marble does in a tilt.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Roll {
    pub colour: Colour,
    /// The index of the tile where the marble starts.
    pub from: u16,
    /// The index of the tile where the marble comes to rest, or of the hole that it drops through.
    pub to: u16,
    pub halt: Halt,
    /// The stars that the marble collects on the way.
    pub collects: StarSet,
}

/// The thing that ends a roll.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Halt {
    /// The marble meets a wall or a thin wall.
    Wall,
    Hole,
    /// The marble meets this other marble, which has already come to rest.
    Marble(Marble),
}

impl Roll {
    pub fn before(self) -> Marble {
        Marble { at: self.from, colour: self.colour }
    }

    pub fn after(self) -> Marble {
        Marble { at: self.to, colour: self.colour }
    }
}

/// The full result of one tilt, whether or not it ends the game.
pub(crate) struct Slide {
    /// The marbles and stars that are left after the tilt.
    pub position: Position,
    /// The roll of each marble, in the order that they roll. A marble that cannot move has one too.
    pub rolls: SmallVec<[Roll; 4]>,
}

/// Rolls each marble as far as it goes, the one in front first.
pub(crate) fn slide(board: &Board, position: &Position, tilt: Tilt) -> Slide {
    let terrain = board.terrain();
    let mut front_first = position.marbles.clone();
    if matches!(tilt, Tilt::Down | Tilt::Right) {
        front_first.reverse();
    }
    let mut after = Position { marbles: Marbles::new(), stars: position.stars };
    let mut rolls = SmallVec::new();
    for Marble { at: from, colour } in front_first {
        let (mut at, stars_before) = (usize::from(from), after.stars);
        let halt = loop {
            let Some(next) = terrain.step(at, tilt) else { break Halt::Wall };
            if let Some(colour) = after.marble_at(next) {
                break Halt::Marble(Marble { at: next as u16, colour });
            }
            at = next;
            if colour == Colour::Red {
                after.stars &= !board.star_at(at);
            }
            if terrain.ground()[at] == Tile::Hole {
                break Halt::Hole;
            }
        };
        let roll = Roll { colour, from, to: at as u16, halt, collects: stars_before ^ after.stars };
        if halt != Halt::Hole {
            after.marbles.push(roll.after());
        }
        rolls.push(roll);
    }
    after.marbles.sort_unstable();
    Slide { position: after, rolls }
}

impl Slide {
    /// Returns the colour of each marble that drops.
    pub fn dropped(&self) -> impl Iterator<Item = Colour> + '_ {
        self.rolls.iter().filter(|roll| roll.halt == Halt::Hole).map(|roll| roll.colour)
    }

    pub fn drops(&self, colour: Colour) -> bool {
        self.dropped().any(|other| other == colour)
    }

    /// Returns the first roll in which a blue marble stops a red one, even if red does not move.
    pub fn red_stopped_by_blue(&self) -> Option<Roll> {
        let meets_blue = |roll: &Roll| matches!(roll.halt, Halt::Marble(other) if !other.is_red());
        self.rolls.iter().copied().find(|roll| roll.colour == Colour::Red && meets_blue(roll))
    }

    /// Returns how the game ends with this tilt, or `None` if play goes on.
    pub fn ending(&self, board: &Board) -> Option<Ending> {
        if self.dropped().any(|colour| board.goal().forbids_dropping(colour)) {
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
