//! The command line. This module is public only so that the binary and the Python wheel can call
//! it. It is not part of the stable API.

mod allocator;
mod args;
mod commands;
mod console;
mod editor;
mod failure;
mod files;
mod flags;
mod many_boards;
mod notes;
mod one_board;
mod program;
mod program_advice;
mod signals;
mod source;
mod table_args;
mod values;
mod watchdog;

use std::{ffi::OsString, io::Write};

pub use allocator::Allocator;
use args::Args;
use console::Console;
use failure::Failure;

use crate::{
    Budget,
    options::{Limits, Options},
};

/// The console, limits and options that are passed to every command.
struct Context<'a> {
    console: &'a Console,
    budget: Budget<'a>,
    /// The flags that the user typed, as text for the library to parse.
    options: &'a Options,
}

/// Runs the command line `words`, whose first word is the program's name, and returns its exit
/// status.
///
/// This function takes over the process. It may install signal handlers, and it exits by itself
/// after a usage error, a request for help, a signal or a failed allocation.
pub fn main(words: Vec<OsString>) -> u8 {
    allocator::end_the_process_when_refused();
    let (args, options) = Args::from_words(words);
    let limits = Limits::from_options(&options);
    let is_at_highest = limits
        .as_ref()
        .is_ok_and(|limits| limits.budget.max_states() == Budget::HIGHEST_MAX_STATES);
    let console = Console::new(args.quiet, !is_at_highest);

    let outcome = limits.map_err(Failure::from).and_then(|limits| {
        start_threads(&args, limits.threads)?;
        let budget = limits.budget.reporting_to(&console.progress);
        args.command
            .run(&Context { console: &console, budget, options: &options }, Args::definition)
    });
    if let Err(failure) = outcome {
        console.report(&failure);
    }
    signals::exit_if_caught();
    // Rust's runtime flushes standard output at exit, but that does not happen under Python.
    _ = std::io::stdout().flush();
    console.status().code()
}

/// Starts a pool of `threads` threads, or of one for each core if `threads` is `None`.
fn start_threads(args: &Args, threads: Option<usize>) -> Result<(), Failure> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.unwrap_or(0));
    let started = if args.command.works_in_the_pool() {
        // Building the global pool would wait for its threads to start. Building this one does not.
        pool.use_current_thread().build().map(std::mem::forget)
    } else {
        pool.build_global()
    };
    started.map_err(|error| {
        Failure::bad_input(format!("cannot start threads: {error}")).with_help("lower --threads")
    })
}
