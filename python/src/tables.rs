//! The `batch` function, and converting the rows of any table to columns.

use std::{
    collections::BTreeSet,
    fs::File,
    io::{self, Cursor, Read},
    path::PathBuf,
    sync::Arc,
};

use pyo3::{exceptions::PyTypeError, prelude::*};
use tiltgraph::{
    BoardReader, Budget, Entry, Row, Symbols, Table, TableKind, check_growth, in_order,
};

use crate::{
    analysis::Analysis,
    board::{Board, symbols},
    columns::{Columns, TableBuilder},
    errors::{Fallible, invalid, warn},
    keywords::{Keywords, keyword},
    work,
};

/// Filters and sorts `rows` as `table` specifies, and returns them as columns.
pub fn columns<'a>(table: &Table, rows: impl IntoIterator<Item = Row<'a>>) -> io::Result<Columns> {
    let mut builder = TableBuilder::new(table.header(), table.kinds());
    table.select(rows)?.into_iter().try_for_each(|row| builder.push(&row))?;
    builder.finish()
}

/// One source of boards that a caller passes to `batch`.
#[derive(FromPyObject)]
pub enum Given {
    Board(Py<Board>),
    Analysis(Py<Analysis>),
    Text(String),
    Path(PathBuf),
}

/// The subject of one row.
enum Subject {
    /// A board, with the name of its file.
    Entry(String, Entry),
    /// An analysis that already exists, with its number.
    Analysis(usize, Arc<tiltgraph::Analysis>),
}

/// An iterator over the subjects of all the sources. Those that do not come from a file are numbered
/// in one sequence.
struct Entries {
    given: std::vec::IntoIter<Given>,
    symbols: Symbols,
    /// The name and the reader of the source that is being read.
    reading: Option<(String, BoardReader<Box<dyn Read + Send>>)>,
    /// The number of boards so far that did not come from a file.
    without_file: usize,
    /// The message of each warning so far, with its line if it has one.
    warnings: Vec<(String, Option<u64>)>,
    /// The error from a file that could not be opened, which ends the iteration.
    unread: Option<io::Error>,
}

/// The value of the `file` column for a board that does not come from a file.
const NO_FILE: &str = "-";

impl Entries {
    fn begin(&mut self, name: String, bytes: impl Read + Send + 'static) {
        self.reading =
            Some((name, BoardReader::with_symbols(Box::new(bytes), self.symbols.clone())));
    }
}

impl Iterator for Entries {
    type Item = Subject;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            if let Some((name, reader)) = &mut self.reading {
                if let Some(mut entry) = reader.next_entry() {
                    if name == NO_FILE {
                        self.without_file += 1;
                        entry.number = self.without_file;
                    }
                    return Some(Subject::Entry(name.clone(), entry));
                }
                let warnings = reader.warnings().iter();
                self.warnings.extend(
                    warnings.map(|warning| (format!("{name}: {warning}"), Some(warning.line()))),
                );
                self.reading = None;
            }
            match self.given.next()? {
                Given::Board(board) => {
                    self.without_file += 1;
                    let mut entry = Entry::new(self.without_file, board.get().inner.clone());
                    entry.title.clone_from(&board.get().title);
                    return Some(Subject::Entry(NO_FILE.to_owned(), entry));
                }
                Given::Analysis(analysis) => {
                    self.without_file += 1;
                    return Some(Subject::Analysis(
                        self.without_file,
                        Arc::clone(&analysis.get().inner),
                    ));
                }
                Given::Text(text) => self.begin(NO_FILE.to_owned(), Cursor::new(text)),
                Given::Path(path) => match File::open(&path) {
                    Ok(file) => self.begin(path.display().to_string(), file),
                    Err(error) => {
                        self.unread = Some(io::Error::new(
                            error.kind(),
                            format!("{}: {error}", path.display()),
                        ));
                        return None;
                    }
                },
            }
        }
    }
}

#[pyfunction]
pub fn batch(
    py: Python,
    sources: &Bound<PyAny>,
    symbols: Option<&str>,
    keywords: Keywords,
) -> Fallible<Columns> {
    let table = Table::new(TableKind::Boards).with_options(&keywords.options())?;
    let limits = keywords.limits()?;
    let symbols = self::symbols(symbols)?;
    let mut given = Vec::new();
    for source in sources.try_iter()? {
        check_growth(given.len())?;
        let source = source?;
        let Ok(source) = source.extract() else {
            let kind = source.get_type().name()?;
            let message =
                format!("batch takes boards, analyses, texts of boards and paths, and not {kind}");
            return Err(PyTypeError::new_err(message).into());
        };
        if matches!(source, Given::Analysis(_)) && keywords.has_settings() {
            let message = "an analysis keeps its own move_limit and player_budget; give them to explore or analyze";
            return Err(invalid(message.to_owned()));
        }
        given.push(source);
    }
    let mut entries = Entries {
        given: given.into_iter(),
        symbols,
        reading: None,
        without_file: 0,
        warnings: Vec::new(),
        unread: None,
    };
    let (columns, warnings) = work::run(py, limits, move |budget, cancel| {
        let (mut rows, mut errors, mut omissions) = (Vec::new(), Vec::new(), BTreeSet::new());
        let measure = |subject: &mut Subject, budget: Budget| match subject {
            Subject::Entry(_, entry) => {
                table.measure(entry.board.as_ref().map_err(Clone::clone)?, budget)
            }
            Subject::Analysis(_, analysis) => table.measure_analysis(analysis, budget),
        };
        in_order(&mut entries, budget, measure, |round| {
            for (subject, measured) in round {
                let row = match subject {
                    Subject::Entry(file, entry) => {
                        let describe = |error: tiltgraph::Error| {
                            format!(
                                "{file}:{}: {}",
                                error.line().unwrap_or(entry.line()),
                                error.cause()
                            )
                        };
                        let measured = measured
                            .map_err(describe)
                            .inspect_err(|error| errors.push(error.clone()));
                        table.row_of(&file, &entry, measured)
                    }
                    Subject::Analysis(number, _) => {
                        let mut row = measured?;
                        row.set_origin(NO_FILE, number);
                        row
                    }
                };
                omissions.extend(row.omissions().iter().copied());
                check_growth(rows.len())?;
                rows.push(row);
            }
            work::check(cancel)
        })?;
        entries.unread.map_or(Ok(()), Err)?;
        let failed = errors.first().map(|first| {
            format!(
                "{} of the boards have an error and no figures; the first is {first}",
                errors.len()
            )
        });
        let remarks = failed
            .into_iter()
            .chain(omissions.iter().map(|omission| omission.advice().spelled(keyword)));
        entries.warnings.extend(remarks.map(|remark| (remark, None)));
        Ok((columns(&table, rows)?, entries.warnings))
    })?;
    warnings.iter().try_for_each(|(message, line)| warn(py, message, *line))?;
    Ok(columns)
}
