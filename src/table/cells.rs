//! Destinations for the cells of a report's tables: a CSV file, or a callback that takes values.

use std::io;

use crate::analysis::Value;

/// A destination that receives a table one cell at a time, row by row.
pub(super) trait CellSink {
    /// Adds a cell of text that this program produced, which needs no escaping for spreadsheets.
    /// Text from the user must go through [`text`](Self::text) instead.
    fn word(&mut self, word: impl AsRef<[u8]>) -> &mut Self;
    /// Adds a cell of text that may come from the user.
    fn text(&mut self, text: &str) -> &mut Self;
    fn number(&mut self, number: impl itoa::Integer + TryInto<u64>) -> &mut Self;
    fn flag(&mut self, flag: bool) -> &mut Self;
    fn end_row(&mut self) -> io::Result<()>;

    fn number_if_any(&mut self, number: Option<impl itoa::Integer + TryInto<u64>>) -> &mut Self {
        match number {
            Some(number) => self.number(number),
            None => self.word(""),
        }
    }
}

/// A destination that collects each row as [`Value`]s and passes it to `visit`.
pub(super) struct ValueRows<'a> {
    /// The current row. It is reused for every row, so that text cells keep their allocations.
    row: Vec<Value>,
    /// The number of cells of the current row that have been added.
    filled: usize,
    visit: &'a mut dyn FnMut(&[Value]) -> io::Result<()>,
}

impl<'a> ValueRows<'a> {
    pub fn new(width: usize, visit: &'a mut dyn FnMut(&[Value]) -> io::Result<()>) -> Self {
        Self { row: vec![Value::Absent; width], filled: 0, visit }
    }

    fn push(&mut self, value: impl Into<Value>) -> &mut Self {
        self.row[self.filled] = value.into();
        self.filled += 1;
        self
    }
}

impl CellSink for ValueRows<'_> {
    fn word(&mut self, word: impl AsRef<[u8]>) -> &mut Self {
        self.text(&String::from_utf8_lossy(word.as_ref()))
    }

    fn text(&mut self, text: &str) -> &mut Self {
        match &mut self.row[self.filled] {
            cell if text.is_empty() => *cell = Value::Absent,
            cell => cell.set_text(text),
        }
        self.filled += 1;
        self
    }

    fn number(&mut self, number: impl itoa::Integer + TryInto<u64>) -> &mut Self {
        self.push(number.try_into().ok())
    }

    fn flag(&mut self, flag: bool) -> &mut Self {
        self.push(flag)
    }

    fn end_row(&mut self) -> io::Result<()> {
        self.filled = 0;
        (self.visit)(&self.row)
    }
}
