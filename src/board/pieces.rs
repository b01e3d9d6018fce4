//! The parts of a board that play changes: where the marbles are, and which stars are left.

use smallvec::SmallVec;

use super::{BoardLimits, Colour, TileIndex};
use crate::support::bit_set::BitSet;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Marble {
    /// The index of the tile that the marble is on.
    pub at: TileIndex,
    pub colour: Colour,
}

impl Marble {
    pub fn red(at: TileIndex) -> Self {
        Self { at, colour: Colour::Red }
    }

    pub fn is_red(self) -> bool {
        self.colour == Colour::Red
    }
}

/// A list of marbles. Only eight are stored inline, because a board is often moved in memory and
/// should stay small.
pub(crate) type Marbles = SmallVec<[Marble; 8]>;

/// A set of one board's stars, which are numbered in reading order.
pub(crate) type StarSet = BitSet<{ BoardLimits::ANY.stars / 64 }>;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Position {
    /// The marbles that have not dropped, in reading order.
    pub marbles: Marbles,
    /// The stars that have not been collected.
    pub stars: StarSet,
}

impl Position {
    /// Returns the tile index of each marble of `colour`.
    pub fn places(&self, colour: Colour) -> impl Iterator<Item = TileIndex> + '_ {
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
        marble_at(&self.marbles, index)
    }
}

/// Returns the colour of the marble on tile `index`, if any of `marbles` is there. The marbles must
/// be in reading order.
pub(super) fn marble_at(marbles: &[Marble], index: usize) -> Option<Colour> {
    let found = marbles.binary_search_by_key(&index, |marble| marble.at as usize).ok()?;
    Some(marbles[found].colour)
}
