//! Collecting the levels and the playtesters' results for an audit, and measuring them.

use std::{
    collections::HashMap,
    fs::File,
    io::{self, BufReader, Read},
    path::{Path, PathBuf},
};

use itertools::Itertools;
use serde::Deserialize;
use walkdir::{DirEntry, WalkDir};

use super::{
    Audit, AuditedLevel, Fault, GivenLevel, Playtest, judge_order, predict_times,
    results::{Attempt, LevelKey, ResultsFile, invalid_results, read_rows},
};
use crate::{
    analysis::{Analysis, Trick},
    budget::Budget,
    error::{Error, ErrorKind, Warning},
    levels::Pack,
    support::runner::in_order,
    table::{Row, Table},
    text::{BoardReader, Entry},
};

/// Collects levels and playtesters' results, and makes an [`Audit`] of them.
#[derive(Debug, Default)]
#[must_use]
pub struct AuditBuilder {
    levels: Vec<GivenLevel>,
    results: Vec<ResultsFile>,
    warnings: Vec<(String, Warning)>,
}

/// An attempt together with the index of its file and the number of its line.
type Sourced<'a> = (usize, u64, &'a Attempt);

/// The fields of a level in `pack.json` that an audit needs.
#[derive(Deserialize)]
struct PackedLevel {
    level: usize,
    title: Option<String>,
    layout: String,
    tier: usize,
    tier_name: Option<String>,
}

/// What the audit learns from one level's graph.
struct Measured<'t> {
    row: Row<'t>,
    optimal_moves: Option<usize>,
    player_moves: Option<f64>,
    trick: Option<Trick>,
    playtest: Option<Playtest>,
    /// The index and the fault of each attempt that was left out.
    rejected: Vec<(usize, Error)>,
}

impl AuditBuilder {
    /// Creates a builder with no levels and no results.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds every board of `reader` as a level of the file called `name`. Each file is judged by
    /// itself. A damaged board gets a row with its `error`.
    pub fn add_file(&mut self, name: &str, mut reader: BoardReader<impl Read>) {
        while let Some(entry) = reader.next_entry() {
            self.add_level(name, entry);
        }
    }

    /// Adds `entry` as the next level of the file called `name`. A new file begins when the name
    /// changes, or when the entries' numbers start again.
    pub fn add_level(&mut self, name: &str, entry: Entry) {
        self.add(name, None, false, entry);
    }

    fn add(&mut self, file: &str, tier_name: Option<String>, begins_group: bool, entry: Entry) {
        let group = self.levels.last().map_or(0, |last| {
            let is_new = begins_group || last.file != file || last.entry.number >= entry.number;
            last.group + usize::from(is_new)
        });
        self.levels.push(GivenLevel { file: file.to_owned(), tier_name, group, entry });
    }

    /// Returns the number of levels that have been added.
    pub fn level_count(&self) -> usize {
        self.levels.len()
    }

    /// Returns whether `path` is a folder that [`add_pack`](Self::add_pack) can read.
    pub fn is_pack(path: &Path) -> bool {
        [Pack::JSON_FILE, Pack::BOARDS_FILE].iter().all(|name| path.join(name).is_file())
    }

    /// Adds the levels of the pack in `folder`, under the pack's own numbers. Each named tier is
    /// judged by itself, and a pack without named tiers is judged as a whole.
    ///
    /// # Errors
    ///
    /// Returns [`Io`](ErrorKind::Io) if the folder's `pack.json` cannot be read, and
    /// [`InvalidBoard`](ErrorKind::InvalidBoard) if it is damaged.
    pub fn add_pack(&mut self, folder: &Path) -> Result<(), Error> {
        let path = folder.join(Pack::JSON_FILE);
        let about = |error: Error| error.about(&path.display().to_string());
        let file = File::open(&path).map_err(Error::unreadable).map_err(about)?;
        let text = BufReader::new(encoding_rs_io::DecodeReaderBytes::new(file));
        let levels: Vec<PackedLevel> = serde_json::from_reader(text)
            .map_err(|error| about(Error::invalid(format!("it is not a pack's table: {error}"))))?;
        let levels_before = self.levels.len();
        let (name, mut latest_tier) = (folder.display().to_string(), None);
        for PackedLevel { level, title, layout, tier, tier_name } in levels {
            let board = layout.parse().map_err(|error: Error| {
                about(Error::invalid(format!("level {level}: {}", error.cause())))
            })?;
            let begins_group = latest_tier.replace(tier) != Some(tier) && tier_name.is_some();
            self.add(&name, tier_name, begins_group, Entry { title, ..Entry::new(level, board) });
        }
        let boards = folder.join(Pack::BOARDS_FILE);
        let packed = self.levels[levels_before..]
            .iter()
            .map(|level| level.entry.board.as_ref().ok().cloned());
        if File::open(&boards).is_ok_and(|file| !BoardReader::new(file).map(Result::ok).eq(packed))
        {
            let message = "the boards have changed since they were packed, and the audit uses the packed ones";
            self.warn(&boards.display().to_string(), 1, message);
        }
        Ok(())
    }

