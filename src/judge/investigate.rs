//! What testing finds out about a program: its first failure, a simpler failure, and the cause.

use std::time::Duration;

use itertools::Itertools;

use super::{
    Hint, Mistake, Problem, Reply, TestSet, Trial,
    diagnose::diagnose,
    hint::has_extra_output,
    problem::{MOVE_LIMIT, solve_classic},
    shrink::simpler,
    trial::{Run, Trials},
};
use crate::board::Board;

/// The most runs of the program that shrinking may use.
const MAX_SHRINKING_RUNS: usize = 600;
/// Shrinking stops once more trials than this have timed out, counting those before it began.
const MAX_SHRINKING_TIMEOUTS: usize = 4;

/// What [`TestSet::stress`] and [`explain`](Self::explain) have found out about a program.
#[derive(Clone, Debug)]
pub struct Finding {
    pub(crate) set: TestSet,
    trials: Trials,
    /// The first case that failed, with its number. Cases are numbered from 1.
    pub(crate) first_failure: Option<(usize, Trial)>,
    /// The failure to report. Shrinking replaces it with simpler ones that have the same kind of
    /// [`Reply`].
    pub(crate) failure: Option<Trial>,
    pub(crate) cause: Cause,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Cause {
    NotLookedFor,
    /// The fault lies outside the program's search.
    Outside(Hint),
    /// The one or two mistakes that explain every answer. The list is empty if no known ones do.
    Mistakes(Vec<Mistake>),
}

impl Finding {
    /// Returns another of the four problems that the program seems to solve correctly.
    pub fn other_problem(&self) -> Option<Problem> {
        match (self.set.problem, &self.cause) {
            (_, Cause::Outside(Hint::OtherProblem(other))) => Some(*other),
            (Problem::Count, Cause::Mistakes(found)) if found == &[Mistake::NoLimit] => {
                Some(Problem::Unlimited)
            }
            (Problem::Unlimited, Cause::Mistakes(found)) if found == &[Mistake::LimitTen] => {
                Some(Problem::Count)
            }
            _ => None,
        }
    }

    /// Runs the program on the boards of `set`, and stops at its first failure.
    pub(super) fn new<Stop: Send + Sync>(set: &TestSet, run: Run<Stop>) -> Result<Self, Stop> {
        let mut trials = Trials::default();
        let failure = trials.run_until(run, &set.boards, &|trial| !trial.passes(set.problem))?;
        let first_failure = failure.clone().map(|trial| (trials.0.len(), trial));
        Ok(Self { set: set.clone(), trials, first_failure, failure, cause: Cause::NotLookedFor })
    }

    /// Shrinks the failure, if there is one, and looks for its cause.
    ///
    /// `run` runs the program on a board, as in [`TestSet::stress`]. `reads_input` returns whether
    /// the program reads the given board at all. It is called only if the program has printed the
    /// same output for every board.
    ///
    /// # Errors
    ///
    /// Returns the first error from `run` or `reads_input`. The finding then holds the smallest
    /// failing board found so far.
    pub fn explain<Stop: Send + Sync>(
        &mut self,
        run: impl Fn(&Board) -> Result<(Reply, Duration), Stop> + Sync,
        reads_input: impl FnOnce(&Board) -> Result<bool, Stop>,
    ) -> Result<(), Stop> {
        let Some(first) = self.failure.clone() else { return Ok(()) };
        let problem = self.set.problem;
        if first.is_timeout() {
            return self.shrink(&run);
        }
        self.trials.run_until(
            &run,
            &self.trials.untried(one_of_each_length(&self.set.usual)),
            &Trial::is_timeout,
        )?;
        if let Some(hint) = Hint::find(problem, &self.trials.0, || reads_input(&first.board))? {
            if hint == Hint::ExtraOutput {
                self.failure =
                    self.trials.0.iter().find(|trial| has_extra_output(problem, trial)).cloned();
            }
            self.cause = Cause::Outside(hint);
            return Ok(());
        }
        self.shrink(&run)?;
        if first.printed().is_some() {
            self.cause = Cause::Mistakes(diagnose(&self.set, &mut self.trials, &run)?);
        }
        Ok(())
    }

    /// Repeatedly replaces the failure with the simplest candidate from [`simpler`] that fails in
    /// the same way. Stops when no candidate does, or at the limit on runs or timeouts.
    fn shrink<Stop: Send + Sync>(&mut self, run: Run<Stop>) -> Result<(), Stop> {
        let Self { set, trials, failure: Some(failure), .. } = self else { return Ok(()) };
        let kind = std::mem::discriminant(&failure.reply);
        let fails_alike = |trial: &Trial| {
            !trial.passes(set.problem) && std::mem::discriminant(&trial.reply) == kind
        };
        let last_run = trials.0.len() + MAX_SHRINKING_RUNS;
        while trials.0.iter().filter(|trial| trial.is_timeout()).count() <= MAX_SHRINKING_TIMEOUTS {
            let mut candidates = trials.untried(simpler(&failure.board));
            candidates.truncate(last_run - trials.0.len());
            match trials
                .run_until(run, &candidates, &|trial| fails_alike(trial) || trial.is_timeout())?
            {
                Some(trial) if fails_alike(&trial) => *failure = trial,
                Some(_) => {}
                None => break,
            }
        }
        Ok(())
    }

    /// Returns the smallest board found on which the program fails, and the program's reply to it.
    pub fn failure(&self) -> Option<(&Board, &Reply)> {
        self.failure.as_ref().map(|trial| (&trial.board, &trial.reply))
    }

    /// Returns the name of the known mistake that explains every answer, such as `no-limit`. If it
    /// takes two mistakes, their names are joined by `+`.
    pub fn mistake(&self) -> Option<String> {
        let Cause::Mistakes(mistakes) = &self.cause else { return None };
        Some(mistakes.iter().map(|mistake| mistake.name()).join("+"))
            .filter(|names| !names.is_empty())
    }

    /// Returns the name of the fault, if it lies outside the program's search: `ignores-input`,
    /// `extra-output`, `other-problem` or `always-crashes`.
    pub fn hint(&self) -> Option<&'static str> {
        if let Cause::Outside(hint) = self.cause { Some(hint.name()) } else { None }
    }

    /// Returns the duration of the program's slowest run.
    pub fn slowest(&self) -> Duration {
        self.trials.0.iter().map(|trial| trial.time).max().unwrap_or_default()
    }

    pub(crate) fn runs(&self) -> usize {
        self.trials.0.len()
    }
}

/// Returns the first unsolvable board of `cases`, and the first board of each solution length. All
/// lengths past the move limit count as one length.
fn one_of_each_length(cases: &[Board]) -> Vec<Board> {
    let length = |board: &&Board| solve_classic(board).map(|tilts| tilts.len().min(MOVE_LIMIT + 1));
    cases.iter().unique_by(length).cloned().collect()
}
