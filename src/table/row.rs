//! The values of one row of a table, and how they are computed from a board.

use super::{Column, Table};
use crate::{
    analysis::{
        Analysis, Formula, Omission, Value,
        idle_pieces::{check_pieces, without_idle_pieces},
    },
    board::{Board, BoardLimits},
    budget::Budget,
    error::Error,
    graph::fewest_moves,
    text::Entry,
};

/// One row of a [`Table`], before the table's conditions are applied.
///
/// ```
/// use tiltgraph::{BoardReader, Budget, Table, TableKind, Value};
///
/// let table = Table::new(TableKind::Boards).columns("file,title,states,error")?;
/// let entry = BoardReader::new(&b"# Easy\nR../.#O"[..]).next_entry().unwrap();
/// let measured = table.measure(entry.board.as_ref().unwrap(), Budget::default());
/// let row = table.row_of("levels.txt", &entry, measured.map_err(|error| error.to_string()));
/// let [file, title] = ["levels.txt", "Easy"].map(|text| Value::Text(text.to_owned()));
/// assert_eq!(row.values(), [file, title, Value::Count(3), Value::Absent]);
/// assert_eq!(row.omissions(), []);
/// # Ok::<(), tiltgraph::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Row<'a> {
    pub(crate) table: &'a Table,
    /// One value for each column of [`Table::computed`], whether or not it is shown.
    pub(super) values: Vec<Value>,
    omissions: Vec<Omission>,
}

impl Row<'_> {
    /// Returns one value for each name in [`Table::header`].
    pub fn values(&self) -> &[Value] {
        &self.values[..self.table.shown().len()]
    }

    /// Returns the reasons why any figures are absent from the row although they exist.
    pub fn omissions(&self) -> &[Omission] {
        &self.omissions
    }

    pub(crate) fn into_values(mut self) -> Vec<Value> {
        self.values.truncate(self.table.shown().len());
        self.values
    }

    /// Estimates the size of the row in the table's format, once any absent figures are filled in.
    #[cfg(feature = "cli")]
    pub(crate) fn estimated_bytes(&self) -> usize {
        let typical =
            |value: &Value| if *value == Value::Absent { Value::Count(10) } else { value.clone() };
        let values: Vec<Value> = self.values().iter().map(typical).collect();
        let bytes_with = |rows: usize| -> std::io::Result<usize> {
            let mut out = Vec::new();
            let mut writer =
                super::RowWriter::new(self.table.format, self.table.header(), &mut out)?;
            (0..rows).try_for_each(|_| writer.write(&values))?;
            writer.finish()?;
            Ok(out.len())
        };
        // The difference leaves out the header.
        let [one, two] = [1, 2].map(|rows| bytes_with(rows).expect("writing to memory succeeds"));
        two - one
    }

    /// Calls `fill` with each column and its value, so that the caller can set the values that only
    /// it knows, such as the file name.
    pub(crate) fn fill(&mut self, mut fill: impl FnMut(Column, &mut Value)) {
        for (column, value) in self.table.computed().zip(&mut self.values) {
            fill(column, value);
        }
    }

    pub(crate) fn set(&mut self, column: Column, value: &Value) {
        self.fill(|other, cell| {
            if other == column {
                cell.clone_from(value);
            }
        });
    }

    /// Fills in the columns `file` and `board`, for a row that does not come from an [`Entry`].
    #[doc(hidden)]
    pub fn set_origin(&mut self, file: &str, number: usize) {
        self.set(Column::File, &file.to_owned().into());
        self.set(Column::Board, &number.into());
    }

    /// Returns the number of the table's conditions that the row does not satisfy.
    pub(crate) fn failures(&self) -> usize {
        let tested = self.table.conditions.iter().zip(&self.values[self.table.shown().len()..]);
        tested.filter(|(condition, value)| !condition.holds(value)).count()
    }
}

