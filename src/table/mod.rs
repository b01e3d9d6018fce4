//! What is asked of each board of a table: which columns, which rows, and in what order.

mod cells;
mod column;
mod condition;
mod csv_writer;
pub(crate) mod graph_tables;
pub(crate) mod json;
mod kind;
mod options;
mod row;
mod row_writer;
mod selection;
mod writer;

pub(crate) use column::Column;
pub(crate) use condition::Condition;
pub(crate) use csv_writer::CsvWriter;
pub use kind::TableKind;
pub use row::Row;
pub(crate) use row_writer::RowWriter;
pub(crate) use selection::Selection;
pub use writer::TableWriter;

use crate::{
    analysis::{Settings, Value, ValueKind},
    error::Error,
    support::memory::check_growth,
};

/// The columns, conditions and order of a table. The manual's `docs/formats.md` has the columns.
///
/// [`measure`](Self::measure) makes a [`Row`] of a board, and [`WhatIf`](crate::WhatIf),
/// [`Starts`](crate::Starts) and [`Counts`](crate::Counts) make rows of their own.
/// [`select`](Self::select) filters and sorts rows, and a [`TableWriter`](crate::TableWriter) streams
/// them.
///
/// ```
/// use tiltgraph::{Budget, Table, TableKind, Value};
///
/// let table = Table::new(TableKind::Boards)
///     .columns("optimal_moves,within_limit")?
///     .filter("solvable = true")?
///     .sort("player_moves")?
///     .reverse()
///     .distinct()
///     .move_limit(1)
///     .player_budget(2);
/// let mut rows = Vec::new();
/// for layout in ["R./O.", "R../.#O", "R#./#.O", ".R/.O"] {
///     rows.push(table.measure(&layout.parse()?, Budget::default())?);
/// }
/// assert_eq!(table.header(), ["optimal_moves", "within_limit"]);
/// assert_eq!(
///     table.select(rows)?,
///     [[Value::Count(2), Value::Flag(false)], [Value::Count(1), Value::Flag(true)]]
/// );
/// # Ok::<(), tiltgraph::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Table {
    /// Those that it can have.
    columns: Vec<Column>,
    pub(crate) format: Format,
    pub(crate) shown: Vec<Column>,
    pub(crate) conditions: Vec<Condition>,
    pub(crate) sort: Option<Column>,
    reverse: bool,
    distinct: bool,
    pub(crate) settings: Settings,
}

/// How a [`TableWriter`](crate::TableWriter) writes a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// With a header. Text that a spreadsheet would take for a formula gets a `'` before it.
    Csv,
    /// An array with an object for each row.
    Json,
    /// The board of each row in judge format, in place of the columns.
    Boards,
    /// The same, each under its title.
    TitledBoards,
}

impl Table {
    /// With the default columns and every row, in the order that they come, as CSV.
    pub fn new(kind: TableKind) -> Self {
        Self::of(kind.columns()).columns(kind.default_columns()).expect("the default columns exist")
    }

    /// It shows them all.
    pub(crate) fn of(columns: Vec<Column>) -> Self {
        Self {
            shown: columns.clone(),
            columns,
            format: Format::Csv,
            conditions: Vec::new(),
            sort: None,
            reverse: false,
            distinct: false,
            settings: Settings::default(),
        }
    }

    /// Shows these columns, given with commas between them. `all` can be among them.
    ///
    /// # Errors
    ///
    /// [`InvalidRequest`](crate::ErrorKind::InvalidRequest), with the columns that there are.
    pub fn columns(self, names: &str) -> Result<Self, Error> {
        let shown = Column::find_all(names, &self.columns);
        Ok(Self { shown: shown.map_err(Error::invalid_request)?, ..self })
    }

