//! Trying a program on a test set, shrinking its first failure, and naming its mistake.

use std::{collections::HashSet, sync::OnceLock};

use rayon::prelude::*;

use super::{Mistake, Problem, shrink::simpler};
use crate::board::Board;

/// The most runs for shrinking, and the most of them that may be waited out.
const SHRINKING_RUNS: usize = 600;
const SHRINKING_TIMEOUTS: usize = 4;
/// More boards are run after a wrong answer, so that a mistake is named on more than one.
const CONFIRMING_RUNS: usize = 40;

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
    },
}

impl Reply {
    pub(crate) fn output(&self) -> &str {
        match self {
            Self::Printed(output) | Self::Crashed { output, .. } | Self::TimedOut { output } => {
                output
            }
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Trial {
    pub board: Board,
    pub reply: Reply,
}

/// What [`TestSet::stress`](super::TestSet::stress) found out about a program.
#[derive(Clone, Debug)]
pub struct Finding {
    pub(crate) problem: Problem,
    pub(crate) cases: usize,
    /// Those that count. A run that a thread began beyond the first failure does not.
    pub(crate) runs: usize,
    /// The number of the first case that failed, from 1, and the shrunken trial.
    pub(crate) failure: Option<(usize, Trial)>,
    pub(crate) mistake: Option<Mistake>,
}

impl Finding {
    /// The smallest board found on which the program fails, and what it did there.
    pub fn failure(&self) -> Option<(&Board, &Reply)> {
        self.failure.as_ref().map(|(_, trial)| (&trial.board, &trial.reply))
    }

    /// The name of a known mistake that explains every answer, such as `no-limit`.
    pub fn mistake(&self) -> Option<&'static str> {
        self.mistake.map(Mistake::name)
    }
}

struct Inquiry<'a, Run> {
    problem: Problem,
    run: &'a Run,
    trials: Vec<Trial>,
}

pub(super) fn investigate<Stop: Send + Sync>(
    problem: Problem,
    cases: &[Board],
    run: &(impl Fn(&Board) -> Result<Reply, Stop> + Sync),
) -> Result<Finding, Stop> {
    let mut inquiry = Inquiry { problem, run, trials: Vec::new() };
    let passed =
        Finding { problem, cases: cases.len(), runs: cases.len(), failure: None, mistake: None };
    let Some(first) = inquiry.run_until(cases, |trial| fails(problem, trial))? else {
        return Ok(passed);
    };
    let number = inquiry.trials.len();
    let shrunken = inquiry.shrink(first)?;
    let mistake = match shrunken.reply {
        Reply::Printed(_) => inquiry.diagnose(&cases[number..])?,
        Reply::Crashed { .. } | Reply::TimedOut { .. } => None,
    };
    Ok(Finding { runs: inquiry.trials.len(), failure: Some((number, shrunken)), mistake, ..passed })
}

fn fails(problem: Problem, trial: &Trial) -> bool {
    !matches!(&trial.reply, Reply::Printed(output) if problem.accepts(&trial.board, output))
}

impl<Stop: Send + Sync, Run: Fn(&Board) -> Result<Reply, Stop> + Sync> Inquiry<'_, Run> {
    /// Runs the boards in order, a thread's worth at a time, and gives the first trial that `is_last`.
    fn run_until(
        &mut self,
        boards: &[Board],
        is_last: impl Fn(&Trial) -> bool + Sync,
    ) -> Result<Option<Trial>, Stop> {
        let outcomes: Vec<OnceLock<Result<Trial, Stop>>> =
            boards.iter().map(|_| OnceLock::new()).collect();
        // A bridge hands out boards in order, so each before the one found has been begun.
        boards.iter().zip(&outcomes).par_bridge().any(|(board, outcome)| {
            let trial = outcome.get_or_init(|| {
                (self.run)(board).map(|reply| Trial { board: board.clone(), reply })
            });
            trial.as_ref().map_or(true, &is_last)
        });
        for trial in outcomes.into_iter().map_while(OnceLock::into_inner) {
            let trial = trial?;
            self.trials.push(trial.clone());
            if is_last(&trial) {
                return Ok(Some(trial));
            }
        }
        Ok(None)
    }

    /// Takes the simplest board that fails in the same way, for as long as there is one.
    fn shrink(&mut self, mut failure: Trial) -> Result<Trial, Stop> {
        let problem = self.problem;
        let kind = std::mem::discriminant(&failure.reply);
        let is_timeout = |trial: &Trial| matches!(trial.reply, Reply::TimedOut { .. });
        let last_run = self.trials.len() + SHRINKING_RUNS;
        while self.trials.iter().filter(|trial| is_timeout(trial)).count() <= SHRINKING_TIMEOUTS {
            let tried: HashSet<&Board> = self.trials.iter().map(|trial| &trial.board).collect();
            let untried =
                simpler(&failure.board).into_iter().filter(|board| !tried.contains(board));
            let candidates: Vec<Board> = untried.take(last_run - self.trials.len()).collect();
            let fails_alike = |trial: &Trial| {
                fails(problem, trial) && std::mem::discriminant(&trial.reply) == kind
            };
            match self.run_until(&candidates, |trial| fails_alike(trial) || is_timeout(trial))? {
                Some(trial) if fails_alike(&trial) => failure = trial,
                Some(_) => {}
                None => break,
            }
        }
        Ok(failure)
    }

    /// The known mistake that explains every answer, if there is one. `more` are boards not yet run.
    fn diagnose(&mut self, more: &[Board]) -> Result<Option<Mistake>, Stop> {
        let problem = self.problem;
        let suspects = self.suspects();
        if suspects.is_empty() {
            return Ok(None);
        }
        // Boards on which the suspects differ, then those that they get wrong, then any.
        let mut telling: Vec<&Board> = more.iter().collect();
        telling.sort_by_cached_key(|board| {
            let numbers: HashSet<i64> = suspects
                .iter()
                .map(|(mistake, order)| mistake.number(problem, board, order))
                .collect();
            let is_right = first_number(&problem.expected(board))
                .is_some_and(|right| numbers.contains(&right));
            (numbers.len() == 1, is_right)
        });
        let telling: Vec<Board> = telling.into_iter().take(CONFIRMING_RUNS).cloned().collect();
        self.run_until(&telling, |trial| !matches!(trial.reply, Reply::Printed(_)))?;
        Ok(self.suspects().first().map(|&(mistake, _)| mistake))
    }

    /// Each mistake and order of tilts that would have given all the answers so far.
    fn suspects(&self) -> Vec<(Mistake, Vec<crate::board::Tilt>)> {
        let variants = Mistake::ALL
            .into_iter()
            .flat_map(|mistake| mistake.orders().into_iter().map(move |order| (mistake, order)));
        let explains = |(mistake, order): &(Mistake, Vec<_>)| {
            self.trials.iter().all(|trial| {
                let Reply::Printed(output) = &trial.reply else { return false };
                let number = first_number(output);
                let is_right = number == first_number(&self.problem.expected(&trial.board));
                // The right count with wrong moves is no mistake of the search.
                number == Some(mistake.number(self.problem, &trial.board, order))
                    && !(is_right && fails(self.problem, trial))
            })
        };
        variants.filter(explains).collect()
    }
}

fn first_number(output: &str) -> Option<i64> {
    output.split_whitespace().next()?.parse().ok()
}
