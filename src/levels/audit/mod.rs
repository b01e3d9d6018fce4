//! Auditing a set of levels: whether they are in order of difficulty, and where playtesters went
//! wrong.

mod builder;
mod play;
mod results;
pub(crate) mod statistics;

use std::fmt;

pub use builder::AuditBuilder;
pub(crate) use play::{Playtest, WrongTurn};

use crate::{
    analysis::{Trick, Value},
    error::{Error, Warning},
    table::{Column, Row},
    text::Entry,
};

/// The fewest played levels through which a line is fitted to predict the players' times.
pub(crate) const MIN_LEVELS_TO_FIT: usize = 5;

/// A row for each level of some files or packs, which says whether the level is out of place and
/// how playtesters fared on it. [`AuditPage`](crate::AuditPage) shows the same as a web page.
///
/// ```
/// use tiltgraph::{AuditBuilder, BoardReader, Budget, Table, TableKind, Value};
///
/// let mut builder = AuditBuilder::new();
/// builder.add_file("levels.txt", BoardReader::new(&b"R../.#O\nR.O/...\nR./O."[..]));
/// builder.read_results("ann.csv", &b"layout,solved,seconds,play\nR.O/...,true,12,R"[..])?;
///
/// let table = Table::new(TableKind::Playtest).columns("level,seconds")?.filter("players > 0")?;
/// let audit = builder.finish(&table, Budget::default())?;
/// assert!(audit.faults().is_empty() && audit.warnings().is_empty());
/// assert_eq!(table.select(audit.rows())?, [[Value::Count(2), Value::Count(12)]]);
/// # Ok::<(), tiltgraph::Error>(())
/// ```
#[derive(Debug)]
pub struct Audit<'t> {
    pub(crate) levels: Vec<AuditedLevel<'t>>,
    /// Whether any file of results was given, even if none of its rows could be used.
    pub(crate) has_results: bool,
    /// The number of files that have a result for some level, or the number of players of the most
    /// played level if that is higher.
    pub(crate) players: usize,
    faults: Vec<Fault>,
    warnings: Vec<(String, Warning)>,
}

/// A level that could not be measured, or a row of results that could not be used.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Fault {
    /// The name of the file that holds the level or the row.
    pub file: String,
    /// The number of the line on which the level or the row starts, counted from 1.
    pub line: u64,
    /// What is wrong.
    pub error: Error,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}:{}: {}",
            self.file,
            self.error.line().unwrap_or(self.line),
            self.error.cause()
        )
    }
}

/// A level as it was given to the audit.
#[derive(Debug)]
pub(crate) struct GivenLevel {
    pub file: String,
    /// The name of the level's tier, if it is in a named tier of a pack.
    pub tier_name: Option<String>,
    /// The index of the file or named tier within which the level is judged.
    pub group: usize,
    pub entry: Entry,
}

/// A level with its measurements. The figures are absent if it could not be measured.
#[derive(Debug)]
pub(crate) struct AuditedLevel<'t> {
    pub given: GivenLevel,
    row: Row<'t>,
    pub is_measured: bool,
    pub optimal_moves: Option<usize>,
    pub player_moves: Option<f64>,
    pub trick: Option<Trick>,
    /// The number that the level would have if its group were sorted by `player_moves`.
    pub rank: Option<usize>,
    pub placed: Option<Placed>,
    /// How the players fared, if anyone played the level.
    pub playtest: Option<Playtest>,
    /// The time that `player_moves` predicts, from the line that is fitted to the whole group.
    pub predicted_seconds: Option<f64>,
}

/// The way in which a level is out of place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Placed {
    /// The level is harder than its place suggests.
    Early,
    /// The level is easier than its place suggests.
    Late,
}

impl<'t> Audit<'t> {
    /// Returns a row for each level, in the order in which the levels were added.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = Row<'t>> {
        self.levels.iter().map(AuditedLevel::row)
    }

    /// Returns the levels that could not be measured, and the rows of results that were left out
    /// because they are damaged. A board that could not be read is not listed: its error is in its
    /// [`Entry`], and in the column `error`.
    pub fn faults(&self) -> &[Fault] {
        &self.faults
    }

    /// Returns the warnings about the input, each with the name of its file. They include the rows
    /// for boards that are not among the levels, and the files that were given twice.
    pub fn warnings(&self) -> &[(String, Warning)] {
        &self.warnings
    }
}

impl<'t> AuditedLevel<'t> {
    pub fn number(&self) -> usize {
        self.given.entry.number
    }

    /// Returns the players' median time divided by the predicted time.
    pub fn surprise(&self) -> Option<f64> {
        Some(self.playtest.as_ref()?.positive_seconds() / self.predicted_seconds?)
    }

    fn row(&self) -> Row<'t> {
        let playtest = self.playtest.as_ref();
        let turn = playtest.and_then(|playtest| playtest.wrong_turn.as_ref());
        let mut row = self.row.clone();
        row.fill(|column, value| {
            *value = match column {
                Column::Level => self.number().into(),
                Column::Rank => self.rank.into(),
                Column::Placed => self.placed.map(|placed| placed.name().to_owned()).into(),
                Column::Players if !self.is_measured => Value::Absent,
                Column::Players => playtest.map_or(0, |playtest| playtest.players).into(),
                Column::Solved => playtest.map(Playtest::share_solved).into(),
                Column::Seconds => playtest.map(|playtest| playtest.seconds).into(),
                Column::Surprise => self.surprise().into(),
                Column::WrongTurn => turn.map(WrongTurn::letters).into(),
                Column::WrongTurnPlayers => turn.map(|turn| turn.players).into(),
                _ => return,
            }
        });
        row
    }
}

impl Placed {
    pub fn name(self) -> &'static str {
        match self {
            Self::Early => "early",
            Self::Late => "late",
        }
    }
}

/// Sets the `rank` and `placed` of each level of `group` that has a figure for `player_moves`. The
/// other levels keep their places.
fn judge_order(group: &mut [AuditedLevel]) {
    let levels = group.len();
    let mut ranked: Vec<(f64, &mut AuditedLevel)> =
        group.iter_mut().filter_map(|level| Some((level.player_moves?, level))).collect();
    let numbers: Vec<usize> = ranked.iter().map(|(_, level)| level.number()).collect();
    ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
    for ((_, level), &rank) in ranked.into_iter().zip(&numbers) {
        let distance = rank.abs_diff(level.number());
        let placed = if rank > level.number() { Placed::Early } else { Placed::Late };
        level.rank = Some(rank);
        level.placed = (distance >= 2 && 5 * distance > levels).then_some(placed);
    }
}

/// Sets the `predicted_seconds` of the played levels of `group`, from a line that is fitted through
/// the logarithms of their `player_moves` and their times.
fn predict_times(group: &mut [AuditedLevel]) {
    let point = |level: &AuditedLevel| {
        Some((level.player_moves?.ln(), level.playtest.as_ref()?.positive_seconds().ln()))
    };
    let points: Vec<(f64, f64)> = group.iter().filter_map(point).collect();
    if points.len() >= MIN_LEVELS_TO_FIT {
        let line = statistics::least_squares_line(&points);
        for level in group {
            level.predicted_seconds = point(level).map(|(moves, _)| line(moves).exp());
        }
    }
}