    /// Keeps the rows for which a condition such as `optimal_moves >= 10` holds, beside any
    /// earlier ones. An absent value matches nothing.
    ///
    /// # Errors
    ///
    /// As for [`columns`](Self::columns).
    pub fn filter(mut self, condition: &str) -> Result<Self, Error> {
        let condition = Condition::parse(condition, &self.columns);
        self.conditions.push(condition.map_err(Error::invalid_request)?);
        Ok(self)
    }

    /// Orders the rows by a column, shown or not: smallest first, and absent values last.
    ///
    /// # Errors
    ///
    /// As for [`columns`](Self::columns).
    pub fn sort(self, column: &str) -> Result<Self, Error> {
        let column = Column::find(column, &self.columns);
        Ok(Self { sort: Some(column.map_err(Error::invalid_request)?), ..self })
    }

    /// Sorts largest first.
    pub fn reverse(self) -> Self {
        Self { reverse: true, ..self }
    }

    /// Keeps the first of boards that are rotations or mirror images of one another.
    pub fn distinct(self) -> Self {
        Self { distinct: true, ..self }
    }

    /// As [`Analysis::with_move_limit`](crate::Analysis::with_move_limit).
    pub fn move_limit(mut self, moves: usize) -> Self {
        self.settings.move_limit = moves;
        self
    }

    /// As [`Analysis::with_player_budget`](crate::Analysis::with_player_budget).
    pub fn player_budget(mut self, times: u64) -> Self {
        self.settings.player_budget = times;
        self
    }

    /// How it is written. The formats of boards compute none of the columns.
    pub fn format(self, format: Format) -> Self {
        Self { format, ..self }
    }

    /// The names of the columns that are shown.
    pub fn header(&self) -> Vec<&'static str> {
        self.shown().iter().map(|column| column.name()).collect()
    }

    /// The type of each column of the [`header`](Self::header).
    pub fn kinds(&self) -> Vec<ValueKind> {
        self.shown().iter().map(|column| column.kind()).collect()
    }

    /// The values of the rows that are kept, in order.
    ///
    /// # Errors
    ///
    /// [`InvalidRequest`](crate::ErrorKind::InvalidRequest) for a row that another table made, and
    /// [`OutOfMemory`](crate::ErrorKind::OutOfMemory).
    pub fn select<'a>(
        &self,
        rows: impl IntoIterator<Item = Row<'a>>,
    ) -> Result<Vec<Vec<Value>>, Error> {
        let (mut selection, mut selected) = (Selection::new(self), Vec::new());
        for (count, row) in rows.into_iter().enumerate() {
            self.check_made(&row)?;
            check_growth(count)?;
            selected.extend(selection.offer(row, ()).map(|(values, ())| values));
        }
        selected.extend(selection.finish().into_iter().map(|(_, values, ())| values));
        Ok(selected)
    }

    /// Refuses a row that was made for other columns, conditions or order than this table has.
    pub(crate) fn check_made(&self, row: &Row) -> Result<(), Error> {
        let other = row.table;
        let is_alike = self.shown() == other.shown()
            && self.conditions == other.conditions
            && (self.sort, self.distinct) == (other.sort, other.distinct);
        is_alike
            .then_some(())
            .ok_or_else(|| Error::invalid_request("the row was made by another table"))
    }

    /// About how long [`measure`](Self::measure) takes, in units of building the board's graph.
    pub(crate) fn cost(&self) -> f64 {
        1.0 + self.computed().map(Column::cost).sum::<f64>()
    }

    fn shown(&self) -> &[Column] {
        match self.format {
            Format::Csv | Format::Json => &self.shown,
            Format::Boards => &[Column::Text],
            Format::TitledBoards => &[Column::Title, Column::Text],
        }
    }

    /// Those shown, then those of the conditions, then that of the sort, then `canonical`.
    pub(crate) fn computed(&self) -> impl Iterator<Item = Column> + '_ {
        let tested = self.conditions.iter().map(|condition| condition.column);
        let canonical = self.distinct.then_some(Column::Canonical);
        self.shown().iter().copied().chain(tested).chain(self.sort).chain(canonical)
    }
}
