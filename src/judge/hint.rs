//! Faults that lie outside the search, and so show on nearly every board.

use super::{Problem, Reply, Trial};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Hint {
    AlwaysCrashes,
    IgnoresInput,
    OtherProblem(Problem),
    ExtraOutput,
}

impl Hint {
    pub fn name(self) -> &'static str {
        match self {
            Self::AlwaysCrashes => "always-crashes",
            Self::IgnoresInput => "ignores-input",
            Self::OtherProblem(_) => "other-problem",
            Self::ExtraOutput => "extra-output",
        }
    }

    /// The trials have boards of every answer. `reads_input` is asked only if that is in doubt.
    pub(super) fn find<Stop>(
        problem: Problem,
        trials: &[Trial],
        reads_input: impl FnOnce() -> Result<bool, Stop>,
    ) -> Result<Option<Self>, Stop> {
        if trials.iter().all(|trial| matches!(trial.reply, Reply::Crashed { .. })) {
            return Ok(Some(Self::AlwaysCrashes));
        }
        let has_one_answer =
            trials.iter().all(|trial| trial.printed().is_some() && trial.reply == trials[0].reply);
        if has_one_answer && !reads_input()? {
            return Ok(Some(Self::IgnoresInput));
        }
        let answers = |other: &Problem| trials.iter().all(|trial| trial.passes(*other));
        if let Some(other) = Problem::ALL
            .into_iter()
            .filter(|&other| !differ_in_limit_alone(problem, other))
            .find(answers)
        {
            return Ok(Some(Self::OtherProblem(other)));
        }
        // A program that is still being debugged may also be wrong here and there.
        let failed = || trials.iter().filter(|trial| !trial.passes(problem));
        let buried = failed().filter(|trial| has_buried_answer(problem, trial)).count();
        Ok((4 * buried >= 3 * failed().count()).then_some(Self::ExtraOutput))
    }
}

/// To answer one of these for the other is a known mistake.
fn differ_in_limit_alone(one: Problem, other: Problem) -> bool {
    [one, other].iter().all(|problem| matches!(problem, Problem::Count | Problem::Unlimited))
}

/// Whether the output starts or ends with a right answer, and has more.
pub(super) fn has_buried_answer(problem: Problem, trial: &Trial) -> bool {
    let words: Vec<&str> = trial.printed().unwrap_or_default().split_whitespace().collect();
    let length = problem.expected(&trial.board).split_whitespace().count();
    let is_right = |words: &[&str]| problem.accepts(&trial.board, &words.join(" "));
    words.len() > length && (is_right(&words[..length]) || is_right(&words[words.len() - length..]))
}
