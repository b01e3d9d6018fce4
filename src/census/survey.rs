//! The request for a census, the choice of a method for it, and the loop that saves its progress.

use std::{
    sync::atomic::Ordering,
    time::{Duration, Instant},
};

use itertools::Itertools;

use super::{
    Counts, Scope, Shard,
    by_board::ByBoard,
    by_lanes::ByLanes,
    counts::table_by,
    method::{Method, count_units},
    plain::Plain,
    scope::METHOD,
    sliced::Sliced,
    tally::{LengthKey, Tally, Values},
};
use crate::{
    analysis::Value,
    board::Board,
    budget::Budget,
    error::Error,
    family::Family,
    support::memory::check_growth,
    table::{Column, Condition, Table},
};

pub(super) const DEFAULT_COLUMNS: [&str; 4] =
    ["walls", "red_marbles", "blue_marbles", "optimal_moves"];

/// A request to count the boards of a [`Family`], grouped by any columns.
///
/// Counting by walls, marbles and optimal moves is fastest, because one search solves all
/// placements of the marbles among the same walls. A column that needs more of the graph makes the
/// survey analyse boards one by one, though it still skips the rotations and mirror images of each
/// arrangement of hole and walls.
///
/// ```
/// use tiltgraph::{Budget, Family, Survey, Value};
///
/// let survey = Survey::new(Family::new(5, 5)).by("within_limit")?.move_limit(2);
/// let survey = survey.filter("dead_ends = 0")?;
/// survey.check(None)?;
/// let mut latest = None;
/// let counts = survey.resume(None, Budget::default(), |so_far| latest = Some(so_far.clone()))?;
/// assert!(latest.is_none_or(|so_far| survey.can_resume(&so_far) && so_far.share_done() < 1.0));
/// let table = survey.table();
/// assert_eq!(table.select(counts.rows(&table))?[1][0], Value::Flag(true));
/// # Ok::<(), tiltgraph::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Survey {
    pub(super) family: Family,
    /// The table that measures boards. It shows the columns to count by, and holds the conditions
    /// that a board must meet to be counted.
    pub(super) measured: Table,
    /// The conditions on `boards` and `example`, which apply to the finished rows.
    row_conditions: Vec<Condition>,
    pub(super) shard: Shard,
}

/// A callback that receives the counts so far.
type SaveProgress<'a> = &'a mut dyn FnMut(&Counts);

impl Survey {
    /// Creates a survey that counts `family` by `walls`, `red_marbles`, `blue_marbles` and
    /// `optimal_moves`.
    pub fn new(family: Family) -> Self {
        Self::of(family, Table::of(DEFAULT_COLUMNS.map(Column::field).into()))
    }

    /// Creates a survey that counts `family` by the columns of `measured`, under its conditions.
    pub(crate) fn of(family: Family, measured: Table) -> Self {
        Self { family, measured, row_conditions: Vec::new(), shard: Shard::WHOLE }
    }

    /// Sets the columns to count by. `columns` is a list of names separated by commas. Each column
    /// must depend only on the board, and be the same for its rotations and mirror images.
    ///
    /// # Errors
    ///
    /// Returns [`InvalidRequest`](crate::ErrorKind::InvalidRequest) if a column changes when a
    /// board is turned, or is unknown. The error for an unknown column names the valid ones.
    pub fn by(mut self, columns: &str) -> Result<Self, Error> {
        columns.split(',').try_for_each(check_symmetric)?;
        let columns =
            Column::find_all(columns, &symmetric_columns()).map_err(Error::invalid_request)?;
        self.measured.shown = columns.into_iter().unique_by(|column| column.name()).collect();
        Ok(self)
    }

    /// Counts only the boards that meet `condition`, which is written as for [`Table::filter`]. A
    /// condition on `boards` or `example` selects rows instead of boards, so it is added to the
    /// survey's [`table`](Self::table).
    ///
    /// # Errors
    ///
    /// Returns [`InvalidRequest`](crate::ErrorKind::InvalidRequest) if `condition` is malformed, or
    /// if its column is unknown or changes when a board is turned.
    pub fn filter(mut self, condition: &str) -> Result<Self, Error> {
        condition.split(['=', '!', '<', '>']).take(1).try_for_each(check_symmetric)?;
        let columns = [symmetric_columns(), vec![Column::Boards, Column::Example]].concat();
        let condition = Condition::parse(condition, &columns).map_err(Error::invalid_request)?;
        if condition.column.is_symmetric() {
            self.measured.conditions.push(condition);
        } else {
            self.row_conditions.push(condition);
        }
        let Shard { number, count } = self.shard;
        if self.shard == Shard::WHOLE { Ok(self) } else { self.shard(number, count) }
    }

