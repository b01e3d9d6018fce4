//! The public writer of tables, which combines filtering, sorting and output.

use std::{
    fmt,
    io::{self, Write},
};

use super::{Row, RowWriter, Selection, Table};

/// A writer of the rows that a [`Table`] keeps. It writes each row as it arrives, or all of them at
/// the end if the table is sorted.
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
/// Every method returns any error from the underlying writer.
pub struct TableWriter<W: Write> {
    table: Table,
    selection: Selection<()>,
    rows: RowWriter<W>,
}

impl<W: Write> TableWriter<W> {
    /// Starts writing `table` to `out`, which does not need to be buffered.
    pub fn new(table: &Table, out: W) -> io::Result<Self> {
        let rows = RowWriter::new(table.format, table.header(), out)?;
        Ok(Self { table: table.clone(), selection: Selection::new(table), rows })
    }

    /// Writes `row` if the table keeps it, or holds it until the end if the table is sorted.
    ///
    /// # Errors
    ///
    /// Returns [`InvalidInput`](io::ErrorKind::InvalidInput) if `row` was made by a table with
    /// different columns, conditions or order.
    pub fn write(&mut self, row: Row) -> io::Result<()> {
        self.table.check_made(&row)?;
        self.selection.offer(row, ()).map_or(Ok(()), |(values, ())| self.rows.write(&values))
    }

    /// Flushes the rows that have been written so far to the underlying writer.
    pub fn flush(&mut self) -> io::Result<()> {
        self.rows.flush()
    }

    /// Writes any rows that were held for sorting, ends the table, and returns its number of rows.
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
