//! Which rows of a table are kept, and in what order.

use std::collections::HashSet;

use super::{Row, Table};
use crate::analysis::{Value, as_spreadsheet_text};

/// Filters rows, and passes them straight on or holds them back to sort them. Each carries an
/// `Extra` of the caller's.
#[derive(Debug)]
pub(crate) struct Selection<Extra> {
    reverse: bool,
    seen: HashSet<String>,
    held: Vec<(Value, Vec<Value>, Extra)>,
    pub unmatched: usize,
    pub repeated: usize,
}

impl<Extra> Selection<Extra> {
    pub fn new(table: &Table) -> Self {
        let reverse = table.reverse;
        Self { reverse, seen: HashSet::new(), held: Vec::new(), unmatched: 0, repeated: 0 }
    }

    /// Gives the row back, with only the columns shown, if it can be written now.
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
            // Text sorts as it is printed.
            Some(Value::Text(text)) => {
                self.held.push((as_spreadsheet_text(&text).into_owned().into(), values, extra))
            }
            Some(key) => self.held.push((key, values, extra)),
        }
        None
    }

    /// The rows that were held back, in order, each after its value in the sort column.
    pub fn finish(mut self) -> Vec<(Value, Vec<Value>, Extra)> {
        self.held.sort_by(|a, b| a.0.compare(&b.0, self.reverse));
        self.held
    }
}
