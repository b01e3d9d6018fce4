//! What is asked of each board of a table: which columns, which rows, and in what order.

use std::collections::HashSet;

use super::{Column, Condition, edits::without_idle_pieces};
use crate::{
    analysis::{Analysis, Formula, Omission, Settings, Value},
    board::Board,
    error::Error,
    graph::solve_within,
    limits::Budget,
    wording::as_spreadsheet_text,
};

#[derive(Clone, Default)]
pub(crate) struct Query {
    pub shown: Vec<Column>,
    pub conditions: Vec<Condition>,
    pub sort: Option<Column>,
    pub reverse: bool,
    /// Whether to keep only the first of boards that are turns of one another.
    pub distinct: bool,
    pub settings: Settings,
}

/// One value for each column of a query, shown or not, and why any are absent.
pub(crate) struct Figures {
    pub values: Vec<Value>,
    pub omissions: Vec<Omission>,
}

impl Query {
    /// Those shown, then those of the conditions, then that of the sort, then `canonical`.
    fn columns(&self) -> impl Iterator<Item = Column> + '_ {
        let tested = self.conditions.iter().map(|condition| condition.column);
        let canonical = self.distinct.then_some(Column::Canonical);
        self.shown.iter().copied().chain(tested).chain(self.sort).chain(canonical)
    }

    /// Computes what the board tells by itself, and nothing that the columns do not need. `change`
    /// is given as `optimal_moves`.
    pub fn measure(&self, board: &Board, budget: Budget) -> Result<Figures, Error> {
        let mut analysis = None;
        let mut needs_room = false;
        for column in self.columns() {
            let Column::Field(field) = column else { continue };
            needs_room |= matches!(field.formula, Formula::Measure(_));
            if field.needs_graph() && analysis.is_none() {
                analysis = Some(Analysis::of(board, budget)?.with_settings(self.settings));
            }
        }
        if let Some(analysis) = analysis.as_ref().filter(|_| needs_room) {
            analysis.ensure_room_to_measure()?;
        }
        let optimal_moves = || match &analysis {
            Some(analysis) => Ok(analysis.optimal_moves()),
            None => Ok(solve_within(board, usize::MAX, budget)?.map(|tilts| tilts.len())),
        };
        let mut values = Vec::with_capacity(self.columns().count());
        for column in self.columns() {
            values.push(match (column, &analysis) {
                (Column::Field(field), Some(analysis)) => field.value(analysis),
                (Column::Field(field), None) => {
                    field.value_without_graph(board, self.settings.move_limit)
                }
                (Column::Change, _) => optimal_moves()?.into(),
                (Column::IdlePieces, _) => optimal_moves()?
                    .map(|moves| idle_pieces(board, moves, budget))
                    .transpose()?
                    .into(),
                _ => spelled_out(column, board),
            });
        }
        let omissions = analysis.as_ref().map(Analysis::omissions).unwrap_or_default();
        Ok(Figures { values, omissions })
    }

    /// The figures of a board that could not be measured, or not even read.
    pub fn unmeasured(&self, board: Option<&Board>) -> Figures {
        self.figures(|column| board.map_or(Value::Absent, |board| spelled_out(column, board)))
    }

    /// The figures of a row whose values are all known.
    pub fn figures(&self, value: impl FnMut(Column) -> Value) -> Figures {
        Figures { values: self.columns().map(value).collect(), omissions: Vec::new() }
    }

    /// Lets the caller put in what only it knows, such as the file.
    pub fn fill(&self, figures: &mut Figures, mut fill: impl FnMut(Column, &mut Value)) {
        for (column, value) in self.columns().zip(&mut figures.values) {
            fill(column, value);
        }
    }

    /// The number of conditions that do not hold.
    pub fn failures(&self, figures: &Figures) -> usize {
        let tested = self.conditions.iter().zip(&figures.values[self.shown.len()..]);
        tested.filter(|(condition, value)| !condition.holds(value)).count()
    }
}

fn spelled_out(column: Column, board: &Board) -> Value {
    match column {
        Column::Layout => board.layout().into(),
        Column::Canonical => board.canonical().into(),
        _ => Value::Absent,
    }
}

fn idle_pieces(board: &Board, moves: usize, budget: Budget) -> Result<usize, Error> {
    without_idle_pieces(board, moves, budget).try_fold(0, |count, edited| edited.map(|_| count + 1))
}

/// Filters rows, and passes them straight on or holds them back to sort them. Each carries an
/// `Extra` of the caller's.
pub(crate) struct Selection<'a, Extra> {
    query: &'a Query,
    seen: HashSet<String>,
    held: Vec<(Value, Vec<Value>, Extra)>,
    pub unmatched: usize,
    pub repeated: usize,
}

impl<'a, Extra> Selection<'a, Extra> {
    pub fn new(query: &'a Query) -> Self {
        Self { query, seen: HashSet::new(), held: Vec::new(), unmatched: 0, repeated: 0 }
    }

    /// Gives the row back, with only the columns shown, if it can be written now.
    pub fn offer(&mut self, figures: Figures, extra: Extra) -> Option<(Vec<Value>, Extra)> {
        if self.query.failures(&figures) > 0 {
            self.unmatched += 1;
            return None;
        }
        let mut values = figures.values;
        if self.query.distinct
            && let Some(Value::Text(canonical)) = values.pop()
            && !self.seen.insert(canonical)
        {
            self.repeated += 1;
            return None;
        }
        let key = self.query.sort.and_then(|_| values.pop());
        values.truncate(self.query.shown.len());
        match key {
            None => return Some((values, extra)),
            // Text sorts as it is printed.
            Some(Value::Text(text)) => {
                self.held.push((as_spreadsheet_text(&text).into_owned().into(), values, extra))
            }
            Some(key) => self.held.push((key, values, extra)),
        }
        None
    }

    /// The rows that were held back, in order, each after its value in the sort column.
    pub fn finish(mut self) -> Vec<(Value, Vec<Value>, Extra)> {
        self.held.sort_by(|a, b| a.0.compare(&b.0, self.query.reverse));
        self.held
    }
}
