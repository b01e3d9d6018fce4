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

use super::{Context, failure::Failure};

#[derive(clap::Subcommand)]
pub(super) enum Command {
    Analyze(analyze::Analyze),
    Solve(solve::Solve),
    Replay(replay::Replay),
    Graph(graph::Graph),
    Edit(edit::Edit),
    WhatIf(what_if::WhatIf),
    Starts(starts::Starts),
    Generate(generate::Generate),
    Batch(batch::Batch),
    Pack(pack::Pack),
    Stress(stress::Stress),
    Cases(cases::Cases),
    Census(census::Census),
    Completions(completions::Completions),
}

impl Command {
    /// `definition` gives the whole command line, for the command that describes it.
    pub fn run(&self, context: &Context, definition: fn() -> clap::Command) -> Result<(), Failure> {
        // Work inside the pool hands over to other threads more cheaply. The editor mostly waits,
        // and would keep a thread of the pool from its work.
        let in_pool = |run: &(dyn Fn() -> Result<(), Failure> + Sync)| rayon::scope(|_| run());
        match self {
            Self::Analyze(command) => in_pool(&|| command.run(context)),
            Self::Solve(command) => in_pool(&|| command.run(context)),
            Self::Replay(command) => in_pool(&|| command.run(context)),
            Self::Graph(command) => in_pool(&|| command.run(context)),
            Self::Edit(command) => command.run(context),
            Self::WhatIf(command) => in_pool(&|| command.run(context)),
            Self::Starts(command) => in_pool(&|| command.run(context)),
            Self::Generate(command) => in_pool(&|| command.run(context)),
            Self::Batch(command) => in_pool(&|| command.run(context)),
            Self::Pack(command) => in_pool(&|| command.run(context)),
            Self::Stress(command) => command.run(context),
            Self::Cases(command) => command.run(context),
            Self::Census(command) => command.run(context),
            Self::Completions(command) => command.run(context, definition()),
        }
    }
}
