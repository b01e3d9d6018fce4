//! The top of the command line, and the value parsers that commands share.

use std::ops::RangeBounds;

use clap::{Parser, builder::RangedU64ValueParser};

use super::{commands::Command, failure::Failure};
use crate::{
    analysis::{Analysis, DEFAULT_MOVE_LIMIT, MAX_MOVE_LIMIT},
    board::{Tilt, letters},
    graph::Budget,
};

const AFTER_HELP: &str = "\
Examples:
  tiltgraph analyze --example --out report     a summary, and a folder with report.html
  tiltgraph solve --judge 13460 < input.txt    the answer that Baekjoon expects
  tiltgraph batch levels/ --sort player_moves  rank a pack by difficulty
  tiltgraph generate --size 8x8 --moves 12     make a new board

A board is rows of # wall, . floor, O hole, R red and B blue. Red must drop; blue must not.

Exit status: 0 done, 1 bad input or an I/O failure, 2 wrong usage, 3 a limit was reached.";

/// Builds the whole state graph of a tilt puzzle, and tells how hard it is and why
#[derive(Parser)]
#[command(name = "tiltgraph", bin_name = "tiltgraph", version, after_help = AFTER_HELP, max_term_width = 100)]
pub(super) struct Args {
    #[command(subcommand)]
    pub command: Command,

    /// Threads to use; results are the same with any number [default: one for each core]
    #[arg(long, global = true, value_name = "N", value_parser = number(1..=1024), help_heading = "Common options")]
    pub threads: Option<usize>,

    /// The most states to hold in memory, at about 100 bytes each
    #[arg(
        long,
        global = true,
        value_name = "N",
        default_value_t = Budget::DEFAULT_MAX_STATES,
        value_parser = number(1..=Budget::HIGHEST_MAX_STATES as u64),
        help_heading = "Common options"
    )]
    pub max_states: usize,

    /// Show no notes and no progress
    #[arg(long, short, global = true, help_heading = "Common options")]
    pub quiet: bool,
}

#[derive(clap::Args)]
pub(super) struct MoveLimit {
    /// The limit for within_limit and random_win; it never cuts the graph
    #[arg(long, value_name = "K", default_value_t = DEFAULT_MOVE_LIMIT, value_parser = number(0..=MAX_MOVE_LIMIT as u64))]
    pub move_limit: usize,
}

pub(super) fn number(range: impl RangeBounds<u64>) -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(range)
}

/// A word of tilts, such as `DRUL`. Spaces and commas between them are passed over.
#[derive(Clone)]
pub(super) struct Tilts(pub Vec<Tilt>);

impl std::str::FromStr for Tilts {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let letters = text.chars().filter(|&letter| !letter.is_whitespace() && letter != ',');
        let tilt = |letter| {
            Tilt::from_letter(letter).ok_or(format!("{letter:?} is not one of D, L, R and U"))
        };
        letters.map(tilt).collect::<Result<_, _>>().map(Self)
    }
}

impl Tilts {
    /// Fails if they go on after the game has ended. `flag` is the option that gave them.
    pub fn check_against(&self, analysis: &Analysis, flag: &str) -> Result<(), Failure> {
        let nodes = analysis.graph().follow(&self.0);
        let played = nodes.len() - 1;
        if played == self.0.len() {
            return Ok(());
        }
        let ending = if nodes[played] == analysis.graph().won_node() { "won" } else { "lost" };
        let message =
            format!("the game is {ending} at tilt {played}, but {flag} has {}", self.0.len());
        Err(Failure::bad_input(message)
            .with_help(format!("end with {flag} {}", letters(&self.0[..played]))))
    }
}