    /// Adds the results in the CSV file at `path`, or in every `.csv` file at any depth in that
    /// folder. Returns the paths of the files that held results.
    ///
    /// # Errors
    ///
    /// Returns the errors of [`read_results`](Self::read_results), with the file's name in the
    /// message. In a folder, a file that holds something else only causes a warning, unless no file
    /// holds results.
    pub fn add_results(&mut self, path: &Path) -> Result<Vec<PathBuf>, Error> {
        let about = |error: Error, path: &Path| error.about(&path.display().to_string());
        let is_hidden = |entry: &DirEntry| entry.file_name().as_encoded_bytes().starts_with(b".");
        let is_csv =
            |path: &Path| path.extension().is_some_and(|end| end.eq_ignore_ascii_case("csv"));
        let walk = WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter();
        let mut files = Vec::new();
        for entry in walk.filter_entry(|entry| entry.depth() == 0 || !is_hidden(entry)) {
            let entry = entry.map_err(|error| {
                let path = error.path().unwrap_or(path).to_owned();
                let cause =
                    error.into_io_error().unwrap_or(io::Error::other("its links form a loop"));
                about(Error::unreadable(cause), &path)
            })?;
            let is_named = entry.depth() == 0;
            if entry.file_type().is_dir() || !(is_named || is_csv(entry.path())) {
                continue;
            }
            let name = entry.path().display().to_string();
            let file = File::open(entry.path()).map_err(Error::unreadable);
            match file.and_then(|file| self.read_results(&name, file)) {
                Ok(()) => files.push(entry.into_path()),
                Err(error) if error.kind() == ErrorKind::InvalidResults && !is_named => {
                    self.warn(&name, 1, format!("the file is passed over: {}", error.cause()));
                }
                Err(error) => return Err(about(error, entry.path())),
            }
        }
        if files.is_empty() {
            return Err(about(
                invalid_results("no .csv file in it holds a playtester's results"),
                path,
            ));
        }
        Ok(files)
    }

    /// Adds one playtester's results from `csv`, and calls that file `name` in messages. A damaged
    /// row is left out, and is listed in [`Audit::faults`].
    ///
    /// # Errors
    ///
    /// Returns [`Io`](ErrorKind::Io) if reading fails, and
    /// [`InvalidResults`](ErrorKind::InvalidResults) if the header is not that of results.
    pub fn read_results(&mut self, name: &str, csv: impl Read) -> Result<(), Error> {
        let (attempts, faults): (Vec<_>, Vec<_>) = read_rows(csv)?
            .into_iter()
            .map(|(line, row)| match row {
                Ok(attempt) => Ok((line, attempt)),
                Err(error) => Err(Fault { file: name.to_owned(), line, error }),
            })
            .partition_result();
        self.results.push(ResultsFile { name: name.to_owned(), attempts, faults });
        Ok(())
    }

    /// Keeps only the file with the most playing time from each player, and warns of the others.
    fn drop_repeated_results(&mut self) {
        let mut files = std::mem::take(&mut self.results);
        files.sort_by(|a, b| b.total_seconds().total_cmp(&a.total_seconds()));
        for file in files {
            if let Some(kept) = self.results.iter().find(|kept| kept.is_of_same_player(&file)) {
                let message = format!(
                    "these results are the same player's as those in {}, so they count only once",
                    kept.name
                );
                self.warn(&file.name, file.attempts[0].0, message);
                continue;
            }
            if file.attempts.iter().any(|(_, attempt)| matches!(attempt.level, LevelKey::Number(_)))
            {
                self.warn(&file.name, 1, "the file has no column `layout`, so its rows are matched by `level`, which is wrong if the levels have moved since");
            }
            self.results.push(file);
        }
        self.results.sort_by(|a, b| a.name.cmp(&b.name));
    }

    fn warn(&mut self, file: &str, line: u64, message: impl Into<String>) {
        self.warnings.push((file.to_owned(), Warning::new(line, message)));
    }

