//! What is found out about a program: its first failure, then a smaller one, and the cause.

use std::time::Duration;

use itertools::Itertools;

use super::{
    Hint, Mistake, Problem, Reply, TestSet, Trial,
    diagnose::diagnose,
    hint::has_buried_answer,
    problem::{MOVES, solve_classic},
    shrink::simpler,
    trial::{Run, Trials},
};
use crate::board::Board;

/// The most runs for shrinking, and the most of them that may be waited out.
const SHRINKING_RUNS: usize = 600;
const SHRINKING_TIMEOUTS: usize = 4;

/// What [`TestSet::stress`] and [`explain`](Self::explain) have found out about a program.
#[derive(Clone, Debug)]
pub struct Finding {
    pub(crate) set: TestSet,
    trials: Trials,
    /// The first case that failed, with its number from 1.
    pub(crate) first_failure: Option<(usize, Trial)>,
    /// The simplest failure of its kind so far.
    pub(crate) failure: Option<Trial>,
    pub(crate) cause: Cause,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Cause {
    NotLookedFor,
    Outside(Hint),
    /// One or two, or none if no known ones explain it.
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

    pub(super) fn new<Stop: Send + Sync>(set: &TestSet, run: Run<Stop>) -> Result<Self, Stop> {
        let mut trials = Trials::default();
        let failure = trials.run_until(run, &set.boards, &|trial| !trial.passes(set.problem))?;
        let first_failure = failure.clone().map(|trial| (trials.0.len(), trial));
        Ok(Self { set: set.clone(), trials, first_failure, failure, cause: Cause::NotLookedFor })
    }

    /// Shrinks the failure, if there is one, and looks for its cause. `run` is as for
    /// [`TestSet::stress`]. `reads_input` tells whether the program reads a board at all, and is
    /// asked only of one that always gives the same answer.
    ///
    /// # Errors
    ///
    /// The first that those give. The finding then has the smallest board so far.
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
                    self.trials.0.iter().find(|trial| has_buried_answer(problem, trial)).cloned();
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

    /// Takes the simplest board that fails in the same way, for as long as there is one.
    fn shrink<Stop: Send + Sync>(&mut self, run: Run<Stop>) -> Result<(), Stop> {
        let Self { set, trials, failure: Some(failure), .. } = self else { return Ok(()) };
        let kind = std::mem::discriminant(&failure.reply);
        let fails_alike = |trial: &Trial| {
            !trial.passes(set.problem) && std::mem::discriminant(&trial.reply) == kind
        };
        let last_run = trials.0.len() + SHRINKING_RUNS;
        while trials.0.iter().filter(|trial| trial.is_timeout()).count() <= SHRINKING_TIMEOUTS {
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

    /// The smallest board found on which the program fails, and what it did there.
    pub fn failure(&self) -> Option<(&Board, &Reply)> {
        self.failure.as_ref().map(|trial| (&trial.board, &trial.reply))
    }

    /// The known mistake that explains every answer, such as `no-limit`, or two joined by `+`.
    pub fn mistake(&self) -> Option<String> {
        let Cause::Mistakes(mistakes) = &self.cause else { return None };
        Some(mistakes.iter().map(|mistake| mistake.name()).join("+"))
            .filter(|names| !names.is_empty())
    }

    /// A fault outside the search: `ignores-input`, `extra-output`, `other-problem` or
    /// `always-crashes`.
    pub fn hint(&self) -> Option<&'static str> {
        if let Cause::Outside(hint) = self.cause { Some(hint.name()) } else { None }
    }

    /// The longest run.
    pub fn slowest(&self) -> Duration {
        self.trials.0.iter().map(|trial| trial.time).max().unwrap_or_default()
    }

    pub(crate) fn runs(&self) -> usize {
        self.trials.0.len()
    }
}

/// The first board with no win, and the first with each length up to just past the limit.
fn one_of_each_length(cases: &[Board]) -> Vec<Board> {
    let length = |board: &&Board| solve_classic(board).map(|tilts| tilts.len().min(MOVES + 1));
    cases.iter().unique_by(length).cloned().collect()
}
