//! The top-level arguments and the main help page.

use std::{ffi::OsString, fmt::Write};

use clap::{CommandFactory, FromArgMatches, Parser};

use super::{
    commands::Command,
    flags::{flags, given},
};
use crate::options::{Limits, Options};

/// The headings of the main help page, each with the commands that are listed under it.
const TASKS: [(&str, &[&str]); 5] = [
    ("Understand a board", &["analyze", "solve", "replay", "graph"]),
    ("Design levels", &["edit", "what-if", "starts", "generate", "batch", "pack", "audit"]),
    ("Test a Baekjoon entry", &["stress", "cases"]),
    ("Count every board", &["census"]),
    ("Set up", &["completions"]),
];

const COMMON: &str = "Common options";

const AFTER_HELP: &str = "\
Examples:
  tiltgraph analyze --example --out report   print a summary, and write report/report.html
  tiltgraph edit level.txt                   design a level in the browser
  tiltgraph pack levels --out book           make a level pack to play and print
  tiltgraph stress -- python3 main.py        find why Baekjoon 13460 rejects a program

A board is rows of # wall, . floor, O hole, R red and B blue. Red must drop; blue must not.
Exit status: 0 done, 1 bad input or an I/O failure, 2 wrong usage, 3 a limit was reached,
4 the program under stress failed.";

/// Builds the whole state graph of a tilt puzzle, and tells how hard it is and why
#[derive(Parser)]
#[command(name = "tiltgraph", bin_name = "tiltgraph", version, after_help = AFTER_HELP, max_term_width = 100)]
#[command(args = flags(Limits::OPTIONS, Some(COMMON)).into_iter().map(|flag| flag.global(true)))]
pub(super) struct Args {
    #[command(subcommand)]
    pub command: Command,

    /// Hide notes and progress, but not warnings
    #[arg(long, short, global = true, help_heading = COMMON)]
    pub quiet: bool,
}

impl Args {
    /// Parses the command line `words`, and also returns the flags as text for the library. Ends
    /// the process on a usage error or a request for help.
    pub fn from_words(words: Vec<OsString>) -> (Self, Options) {
        let matches = Self::definition().get_matches_from(words);
        let args = Self::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
        let (_, command) = matches.subcommand().expect("a command is required");
        (args, given(command))
    }

    /// Returns clap's definition of the command line, with a help page that groups the commands by
    /// task. clap cannot group them by itself.
    pub fn definition() -> clap::Command {
        let definition = Self::command();
        let (heading, literal) =
            (*definition.get_styles().get_header(), *definition.get_styles().get_literal());
        let mut commands = String::new();
        for (task, names) in TASKS {
            _ = writeln!(commands, "{heading}{task}:{heading:#}");
            for name in names {
                let about = definition.find_subcommand(name).and_then(clap::Command::get_about);
                _ = writeln!(
                    commands,
                    "  {literal}{name:<12}{literal:#} {}",
                    about.expect("each command is described")
                );
            }
            commands.push('\n');
        }
        definition.help_template(format!(
            "{{about}}\n\n{{usage-heading}} {{usage}}\n\n{commands}{heading}Options:{heading:#}\n{{options}}{{after-help}}"
        ))
    }
}
