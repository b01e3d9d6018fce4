//! The command line. It is public only so that the binary can call it, and promises nothing.

mod allocator;
mod args;
mod commands;
mod console;
mod context;
mod drawing;
mod editor;
mod failure;
mod family_args;
mod files;
mod many_boards;
mod notes;
mod one_board;
mod program;
mod replay_text;
mod signals;
mod source;
mod stress_text;
mod summary_text;
mod table_args;
mod tilts;
mod values;

use std::process::ExitCode;

pub use allocator::Allocator;
use args::Args;
use console::Console;
use context::Context;
use failure::Failure;

use crate::limits::Budget;

/// Runs the command that the process was given.
pub fn main() -> ExitCode {
    let args = Args::from_process();
    let console = Console::new(args.quiet, args.max_states < Budget::HIGHEST_MAX_STATES);
    let budget = Budget { progress: Some(&console.states), ..Budget::new(args.max_states) };
    let context = Context { console: &console, budget };

    let outcome =
        match rayon::ThreadPoolBuilder::new().num_threads(args.threads.unwrap_or(0)).build_global()
        {
            Ok(()) => args.command.run(&context, Args::definition),
            Err(error) => Err(Failure::bad_input(format!("cannot start threads: {error}"))
                .with_help("lower --threads")),
        };
    if let Err(failure) = outcome {
        console.report(&failure);
    }
    signals::obey();
    console.status().code().into()
}
