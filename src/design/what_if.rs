//! The table of what every small edit would do.

use super::{Column, Edit, EditKind, Figures, Query, edits::edits, what_if};
use crate::{
    analysis::Value,
    board::Board,
    error::Error,
    graph::solve_within,
    limits::Budget,
    runner::{Finished, Runner},
};

pub(crate) struct WhatIf<'a> {
    board: &'a Board,
    kinds: &'a [EditKind],
    /// The board's own optimal moves.
    original: Option<usize>,
}

pub(crate) struct EditRow {
    pub edit: Edit,
    pub edited: Board,
    pub figures: Figures,
    /// Why the figures are absent, if they are.
    pub error: Option<Error>,
    pub is_last_for_now: bool,
}

impl<'a> WhatIf<'a> {
    pub fn new(board: &'a Board, kinds: &'a [EditKind], budget: Budget) -> Result<Self, Error> {
        let original = solve_within(board, usize::MAX, budget)?.map(|tilts| tilts.len());
        Ok(Self { board, kinds, original })
    }

    /// It may count a few edits that leave no valid board.
    pub fn rows_at_most(&self) -> usize {
        edits(self.board, self.kinds).count()
    }

    pub fn run<Stop: Send>(
        &self,
        query: &Query,
        runner: Runner,
        mut emit: impl FnMut(EditRow) -> Result<(), Stop> + Send,
    ) -> Result<(), Stop> {
        let work = |(_, edited): &mut (Edit, Board), budget: Budget| query.measure(edited, budget);
        runner.run(what_if(self.board, self.kinds), work, |finished| {
            let Finished { job: (edit, edited), result, is_last_for_now } = finished;
            let (mut figures, error) = match result {
                Ok(figures) => (figures, None),
                Err(error) => (query.unmeasured(Some(&edited)), Some(error)),
            };
            query.fill(&mut figures, |column, value| match column {
                Column::Edit => *value = edit.kind().to_string().into(),
                Column::Cell => *value = edit.cell().to_string().into(),
                Column::ToCell => *value = edit.to_cell().map(|cell| cell.to_string()).into(),
                Column::Change => *value = self.change_to(value),
                _ => {}
            });
            emit(EditRow { edit, edited, figures, error, is_last_for_now })
        })
    }

    fn change_to(&self, optimal_moves: &Value) -> Value {
        match (optimal_moves, self.original) {
            (&Value::Count(new), Some(old)) => Value::Change(new as i64 - old as i64),
            _ => Value::Absent,
        }
    }
}
