//! The rows that a table selects, written as they come or, if it sorts, at the end.

use std::{
    fmt,
    io::{self, Write},
};

use super::{Row, RowWriter, Selection, Table};

/// Writes the rows that a [`Table`] keeps: as they come or, if it sorts, at the end.
///
/// ```
/// use tiltgraph::{Budget, Format, Table, TableKind, TableWriter};
///
/// let table = Table::new(TableKind::Boards).columns("states")?.format(Format::Json);
/// let mut json = Vec::new();
/// let mut writer = TableWriter::new(&table, &mut json)?;
/// writer.write(table.measure(&"R../.#O".parse()?, Budget::default())?)?;
/// writer.flush()?;
/// assert_eq!(writer.finish()?, 1);
/// assert_eq!(json, b"[\n{\"states\":3}\n]\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// Every method fails with whatever error the output gives.
pub struct TableWriter<W: Write> {
    table: Table,
    selection: Selection<()>,
    rows: RowWriter<W>,
}

impl<W: Write> TableWriter<W> {
    /// Begins a table in `out`, which needs no buffering.
    pub fn new(table: &Table, out: W) -> io::Result<Self> {
        let rows = RowWriter::new(table.format, table.header(), out)?;
        Ok(Self { table: table.clone(), selection: Selection::new(table), rows })
    }

    /// Writes a row, or holds it back to sort it. A row that another table made is refused with
    /// [`InvalidInput`](io::ErrorKind::InvalidInput).
    pub fn write(&mut self, row: Row) -> io::Result<()> {
        self.table.check_made(&row)?;
        self.selection.offer(row, ()).map_or(Ok(()), |(values, ())| self.rows.write(&values))
    }

    /// Sends on what has been written so far.
    pub fn flush(&mut self) -> io::Result<()> {
        self.rows.flush()
    }

    /// Ends the table, and gives the number of rows in it.
    pub fn finish(mut self) -> io::Result<usize> {
        for (_, values, ()) in self.selection.finish() {
            self.rows.write(&values)?;
        }
        let count = self.rows.rows;
        self.rows.finish().map(|()| count)
    }
}

impl<W: Write> fmt::Debug for TableWriter<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TableWriter").field("rows", &self.rows.rows).finish_non_exhaustive()
    }
}
