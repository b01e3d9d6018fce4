//! One figure of a summary, or one cell of a table.

use std::{borrow::Cow, cmp::Ordering};

use serde::Serialize;

/// One figure of a summary, or one cell of a [`Table`](crate::Table).
#[derive(Clone, Debug, PartialEq, PartialOrd, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Value {
    /// There is no value. It prints as `null` in JSON and as an empty cell in CSV.
    Absent,
    /// A true or false value, such as `solvable`.
    Flag(bool),
    /// A whole number that cannot be negative, such as `states`.
    Count(u64),
    /// The difference of two counts.
    Change(i64),
    /// A real number, such as `random_win`. It is already rounded to six significant digits, so
    /// values that print alike also sort alike.
    Fraction(f64),
    /// A number that is too large for its type. It prints as absent, and sorts above every other
    /// number.
    Huge,
    /// A string, such as `layout`.
    Text(String),
}

/// The type of a column: which kind of [`Value`] it holds in the rows where it has one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ValueKind {
    /// A [`Value::Flag`].
    Flag,
    /// A [`Value::Count`] or [`Value::Change`] that fits an `i64`.
    Integer,
    /// A [`Value::Count`] that can be as large as `u64::MAX`.
    LargeCount,
    /// A [`Value::Fraction`].
    Fraction,
    /// A [`Value::Text`].
    Text,
}

impl ValueKind {
    pub(crate) fn is_numeric(self) -> bool {
        !matches!(self, Self::Flag | Self::Text)
    }
}

impl Value {
    /// Compares two values of one column, in descending order if `reverse` is set. Absent values
    /// come last in both orders.
    pub(crate) fn compare(&self, other: &Self, reverse: bool) -> Ordering {
        let order = self.partial_cmp(other).unwrap_or(Ordering::Equal);
        let absent_last = (*self == Self::Absent).cmp(&(*other == Self::Absent));
        absent_last.then(if reverse { order.reverse() } else { order })
    }

    /// Sets the value to `text`, and reuses the allocation if the value already holds text.
    pub(crate) fn set_text(&mut self, text: &str) {
        match self {
            Self::Text(old) => text.clone_into(old),
            _ => *self = text.to_owned().into(),
        }
    }

    pub(crate) fn as_number(&self) -> Option<f64> {
        match *self {
            Self::Count(count) => Some(count as f64),
            Self::Change(change) => Some(change as f64),
            Self::Fraction(fraction) => Some(fraction),
            Self::Absent | Self::Flag(_) | Self::Huge | Self::Text(_) => None,
        }
    }
}

/// Returns `text`, with a `'` in front if a spreadsheet would run it as a formula. A lone `-` is
/// not a formula.
pub(crate) fn as_spreadsheet_text(text: &str) -> Cow<'_, str> {
    let is_formula = text != "-" && text.starts_with(['=', '+', '-', '@', '\t', '\r']);
    if is_formula { format!("'{text}").into() } else { text.into() }
}

/// Rounds `fraction` to the six significant digits that are printed.
pub(super) fn six_digits(fraction: f64) -> f64 {
    format!("{fraction:.5e}").parse().unwrap_or(fraction)
}

impl From<bool> for Value {
    fn from(flag: bool) -> Self {
        Self::Flag(flag)
    }
}

impl From<u64> for Value {
    fn from(count: u64) -> Self {
        Self::Count(count)
    }
}

impl From<usize> for Value {
    fn from(count: usize) -> Self {
        Self::Count(count as u64)
    }
}

impl From<f64> for Value {
    fn from(fraction: f64) -> Self {
        Self::Fraction(six_digits(fraction))
    }
}

impl From<String> for Value {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

impl<T: Into<Value>> From<Option<T>> for Value {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Absent, Into::into)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_count_past_the_range_is_the_largest() {
        let mut values = [Value::Absent, Value::Count(0), Value::Huge, Value::Count(u64::MAX)];
        values.sort_by(|a, b| a.compare(b, true));
        assert_eq!(values, [Value::Huge, Value::Count(u64::MAX), Value::Count(0), Value::Absent]);
        assert_eq!(serde_json::to_string(&values[..1]).unwrap(), "[null]");
    }
}
