//! The rules of the game in their plainest form. Every packing must agree with this file.

use smallvec::{SmallVec, smallvec};

use crate::board::{Board, Colour, Marble, Marbles, Position, StarSet, Tile, TileIndex, Tilt};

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
    pub from: TileIndex,
    /// The index of the tile where the marble comes to rest, or of the hole that it drops through.
    pub to: TileIndex,
    pub halt: Halt,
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

    /// Returns whether the marble moves and is then stopped by another marble.
    pub fn is_cut_short(self) -> bool {
        matches!(self.halt, Halt::Marble(_)) && self.from != self.to
    }

    /// Returns the number of each star of `board` that the marble rolls onto or over, whether or not
    /// that star is still there. A blue marble collects no stars, so it has none.
    pub fn stars_passed(self, board: &Board) -> impl Iterator<Item = usize> {
        let (Self { from, to, .. }, cols) = (self, board.cols() as TileIndex);
        let stride = if from.abs_diff(to) < cols { 1 } else { cols };
        let (first, last) = if from <= to { (from + stride, to) } else { (to, from - stride) };
        (self.colour == Colour::Red)
            .then(|| board.stars_along(first, last, stride))
            .into_iter()
            .flatten()
    }
}

/// The full result of one tilt, whether or not it ends the game.
pub(crate) struct Slide {
    /// The marbles and stars that are left after the tilt.
    pub position: Position,
    /// The stars that the tilt collects.
    pub collected: StarSet,
    /// The roll of each marble, in the order that they roll. A marble that cannot move has one too.
    pub rolls: SmallVec<[Roll; 4]>,
}

/// Rolls each marble as far as it goes, the one in front first.
pub(crate) fn slide(board: &Board, position: &Position, tilt: Tilt) -> Slide {
    slide_with(board, position, tilt, |from| board.terrain().run(from, tilt))
}

/// Does the work of [`slide`]. `run` must return [`Terrain::run`](crate::board::Terrain::run) for a
/// tile index and `tilt`.
#[inline]
pub(super) fn slide_with(
    board: &Board,
    position: &Position,
    tilt: Tilt,
    run: impl Fn(usize) -> usize,
) -> Slide {
    let (cols, step) = (board.cols() as TileIndex, tilt.step(board.cols()) as i32);
    let mut after =
        Position { marbles: Marbles::with_capacity(position.marbles.len()), stars: position.stars };
    let mut rolls = SmallVec::with_capacity(position.marbles.len());
    // Only the last marble to come to rest in a row or column can stop the next one there. This
    // holds that marble's index in `after.marbles` for each column, or for the current row.
    let lines = if step.abs() > 1 && position.marbles.len() > 1 { cols } else { 1 };
    let mut last_in_line: SmallVec<[u16; 32]> = smallvec![u16::MAX; lines as usize];

    let mut front_first = position.marbles.iter();
    while let Some(&Marble { at: from, colour }) =
        if step > 0 { front_first.next_back() } else { front_first.next() }
    {
        let end = from.wrapping_add_signed(step * run(from as usize) as i32);
        let last = &mut last_in_line[(from % lines) as usize];
        let ahead = after.marbles.get(usize::from(*last));
        let (to, halt) = match ahead.filter(|other| other.at.abs_diff(from) <= end.abs_diff(from)) {
            Some(&other) => (other.at.wrapping_add_signed(-step), Halt::Marble(other)),
            None if board.terrain().ground()[end as usize] == Tile::Hole => (end, Halt::Hole),
            None => (end, Halt::Wall),
        };
        let roll = Roll { colour, from, to, halt };
        roll.stars_passed(board).for_each(|star| after.stars.remove(star));
        if halt != Halt::Hole {
            *last = after.marbles.len() as u16;
            after.marbles.push(roll.after());
        }
        rolls.push(roll);
    }
    after.marbles.sort_unstable_by_key(|marble| marble.at);
    Slide { collected: position.stars - after.stars, position: after, rolls }
}

impl Slide {
    /// Returns the stars that `roll` collects. A star that several marbles pass goes to the first.
    pub fn collected_by(&self, board: &Board, roll: Roll) -> StarSet {
        let earlier = self.rolls.iter().take_while(|other| other.from != roll.from);
        let taken: StarSet = earlier.flat_map(|other| other.stars_passed(board)).collect();
        (self.collected & roll.stars_passed(board).collect()) - taken
    }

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
