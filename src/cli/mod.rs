//! The command line. It is public only so that the binary can call it, and promises nothing.

mod args;
mod columns;
mod commands;
mod console;
mod drawing;
mod failure;
mod huge_pages;
mod one_board;
mod output;
mod pack;
mod ranking;
mod report_folder;
mod source;
mod staging;
mod summary_text;

use std::process::ExitCode;

use clap::Parser;

use console::Console;
use failure::Failure;
pub use huge_pages::HugePages;

use crate::{graph::Budget, runner::Runner};

/// What every command works with.
struct Context<'a> {
    console: &'a Console,
    budget: Budget<'a>,
}

impl Context<'_> {
    fn runner(&self) -> Runner<'_> {
        Runner { budget: self.budget, done: &self.console.boards }
    }
}

/// Runs the command that the process was given.
pub fn main() -> ExitCode {
    let args = args::Args::parse();
    let console = Console::new(args.quiet);
    let budget = Budget { progress: Some(&console.states), ..Budget::new(args.max_states) };
    let context = Context { console: &console, budget };
    let outcome =
        match rayon::ThreadPoolBuilder::new().num_threads(args.threads.unwrap_or(0)).build() {
            Ok(pool) => pool.install(|| args.command.run(&context)),
            Err(error) => Err(Failure::bad_input(format!("cannot start threads: {error}"))
                .with_help("lower --threads")),
        };
    if let Err(failure) = outcome {
        console.report(&failure);
    }
    console.status().code().into()
}
