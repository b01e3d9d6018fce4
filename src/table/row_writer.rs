//! Streaming output of a table's rows as CSV, as JSON or as the boards themselves.

use std::io::{self, BufWriter, Write};

use super::{CsvWriter, Format, json::Object};
use crate::{analysis::Value, text::title_line};

pub(crate) struct RowWriter<W: Write> {
    keys: Vec<&'static str>,
    sink: Sink<W>,
    /// The number of rows written so far.
    pub rows: usize,
}

enum Sink<W: Write> {
    Csv(Box<CsvWriter<W>>),
    Json(BufWriter<W>),
    Boards { out: BufWriter<W>, has_titles: bool },
}

impl<W: Write> RowWriter<W> {
    pub fn new(format: Format, keys: Vec<&'static str>, out: W) -> io::Result<Self> {
        let sink = match format {
            Format::Csv => Sink::Csv(Box::new(CsvWriter::new(out, keys.iter().copied())?)),
            Format::Json => Sink::Json(BufWriter::new(out)),
            Format::Boards => Sink::Boards { out: BufWriter::new(out), has_titles: false },
            Format::TitledBoards => Sink::Boards { out: BufWriter::new(out), has_titles: true },
        };
        Ok(Self { keys, sink, rows: 0 })
    }

    /// Writes one row. In the formats that write boards, `values` holds the title, if the format
    /// has one, and then the board's text. A row with no board is then skipped.
    pub fn write(&mut self, values: &[Value]) -> io::Result<()> {
        let is_first = self.rows == 0;
        match &mut self.sink {
            Sink::Csv(table) => table.row(values)?,
            Sink::Json(out) => {
                out.write_all(if is_first { b"[\n" } else { b",\n" })?;
                serde_json::to_writer(out, &Object { keys: &self.keys, values })?;
            }
            Sink::Boards { out, has_titles } => {
                let [title @ .., Value::Text(board)] = values else { return Ok(()) };
                if *has_titles && !is_first {
                    writeln!(out)?;
                }
                if let [Value::Text(title)] = title {
                    writeln!(out, "{}", title_line(title))?;
                }
                out.write_all(board.as_bytes())?;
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
