//! A condition on rows: one comparison of a column with a value.

use std::{cmp::Ordering, fmt};

use itertools::Itertools;

use super::Column;
use crate::analysis::{Trick, Value, ValueKind};

/// Each operator with the orderings that satisfy it. Longer operators come first, so that `<=` is
/// not read as `<`.
const OPERATORS: [(&str, &[Ordering]); 7] = [
    ("==", &[Ordering::Equal]),
    ("!=", &[Ordering::Less, Ordering::Greater]),
    ("<=", &[Ordering::Less, Ordering::Equal]),
    (">=", &[Ordering::Greater, Ordering::Equal]),
    ("=", &[Ordering::Equal]),
    ("<", &[Ordering::Less]),
    (">", &[Ordering::Greater]),
];

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Condition {
    pub column: Column,
    /// The orderings of a row's value relative to `operand` that satisfy the condition.
    allowed: &'static [Ordering],
    operand: Value,
}

impl Condition {
    /// Parses `text` of the form `COLUMN OP VALUE`, where the column must be one of `among`. An
    /// error lists those columns, or lists the tricks if the value is an unknown trick.
    pub fn parse(text: &str, among: &[Column]) -> Result<Self, String> {
        let wrong = |cause: &str| format!("{cause}; {}", Column::list(among));
        let start = text.find(['=', '!', '<', '>']).unwrap_or(text.len());
        let (name, rest) = text.split_at(start);
        let Some(&(operator, allowed)) =
            OPERATORS.iter().find(|(operator, _)| rest.starts_with(operator))
        else {
            return Err(wrong("write COLUMN OP VALUE in quotes, with one of = != < <= > >="));
        };
        let column = Column::find(name, among)?;
        let written = rest[operator.len()..].trim();
        let text = written.trim_matches(['"', '\'']);
        if column == Column::Trick && Trick::ALL.iter().all(|trick| trick.name() != text) {
            return Err(format!(
                "there is no trick {text:?}; the tricks are {}",
                Trick::ALL.iter().join(", ")
            ));
        }
        if column == Column::Placed && !["early", "late"].contains(&text) {
            return Err(format!("placed is compared with early or late, not {text:?}"));
        }
        let (operand, wanted) = match column.kind() {
            ValueKind::Flag => {
                (written.to_lowercase().parse().ok().map(Value::Flag), "true or false")
            }
            ValueKind::Text => (Some(text.to_owned().into()), "text"),
            _ => (number(written), "a number"),
        };
        match operand {
            Some(operand) => Ok(Self { column, allowed, operand }),
            None => {
                Err(wrong(&format!("{} is compared with {wanted}, not {written:?}", column.name())))
            }
        }
    }

    pub fn equal(column: Column, count: u64) -> Self {
        Self { column, allowed: &[Ordering::Equal], operand: Value::Count(count) }
    }

    /// Returns whether `value` satisfies the condition. An absent value, or a count that is too
    /// large to store, satisfies no condition.
    pub fn holds(&self, value: &Value) -> bool {
        let order = match (value, &self.operand) {
            (Value::Absent | Value::Huge, _) => None,
            (Value::Flag(_) | Value::Text(_), _) | (Value::Count(_), Value::Count(_)) => {
                value.partial_cmp(&self.operand)
            }
            _ => value.as_number().partial_cmp(&self.operand.as_number()),
        };
        order.is_some_and(|order| self.allowed.contains(&order))
    }
}

/// Writes the condition in a normal form, which does not depend on how the user spelt it.
impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let operator = OPERATORS.iter().rfind(|(_, allowed)| *allowed == self.allowed);
        let operand = serde_json::to_string(&self.operand).map_err(|_| fmt::Error)?;
        write!(f, "{}{}{operand}", self.column.name(), operator.map_or("", |found| found.0))
    }
}

fn number(text: &str) -> Option<Value> {
    let fraction =
        || text.parse().ok().filter(|number: &f64| number.is_finite()).map(Value::Fraction);
    crate::support::wording::parse_count(text).map(Value::Count).or_else(fraction)
}
