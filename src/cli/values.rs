//! Options that only the command line has, and that several commands share.

use crate::Problem;

/// A Baekjoon problem, named by its number.
#[derive(Clone, Copy, clap::ValueEnum)]
pub(super) enum Judge {
    /// 1 if the board can be won within 10 moves, or else 0
    #[value(name = "13459")]
    Whether,
    /// The fewest moves, or -1 if that is over 10
    #[value(name = "13460")]
    Count,
    /// The answer to 13460, and then a line with the moves
    #[value(name = "15644")]
    CountAndMoves,
    /// The fewest moves with no limit, or -1 if the board cannot be won
    #[value(name = "15653")]
    Unlimited,
}

impl Judge {
    pub fn problem(self) -> Problem {
        match self {
            Self::Whether => Problem::Whether,
            Self::Count => Problem::Count,
            Self::CountAndMoves => Problem::CountAndMoves,
            Self::Unlimited => Problem::Unlimited,
        }
    }
}

// The options of a command that prints either text or JSON. A doc comment here would replace the
// command's description in the help.
#[derive(clap::Args)]
pub(super) struct JsonArgs {
    /// The output format
    #[arg(long, value_parser = ["text", "json"], default_value = "text")]
    format: String,

    /// The same as --format json
    #[arg(long, conflicts_with = "format")]
    json: bool,
}

impl JsonArgs {
    pub fn is_json(&self) -> bool {
        self.json || self.format == "json"
    }
}
