//! The commands. Each has its own file, which defines its arguments and runs it.

mod analyze;
mod audit;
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

// `defer` makes clap define the options of only the command that is used, because defining them all
// would take longer than solving a small board. A doc comment on a struct of options would replace
// the command's description below.
#[derive(clap::Subcommand)]
#[command(defer = true)]
pub(super) enum Command {
    /// Summarise one board, and write its tables, pictures and playable page
    Analyze(analyze::Analyze),
    /// Print a shortest solution for each board in the given files
    Solve(solve::Solve),
    /// Play a sequence of tilts, and explain what each one does
    Replay(replay::Replay),
    /// Draw the state graph or the board, as Graphviz DOT, SVG or GraphML
    Graph(graph::Graph),
    /// Design a level in the browser, and see its analysis as you edit
    Edit(edit::Edit),
    /// Print the effect of every small edit to a board, as a table
    WhatIf(what_if::WhatIf),
    /// Print the optimal moves for every placement of a board's marbles
    Starts(starts::Starts),
    /// Make new boards, by guided search or at random
    Generate(generate::Generate),
    /// Measure, filter and rank the boards in the given files and folders
    Batch(batch::Batch),
    /// Make a level pack: a page to play, cards to print, and tables
    Pack(pack::Pack),
    /// Check the order of some levels, and see where playtesters went wrong
    Audit(audit::Audit),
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
    /// Returns whether the main thread should join the thread pool for this command. Handing work
    /// to other threads is cheaper from inside the pool, but a command that mostly waits would keep
    /// one of the pool's threads idle.
    pub fn works_in_the_pool(&self) -> bool {
        !matches!(self, Self::Edit(_) | Self::Stress(_) | Self::Cases(_) | Self::Census(_))
    }

    /// Runs the command. `definition` returns clap's definition of the whole command line, which
    /// only `completions` needs.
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
            Self::Audit(command) => command.run(context),
            Self::Stress(command) => command.run(context),
            Self::Cases(command) => command.run(context),
            Self::Census(command) => command.run(context),
            Self::Completions(command) => command.run(context, definition()),
        }
    }
}

trait EndHelp {
    /// Ends a command's help with the common options and then `text`. clap adds the common options
    /// before the command's own, so it would otherwise list them first.
    fn end_help_with(self, text: impl Into<StyledStr>) -> Self;
}

impl EndHelp for clap::Command {
    fn end_help_with(self, text: impl Into<StyledStr>) -> Self {
        let common = self.get_arguments().filter(|option| option.is_global_set());
        let common: Vec<_> = common.map(|option| option.get_id().clone()).collect();
        // `mut_arg` moves an option to the end, even if it changes nothing.
        common
            .iter()
            .fold(self, |command, id| command.mut_arg(id, |option| option))
            .after_help(text.into())
    }
}
