//! One file a command, each with its arguments.

mod analyze;
mod batch;
mod cases;
mod census;
mod completions;
mod edit;
mod generate;
mod graph;
mod pack;
mod replay;
mod solve;
mod starts;
mod stress;
mod what_if;

use clap::builder::StyledStr;

use super::{Context, failure::Failure};

// Defining the options of every command would take longer than solving a small board. A doc comment
// on a struct of options would replace the description here.
#[derive(clap::Subcommand)]
#[command(defer = true)]
pub(super) enum Command {
    /// Summarise one board, and write its tables, pictures and playable page
    Analyze(analyze::Analyze),
    /// Print a shortest solution for each board of some files
    Solve(solve::Solve),
    /// Play some tilts, and explain what each one does
    Replay(replay::Replay),
    /// Draw the state graph or the board, as Graphviz DOT, SVG or GraphML
    Graph(graph::Graph),
    /// Design a level in the browser, with its analysis live
    Edit(edit::Edit),
    /// Print the effect of every small edit to a board, as a table
    WhatIf(what_if::WhatIf),
    /// Print the optimal moves for every placement of a board's marbles
    Starts(starts::Starts),
    /// Make new boards, by guided search or at random
    Generate(generate::Generate),
    /// Measure, filter and rank the boards of some files and folders
    Batch(batch::Batch),
    /// Make a level pack: a page to play, cards to print, and tables
    Pack(pack::Pack),
    /// Check your solution: find a small board on which it fails, and name its mistake
    Stress(stress::Stress),
    /// Write the test set of `stress` as .in and .out files
    Cases(cases::Cases),
    /// Count every board of a family by any measure, and prove the hardest
    Census(census::Census),
    /// Print a shell completion script
    Completions(completions::Completions),
}

impl Command {
    /// Work hands over to other threads more cheaply from inside the pool. A command that mostly
    /// waits would keep a thread of the pool from its work.
    pub fn works_in_the_pool(&self) -> bool {
        !matches!(self, Self::Edit(_) | Self::Stress(_) | Self::Cases(_) | Self::Census(_))
    }

    /// `definition` gives the whole command line, for the command that describes it.
    pub fn run(&self, context: &Context, definition: fn() -> clap::Command) -> Result<(), Failure> {
        match self {
            Self::Analyze(command) => command.run(context),
            Self::Solve(command) => command.run(context),
            Self::Replay(command) => command.run(context),
            Self::Graph(command) => command.run(context),
            Self::Edit(command) => command.run(context),
            Self::WhatIf(command) => command.run(context),
            Self::Starts(command) => command.run(context),
            Self::Generate(command) => command.run(context),
            Self::Batch(command) => command.run(context),
            Self::Pack(command) => command.run(context),
            Self::Stress(command) => command.run(context),
            Self::Cases(command) => command.run(context),
            Self::Census(command) => command.run(context),
            Self::Completions(command) => command.run(context, definition()),
        }
    }
}

trait EndHelp {
    /// Ends a command's help with the common options, which it is given first, and then this text.
    fn end_help_with(self, text: impl Into<StyledStr>) -> Self;
}

impl EndHelp for clap::Command {
    fn end_help_with(self, text: impl Into<StyledStr>) -> Self {
        let common = self.get_arguments().filter(|option| option.is_global_set());
        let common: Vec<_> = common.map(|option| option.get_id().clone()).collect();
        // An option that is changed goes last.
        common
            .iter()
            .fold(self, |command, id| command.mut_arg(id, |option| option))
            .after_help(text.into())
    }
}
