//! Puts the reason why a board cannot be won into words.

use super::phrases::{aim, must_not_drop, sentence};
use crate::{
    analysis::{Analysis, Obstacle},
    board::Tile,
};

impl Analysis {
    /// Returns one sentence that says why the board cannot be won, or `None` for a solvable board
    /// and for a [`Game`](crate::Game).
    pub fn why_unsolvable(&self) -> Option<String> {
        let board = self.board_if_any()?;
        let red = board.count(Tile::Red);
        Some(match self.obstacle()? {
            Obstacle::NothingMoves => "No marble can move.".to_owned(),
            Obstacle::RedSealedOff(cell) => {
                format!("Walls seal the red marble at {cell} off from every hole.")
            }
            Obstacle::StarSealedOff(cell) => {
                format!("No open way leads a red marble to the star at {cell}.")
            }
            Obstacle::TargetSealedOff(cell, colour) => {
                format!("No open way leads a {} marble to its target at {cell}.", colour.name())
            }
            Obstacle::BlueFollowsRed => {
                let last = if red == 1 { "red" } else { "the last red marble" };
                format!("Every tilt that drops {last} drops blue too, and that loses.")
            }
            Obstacle::BlueFollowsAnyRed => {
                "Every tilt that drops a red marble drops blue too, and that loses.".to_owned()
            }
            Obstacle::EveryMoveLoses => format!("Every first move drops {}.", must_not_drop(board)),
            Obstacle::BlueInTheWay => {
                "No sequence of tilts brings red to a hole, because blue is in the way.".to_owned()
            }
            Obstacle::RedNeverDrops if self.losing_moves() == 0 => {
                "No sequence of tilts brings red to a hole.".to_owned()
            }
            Obstacle::RedNeverDrops => {
                "No sequence of tilts brings red to a hole while the game lasts.".to_owned()
            }
            Obstacle::SomeRedStay { most_dropped } if most_dropped + 1 == board.marbles().len() => {
                format!(
                    "At most {most_dropped} of the {red} red marbles can be dropped: the last has no other to stop it."
                )
            }
            Obstacle::SomeRedStay { most_dropped } => {
                format!("At most {most_dropped} of the {red} red marbles can be dropped safely.")
            }
            Obstacle::StarNeverCollected { cell, except_by_losing: true } => {
                format!(
                    "Every tilt that collects the star at {cell} drops a marble, and that loses."
                )
            }
            Obstacle::StarNeverCollected { cell, .. } => {
                format!("No sequence of tilts rolls red over the star at {cell}.")
            }
            Obstacle::TargetNeverCovered(cell, colour) => {
                let safely = if self.losing_moves() > 0 { " safely" } else { "" };
                format!(
                    "No {} marble can{safely} come to rest on the target at {cell}.",
                    colour.name()
                )
            }
            Obstacle::NeverBoth(one, other) => sentence(&format!(
                "{} and {} can each be had, but never both",
                aim(board, one),
                aim(board, other)
            )),
            Obstacle::NeverAllAtOnce => match (board.stars().count(), board.targets().count()) {
                (_, 0) => "Each star can be collected, but no one game collects them all.",
                (0, _) => "Each target can be covered, but never all of them at once.",
                _ => "Each star and target can be reached, but no one game completes them all.",
            }
            .to_owned(),
        })
    }
}
