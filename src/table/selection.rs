//! Filtering and sorting of the rows of a table.

use std::collections::HashSet;

use super::{Row, Table};
use crate::analysis::{Value, as_spreadsheet_text};

/// A filter that passes rows straight through, or holds them until the end if the table is sorted.
/// Each row carries a value of type `Extra` for the caller.
#[derive(Debug)]
pub(crate) struct Selection<Extra> {
    reverse: bool,
    /// The canonical layout of each board kept so far, if the table is distinct.
    seen: HashSet<String>,
    /// The sort key, shown values and `Extra` of each row that waits to be sorted.
    held: Vec<(Value, Vec<Value>, Extra)>,
    /// The number of rows dropped because they failed a condition.
    pub unmatched: usize,
    /// The number of rows dropped because an earlier row had the same canonical layout.
    pub repeated: usize,
}

impl<Extra> Selection<Extra> {
    pub fn new(table: &Table) -> Self {
        let reverse = table.reverse;
        Self { reverse, seen: HashSet::new(), held: Vec::new(), unmatched: 0, repeated: 0 }
    }

    /// Returns the shown values of `row`, with `extra`, if the row can be written now. Returns
    /// `None` if the row is dropped, or is held for sorting.
    pub fn offer(&mut self, row: Row, extra: Extra) -> Option<(Vec<Value>, Extra)> {
        if row.failures() > 0 {
            self.unmatched += 1;
            return None;
        }
        let Row { table, mut values, .. } = row;
        if table.distinct
            && let Some(Value::Text(canonical)) = values.pop()
            && !self.seen.insert(canonical)
        {
            self.repeated += 1;
            return None;
        }
        let key = table.sort.and_then(|_| values.pop());
        values.truncate(table.shown().len());
        match key {
            None => return Some((values, extra)),
            // Text is sorted in the form in which CSV prints it, with any `'` before it.
            Some(Value::Text(text)) => {
                self.held.push((as_spreadsheet_text(&text).into_owned().into(), values, extra))
            }
            Some(key) => self.held.push((key, values, extra)),
        }
        None
    }

    /// Returns the sort key, shown values and `Extra` of each row that was held, in sorted order.
    pub fn finish(mut self) -> Vec<(Value, Vec<Value>, Extra)> {
        self.held.sort_by(|a, b| a.0.compare(&b.0, self.reverse));
        self.held
    }
}
