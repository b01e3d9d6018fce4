//! Aims, which are the separate parts of a board's goal: collecting one star, covering one target,
//! or dropping a red marble.

use super::{Board, BoardLimits, Cell, Colour, Goal, Marble, Position, StarSet, Target};
use crate::support::bit_set::BitSet;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Aim {
    /// Dropping a red marble, which is the only aim of a board with no stars or targets.
    Drop,
    Star(Cell),
    Target(Cell, Colour),
}

/// A set of one board's aims, by number. A star has the same number as in a [`StarSet`], and the
/// targets are numbered from [`FIRST_TARGET`]. A board has no more targets than marbles.
pub(crate) type AimSet = BitSet<{ (FIRST_TARGET + BoardLimits::ANY.marbles) / 64 }>;
const FIRST_TARGET: usize = BoardLimits::ANY.stars;

/// The number of [`Aim::Drop`]. It can be the first star's number, because a board with this aim has
/// no stars.
pub(crate) const DROP: usize = 0;

impl Board {
    /// Returns the aim that has this `number` in an [`AimSet`].
    pub(crate) fn aim(&self, number: usize) -> Aim {
        match (self.goal(), number.checked_sub(FIRST_TARGET)) {
            (Goal::Drop, _) => Aim::Drop,
            (Goal::Arrange, None) => Aim::Star(self.terrain.cell(self.stars[number])),
            (Goal::Arrange, Some(index)) => {
                let target = self.terrain.targets[index];
                Aim::Target(self.terrain.cell(target.at), target.colour)
            }
        }
    }

    pub(crate) fn aims(&self, set: &AimSet) -> Vec<Aim> {
        set.iter().map(|number| self.aim(number)).collect()
    }

    pub(crate) fn stars_and_targets(&self) -> AimSet {
        let targets = FIRST_TARGET..FIRST_TARGET + self.terrain.targets.len();
        (0..self.stars.len()).chain(targets).collect()
    }

    /// Returns the number of the target that `marble` covers, if it covers one.
    pub(crate) fn covered_by(&self, Marble { at, colour }: Marble) -> Option<usize> {
        Some(FIRST_TARGET + self.terrain.targets.binary_search(&Target { colour, at }).ok()?)
    }

    /// Returns the stars that have been collected, given the stars that are `left`.
    pub(crate) fn stars_gone(&self, left: &StarSet) -> AimSet {
        (StarSet::below(self.stars.len()) - *left).widened()
    }

    /// Returns the stars that have been collected and the targets that are covered in `position`.
    pub(crate) fn aims_met(&self, position: &Position) -> AimSet {
        let mut met = self.stars_gone(&position.stars);
        met.extend(position.marbles.iter().filter_map(|&marble| self.covered_by(marble)));
        met
    }
}
