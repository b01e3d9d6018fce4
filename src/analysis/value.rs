//! One figure of a summary, or one cell of a table.

use std::cmp::Ordering;

#[derive(Clone, Debug, PartialEq, PartialOrd)]
pub(crate) enum Value {
    /// `null` in JSON and empty in CSV.
    Absent,
    Flag(bool),
    Count(u64),
    Change(i64),
    /// Already rounded, so values that print alike sort alike.
    Fraction(f64),
    Text(String),
}

impl Value {
    /// Orders the values of one column. Absent ones come last either way.
    pub fn compare(&self, other: &Self, reverse: bool) -> Ordering {
        let order = self.partial_cmp(other).unwrap_or(Ordering::Equal);
        let absent_last = (*self == Self::Absent).cmp(&(*other == Self::Absent));
        absent_last.then(if reverse { order.reverse() } else { order })
    }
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

/// Rounds to 6 significant digits.
impl From<f64> for Value {
    fn from(fraction: f64) -> Self {
        Self::Fraction(format!("{fraction:.5e}").parse().unwrap_or(fraction))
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
