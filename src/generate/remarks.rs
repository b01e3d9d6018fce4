//! Sentences that tell the user how good the generated boards are, and why any are missing.

use super::{Generated, Peak, Shortfall};
use crate::{
    analysis::Value,
    support::wording::{counted, grouped, listed},
};

impl Generated {
    /// Returns a sentence that states the best value found and whether it is a proven maximum.
    /// Returns `None` unless the hardest or highest boards were asked for and one was found.
    pub fn how_hard(&self) -> Option<String> {
        let Peak { column, found, proven, state_limit, is_solvable } = self.peak.as_ref()?;
        let amount = match (column.name(), found) {
            ("optimal_moves", &Value::Count(moves)) => counted(moves, "move"),
            (name, _) => format!("{name} = {}", number(found)),
        };
        let best = format!("{amount} is the best found in {}", counted(self.tried, "board"));
        let mut sentence = match proven {
            Some((most, has_demands)) if most == found => {
                let among = if *has_demands { " with your demands" } else { "" };
                format!(
                    "{amount} is the proven maximum{among}: every board of the family was counted"
                )
            }
            Some((most, _)) => {
                format!("{best}; without your demands, the proven maximum is {}", number(most))
            }
            None => format!("{best}, not a proven maximum"),
        };
        if let (Some(limit), None) = (state_limit, proven) {
            sentence += &format!("; boards of over {} were passed over", counted(*limit, "state"));
        }
        if !is_solvable {
            sentence += "; this board cannot be won, so you may want to demand solvable=true";
        }
        Some(sentence)
    }

    /// Returns the [`shortfall`](Self::shortfall) as a sentence, or `None` if there is no
    /// shortfall.
    pub fn why_short(&self) -> Option<String> {
        let tried = counted(self.tried, "board");
        let cause = match self.shortfall? {
            Shortfall::Cancelled | Shortfall::Effort => format!(" after trying {tried}"),
            Shortfall::MaxStates => format!(": many of the {tried} tried had too many states"),
            Shortfall::NoMorePuzzles => ": the search only finds the same puzzles again".to_owned(),
            Shortfall::NoSuchBoard => ": no board of this family meets the demands".to_owned(),
            Shortfall::TooLong { most: 0, .. } => ": no board of this family can be won".to_owned(),
            Shortfall::TooLong { most, is_exact: true } => {
                format!(": no board of this family takes more than {}", counted(most, "move"))
            }
            Shortfall::TooLong { most, is_exact: false } => {
                let states = counted(most, "state");
                format!(
                    ": a board of this family has at most {states}, and cannot take more moves than it has states"
                )
            }
        };
        let (found, wanted) = (grouped(self.boards.len()), counted(self.wanted, "board"));
        let missing = match &self.missing[..] {
            [] => String::new(),
            [only] => format!("; the missing ones are of {}", counted(*only, "move")),
            several => format!("; the missing ones are of {} moves", runs(several)),
        };
        Some(format!("found {found} of {wanted}{cause}{missing}"))
    }
}

/// Formats a numeric `value` for a sentence. A value that has no number is written as `inf`.
pub(crate) fn number(value: &Value) -> String {
    match *value {
        Value::Count(count) => grouped(count),
        _ => format!("{:?}", value.as_number().unwrap_or(f64::INFINITY)),
    }
}

/// Writes sorted `numbers` as ranges, such as `2, 5 and 30 to 40`. After six ranges, all the
/// remaining numbers are written as one range, even if it has gaps.
fn runs(numbers: &[usize]) -> String {
    let mut runs: Vec<&[usize]> = numbers.chunk_by(|a, b| a + 1 == *b).take(6).collect();
    let shown: usize = runs.iter().map(|run| run.len()).sum();
    runs.extend(Some(&numbers[shown..]).filter(|rest| !rest.is_empty()));
    let words = |run: &&[usize]| match run {
        [first, .., last] => format!("{first} to {last}"),
        _ => run[0].to_string(),
    };
    listed(&runs.iter().map(words).collect::<Vec<_>>())
}
