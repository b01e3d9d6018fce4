//! What is asked of a family, and which method answers it.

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
    tally::{Length, Tally, Values},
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

pub(super) const USUAL_COLUMNS: [&str; 4] =
    ["walls", "red_marbles", "blue_marbles", "optimal_moves"];

/// A count of the boards of a [`Family`] by any columns.
///
/// Counting by walls, marbles and optimal moves is fastest, because all placements of the marbles
/// share one search. For any other column it analyses one board of each set of rotations and mirror
/// images.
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
    /// It shows the columns that are counted by, and has the conditions on boards.
    pub(super) measured: Table,
    /// Those on `boards` and `example`.
    row_conditions: Vec<Condition>,
    pub(super) share: Shard,
}

/// Gets the counts so far.
type Keep<'a> = &'a mut dyn FnMut(&Counts);

impl Survey {
    /// By `walls`, `red_marbles`, `blue_marbles` and `optimal_moves`.
    pub fn new(family: Family) -> Self {
        Self::of(family, Table::of(USUAL_COLUMNS.map(Column::field).into()))
    }

    pub(crate) fn of(family: Family, measured: Table) -> Self {
        Self { family, measured, row_conditions: Vec::new(), share: Shard::WHOLE }
    }

    /// By these columns, given with commas between them: any that a board tells by itself, and
    /// that are the same for its rotations and mirror images.
    ///
    /// # Errors
    ///
    /// [`InvalidRequest`](crate::ErrorKind::InvalidRequest), with the columns that there are.
    pub fn by(mut self, columns: &str) -> Result<Self, Error> {
        columns.split(',').try_for_each(check_symmetric)?;
        let columns =
            Column::find_all(columns, &symmetric_columns()).map_err(Error::invalid_request)?;
        self.measured.shown = columns.into_iter().unique_by(|column| column.name()).collect();
        Ok(self)
    }

    /// Counts only the boards for which a condition of [`Table::filter`] holds. One on `boards` or
    /// `example` goes to its [`table`](Self::table) instead.
    ///
    /// # Errors
    ///
    /// As for [`by`](Self::by).
    pub fn filter(mut self, condition: &str) -> Result<Self, Error> {
        condition.split(['=', '!', '<', '>']).take(1).try_for_each(check_symmetric)?;
        let columns = [symmetric_columns(), vec![Column::Boards, Column::Example]].concat();
        let condition = Condition::parse(condition, &columns).map_err(Error::invalid_request)?;
        if condition.column.is_symmetric() {
            self.measured.conditions.push(condition);
        } else {
            self.row_conditions.push(condition);
        }
        Ok(self)
    }

    /// As [`Analysis::with_move_limit`](crate::Analysis::with_move_limit).
    pub fn move_limit(self, moves: usize) -> Self {
        Self { measured: self.measured.move_limit(moves), ..self }
    }

    /// Only share `number`, from 1, of `shares` that take about as long as one another.
    ///
    /// # Errors
    ///
    /// If the number is outside the shares, or a condition is on `boards` or `example`.
    pub fn shard(self, number: u32, shares: u32) -> Result<Self, Error> {
        if let Some(condition) = self.row_conditions.first() {
            let cause = format!("{condition} can be judged only once the shards are merged");
            return Err(Error::invalid_request(cause));
        }
        let share = Shard::new(number, shares).ok_or_else(|| {
            Error::invalid_request(format!("there is no shard {number} of {shares}"))
        })?;
        Ok(Self { share, ..self })
    }

    /// The table for its [`Counts::rows`].
    pub fn table(&self) -> Table {
        let mut table = table_by(&self.measured.shown);
        table.conditions.clone_from(&self.row_conditions);
        table
    }

    /// Counts exactly, on every thread of the current rayon pool.
    ///
    /// # Errors
    ///
    /// Returns the errors of [`check`](Self::check) and those of the [`Budget`].
    pub fn count(&self, budget: Budget) -> Result<Counts, Error> {
        self.count_from(None, budget, None)
    }

    /// Whether these counts are the progress of this very survey, by the same method of counting.
    pub fn can_resume(&self, earlier: &Counts) -> bool {
        earlier.units.is_some()
            && self.family.check().is_ok()
            && (&earlier.scope, earlier.share) == (&self.scope(), self.share)
            && earlier.by == self.measured.shown
    }

    /// Like [`count`](Self::count), and gives `keep` the counts so far every few seconds. It goes
    /// on from `earlier` ones [if it can](Self::can_resume), with the same result.
    ///
    /// # Errors
    ///
    /// As for [`count`](Self::count).
    pub fn resume(
        &self,
        earlier: Option<Counts>,
        budget: Budget,
        mut keep: impl FnMut(&Counts),
    ) -> Result<Counts, Error> {
        self.count_from(earlier.filter(|earlier| self.can_resume(earlier)), budget, Some(&mut keep))
    }

    fn count_from(
        &self,
        earlier: Option<Counts>,
        budget: Budget,
        keep: Option<Keep>,
    ) -> Result<Counts, Error> {
        self.check(Some(u64::MAX))?;
        let family = &self.family;
        if !self.is_by_length() {
            let method = ByBoard::new(family, &self.measured);
            return self.run(&method, &|values, _| Some(values.clone()), earlier, budget, keep);
        }
        let values = |length: &Length, example: &Board| self.values_by_length(length.1, example);
        if Sliced::fits(family) {
            self.run(&Sliced::new(family), &values, earlier, budget, keep)
        } else if ByLanes::fits(family) {
            self.run(&ByLanes::new(family), &values, earlier, budget, keep)
        } else {
            self.run(&Plain::new(family), &values, earlier, budget, keep)
        }
    }

    /// Whether boards of one makeup and length agree in every column that it needs.
    pub(super) fn is_by_length(&self) -> bool {
        self.measured.computed().all(|column| match column {
            Column::Field(field) if field.needs_graph() => {
                matches!(field.name, "optimal_moves" | "solvable" | "within_limit")
            }
            column => matches!(column, Column::Field(_)),
        })
    }

    /// The row of the boards that are like `example`, unless they fail a condition.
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

    /// Counts in rounds, after each of which every unit up to some point is done.
    pub(super) fn run<M: Method>(
        &self,
        method: &M,
        values: &dyn Fn(&M::Key, &Board) -> Option<Values>,
        earlier: Option<Counts>,
        budget: Budget,
        mut keep: Option<Keep>,
    ) -> Result<Counts, Error> {
        let units = self.share.of(method.units());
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
                keep.is_some().then(|| Instant::now() + round_length(began.elapsed(), pause));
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
                share: self.share,
                units: (next < units.end).then_some((next - units.start, units.len())),
                by: self.measured.shown.clone(),
                rows: merged.into_rows(),
            };
            match &mut keep {
                Some(keep) if counts.units.is_some() => keep(&counts),
                _ => return Ok(counts),
            }
            pause = paused.elapsed();
        }
    }

    fn scope(&self) -> Scope {
        let (family, table) = (&self.family, &self.measured);
        let most_walls = family.piece_counts().map(|makeup| makeup.walls).max().unwrap_or(0);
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

/// An interruption should lose little, and the `pause` to keep the counts should cost little.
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
        .with_help("pattern stands for solution, and canonical for layout")),
        _ => Ok(()),
    }
}
