//! `--sort` and `--reverse`, for the commands that print one row for each board.

use std::{collections::BTreeMap, io};

use super::console::Console;
use crate::{
    analysis::Value,
    export::inert,
    wording::{counted, grouped},
};

/// Excel's limit, less the header.
const SPREADSHEET_ROWS: usize = 1_048_575;

/// Passes rows straight on, or holds them back to sort them.
pub(super) struct Ranking<Row, Write> {
    reverse: bool,
    held: Vec<(Value, Row)>,
    rows: usize,
    write: Write,
}

impl<Row, Write: FnMut(Row) -> io::Result<()>> Ranking<Row, Write> {
    pub fn new(reverse: bool, write: Write) -> Self {
        Self { reverse, held: Vec::new(), rows: 0, write }
    }

    /// `key` is the row's value in the sort column, if there is one.
    pub fn push(&mut self, key: Option<Value>, row: Row) -> io::Result<()> {
        self.rows += 1;
        match key {
            None => return (self.write)(row),
            Some(Value::Text(text)) => self.held.push((inert(&text).into_owned().into(), row)),
            Some(key) => self.held.push((key, row)),
        }
        Ok(())
    }

    /// Returns the number of rows.
    pub fn finish(mut self) -> io::Result<usize> {
        self.held.sort_by(|a, b| a.0.compare(&b.0, self.reverse));
        self.held.into_iter().try_for_each(|(_, row)| (self.write)(row))?;
        Ok(self.rows)
    }
}

pub(super) fn note_if_long(table: &str, rows: usize, console: &Console) {
    if rows > SPREADSHEET_ROWS {
        console.note(&format!("{table} has {} rows, more than Excel opens", grouped(rows)));
    }
}

/// Why figures are absent, with one note for each reason however many rows it holds for.
#[derive(Default)]
pub(super) struct Omissions(BTreeMap<&'static str, usize>);

impl Omissions {
    pub fn add(&mut self, reasons: &[&'static str]) {
        for reason in reasons {
            *self.0.entry(reason).or_default() += 1;
        }
    }

    pub fn note(self, console: &Console) {
        for (reason, rows) in self.0 {
            console.note(&format!("in {}, {reason}", counted(rows, "row")));
        }
    }
}
