//! The `Board` class, and reading boards from text.

use std::hash::{DefaultHasher, Hash, Hasher};

use pyo3::{IntoPyObjectExt, prelude::*, types::PyType};
use tiltgraph::{BoardPicture, BoardReader, Entry, Outcome, Symbols, Tilt, options::Limits};

use crate::{
    errors::{Fallible, invalid, warn},
    work,
};

/// A playable board. It is immutable, and two boards are equal if their layouts are equal.
///
/// `Board(text)` reads a text that holds exactly one board, in any form that `read` accepts.
#[pyclass(frozen, module = "tiltgraph")]
pub struct Board {
    pub inner: tiltgraph::Board,
    /// The heading or comment above the board in the text that it was read from, or `None`.
    #[pyo3(get)]
    pub title: Option<String>,
}

impl From<tiltgraph::Board> for Board {
    fn from(inner: tiltgraph::Board) -> Self {
        Self { inner, title: None }
    }
}

#[pymethods]
impl Board {
    #[new]
    #[pyo3(signature = (text, title = None))]
    fn new(py: Python, text: &str, title: Option<String>) -> Fallible<Self> {
        let mut reader = BoardReader::new(text.as_bytes());
        let entries: Vec<Entry> = std::iter::from_fn(|| reader.next_entry()).collect();
        match <[Self; 1]>::try_from(boards(py, entries, reader.warnings())?) {
            Ok([board]) => Ok(Self { title: title.or(board.title), ..board }),
            Err(several) => Err(invalid(format!(
                "the text holds {} boards; read() gives them all",
                several.len()
            ))),
        }
    }

    /// The board on one line, with `/` between its rows.
    #[getter]
    fn layout(&self) -> String {
        self.inner.layout()
    }

    /// The number of rows, outer wall included.
    #[getter]
    fn rows(&self) -> usize {
        self.inner.rows()
    }

    /// The number of columns, outer wall included.
    #[getter]
    fn cols(&self) -> usize {
        self.inner.cols()
    }

    /// Returns the board after a tilt in `direction`, which is "D", "L", "R" or "U". If the tilt
    /// ends the game, returns `WON` or `LOST` instead.
    fn tilt(&self, py: Python, direction: &str) -> Fallible<Py<PyAny>> {
        let ending = |name| py.import("tiltgraph._ending")?.getattr(name).map(Bound::unbind);
        let [tilt] = Tilt::sequence(direction)?[..] else {
            return Err(invalid(format!("give one tilt, and not {direction:?}")));
        };
        Ok(match self.inner.tilt(tilt) {
            Outcome::Playing(board) => Self::from(board).into_py_any(py),
            Outcome::Won => ending("WON"),
            _ => ending("LOST"),
        }?)
    }

    fn _repr_svg_(&self) -> Fallible<String> {
        work::text(&Default::default(), |out| BoardPicture::new(&self.inner).write_svg(out))
    }

    fn __str__(&self) -> String {
        self.inner.to_string()
    }

    fn __repr__(&self) -> String {
        format!("Board('{}')", self.inner.layout())
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.inner == other.inner
    }

    fn __hash__(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.inner.hash(&mut hasher);
        hasher.finish()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (String, Option<String>)) {
        (py.get_type::<Self>(), (self.inner.to_string(), self.title.clone()))
    }
}

pub fn symbols(text: Option<&str>) -> Fallible<Symbols> {
    Ok(text.map(str::parse).transpose()?.unwrap_or_default())
}

/// Issues `warnings` as Python warnings, and returns the boards of `entries`. Fails at the first
/// entry that is an error.
fn boards(
    py: Python,
    entries: Vec<Entry>,
    warnings: &[tiltgraph::Warning],
) -> Fallible<Vec<Board>> {
    for warning in warnings {
        warn(py, &warning.to_string(), Some(warning.line()))?;
    }
    entries.into_iter().map(|entry| Ok(Board { inner: entry.board?, title: entry.title })).collect()
}

#[pyfunction]
pub fn read(py: Python, text: Vec<u8>, symbols: Option<&str>) -> Fallible<Vec<Board>> {
    let symbols = self::symbols(symbols)?;
    let (entries, warnings) = work::run(py, Limits::default(), move |_, cancel| {
        let mut reader = BoardReader::with_symbols(&text[..], symbols);
        let entries =
            std::iter::from_fn(|| reader.next_entry()).take_while(|_| !cancel.is_cancelled());
        Ok((entries.collect(), reader.warnings().to_vec()))
    })?;
    boards(py, entries, &warnings)
}
