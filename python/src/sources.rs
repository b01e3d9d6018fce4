//! Reading the boards, texts and paths that a caller passes in.

use std::{
    fs::File,
    io::{self, Cursor, Read},
    path::PathBuf,
    sync::Arc,
};

use pyo3::{exceptions::PyTypeError, prelude::*};
use tiltgraph::{BoardReader, Entry, Symbols, check_growth};

use crate::{analysis::Analysis, board::Board, errors::Fallible};

/// One source of boards that a caller passes to `batch` or `audit`.
#[derive(FromPyObject)]
pub enum Given {
    Board(Py<Board>),
    Analysis(Py<Analysis>),
    Text(String),
    Path(PathBuf),
}

impl Given {
    /// Converts each item of the iterable `sources`. `accepted` is the part of the error message that
    /// says what the function takes.
    pub fn all(sources: &Bound<PyAny>, accepted: &str) -> Fallible<Vec<Self>> {
        let mut given = Vec::new();
        for source in sources.try_iter()? {
            check_growth(given.len())?;
            let source = source?;
            let Ok(source) = source.extract() else {
                let kind = source.get_type().name()?;
                return Err(PyTypeError::new_err(format!("{accepted}, and not {kind}")).into());
            };
            given.push(source);
        }
        Ok(given)
    }
}

/// The subject of one row.
pub enum Subject {
    /// A board, with the name of its file.
    Entry(String, Entry),
    /// An analysis that already exists, with its number.
    Analysis(usize, Arc<tiltgraph::Analysis>),
}

/// An iterator over the subjects of all the sources. Those that do not come from a file are numbered
/// in one sequence.
pub struct Entries {
    given: std::vec::IntoIter<Given>,
    symbols: Symbols,
    /// The name and the reader of the source that is being read.
    reading: Option<(String, BoardReader<Box<dyn Read + Send>>)>,
    /// The number of boards so far that did not come from a file.
    without_file: usize,
    /// The message of each warning so far, with its line if it has one.
    pub warnings: Vec<(String, Option<u64>)>,
    /// The error from a file that could not be opened, which ends the iteration.
    pub unread: Option<io::Error>,
}

/// The value of the `file` column for a board that does not come from a file.
pub const NO_FILE: &str = "-";

impl Entries {
    pub fn new(symbols: Symbols) -> Self {
        let given = Vec::new().into_iter();
        Self { given, symbols, reading: None, without_file: 0, warnings: Vec::new(), unread: None }
    }

    /// Makes `given` the sources that the iterator reads next.
    pub fn read(&mut self, given: Vec<Given>) -> &mut Self {
        self.given = given.into_iter();
        self
    }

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
