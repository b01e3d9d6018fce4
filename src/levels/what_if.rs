//! The table of what every small edit would do.

use crate::{
    analysis::Value,
    board::{Board, Edit, EditKind, edits, what_if},
    budget::Budget,
    error::Error,
    graph::fewest_moves,
    support::runner::in_order,
    table::{Column, Row, Table},
};

/// The rows of a table of [`Edits`](crate::TableKind::Edits).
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
    /// The board's own optimal moves.
    original: Option<usize>,
}

impl<'a> WhatIf<'a> {
    /// Solves the board as it stands.
    ///
    /// # Errors
    ///
    /// Those of the [`Budget`].
    pub fn new(board: &'a Board, kinds: &'a [EditKind], budget: Budget<'a>) -> Result<Self, Error> {
        let original = fewest_moves(board, usize::MAX, budget)?;
        Ok(Self { board, kinds, budget, original })
    }

    /// It may count a few edits that leave no valid board.
    pub fn rows_at_most(&self) -> usize {
        edits(self.board, self.kinds).count()
    }

    /// Gives each edit with its row, in rounds as [`in_order`] does. If the edited board is past
    /// the budget, the row has no figures and comes with the error.
    ///
    /// # Errors
    ///
    /// The first that `emit` gives, which stops the work.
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
            row.fill(|column, value| match column {
                Column::Edit => *value = edit.kind().to_string().into(),
                Column::Cell => *value = edit.cell().to_string().into(),
                Column::ToCell => *value = edit.to_cell().map(|cell| cell.to_string()).into(),
                Column::Change => *value = self.change_to(value),
                _ => {}
            });
            (edit, row, error)
        };
        in_order(what_if(self.board, self.kinds), self.budget, work, |round| {
            emit(round.into_iter().map(complete).collect())
        })
    }

    fn change_to(&self, optimal_moves: &Value) -> Value {
        match (optimal_moves, self.original) {
            (&Value::Count(new), Some(old)) => Value::Change(new as i64 - old as i64),
            _ => Value::Absent,
        }
    }
}
