//! The rows that a query selects, written as they come or, if it sorts, at the end.

use std::io::{self, Write};

use super::{RowFormat, RowWriter};
use crate::{
    board::Board,
    design::{Figures, Query, Selection},
};

pub(crate) struct TableWriter<'a, W: Write> {
    selection: Selection<'a, Option<Box<Board>>>,
    rows: RowWriter<W>,
    prints_boards: bool,
}

impl<'a, W: Write> TableWriter<'a, W> {
    pub fn new(query: &'a Query, format: RowFormat, out: W) -> io::Result<Self> {
        let keys = query.shown.iter().map(|column| column.name()).collect();
        Ok(Self {
            selection: Selection::new(query),
            rows: RowWriter::new(format, keys, out)?,
            prints_boards: matches!(format, RowFormat::Boards | RowFormat::TitledBoards),
        })
    }

    /// Only the formats of boards ask for `board`.
    pub fn offer(
        &mut self,
        figures: Figures,
        board: impl FnOnce() -> Option<Board>,
    ) -> io::Result<()> {
        let board = if self.prints_boards { board().map(Box::new) } else { None };
        match self.selection.offer(figures, board) {
            Some((values, board)) => self.rows.write(&values, board.as_deref()),
            None => Ok(()),
        }
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.rows.flush()
    }

    /// Gives the number of rows written.
    pub fn finish(mut self) -> io::Result<usize> {
        for (_, values, board) in self.selection.finish() {
            self.rows.write(&values, board.as_deref())?;
        }
        let count = self.rows.rows;
        self.rows.finish().map(|()| count)
    }
}
