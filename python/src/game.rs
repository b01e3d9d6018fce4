//! Exploring a game that is written in Python. Its states stay in Python, and Rust knows each one
//! only by its number.

use std::cell::OnceCell;

use pyo3::{prelude::*, pybacked::PyBackedStr};
use tiltgraph::{Cancel, Game, Next, StateGraph, Tilt};

use crate::{analysis::Analysis, errors::Fallible, keywords::Keywords, work};

/// The numbers that stand for a win and a loss. They must match those in `tiltgraph._game`.
const WON: isize = -1;
const LOST: isize = -2;

struct PythonGame<'py> {
    /// A `tiltgraph._game.NumberedGame`.
    rules: Bound<'py, PyAny>,
    /// The first exception that the game raised, which ends the search.
    raised: OnceCell<PyErr>,
    cancel: Cancel,
}

impl PythonGame<'_> {
    /// Returns the result of `call`. If it raises an exception, stores that, cancels the search and
    /// returns `None`. After that, no more calls are made.
    fn ask<Answer>(&self, call: impl FnOnce() -> PyResult<Answer>) -> Option<Answer> {
        if self.cancel.is_cancelled() {
            return None;
        }
        let keep = |error| {
            _ = self.raised.set(error);
            self.cancel.cancel();
        };
        call().map_err(keep).ok()
    }
}

impl Game for PythonGame<'_> {
    type State = isize;

    fn start(&self) -> isize {
        0
    }

    fn tilt(&self, &state: &isize, tilt: Tilt) -> Next<isize> {
        match self.ask(|| self.rules.call_method1("tilt", (state, tilt.to_string()))?.extract()) {
            Some(WON) => Next::Won,
            Some(LOST) | None => Next::Lost,
            Some(next) => Next::State(next),
        }
    }

    fn label(&self, &state: &isize) -> String {
        let label =
            self.ask(|| self.rules.call_method1("label", (state,))?.extract::<PyBackedStr>());
        label.map(|label| label.to_string()).unwrap_or_default()
    }
}

#[pyfunction]
pub fn explore(py: Python, rules: Bound<PyAny>, keywords: Keywords) -> Fallible<Analysis> {
    let (settings, limits) = (keywords.settings()?, keywords.limits()?);
    let mut game = PythonGame { rules, raised: OnceCell::new(), cancel: Cancel::new() };
    let graph = StateGraph::explore_game_within(&game, limits.budget.until(&game.cancel));
    let graph = game.raised.take().map_or(Ok(graph), Err)??;
    work::run(py, limits, move |_, _| {
        Ok(Analysis::new(tiltgraph::Analysis::new(graph), settings, limits))
    })
}
