//! What play changes: where the marbles are, and which stars are left.

use smallvec::SmallVec;

use super::{Colour, MAX_STARS};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Marble {
    /// An index into the terrain's tiles.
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

/// A board is moved about a lot, so it has room inside only for a few.
pub(crate) type Marbles = SmallVec<[Marble; 8]>;

/// Some of one board's stars: bit `n` stands for its `n`th star in reading order.
pub(crate) type StarSet = u32;
const _: () = assert!(MAX_STARS <= StarSet::BITS as usize);

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Position {
    /// In reading order.
    pub marbles: Marbles,
    pub stars: StarSet,
}

impl Position {
    /// The tiles of one colour's marbles.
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
