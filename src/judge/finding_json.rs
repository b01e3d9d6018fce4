//! The JSON form of a [`Finding`].

use std::io::{self, Write};

use serde::Serialize;

use super::{Finding, Reply};
use crate::{board::Board, table::json::write_json};

#[derive(Serialize)]
struct Summary<'a> {
    verdict: &'static str,
    cases: usize,
    layout: Option<String>,
    expected: Option<String>,
    got: Option<&'a str>,
    mistake: Option<String>,
    hint: Option<&'static str>,
    slowest: f64,
}

impl Finding {
    /// Writes the finding to `out` as the JSON object that the manual's `docs/formats.md`
    /// describes.
    ///
    /// # Errors
    ///
    /// Returns any error from `out`.
    pub fn write_json(&self, out: impl Write) -> io::Result<()> {
        let (board, reply) = self.failure().unzip();
        let summary = Summary {
            verdict: match reply {
                None => "passed",
                Some(Reply::Printed(_)) => "wrong",
                Some(Reply::Crashed { .. }) => "crashed",
                Some(Reply::TimedOut { .. }) => "timeout",
            },
            cases: self.runs(),
            layout: board.map(Board::layout),
            expected: board.map(|board| self.set.problem.expected(board)),
            got: reply.map(Reply::output),
            mistake: self.mistake(),
            hint: self.hint(),
            slowest: self.slowest().as_micros() as f64 / 1e6,
        };
        write_json(&summary, out)
    }
}
