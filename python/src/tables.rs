//! The `batch` function, and converting the rows of any table to columns.

use std::{
    collections::BTreeSet,
    fs::File,
    io::{self, Cursor, Read},
    path::PathBuf,
};

use pyo3::{exceptions::PyTypeError, prelude::*};
use tiltgraph::{
    BoardReader, Budget, Entry, Row, Symbols, Table, TableKind, check_growth, in_order,
};

use crate::{
    board::{Board, symbols},
    columns::{Columns, TableBuilder},
    errors::{Fallible, warn},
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
    Text(String),
    Path(PathBuf),
}

/// An iterator over the boards of all the sources, each with the name of its file. Boards that do
/// not come from a file are numbered in one sequence across all the sources.
struct Entries {
    given: std::vec::IntoIter<Given>,
    symbols: Symbols,
    /// The name and the reader of the source that is being read.
    reading: Option<(String, BoardReader<Box<dyn Read + Send>>)>,
    /// The number of boards so far that did not come from a file.
    unfiled: usize,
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
    type Item = (String, Entry);

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            if let Some((name, reader)) = &mut self.reading {
                if let Some(mut entry) = reader.next_entry() {
                    if name == NO_FILE {
                        self.unfiled += 1;
                        entry.number = self.unfiled;
                    }
                    return Some((name.clone(), entry));
                }
                let doubts = reader.warnings().iter();
                self.warnings
                    .extend(doubts.map(|doubt| (format!("{name}: {doubt}"), Some(doubt.line()))));
                self.reading = None;
            }
            match self.given.next()? {
                Given::Board(board) => {
                    self.unfiled += 1;
                    let mut entry = Entry::new(self.unfiled, board.get().inner.clone());
                    entry.title.clone_from(&board.get().title);
                    return Some((NO_FILE.to_owned(), entry));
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
            let message = format!("batch takes boards, texts of boards and paths, and not {kind}");
            return Err(PyTypeError::new_err(message).into());
        };
        given.push(source);
    }
    let mut entries = Entries {
        given: given.into_iter(),
        symbols,
        reading: None,
        unfiled: 0,
        warnings: Vec::new(),
        unread: None,
    };
    let (columns, warnings) = work::run(py, limits, move |budget, cancel| {
        let (mut rows, mut errors, mut omissions) = (Vec::new(), Vec::new(), BTreeSet::new());
        let measure = |(_, entry): &mut (String, Entry), budget: Budget| {
            table.measure(entry.board.as_ref().map_err(Clone::clone)?, budget)
        };
        in_order(&mut entries, budget, measure, |round| {
            for ((file, entry), measured) in round {
                let describe = |error: tiltgraph::Error| {
                    format!("{file}:{}: {}", error.line().unwrap_or(entry.line()), error.cause())
                };
                let measured =
                    measured.map_err(describe).inspect_err(|error| errors.push(error.clone()));
                let row = table.row_of(&file, &entry, measured);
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
