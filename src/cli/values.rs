//! Options that only the command line has, and that several commands share.

use crate::Problem;

/// A Baekjoon problem by its number.
#[derive(Clone, Copy, clap::ValueEnum)]
pub(super) enum Judge {
    /// 1 if it can be won in 10 moves, else 0
    #[value(name = "13459")]
    Whether,
    /// The fewest moves, or -1 if that is over 10
    #[value(name = "13460")]
    Count,
    /// The same, then a line with the moves
    #[value(name = "15644")]
    CountAndMoves,
    /// The fewest moves with no limit, or -1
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

// For a command that prints either words or JSON.
#[derive(clap::Args)]
pub(super) struct JsonArgs {
    /// What to print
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
