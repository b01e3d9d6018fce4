//! The judge's constraints, and the mistakes that entries make.

use crate::{
    board::{Board, Tile},
    judge::{Breach, Mistake, Problem, breach},
};

impl Problem {
    /// What the judge's boards all have and this one lacks, such as `exactly one hole`.
    pub fn constraint_broken_by(self, board: &Board) -> Option<&'static str> {
        Some(match breach(board)? {
            Breach::Lists => "only walls, marbles and a hole",
            Breach::Size => "at most 10 rows and columns",
            Breach::Count(Tile::Red) => "exactly one red marble",
            Breach::Count(Tile::Blue) => "exactly one blue marble",
            Breach::Count(_) => "exactly one hole",
        })
    }
}

pub(crate) fn mistake(mistake: Mistake) -> &'static str {
    match mistake {
        Mistake::LimitNine => "It stops after 9 tilts, but a win on the 10th counts.",
        Mistake::LimitTen => "It stops after 10 tilts, but this problem has no limit.",
        Mistake::LimitEleven => "It allows an 11th tilt. Do not go on from a state that took 10.",
        Mistake::NoLimit => "It forgets the limit: a win in more than 10 tilts counts as none.",
        Mistake::OneTooFew => "It does not count the tilt that drops red.",
        Mistake::BothDropWins => {
            "It takes red dropping for a win even when blue drops in the same tilt. Roll both to the end, then look at blue first."
        }
        Mistake::BlueDropIgnored => "It plays on after blue has dropped, but that game is lost.",
        Mistake::StopsAtBlueDrop => {
            "It gives up when one tilt drops blue. Skip that tilt, and try the others."
        }
        Mistake::VisitedRedOnly => {
            "It marks only red's cell as visited. A state is red's cell and blue's together."
        }
        Mistake::VisitedApart => {
            "It marks red's and blue's cells as visited apart. Mark the pair, in one table of four indices."
        }
        Mistake::MarblesOverlap => {
            "It lets both marbles rest in one cell. The one that rolled farther stops a cell short."
        }
        Mistake::WrongOneBacksOff => {
            "When the marbles meet, it moves the wrong one back. That must be the one that rolled farther."
        }
        Mistake::RedAlwaysFirst => {
            "It always rolls red first, so blue blocks red before rolling away. Roll the one in front first."
        }
        Mistake::BlueAlwaysFirst => {
            "It always rolls blue first, so red blocks blue before rolling away. Roll the one in front first."
        }
        Mistake::DepthFirst => {
            "It searches depth first and takes the first win, which need not be the shortest. Use a queue."
        }
        Mistake::RedMustMove => {
            "It skips a tilt in which red stays put, but moving only blue can be needed."
        }
        Mistake::BothMustMove => {
            "It skips a tilt unless both marbles move, but moving only one can be needed."
        }
        Mistake::RollsOverHole => {
            "It lets a marble roll over the hole. A marble drops as soon as it gets there."
        }
        Mistake::StartCellsBlock => {
            "It treats the R and B left in the grid as walls. Make them floor once you have read them."
        }
    }
}