    /// Sets the move limit of every board to `moves`, as
    /// [`Analysis::with_move_limit`](crate::Analysis::with_move_limit) does.
    pub fn move_limit(self, moves: usize) -> Self {
        Self { measured: self.measured.move_limit(moves), ..self }
    }

    /// Divides the work into `shards` parts that take about equally long, and restricts the survey
    /// to part `number`, which counts from 1. [`Counts::merge`] combines the results.
    ///
    /// # Errors
    ///
    /// Returns [`InvalidRequest`](crate::ErrorKind::InvalidRequest) if `number` is not in
    /// `1..=shards`, or if the survey has a condition on `boards` or `example`.
    pub fn shard(self, number: u32, shards: u32) -> Result<Self, Error> {
        if let Some(condition) = self.row_conditions.first() {
            let cause = format!("{condition} can be judged only once the shards are merged");
            return Err(Error::invalid_request(cause));
        }
        let shard = Shard::new(number, shards).ok_or_else(|| {
            Error::invalid_request(format!("there is no shard {number} of {shards}"))
        })?;
        Ok(Self { shard, ..self })
    }

    /// Returns the table to pass to [`Counts::rows`] for this survey's results.
    pub fn table(&self) -> Table {
        let mut table = table_by(&self.measured.shown);
        table.conditions.clone_from(&self.row_conditions);
        table
    }

    /// Counts the boards exactly, on every thread of the current rayon pool.
    ///
    /// # Errors
    ///
    /// Returns the errors of the [`Budget`], and those of [`check`](Self::check) with `max_boards`
    /// set to `u64::MAX`. Call `check` first to refuse a survey that would take too long.
    pub fn count(&self, budget: Budget) -> Result<Counts, Error> {
        self.count_from(None, budget, None)
    }

    /// Returns whether `earlier` is the unfinished progress of this same survey and shard, made by
    /// the same method of counting.
    pub fn can_resume(&self, earlier: &Counts) -> bool {
        earlier.units.is_some()
            && self.family.check().is_ok()
            && (&earlier.scope, earlier.shard) == (&self.scope(), self.shard)
            && earlier.by == self.measured.shown
    }

    /// Counts as [`count`](Self::count) does, and passes the counts so far to `save` every few
    /// seconds.
    ///
    /// The survey continues from `earlier` if [`can_resume`](Self::can_resume) accepts it, and
    /// otherwise starts from the beginning. The result is the same either way.
    ///
    /// # Errors
    ///
    /// Returns the same errors as [`count`](Self::count).
    pub fn resume(
        &self,
        earlier: Option<Counts>,
        budget: Budget,
        mut save: impl FnMut(&Counts),
    ) -> Result<Counts, Error> {
        self.count_from(earlier.filter(|earlier| self.can_resume(earlier)), budget, Some(&mut save))
    }

    fn count_from(
        &self,
        earlier: Option<Counts>,
        budget: Budget,
        save: Option<SaveProgress>,
    ) -> Result<Counts, Error> {
        self.check(Some(u64::MAX))?;
        let family = &self.family;
        if !self.is_by_length() {
            let method = ByBoard::new(family, &self.measured);
            return self.run(&method, &|values, _| Some(values.clone()), earlier, budget, save);
        }
        let values = |length: &LengthKey, example: &Board| self.values_by_length(length.1, example);
        if Sliced::fits(family) {
            self.run(&Sliced::new(family), &values, earlier, budget, save)
        } else if ByLanes::fits(family) {
            self.run(&ByLanes::new(family), &values, earlier, budget, save)
        } else {
            self.run(&Plain::new(family), &values, earlier, budget, save)
        }
    }

    /// Returns whether a board's piece counts and length decide every column that the survey needs,
    /// so that a method that counts by length is enough.
    pub(super) fn is_by_length(&self) -> bool {
        self.measured.computed().all(|column| match column {
            Column::Field(field) if field.needs_graph() => {
                matches!(field.name, "optimal_moves" | "solvable" | "within_limit")
            }
            column => matches!(column, Column::Field(_)),
        })
    }

