//! Notes about tables: that one will be large, and why figures are absent from it.

use std::collections::BTreeMap;

use crate::{
    Omission,
    cli::{console::Console, flags::flag},
    support::wording::{counted, grouped},
};

/// Excel's limit, less the header.
const SPREADSHEET_ROWS: usize = 1_048_575;

pub(super) fn note_if_long(table: &str, rows: usize, console: &Console) {
    if rows > SPREADSHEET_ROWS {
        console.note(&format!("{table} has {} rows, more than Excel opens", grouped(rows)));
    }
}

/// One note for each reason, however many rows it holds for.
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
