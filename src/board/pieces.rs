//! The parts of a board that play changes: where the marbles are, and which stars are left.

use smallvec::SmallVec;

use super::{Colour, MAX_STARS};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Marble {
    /// The index of the tile that the marble is on.
    pub at: u16,
    pub colour: Colour,
}

impl Marble {
    pub fn red(at: u16) -> Self {
        Self { at, colour: Colour::Red }
    }

    pub fn is_red(self) -> bool {
        self.colour == Colour::Red
    }
}

/// A list of marbles. Only eight are stored inline, because a board is often moved in memory and
/// should stay small.
pub(crate) type Marbles = SmallVec<[Marble; 8]>;

/// A bit mask of one board's stars. Bit `n` stands for its `n`th star in reading order.
pub(crate) type StarSet = u32;
const _: () = assert!(MAX_STARS <= StarSet::BITS as usize);

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Position {
    /// The marbles that have not dropped, in reading order.
    pub marbles: Marbles,
    /// The stars that have not been collected.
    pub stars: StarSet,
}

impl Position {
    /// Returns the tile index of each marble of `colour`.
    pub fn places(&self, colour: Colour) -> impl Iterator<Item = u16> + '_ {
        self.marbles.iter().filter(move |marble| marble.colour == colour).map(|marble| marble.at)
    }

    pub fn count(&self, colour: Colour) -> usize {
        self.places(colour).count()
    }

    pub fn without_blue(mut self) -> Self {
        self.marbles.retain(|marble| marble.is_red());
        self
    }

    pub fn marble_at(&self, index: usize) -> Option<Colour> {
        let marble = self.marbles.iter().find(|marble| usize::from(marble.at) == index)?;
        Some(marble.colour)
    }
}
