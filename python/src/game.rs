//! Exploring a game that is written in Python. Its states stay in Python, and Rust knows each one
//! only by its number.

use std::io;

use pyo3::{
    exceptions::PyTypeError,
    intern,
    prelude::*,
    types::{PyDict, PyList, PyString},
};
use tiltgraph::{GraphBuilder, Labels, Next};

use crate::{analysis::Analysis, errors::Fallible, keywords::Keywords, work};

/// The search updates the progress line and checks for Ctrl-C after this many states.
const STATES_BETWEEN_CHECKS: usize = 64;

/// The user's `label` function, and the states to call it with.
struct PythonLabels {
    label: Py<PyAny>,
    states: Py<PyList>,
}

impl Labels for PythonLabels {
    fn label(&self, state: usize) -> io::Result<String> {
        let label = |py: Python| -> PyResult<String> {
            let label = self.label.bind(py).call1((self.states.bind(py).get_item(state)?,))?;
            Ok(label.str()?.to_string_lossy().into_owned())
        };
        Ok(Python::attach(label)?)
    }
}

/// The states that have been found, in order, and the number of each.
struct Numbering<'py> {
    states: Bound<'py, PyList>,
    numbers: Bound<'py, PyDict>,
    won: Bound<'py, PyAny>,
    lost: Bound<'py, PyAny>,
}

impl<'py> Numbering<'py> {
    fn new(py: Python<'py>) -> PyResult<Self> {
        let endings = py.import("tiltgraph._ending")?;
        let (won, lost) = (endings.getattr("WON")?, endings.getattr("LOST")?);
        Ok(Self { states: PyList::empty(py), numbers: PyDict::new(py), won, lost })
    }

    /// Returns the ending or the state's number for the result of a move. A new state gets the
    /// next number.
    fn number(&self, result: &Bound<'py, PyAny>) -> PyResult<Next<usize>> {
        if result.is(&self.won) {
            return Ok(Next::Won);
        } else if result.is(&self.lost) {
            return Ok(Next::Lost);
        } else if let Some(number) = self.numbers.get_item(result)? {
            return number.extract().map(Next::State);
        }
        self.numbers.set_item(result, self.states.len())?;
        self.states.append(result)?;
        Ok(Next::State(self.states.len() - 1))
    }
}

/// Splits one item from the user's `moves` function into the move's name and its result.
fn name_and_result<'py>(
    item: &Bound<'py, PyAny>,
) -> PyResult<(Bound<'py, PyString>, Bound<'py, PyAny>)> {
    let pair =
        item.extract::<[Bound<PyAny>; 2]>().ok().filter(|_| !item.is_instance_of::<PyString>());
    let fault = match pair {
        None => format!("each move must be a pair of a name and a result, and not {item:?}"),
        Some([name, result]) if result.is_none() => {
            format!(
                "the result of the move {name:?} is None; if nothing changes, give the same state"
            )
        }
        Some([name, result]) => match name.cast::<PyString>() {
            Ok(name) => return Ok((name.clone(), result)),
            Err(_) => format!("the name of a move must be a str, and not {name:?}"),
        },
    };
    Err(PyTypeError::new_err(fault))
}

/// Returns the analysis of a game, and its states in the order of their numbers. If `has_tilts` is
/// set, `moves` must give the four tilts. `progress` is a `tiltgraph._progress.ProgressLine`.
#[pyfunction]
#[pyo3(signature = (start, moves, has_tilts, label, title, progress, keywords))]
pub fn explore<'py>(
    start: &Bound<'py, PyAny>,
    moves: &Bound<'py, PyAny>,
    has_tilts: bool,
    label: Py<PyAny>,
    title: Option<String>,
    progress: &Bound<'py, PyAny>,
    keywords: Keywords,
) -> Fallible<(Analysis, Bound<'py, PyList>)> {
    let (py, settings, limits) = (start.py(), keywords.settings()?, keywords.limits()?);
    let (mut builder, numbering) =
        (GraphBuilder::new(has_tilts, limits.budget), Numbering::new(py)?);
    if numbering.number(start)? != Next::State(0) {
        return Err(PyTypeError::new_err("the start must be a state, and not WON or LOST").into());
    }
    while let Some(state) = builder.next_state() {
        if state.is_multiple_of(STATES_BETWEEN_CHECKS) {
            py.check_signals()?;
            progress.call_method1("show", (numbering.states.len(),))?;
        }
        let mut listed = moves.call1((numbering.states.get_item(state)?,))?;
        // A cast to `PyMapping` would run Python code, and would discard a Ctrl-C that arrives there.
        if listed.hasattr(intern!(py, "items"))? {
            listed = listed.call_method0("items")?;
        }
        for item in listed.try_iter()? {
            let (name, result) = name_and_result(&item?)?;
            let id = builder.move_named(&name.to_cow()?)?;
            builder.add_move(id, &numbering.number(&result)?)?;
        }
        builder.end_state()?;
    }

    let states = { numbering }.states;
    let labels = PythonLabels { label, states: states.clone().unbind() };
    let analysis = work::run(py, limits, move |_, _| {
        Ok(Analysis::new(
            tiltgraph::Analysis::new(builder.finish(labels)?),
            title,
            settings,
            limits,
        ))
    })?;
    Ok((analysis, states))
}
