//! Faults that lie outside a program's search, and must be mended before a mistake in the search
//! can be named.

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

    /// Returns the fault that explains `trials`, if there is one.
    ///
    /// `trials` must include a failure, and boards with a full range of answers. `reads_input` is
    /// called only if the program printed the same output in every trial.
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
        // One such trial is enough. The program may also get many answers wrong, but no mistake can be
        // named until it prints nothing but its answer.
        Ok(trials.iter().any(|trial| has_extra_output(problem, trial)).then_some(Self::ExtraOutput))
    }
}

/// Returns whether both problems are 13460 or 15653, which differ only in the move limit. Confusing
/// those two is reported as a mistake rather than as a hint.
fn differ_in_limit_alone(one: Problem, other: Problem) -> bool {
    [one, other].iter().all(|problem| matches!(problem, Problem::Count | Problem::Unlimited))
}

/// Returns whether the output of `trial` is a correct answer with extra words before or after it.
pub(super) fn has_extra_output(problem: Problem, trial: &Trial) -> bool {
    let words: Vec<&str> = trial.printed().unwrap_or_default().split_whitespace().collect();
    let length = problem.expected(&trial.board).split_whitespace().count();
    let is_right = |words: &[&str]| problem.accepts(&trial.board, &words.join(" "));
    words.len() > length && (is_right(&words[..length]) || is_right(&words[words.len() - length..]))
}
