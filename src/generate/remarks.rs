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
            Shortfall::NoSuchBoard if self.boards.is_empty() => {
                ": no board of this family meets the demands and can be won".to_owned()
            }
            Shortfall::NoSuchBoard => ": this family has no other puzzle that would do".to_owned(),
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
            [only] => format!("; the missing boards would take {}", counted(*only, "move")),
            several => format!("; the missing boards would take {} moves", runs(several)),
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

/// Writes sorted `numbers` as ranges, such as `2, 5 and 30 to 40`. After six ranges, it only counts
/// the remaining numbers.
fn runs(numbers: &[usize]) -> String {
    let runs: Vec<&[usize]> = numbers.chunk_by(|a, b| a + 1 == *b).take(6).collect();
    let rest = numbers.len() - runs.iter().map(|run| run.len()).sum::<usize>();
    let words = |run: &[usize]| match run {
        [first, .., last] => format!("{first} to {last}"),
        _ => run[0].to_string(),
    };
    let rest = (rest > 0).then(|| format!("{} of", counted(rest, "higher number")));
    listed(&runs.into_iter().map(words).chain(rest).collect::<Vec<_>>())
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_long_list_never_claims_a_number_that_is_not_in_it() {
        let odd = Vec::from_iter((1..20).step_by(2));
        assert_eq!(super::runs(&odd), "1, 3, 5, 7, 9, 11 and 4 higher numbers of");
    }
}
