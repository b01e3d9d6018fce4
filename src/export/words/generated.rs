//! How good generated boards are, and why any are missing.

use crate::{
    design::{Generated, Shortfall},
    wording::{counted, grouped},
};

impl Generated {
    /// If the hardest boards were asked for, a sentence on whether they are proven to be.
    pub fn how_hard(&self) -> Option<String> {
        let (moves, tried) = (counted(self.longest?, "move"), counted(self.tried, "board"));
        Some(match self.proven_most {
            Some(_) if self.proven_most == self.longest => {
                format!("{moves} is the proven maximum: every board of the family was counted")
            }
            Some(most) => format!(
                "{moves} is the best found in {tried}; without your demands, the proven maximum is {most}"
            ),
            None => format!("{moves} is the best found in {tried}, not a proven maximum"),
        })
    }

    /// The [`shortfall`](Self::shortfall) as a sentence.
    pub fn why_short(&self) -> Option<String> {
        let tried = counted(self.tried, "board");
        let cause = match self.shortfall? {
            Shortfall::Cancelled | Shortfall::Effort => format!(" after trying {tried}"),
            Shortfall::MaxStates => format!(": many of the {tried} tried had too many states"),
            Shortfall::NoMorePuzzles => ": the search only finds the same puzzles again".to_owned(),
            Shortfall::TooLong { most, is_exact: true } => {
                format!(": no board of this family takes more than {}", counted(most, "move"))
            }
            Shortfall::TooLong { most, is_exact: false } => {
                let states = counted(most, "state");
                format!(": a board of this family has at most {states}, and so no more moves")
            }
        };
        let (found, wanted) = (grouped(self.boards.len()), counted(self.wanted, "board"));
        Some(format!("found {found} of {wanted}{cause}"))
    }
}
