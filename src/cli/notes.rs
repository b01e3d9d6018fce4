//! Notes about a table: that it is too long for a spreadsheet, and why some of its figures are
//! absent.

use std::collections::BTreeMap;

use crate::{
    Omission,
    cli::{console::Console, flags::flag},
    support::wording::{counted, grouped},
};

/// The most rows that Excel opens, not counting the header.
const SPREADSHEET_ROWS: usize = 1_048_575;

pub(super) fn note_if_long(table: &str, rows: usize, console: &Console) {
    if rows > SPREADSHEET_ROWS {
        console.note(&format!("{table} has {} rows, more than Excel opens", grouped(rows)));
    }
}

/// The number of rows that lack a figure for each reason, so that each reason needs only one note.
#[derive(Default)]
pub(super) struct Omissions(BTreeMap<Omission, usize>);

impl Omissions {
    pub fn add(&mut self, reasons: &[Omission]) {
        for &reason in reasons {
            *self.0.entry(reason).or_default() += 1;
        }
    }

    pub fn note(self, console: &Console) {
        for (reason, rows) in self.0 {
            console.note(&format!(
                "in {}, {}",
                counted(rows, "row"),
                reason.advice().spelled(flag)
            ));
        }
    }
}
