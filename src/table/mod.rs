//! Tables of boards: which columns to compute, which rows to keep, and how to sort and write them.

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

/// The columns, conditions and sort order of a table. The manual's `docs/formats.md` describes the
/// columns.
///
/// [`measure`](Self::measure) computes the [`Row`] for a board, and [`WhatIf`](crate::WhatIf),
/// [`Starts`](crate::Starts) and [`Counts`](crate::Counts) make rows of their own.
/// [`select`](Self::select) filters and sorts rows, and a [`TableWriter`]
/// streams them.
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
    /// Every column that the table can show, filter or sort by.
    columns: Vec<Column>,
    pub(crate) format: Format,
    pub(crate) shown: Vec<Column>,
    pub(crate) conditions: Vec<Condition>,
    pub(crate) sort: Option<Column>,
    reverse: bool,
    distinct: bool,
    pub(crate) settings: Settings,
    /// Whether the rows are for a pack, whose pages must be able to draw each board.
    pub(crate) is_for_pack: bool,
}

/// How a [`TableWriter`] writes a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// CSV with a header. Text that a spreadsheet would take for a formula gets a `'` before it.
    Csv,
    /// A JSON array with one object for each row.
    Json,
    /// The board of each row in the judge format, instead of the columns.
    Boards,
    /// The board of each row in the judge format, under its title.
    TitledBoards,
}

impl Table {
    /// Creates a CSV table that shows the default columns of `kind`, and neither filters nor sorts.
    pub fn new(kind: TableKind) -> Self {
        Self::of(kind.columns()).columns(kind.default_columns()).expect("the default columns exist")
    }

    /// Creates a table that has exactly `columns`, and shows all of them.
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
            is_for_pack: false,
        }
    }

    /// Shows the columns in `names`, which are separated by commas and may include `all`.
    ///
    /// # Errors
    ///
    /// Returns [`InvalidRequest`](crate::ErrorKind::InvalidRequest) if a name is unknown. The
    /// message lists the available columns.
    pub fn columns(self, names: &str) -> Result<Self, Error> {
        let shown = Column::find_all(names, &self.columns);
        Ok(Self { shown: shown.map_err(Error::invalid_request)?, ..self })
    }

    /// Keeps only the rows that satisfy `condition`, such as `optimal_moves >= 10`, as well as
    /// every earlier condition. An absent value satisfies no condition.
    ///
    /// # Errors
    ///
    /// Returns [`InvalidRequest`](crate::ErrorKind::InvalidRequest) if `condition` is malformed,
    /// names an unknown column, or has a value that does not suit its column.
    pub fn filter(mut self, condition: &str) -> Result<Self, Error> {
        let condition = Condition::parse(condition, &self.columns);
        self.conditions.push(condition.map_err(Error::invalid_request)?);
        Ok(self)
    }

    /// Sorts the rows by `column`, which need not be shown. The smallest values come first, and
    /// absent values come last.
    ///
    /// # Errors
    ///
    /// Returns [`InvalidRequest`](crate::ErrorKind::InvalidRequest) if `column` is unknown. The
    /// message lists the available columns.
    pub fn sort(self, column: &str) -> Result<Self, Error> {
        let column = Column::find(column, &self.columns);
        Ok(Self { sort: Some(column.map_err(Error::invalid_request)?), ..self })
    }

    /// Makes the [`sort`](Self::sort) put the largest values first.
    pub fn reverse(self) -> Self {
        Self { reverse: true, ..self }
    }

    /// Keeps only the first of any boards that are rotations or mirror images of one another.
    pub fn distinct(self) -> Self {
        Self { distinct: true, ..self }
    }

    /// Sets the move limit for every board. See
    /// [`Analysis::with_move_limit`](crate::Analysis::with_move_limit).
    pub fn move_limit(mut self, moves: usize) -> Self {
        self.settings.move_limit = moves;
        self
    }

    /// Sets the model player's budget for every board. See
    /// [`Analysis::with_player_budget`](crate::Analysis::with_player_budget).
    pub fn player_budget(mut self, times: u64) -> Self {
        self.settings.player_budget = times;
        self
    }

    /// Sets the output format. With [`Format::Boards`] or [`Format::TitledBoards`], a column is
    /// computed only if a condition or the sort needs it.
    pub fn format(self, format: Format) -> Self {
        Self { format, ..self }
    }

    /// Returns the names of the columns that are shown.
    pub fn header(&self) -> Vec<&'static str> {
        self.shown().iter().map(|column| column.name()).collect()
    }

    /// Returns the type of each column of the [`header`](Self::header).
    pub fn kinds(&self) -> Vec<ValueKind> {
        self.shown().iter().map(|column| column.kind()).collect()
    }

    /// Filters and sorts `rows`, and returns the shown values of each row that is kept.
    ///
    /// # Errors
    ///
    /// Returns [`InvalidRequest`](crate::ErrorKind::InvalidRequest) if a row was made by a table
    /// with different columns, conditions or order, and
    /// [`OutOfMemory`](crate::ErrorKind::OutOfMemory) if the rows do not fit in memory.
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

    /// Returns an error if `row` was made by a table with different columns, conditions or order.
    pub(crate) fn check_made(&self, row: &Row) -> Result<(), Error> {
        let other = row.table;
        let is_alike = self.shown() == other.shown()
            && self.conditions == other.conditions
            && (self.sort, self.distinct) == (other.sort, other.distinct);
        is_alike
            .then_some(())
            .ok_or_else(|| Error::invalid_request("the row was made by another table"))
    }

    /// Returns roughly how long [`measure`](Self::measure) takes, as a multiple of the time to
    /// build the board's graph.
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

    /// Returns the column of each value that a [`Row`] stores, in order: the shown columns, one
    /// column for each condition, the sort column if there is one, and `canonical` if the table is
    /// distinct. A column can appear more than once.
    pub(crate) fn computed(&self) -> impl Iterator<Item = Column> + '_ {
        let tested = self.conditions.iter().map(|condition| condition.column);
        let canonical = self.distinct.then_some(Column::Canonical);
        self.shown().iter().copied().chain(tested).chain(self.sort).chain(canonical)
    }
}
