//! Runs a program on boards, and records what it did with each.

use std::{collections::HashSet, sync::OnceLock, time::Duration};

use rayon::prelude::*;

use super::Problem;
use crate::board::Board;

/// What a program did with one board.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reply {
    /// The program exited successfully, with this output.
    Printed(String),
    /// The program exited with a failure.
    Crashed {
        /// What the program had printed to standard output.
        output: String,
        /// How the program ended, such as its exit status.
        how: String,
        /// What the program had printed to standard error.
        errors: String,
    },
    /// The program was stopped for taking too long.
    TimedOut {
        /// What the program had printed to standard output.
        output: String,
        /// The time that the program was allowed.
        limit: Duration,
    },
}

impl Reply {
    /// Returns whether this is a correct answer to `problem` for `board`.
    pub(crate) fn passes(&self, problem: Problem, board: &Board) -> bool {
        matches!(self, Self::Printed(output) if problem.accepts(board, output))
    }

    pub(crate) fn output(&self) -> &str {
        match self {
            Self::Printed(output)
            | Self::Crashed { output, .. }
            | Self::TimedOut { output, .. } => output,
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Trial {
    pub board: Board,
    pub reply: Reply,
    pub time: Duration,
}

impl Trial {
    pub fn passes(&self, problem: Problem) -> bool {
        self.reply.passes(problem, &self.board)
    }

    /// Returns the program's output, if it exited successfully.
    pub fn printed(&self) -> Option<&str> {
        if let Reply::Printed(output) = &self.reply { Some(output) } else { None }
    }

    pub fn is_timeout(&self) -> bool {
        matches!(self.reply, Reply::TimedOut { .. })
    }
}

/// A function that runs the program on a board, and returns its reply and the time that it took.
/// `Stop` is the caller's error type.
pub(super) type Run<'a, Stop> = &'a (dyn Fn(&Board) -> Result<(Reply, Duration), Stop> + Sync);

/// The trials so far, in order.
///
/// Runs that other threads started past the stopping point are discarded, so the list does not
/// depend on the number of threads.
#[derive(Clone, Debug, Default)]
pub(super) struct Trials(pub Vec<Trial>);

impl Trials {
    /// Runs the program on `boards` in order, one on each thread at a time, until a trial satisfies
    /// `is_last`. Records the trials up to and including that one, and returns it.
    pub fn run_until<Stop: Send + Sync>(
        &mut self,
        run: Run<Stop>,
        boards: &[Board],
        is_last: &(dyn Fn(&Trial) -> bool + Sync),
    ) -> Result<Option<Trial>, Stop> {
        let outcomes: Vec<OnceLock<Result<Trial, Stop>>> =
            boards.iter().map(|_| OnceLock::new()).collect();
        // `par_bridge` hands out the boards in order, so every board before the last one has been
        // run.
        boards.iter().zip(&outcomes).par_bridge().any(|(board, outcome)| {
            let trial = outcome.get_or_init(|| {
                run(board).map(|(reply, time)| Trial { board: board.clone(), reply, time })
            });
            trial.as_ref().map_or(true, is_last)
        });
        for trial in outcomes.into_iter().map_while(OnceLock::into_inner) {
            let trial = trial?;
            self.0.push(trial.clone());
            if is_last(&trial) {
                return Ok(Some(trial));
            }
        }
        Ok(None)
    }

    pub fn untried(&self, boards: impl IntoIterator<Item = Board>) -> Vec<Board> {
        let tried: HashSet<&Board> = self.0.iter().map(|trial| &trial.board).collect();
        boards.into_iter().filter(|board| !tried.contains(board)).collect()
    }
}
