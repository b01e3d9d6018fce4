//! Converting the library's errors and warnings to the classes of `tiltgraph._errors`.

use std::{collections::TryReserveError, io};

use pyo3::{
    exceptions::{PyMemoryError, PyOSError, PyValueError},
    prelude::*,
};
use tiltgraph::{Error, ErrorKind};

use crate::keywords::keyword;

pyo3::import_exception!(tiltgraph._errors, BoardError);
pyo3::import_exception!(tiltgraph._errors, LimitError);

/// A wrapper around `PyErr`, to which `?` can also convert the library's errors. It does not need
/// the interpreter until it is raised.
pub struct Failure(PyErr);

pub type Fallible<T> = Result<T, Failure>;

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        // An exception from the user's own code is raised again as it was.
        let source =
            std::error::Error::source(&error).and_then(|source| source.downcast_ref::<io::Error>());
        if let Some(raised) = source.and_then(|source| source.get_ref()?.downcast_ref::<PyErr>()) {
            return Self(Python::attach(|py| raised.clone_ref(py)));
        }
        let option = error.option().map(|name| format!("{name}: ")).unwrap_or_default();
        let advice = error.advice().map(|advice| format!("; {}", advice.spelled(keyword)));
        let message = format!("{option}{error}{}", advice.unwrap_or_default());
        Self(match (error.kind(), error.line()) {
            (ErrorKind::OutOfMemory, _) => PyMemoryError::new_err(message),
            (ErrorKind::Io, _) => PyOSError::new_err(message),
            (ErrorKind::NoBoard | ErrorKind::InvalidBoard, line) | (_, line @ Some(_)) => {
                BoardError::new_err((message, line, error.column()))
            }
            (ErrorKind::TooManyStates, _) => LimitError::new_err(message + "; raise max_states"),
            (ErrorKind::TooLarge, _) => LimitError::new_err(message),
            _ => PyValueError::new_err(message),
        })
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self(match error.kind() {
            io::ErrorKind::Unsupported => PyValueError::new_err(error.to_string()),
            _ => error.into(),
        })
    }
}

impl From<PyErr> for Failure {
    fn from(error: PyErr) -> Self {
        Self(error)
    }
}

impl From<Failure> for PyErr {
    fn from(Failure(error): Failure) -> Self {
        error
    }
}

/// Converts a failed reservation to an I/O error that Python raises as a `MemoryError`.
pub fn no_memory(_: TryReserveError) -> io::Error {
    io::ErrorKind::OutOfMemory.into()
}

/// Returns a failure that Python raises as a `ValueError`.
pub fn invalid(message: String) -> Failure {
    PyValueError::new_err(message).into()
}

/// Issues `message` as a Python warning. With a `line` it is a `BoardWarning` from the board
/// reader, and otherwise it is a `UserWarning`.
pub fn warn(py: Python, message: &str, line: Option<u64>) -> PyResult<()> {
    py.import("tiltgraph._errors")?.call_method1("warn", (message, line)).map(drop)
}
