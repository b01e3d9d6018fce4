//! The compiled part of the Python package. The Python code in `package/tiltgraph` adds the keyword
//! arguments and the documentation, and `_core.pyi` there declares this module's types.

mod analysis;
mod audit;
mod board;
mod columns;
mod errors;
mod families;
mod game;
mod keywords;
mod sources;
mod tables;
mod work;

#[global_allocator]
static ALLOCATOR: tiltgraph::cli::Allocator = tiltgraph::cli::Allocator;

#[pyo3::pymodule]
mod _core {
    use std::ffi::OsString;

    use pyo3::prelude::*;

    #[pymodule_export]
    use super::{
        analysis::{Analysis, analyze},
        audit::{audit, audit_html},
        board::{Board, read},
        columns::Column,
        families::{census, generate},
        game::explore,
        tables::batch,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// Runs the command line `words`, and returns its exit status.
    #[pyfunction]
    fn command(py: Python, words: Vec<OsString>) -> u8 {
        py.detach(|| tiltgraph::cli::main(words))
    }
}
