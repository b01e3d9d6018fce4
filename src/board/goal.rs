//! The condition for winning a board.

use super::{Board, Colour, Position, Target};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Goal {
    /// Every red marble must drop.
    Drop,
    /// Every star must be collected and every target covered.
    Arrange,
}

impl Goal {
    /// Returns whether the game is lost when a marble of `colour` drops.
    pub fn forbids_dropping(self, colour: Colour) -> bool {
        match self {
            Self::Drop => colour == Colour::Blue,
            Self::Arrange => true,
        }
    }
}

impl Board {
    pub(crate) fn goal(&self) -> Goal {
        if self.stars.is_empty() && self.terrain.targets.is_empty() {
            Goal::Drop
        } else {
            Goal::Arrange
        }
    }

    pub(crate) fn meets_goal(&self, position: &Position) -> bool {
        match self.goal() {
            Goal::Drop => position.count(Colour::Red) == 0,
            Goal::Arrange => {
                position.stars.is_empty()
                    && self.terrain.targets.iter().all(|target| target.is_covered(position))
            }
        }
    }
}

impl Target {
    pub fn is_covered(self, position: &Position) -> bool {
        position.marble_at(self.at as usize) == Some(self.colour)
    }
}
