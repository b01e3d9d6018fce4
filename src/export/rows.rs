//! Rows of boards and their figures, streamed as CSV, as JSON or as the boards themselves.

use std::io::{self, BufWriter, Write};

use super::{Table, json::Object};
use crate::{analysis::Value, board::Board};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum RowFormat {
    Csv,
    Json,
    Boards,
    /// A row's one value is its title.
    TitledBoards,
}

pub(crate) struct RowWriter<W: Write> {
    keys: Vec<&'static str>,
    sink: Sink<W>,
    pub rows: usize,
}

enum Sink<W: Write> {
    Csv(Box<Table<W>>),
    Json(BufWriter<W>),
    Boards { out: BufWriter<W>, has_titles: bool },
}

impl<W: Write> RowWriter<W> {
    pub fn new(format: RowFormat, keys: Vec<&'static str>, out: W) -> io::Result<Self> {
        let sink = match format {
            RowFormat::Csv => Sink::Csv(Box::new(Table::new(out, keys.iter().copied())?)),
            RowFormat::Json => Sink::Json(BufWriter::new(out)),
            RowFormat::Boards => Sink::Boards { out: BufWriter::new(out), has_titles: false },
            RowFormat::TitledBoards => Sink::Boards { out: BufWriter::new(out), has_titles: true },
        };
        Ok(Self { keys, sink, rows: 0 })
    }

    /// Only the formats of boards need `board`, and they leave out a row without one.
    pub fn write(&mut self, values: &[Value], board: Option<&Board>) -> io::Result<()> {
        let is_first = self.rows == 0;
        match (&mut self.sink, board) {
            (Sink::Csv(table), _) => table.row(values)?,
            (Sink::Json(out), _) => {
                out.write_all(if is_first { b"[\n" } else { b",\n" })?;
                serde_json::to_writer(out, &Object { keys: &self.keys, values })?;
            }
            (Sink::Boards { .. }, None) => return Ok(()),
            (Sink::Boards { out, has_titles }, Some(board)) => {
                if *has_titles && !is_first {
                    writeln!(out)?;
                }
                if let (true, [Value::Text(title)]) = (*has_titles, values) {
                    writeln!(out, "{}", crate::rewrite::title_line(title))?;
                }
                write!(out, "{board}")?;
            }
        }
        self.rows += 1;
        Ok(())
    }

    pub fn flush(&mut self) -> io::Result<()> {
        match &mut self.sink {
            Sink::Csv(table) => table.flush(),
            Sink::Json(out) | Sink::Boards { out, .. } => out.flush(),
        }
    }

    pub fn finish(mut self) -> io::Result<()> {
        if let Sink::Json(out) = &mut self.sink {
            out.write_all(if self.rows == 0 { b"[]\n" } else { b"\n]\n" })?;
        }
        self.flush()
    }
}