impl Table {
    /// Returns the row for `board`. Only the columns that the table needs are computed, and those
    /// that do not depend on the board alone, such as `file`, are left absent.
    ///
    /// # Errors
    ///
    /// Returns [`TooManyStates`](crate::ErrorKind::TooManyStates) or
    /// [`Cancelled`](crate::ErrorKind::Cancelled) if `budget` stops the work, and
    /// [`OutOfMemory`](crate::ErrorKind::OutOfMemory) if memory runs out. Returns
    /// [`TooLarge`](crate::ErrorKind::TooLarge) if the board is too large for `idle_pieces` or for a
    /// pack.
    pub fn measure(&self, board: &Board, budget: Budget) -> Result<Row<'_>, Error> {
        if self.is_for_pack {
            BoardLimits::DRAWN.check(board)?;
        }
        let (mut needs_graph, mut needs_memory) = (false, false);
        for column in self.computed() {
            if column == Column::IdlePieces {
                check_pieces(board)?;
            }
            needs_graph |= matches!(column, Column::Trick | Column::Explanation);
            let Column::Field(field) = column else { continue };
            needs_graph |= field.needs_graph();
            needs_memory |= matches!(field.formula, Formula::Measure(_));
        }
        if !needs_graph {
            return self.compute_row(board, None, budget);
        }
        let analysis = Analysis::of_with(board, budget, self.settings);
        let analysis = analysis.as_ref().map_err(Error::clone)?;
        if needs_memory {
            analysis.ensure_memory_to_measure()?;
        }
        self.compute_row(board, Some(analysis), budget)
    }

    /// Returns the row for an `analysis` that already exists, so that games of your own can be
    /// filtered and ranked like boards.
    ///
    /// `title` holds the analysis's [name](Analysis::with_name). The measures use the analysis's own
    /// move limit and budget. If it has no board, the columns that need one are absent.
    ///
    /// # Errors
    ///
    /// Returns the errors of [`measure`](Self::measure).
    pub fn measure_analysis(&self, analysis: &Analysis, budget: Budget) -> Result<Row<'_>, Error> {
        analysis.ensure_memory_to_measure()?;
        let mut row = match analysis.board_if_any() {
            Some(board) => self.compute_row(board, Some(analysis), budget)?,
            None => {
                let row = self.row(|column| match column {
                    Column::Field(field) => field.value(analysis),
                    _ => Value::Absent,
                });
                Row { omissions: analysis.omissions(), ..row }
            }
        };
        row.set(Column::Title, &analysis.name().map(str::to_owned).into());
        Ok(row)
    }

    /// Computes the row for `board`. `analysis` may be `None` only if no column needs the whole
    /// graph.
    fn compute_row(
        &self,
        board: &Board,
        analysis: Option<&Analysis>,
        budget: Budget,
    ) -> Result<Row<'_>, Error> {
        let optimal_moves = || match analysis {
            Some(analysis) => Ok(analysis.optimal_moves()),
            None => fewest_moves(board, usize::MAX, budget),
        };
        let mut values = Vec::with_capacity(self.computed().count());
        for column in self.computed() {
            values.push(match (column, analysis) {
                (Column::Field(field), Some(analysis)) => field.value(analysis),
                (Column::Field(field), None) => {
                    field.value_without_graph(board, self.settings.move_limit)
                }
                (Column::Trick, Some(analysis)) => {
                    analysis.trick().map(|trick| trick.to_string()).into()
                }
                (Column::Explanation, Some(analysis)) => analysis.explanation().join(" ").into(),
                // `WhatIf` later subtracts the original board's moves from this value.
                (Column::Change, _) => optimal_moves()?.into(),
                (Column::IdlePieces, _) => optimal_moves()?
                    .map(|moves| idle_pieces(board, moves, budget))
                    .transpose()?
                    .into(),
                _ => column.spell(board),
            });
        }
        let omissions = analysis.map(Analysis::omissions).unwrap_or_default();
        Ok(Row { table: self, values, omissions })
    }

    /// Returns the row for `entry`, with its title and its place in `file` filled in. `measured` is
    /// the result of [`measure`](Self::measure), or else the text for the `error` column.
    #[doc(hidden)]
    pub fn row_of<'a>(
        &'a self,
        file: &str,
        entry: &Entry,
        measured: Result<Row<'a>, String>,
    ) -> Row<'a> {
        let (mut row, error) = match measured {
            Ok(row) => (row, None),
            Err(error) => (self.unmeasured(entry.board.as_ref().ok()), Some(error)),
        };
        row.fill(|column, value| match column {
            Column::File => *value = file.to_owned().into(),
            Column::Board => *value = entry.number.into(),
            Column::Line => *value = entry.line().into(),
            Column::Title => *value = entry.title.clone().into(),
            Column::Error => *value = error.clone().into(),
            _ => {}
        });
        row
    }

    /// Returns the row for a board that could not be measured. `board` is `None` if it could not
    /// even be read.
    pub(crate) fn unmeasured(&self, board: Option<&Board>) -> Row<'_> {
        self.row(|column| board.map_or(Value::Absent, |board| column.spell(board)))
    }

    /// Returns a row that gets the value of each column from the function `value`.
    pub(crate) fn row(&self, value: impl FnMut(Column) -> Value) -> Row<'_> {
        Row { table: self, values: self.computed().map(value).collect(), omissions: Vec::new() }
    }
}

fn idle_pieces(board: &Board, moves: usize, budget: Budget) -> Result<usize, Error> {
    without_idle_pieces(board, moves, budget).try_fold(0, |count, edited| edited.map(|_| count + 1))
}
