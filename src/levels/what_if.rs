//! The table that shows what each small edit of a board would do.

use crate::{
    analysis::Value,
    board::{Board, Edit, EditKind, check_edits, count_edits, what_if},
    budget::Budget,
    error::Error,
    graph::fewest_moves,
    support::runner::in_order,
    table::{Column, Row, Table},
};

/// Measures each small edit of a board, to make the rows of a table of
/// [`Edits`](crate::TableKind::Edits).
///
/// ```
/// use tiltgraph::{Budget, EditKind, Table, TableKind, Value, WhatIf};
///
/// let board = "R.O/...".parse()?;
/// let kinds = EditKind::usual_for(&board);
/// let what_if = WhatIf::new(&board, &kinds, Budget::default())?;
/// let table = Table::new(TableKind::Edits).columns("change")?.filter("change > 0")?;
/// let mut rows = Vec::new();
/// what_if.rows(&table, |round| {
///     rows.extend(round.into_iter().map(|(_, row, _)| row));
///     Ok(())
/// })?;
/// assert_eq!(rows.len(), what_if.rows_at_most());
/// assert_eq!(table.select(rows)?, [[Value::Change(2)]]);
/// # Ok::<(), tiltgraph::Error>(())
/// ```
#[derive(Debug)]
pub struct WhatIf<'a> {
    board: &'a Board,
    kinds: &'a [EditKind],
    budget: Budget<'a>,
    /// The optimal moves of the unedited board, or `None` if it cannot be won.
    original: Option<usize>,
}

impl<'a> WhatIf<'a> {
    /// Prepares to try the edits of the given `kinds` on `board`, and solves the unedited board.
    ///
    /// # Errors
    ///
    /// Returns the errors of the [`Budget`]. Returns [`TooLarge`](crate::ErrorKind::TooLarge) if the
    /// edited copies of a large board would have over 2 billion cells together.
    pub fn new(board: &'a Board, kinds: &'a [EditKind], budget: Budget<'a>) -> Result<Self, Error> {
        check_edits(board, kinds, "the table")?;
        let original = fewest_moves(board, usize::MAX, budget)?;
        Ok(Self { board, kinds, budget, original })
    }

    /// Returns an upper bound on the number of rows. A few of the edits that it counts may not
    /// leave a valid board, and those get no row.
    pub fn rows_at_most(&self) -> usize {
        count_edits(self.board, self.kinds)
    }

    /// Measures each edited board with `table`, and passes the edits and their rows to `emit`,
    /// several at a time and in order, as [`in_order`] does. If an edited board exceeds the budget,
    /// its row has no figures and comes with the error.
    ///
    /// # Errors
    ///
    /// Returns the first error from `emit`, which stops the work.
    pub fn rows<'t, Stop: Send>(
        &self,
        table: &'t Table,
        mut emit: impl FnMut(Vec<(Edit, Row<'t>, Option<Error>)>) -> Result<(), Stop> + Send,
    ) -> Result<(), Stop> {
        let work = |(_, edited): &mut (Edit, Board), budget: Budget| table.measure(edited, budget);
        let complete = |((edit, edited), measured): ((Edit, Board), Result<Row<'t>, Error>)| {
            let (mut row, error) = match measured {
                Ok(row) => (row, None),
                Err(error) => (table.unmeasured(Some(&edited)), Some(error)),
            };
            self.describe(&edit, &mut row);
            (edit, row, error)
        };
        in_order(what_if(self.board, self.kinds), self.budget, work, |round| {
            emit(round.into_iter().map(complete).collect())
        })
    }

    /// Estimates the size of the output if `table` keeps a row for every edit. No board is solved.
    #[cfg(feature = "cli")]
    pub(crate) fn estimated_bytes(&self, table: &Table) -> usize {
        let Some((edit, edited)) = what_if(self.board, self.kinds).next() else { return 0 };
        let mut row = table.unmeasured(Some(&edited));
        self.describe(&edit, &mut row);
        self.rows_at_most().saturating_mul(row.estimated_bytes())
    }

    /// Fills in the columns of `row` that describe `edit`.
    fn describe(&self, edit: &Edit, row: &mut Row) {
        row.fill(|column, value| match column {
            Column::Edit => *value = edit.kind().to_string().into(),
            Column::Cell => *value = edit.cell().to_string().into(),
            Column::ToCell => *value = edit.to_cell().map(|cell| cell.to_string()).into(),
            Column::Change => *value = self.change_to(value),
            _ => {}
        });
    }

    fn change_to(&self, optimal_moves: &Value) -> Value {
        match (optimal_moves, self.original) {
            (&Value::Count(new), Some(old)) => Value::Change(new as i64 - old as i64),
            _ => Value::Absent,
        }
    }
}
