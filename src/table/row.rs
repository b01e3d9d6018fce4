//! The values of one row, and measuring a board for them.

use super::{Column, Table};
use crate::{
    analysis::{Analysis, Formula, Omission, Value, idle_pieces::without_idle_pieces},
    board::Board,
    budget::Budget,
    error::Error,
    graph::fewest_moves,
    text::Entry,
};

/// One row of a [`Table`], which may yet fail its conditions.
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
    /// One for each column that the table computes, shown or not.
    pub(super) values: Vec<Value>,
    omissions: Vec<Omission>,
}

impl Row<'_> {
    /// One for each name of [`Table::header`].
    pub fn values(&self) -> &[Value] {
        &self.values[..self.table.shown().len()]
    }

    /// Why figures that exist are absent from it.
    pub fn omissions(&self) -> &[Omission] {
        &self.omissions
    }

    pub(crate) fn into_values(mut self) -> Vec<Value> {
        self.values.truncate(self.table.shown().len());
        self.values
    }

    /// Lets the caller put in what only it knows.
    pub(crate) fn fill(&mut self, mut fill: impl FnMut(Column, &mut Value)) {
        for (column, value) in self.table.computed().zip(&mut self.values) {
            fill(column, value);
        }
    }

    /// The number of conditions that do not hold.
    pub(crate) fn failures(&self) -> usize {
        let tested = self.table.conditions.iter().zip(&self.values[self.table.shown().len()..]);
        tested.filter(|(condition, value)| !condition.holds(value)).count()
    }
}

impl Table {
    /// Computes what the board tells by itself, and nothing that the table does not need.
    ///
    /// # Errors
    ///
    /// Those of the [`Budget`].
    pub fn measure(&self, board: &Board, budget: Budget) -> Result<Row<'_>, Error> {
        let (mut needs_graph, mut needs_room) = (false, false);
        for column in self.computed() {
            needs_graph |= matches!(column, Column::Trick | Column::Explanation);
            let Column::Field(field) = column else { continue };
            needs_graph |= field.needs_graph();
            needs_room |= matches!(field.formula, Formula::Measure(_));
        }
        if !needs_graph {
            return self.read_off(board, None, budget);
        }
        let analysis = Analysis::of_with(board, budget, self.settings);
        let analysis = analysis.as_ref().map_err(Error::clone)?;
        if needs_room {
            analysis.ensure_memory_to_measure()?;
        }
        self.read_off(board, Some(analysis), budget)
    }

    fn read_off(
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
                // `WhatIf` takes the original's moves from these.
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

    /// The row of a board from a file: what was measured, or else the text for its `error` column,
    /// with the board's title and place.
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

    /// The row of a board that could not be measured, or not even read.
    pub(crate) fn unmeasured(&self, board: Option<&Board>) -> Row<'_> {
        self.row(|column| board.map_or(Value::Absent, |board| column.spell(board)))
    }

    /// A row whose values are all known.
    pub(crate) fn row(&self, value: impl FnMut(Column) -> Value) -> Row<'_> {
        Row { table: self, values: self.computed().map(value).collect(), omissions: Vec::new() }
    }
}

fn idle_pieces(board: &Board, moves: usize, budget: Budget) -> Result<usize, Error> {
    without_idle_pieces(board, moves, budget).try_fold(0, |count, edited| edited.map(|_| count + 1))
}
