//! Running a program on boards, and what it did with each.

use std::{collections::HashSet, sync::OnceLock, time::Duration};

use rayon::prelude::*;

use super::Problem;
use crate::board::Board;

/// What a program did with one board.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reply {
    /// It ended well, with this output.
    Printed(String),
    /// It ended badly.
    Crashed {
        /// What it had printed.
        output: String,
        /// Such as its exit status.
        how: String,
        /// Its standard error.
        errors: String,
    },
    /// It was stopped for taking too long.
    TimedOut {
        /// What it had printed.
        output: String,
        /// The time that it was allowed.
        limit: Duration,
    },
}

impl Reply {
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
        self.printed().is_some_and(|output| problem.accepts(&self.board, output))
    }

    /// Its output, if it ended well.
    pub fn printed(&self) -> Option<&str> {
        if let Reply::Printed(output) = &self.reply { Some(output) } else { None }
    }

    pub fn is_timeout(&self) -> bool {
        matches!(self.reply, Reply::TimedOut { .. })
    }
}

/// Runs a program, and tells how long that took.
pub(super) type Run<'a, Stop> = &'a (dyn Fn(&Board) -> Result<(Reply, Duration), Stop> + Sync);

/// The runs that count. One that a thread began beyond the last that was wanted does not.
#[derive(Clone, Debug, Default)]
pub(super) struct Trials(pub Vec<Trial>);

impl Trials {
    /// Runs the boards in order, a thread's worth at a time, and gives the first trial that `is_last`.
    pub fn run_until<Stop: Send + Sync>(
        &mut self,
        run: Run<Stop>,
        boards: &[Board],
        is_last: &(dyn Fn(&Trial) -> bool + Sync),
    ) -> Result<Option<Trial>, Stop> {
        let outcomes: Vec<OnceLock<Result<Trial, Stop>>> =
            boards.iter().map(|_| OnceLock::new()).collect();
        // A bridge hands out boards in order, so each before the one found has been begun.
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