    /// Measures the levels in parallel, and returns the audit. `table` should be of the kind
    /// [`Audit`](crate::TableKind::Audit), or [`Playtest`](crate::TableKind::Playtest) if there are
    /// results.
    ///
    /// # Errors
    ///
    /// Returns [`Cancelled`](ErrorKind::Cancelled) if `budget` is cancelled. A level that exceeds
    /// the budget gets a row without figures, and is listed in [`Audit::faults`].
    pub fn finish<'t>(mut self, table: &'t Table, budget: Budget) -> Result<Audit<'t>, Error> {
        self.drop_repeated_results();
        let Self { levels: given, mut results, mut warnings } = self;
        let mut faults: Vec<Fault> =
            results.iter_mut().flat_map(|file| file.faults.drain(..)).collect();
        let attempts = match_attempts(&given, &results, &mut warnings);
        let players = attempts.iter().flatten().map(|&(file, ..)| file).unique().count();
        let has_results = !results.is_empty();
        let mut levels = Vec::new();
        let work = |(level, attempts): &mut (GivenLevel, Vec<Sourced>), budget: Budget| {
            measure(level, attempts, table, budget)
        };
        in_order(given.into_iter().zip(attempts), budget, work, |round| {
            for ((given, attempts), measured) in round {
                let (measured, error) = match measured {
                    Ok(measured) => (Some(measured), None),
                    Err(error) if error.kind() == ErrorKind::Cancelled => return Err(error),
                    Err(error) => (None, Some(error)),
                };
                let rejected = measured.iter().flat_map(|measured| &measured.rejected);
                faults.extend(rejected.map(|(index, error)| {
                    let (file, line, _) = attempts[*index];
                    Fault { file: results[file].name.clone(), line, error: error.clone() }
                }));
                let (file, line) = (given.file.clone(), given.entry.line());
                let fault = error.map(|error| Fault { file, line, error });
                let cause = fault.as_ref().map(Fault::to_string).unwrap_or_default();
                faults.extend(fault.filter(|_| given.entry.board.is_ok()));
                levels.push(AuditedLevel::new(given, measured.ok_or(cause), table));
            }
            Ok(())
        })?;
        for group in levels.chunk_by_mut(|a, b| a.given.group == b.given.group) {
            judge_order(group);
            predict_times(group);
        }
        faults.sort_by(|a, b| (&a.file, a.line).cmp(&(&b.file, b.line)));
        // A file that was made by joining others holds several players.
        let playtests = levels.iter().filter_map(|level| level.playtest.as_ref());
        let players = playtests.map(|playtest| playtest.players).fold(players, usize::max);
        Ok(Audit { levels, has_results, players, faults, warnings })
    }
}

impl<'t> AuditedLevel<'t> {
    /// Makes a level from its measurements, or else from the text for its `error` column.
    fn new(given: GivenLevel, measured: Result<Measured<'t>, String>, table: &'t Table) -> Self {
        let is_measured = measured.is_ok();
        let (row, optimal_moves, player_moves, trick, playtest) = match measured {
            Ok(Measured { row, optimal_moves, player_moves, trick, playtest, .. }) => {
                (Ok(row), optimal_moves, player_moves, trick, playtest)
            }
            Err(cause) => (Err(cause), None, None, None, None),
        };
        Self {
            row: table.row_of(&given.file, &given.entry, row),
            given,
            is_measured,
            optimal_moves,
            player_moves,
            trick,
            playtest,
            rank: None,
            placed: None,
            predicted_seconds: None,
        }
    }
}

fn measure<'t>(
    level: &GivenLevel,
    attempts: &[Sourced],
    table: &'t Table,
    budget: Budget,
) -> Result<Measured<'t>, Error> {
    let board = level.entry.board.as_ref().map_err(Error::clone)?;
    let analysis = Analysis::of_with(board, budget, table.settings)?;
    analysis.ensure_memory_to_measure()?;
    // These two come before the row, so that the row lists them if they have to be omitted.
    let (player_moves, trick) = (analysis.player_moves(), analysis.trick());
    let mut rejected = Vec::new();
    let attempts = attempts.iter().map(|&(_, _, attempt)| attempt);
    Ok(Measured {
        row: table.measure_analysis(&analysis, budget)?,
        optimal_moves: analysis.optimal_moves(),
        // The rounded figure is used, so that levels whose figures print alike keep their order.
        player_moves: crate::Value::from(player_moves).as_number(),
        trick,
        playtest: Playtest::of(&analysis, attempts, |index, error| rejected.push((index, error))),
        rejected,
    })
}

/// Returns the attempts at each of `levels`, and adds a warning for each row of `results` that
/// belongs to none of them.
fn match_attempts<'a>(
    levels: &[GivenLevel],
    results: &'a [ResultsFile],
    warnings: &mut Vec<(String, Warning)>,
) -> Vec<Vec<Sourced<'a>>> {
    let mut indices: HashMap<LevelKey, Vec<usize>> = HashMap::new();
    for (index, GivenLevel { entry, .. }) in levels.iter().enumerate() {
        let board = entry.board.iter().cloned().map(LevelKey::Board);
        for key in board.chain([LevelKey::Number(entry.number)]) {
            indices.entry(key).or_default().push(index);
        }
    }
    let mut attempts = vec![Vec::new(); levels.len()];
    for (file, ResultsFile { name, attempts: rows, .. }) in results.iter().enumerate() {
        let mut unmatched = 0;
        for (line, attempt) in rows {
            let cause = match (&attempt.level, indices.get(&attempt.level).map(Vec::as_slice)) {
                (LevelKey::Board(_), None) => "its board is not among the levels".to_owned(),
                (LevelKey::Number(number), None) => format!("there is no level {number}"),
                (LevelKey::Number(number), Some([_, _, ..])) => {
                    format!("several of the files have a level {number}")
                }
                (_, Some(indices)) => {
                    indices.iter().for_each(|&index| attempts[index].push((file, *line, attempt)));
                    continue;
                }
            };
            let warning = Warning::new(*line, format!("the row is left out, because {cause}"));
            warnings.extend(warning.limited(unmatched).map(|warning| (name.clone(), warning)));
            unmatched += 1;
        }
    }
    attempts
}
