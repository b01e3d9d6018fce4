//! Aims, which are the separate parts of a board's goal: collecting one star, covering one target,
//! or dropping a red marble.

use super::{Board, Cell, Colour, Goal, MAX_MARBLES, MAX_STARS, Marble, Position, StarSet};
use crate::support::bit_set::members;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Aim {
    /// Dropping a red marble, which is the only aim of a board with no stars or targets.
    Drop,
    Star(Cell),
    Target(Cell, Colour),
}

/// A bit mask of one board's aims. The low [`MAX_STARS`] bits are a [`StarSet`], and bit
/// `MAX_STARS + n` stands for the board's `n`th target.
pub(crate) type AimSet = u64;
const _: () = assert!(MAX_STARS + MAX_MARBLES <= AimSet::BITS as usize, "a target needs a marble");

/// The set that holds only [`Aim::Drop`]. It can reuse bit 0, because a board with this aim has no
/// stars.
pub(crate) const DROP: AimSet = 1;

impl Board {
    /// Returns the aim that bit `number` of an [`AimSet`] stands for.
    pub(crate) fn aim(&self, number: usize) -> Aim {
        match (self.goal(), number.checked_sub(MAX_STARS)) {
            (Goal::Drop, _) => Aim::Drop,
            (Goal::Arrange, None) => Aim::Star(self.terrain.cell(self.stars[number])),
            (Goal::Arrange, Some(index)) => {
                let target = self.terrain.targets[index];
                Aim::Target(self.terrain.cell(target.at), target.colour)
            }
        }
    }

    pub(crate) fn aims(&self, set: AimSet) -> Vec<Aim> {
        members(set).map(|number| self.aim(number)).collect()
    }

    pub(crate) fn stars_and_targets(&self) -> AimSet {
        let targets: AimSet = (1 << self.terrain.targets.len()) - 1;
        targets << MAX_STARS | AimSet::from(self.position().stars)
    }

    /// Returns the set that holds the target that `marble` covers, or the empty set if it covers
    /// none.
    pub(crate) fn covered_by(&self, marble: Marble) -> AimSet {
        let mut targets = self.terrain.targets.iter();
        let index =
            targets.position(|target| target.at == marble.at && target.colour == marble.colour);
        index.map_or(0, |index| 1 << (MAX_STARS + index))
    }

    /// Returns the stars that have been collected, given the stars that are `left`.
    pub(crate) fn stars_gone(&self, left: StarSet) -> AimSet {
        ((1 << self.stars.len()) - 1) & !AimSet::from(left)
    }

    /// Returns the stars that have been collected and the targets that are covered in `position`.
    pub(crate) fn aims_met(&self, position: &Position) -> AimSet {
        let gone = self.stars_gone(position.stars);
        position.marbles.iter().fold(gone, |met, &marble| met | self.covered_by(marble))
    }
}