    /// Returns the row values of the boards that take `moves` and have the piece counts of
    /// `example`, or `None` if those boards fail a condition.
    pub(super) fn values_by_length(&self, moves: Option<usize>, example: &Board) -> Option<Values> {
        let limit = self.measured.settings.move_limit;
        let row = self.measured.row(|column| match (column, column.name()) {
            (_, "optimal_moves") => moves.into(),
            (_, "solvable") => moves.is_some().into(),
            (_, "within_limit") => moves.is_some_and(|moves| moves <= limit).into(),
            (Column::Field(field), _) => field.value_without_graph(example, limit),
            _ => Value::Absent,
        });
        (row.failures() == 0).then(|| Values(row.into_values()))
    }

    /// Counts the survey's shard with `method`, continuing from `earlier`. `values` turns a key and
    /// its example into the values of a row, or into `None` if those boards are not to be counted.
    ///
    /// With `save`, the work is done in rounds. After a round, every unit before some point is done
    /// and no later one has begun, so one number records the progress.
    pub(super) fn run<M: Method>(
        &self,
        method: &M,
        values: &dyn Fn(&M::Key, &Board) -> Option<Values>,
        earlier: Option<Counts>,
        budget: Budget,
        mut save: Option<SaveProgress>,
    ) -> Result<Counts, Error> {
        let units = self.shard.of(method.units());
        let (done, earlier_rows) = match earlier {
            Some(Counts { units: Some((done, all)), rows, .. }) if all == units.len() => {
                (done, rows)
            }
            _ => (0, Vec::new()),
        };
        if let Some(progress) = budget.progress {
            progress.units.store(units.len(), Ordering::Relaxed);
            progress.units_done.store(done, Ordering::Relaxed);
        }
        let mut tallies: Vec<_> = (0..rayon::current_num_threads()).map(|_| Tally::new()).collect();
        let (began, mut pause) = (Instant::now(), Duration::ZERO);
        let mut next = units.start + done;
        loop {
            let deadline =
                save.is_some().then(|| Instant::now() + round_length(began.elapsed(), pause));
            next = count_units(method, next..units.end, deadline, &mut tallies, budget)?;
            let paused = Instant::now();
            let mut merged = Tally::of_rows(earlier_rows.iter().cloned());
            for (key, count) in tallies.iter().flat_map(|tally| &tally.0) {
                check_growth(merged.0.len())?;
                if let Some(values) = values(key, &count.example) {
                    merged.add(values, count.boards, count.unit, || count.example.clone());
                }
            }
            let counts = Counts {
                scope: self.scope(),
                shard: self.shard,
                units: (next < units.end).then_some((next - units.start, units.len())),
                by: self.measured.shown.clone(),
                rows: merged.into_rows(),
            };
            match &mut save {
                Some(save) if counts.units.is_some() => save(&counts),
                _ => return Ok(counts),
            }
            pause = paused.elapsed();
        }
    }

    fn scope(&self) -> Scope {
        let (family, table) = (&self.family, &self.measured);
        let most_walls = family.piece_counts().map(|pieces| pieces.walls).max().unwrap_or(0);
        Scope {
            size: [family.rows, family.cols],
            walls: [*family.walls.start(), most_walls],
            red: [*family.red.start(), *family.red.end()],
            blue: [*family.blue.start(), *family.blue.end()],
            hole: family.hole.map(|cell| cell.to_string()),
            conditions: table.conditions.iter().map(ToString::to_string).sorted().collect_vec(),
            move_limit: table.settings.move_limit,
            method: METHOD,
            boards: family.boards().unwrap_or_default() as u64,
        }
    }
}

/// Returns how long to count before the next save. Rounds are short so that an interruption loses
/// little, but are at least 20 times the `pause` that the last save took, so that saving costs
/// little.
fn round_length(elapsed: Duration, pause: Duration) -> Duration {
    (elapsed / 10).clamp(Duration::from_millis(500), Duration::from_secs(10)).max(20 * pause)
}

fn symmetric_columns() -> Vec<Column> {
    Column::of_boards().into_iter().filter(|column| column.is_symmetric()).collect()
}

fn check_symmetric(name: &str) -> Result<(), Error> {
    match Column::find(name, &Column::of_boards()) {
        Ok(column) if !column.is_symmetric() => Err(Error::invalid_request(format!(
            "{} changes when a board is turned, so a census cannot use it",
            column.name()
        ))
        .with_help("use pattern in place of solution, and canonical in place of layout")),
        _ => Ok(()),
    }
}
