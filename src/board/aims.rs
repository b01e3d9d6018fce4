//! The single things that a board's goal is made of.

use super::{Board, Cell, Colour, Goal, MAX_MARBLES, MAX_STARS, Marble, Position, StarSet};
use crate::support::bit_set::members;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Aim {
    /// Of a red marble, on a board with no stars or targets.
    Drop,
    Star(Cell),
    Target(Cell, Colour),
}

/// Some of one board's aims: the bits of a `StarSet`, and above them one for each target.
pub(crate) type AimSet = u64;
const _: () = assert!(MAX_STARS + MAX_MARBLES <= AimSet::BITS as usize, "a target needs a marble");

/// A board with this aim has no other.
pub(crate) const DROP: AimSet = 1;

impl Board {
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

    /// The target that a marble covers, as a set of one or of none.
    pub(crate) fn covered_by(&self, marble: Marble) -> AimSet {
        let mut targets = self.terrain.targets.iter();
        let index =
            targets.position(|target| target.at == marble.at && target.colour == marble.colour);
        index.map_or(0, |index| 1 << (MAX_STARS + index))
    }

    pub(crate) fn stars_gone(&self, left: StarSet) -> AimSet {
        ((1 << self.stars.len()) - 1) & !AimSet::from(left)
    }

    /// The stars that are gone and the targets that are covered.
    pub(crate) fn aims_met(&self, position: &Position) -> AimSet {
        let gone = self.stars_gone(position.stars);
        position.marbles.iter().fold(gone, |met, &marble| met | self.covered_by(marble))
    }
}
