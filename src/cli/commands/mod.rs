//! One file a command, each with its arguments.

mod analyze;
mod batch;
mod completions;
mod generate;
mod graph;
mod replay;
mod solve;
mod starts;
mod what_if;

use super::{Context, failure::Failure};

#[derive(clap::Subcommand)]
pub(super) enum Command {
    Analyze(analyze::Analyze),
    Solve(solve::Solve),
    Replay(replay::Replay),
    Batch(batch::Batch),
    Graph(graph::Graph),
    Starts(starts::Starts),
    WhatIf(what_if::WhatIf),
    Generate(generate::Generate),
    Completions(completions::Completions),
}

impl Command {
    pub fn run(&self, context: &Context) -> Result<(), Failure> {
        match self {
            Self::Analyze(command) => command.run(context),
            Self::Solve(command) => command.run(context),
            Self::Replay(command) => command.run(context),
            Self::Batch(command) => command.run(context),
            Self::Graph(command) => command.run(context),
            Self::Starts(command) => command.run(context),
            Self::WhatIf(command) => command.run(context),
            Self::Generate(command) => command.run(context),
            Self::Completions(command) => command.run(context),
        }
    }
}
