//! One analysed graph, and all that can be had from it.

use std::{io::Write, sync::Arc};

use pyo3::{IntoPyObjectExt, prelude::*, types::PyString};
use tiltgraph::{Cancel, Diagram, Direction, ReportFile, Text, Tilt, Trick, Value, View};

use crate::{
    board::{Board, tilts},
    columns::{Columns, TableBuilder},
    errors::{Fallible, invalid, warn},
    work::{self, Limits, python_text},
};

/// The keywords that say how measures are taken.
#[derive(Clone, Copy, FromPyObject)]
#[pyo3(from_item_all)]
pub struct Measures {
    pub move_limit: usize,
    pub player_budget: u64,
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Drawing {
    view: String,
    direction: String,
    depth: Option<usize>,
    path: Option<String>,
    max_nodes: usize,
    bare: bool,
}

#[pyclass(frozen, module = "tiltgraph._core")]
pub struct Analysis {
    inner: Arc<tiltgraph::Analysis>,
    limits: Limits,
}

#[pyfunction]
pub fn analyze(
    py: Python,
    board: &Board,
    measures: Measures,
    limits: Limits,
) -> Fallible<Analysis> {
    let (board, title) = (board.inner.clone(), board.title.clone());
    work::run(py, limits, move |budget, _| {
        let analysis = tiltgraph::Analysis::of(&board, budget)?;
        Ok(Analysis::new(
            title.as_deref().into_iter().fold(analysis, tiltgraph::Analysis::with_name),
            measures,
            limits,
        ))
    })
}

impl Analysis {
    pub fn new(analysis: tiltgraph::Analysis, measures: Measures, limits: Limits) -> Self {
        let analysis = analysis
            .with_move_limit(measures.move_limit)
            .with_player_budget(measures.player_budget);
        Self { inner: Arc::new(analysis), limits }
    }

    fn run<Output: Send + 'static>(
        &self,
        py: Python,
        work: impl FnOnce(&tiltgraph::Analysis, &Cancel) -> Fallible<Output> + Send + 'static,
    ) -> Fallible<Output> {
        let analysis = Arc::clone(&self.inner);
        work::run(py, self.limits, move |_, cancel| {
            analysis.ensure_room_to_measure()?;
            work(&analysis, cancel)
        })
    }
}

#[pymethods]
impl Analysis {
    #[getter]
    fn states(&self) -> usize {
        self.inner.states()
    }

    #[getter]
    fn optimal_moves(&self) -> Option<usize> {
        self.inner.optimal_moves()
    }

    fn summary(&self, py: Python) -> Fallible<Vec<(&'static str, Py<PyAny>)>> {
        let summary =
            self.run(py, |analysis, _| Ok(analysis.measure_all().map(|()| analysis.summary())?))?;
        self.inner
            .omissions()
            .iter()
            .try_for_each(|omission| warn(py, &omission.to_string(), None))?;
        summary.into_iter().map(|(name, value)| Ok((name, python_value(py, value)?))).collect()
    }

    fn table(&self, py: Python, name: &str) -> Fallible<Columns> {
        let file =
            ReportFile::ALL.iter().find(|file| file.name().strip_suffix(".csv") == Some(name));
        let Some(&file) = file else {
            return Err(invalid(format!(
                "there is no table {name:?}; the tables are optimal_moves, dead_ends, transitions and distance_histogram"
            )));
        };
        self.run(py, move |analysis, cancel| {
            let mut table = TableBuilder::new(
                file.header(analysis).unwrap_or_default(),
                file.kinds(analysis).unwrap_or_default(),
            );
            file.for_each_row(analysis, |row| work::check(cancel).and_then(|()| table.push(row)))?;
            Ok(table.finish()?)
        })
    }

    fn trick(&self, py: Python) -> Fallible<Option<&'static str>> {
        self.run(py, |analysis, _| Ok(analysis.trick().map(Trick::name)))
    }

    fn explanation(&self, py: Python) -> Fallible<Vec<String>> {
        self.run(py, |analysis, _| Ok(analysis.explanation()))
    }

    fn text(&self, py: Python) -> Fallible<String> {
        self.run(py, |analysis, _| Ok(Text::summary(analysis)?.to_string()))
    }

    fn html<'py>(&self, py: Python<'py>) -> Fallible<Bound<'py, PyString>> {
        let page = self.run(py, |analysis, cancel| {
            work::text(cancel, |out| ReportFile::Html.write(analysis, out))
        })?;
        Ok(python_text(py, &page)?)
    }

    /// `format` is `dot`, `plain`, `svg` or `graphml`.
    fn draw<'py>(
        &self,
        py: Python<'py>,
        format: String,
        drawing: Drawing,
    ) -> Fallible<Bound<'py, PyString>> {
        let picture = self.run(py, move |analysis, cancel| {
            let path = drawing.path.as_deref().map(tilts).transpose()?;
            let diagram = drawing.diagram(analysis, path.as_deref())?;
            let write = |out: &mut dyn Write| match format.as_str() {
                "plain" => diagram.write_plain_dot(out),
                "svg" => diagram.write_svg(out),
                "graphml" => diagram.write_graphml(out),
                _ => diagram.write_dot(out),
            };
            work::text(cancel, |out| write(out).map(drop))
        })?;
        Ok(python_text(py, &picture)?)
    }
}

impl Drawing {
    fn diagram<'a>(
        &self,
        analysis: &'a tiltgraph::Analysis,
        path: Option<&'a [Tilt]>,
    ) -> Fallible<Diagram<'a>> {
        let view = match (self.view.as_str(), self.depth) {
            ("auto", _) => View::Auto,
            ("full", _) => View::Full,
            ("optimal", None) => View::Optimal,
            ("overview", None) => View::Overview,
            ("components", None) => View::Components,
            ("map", None) => View::Map,
            (_, Some(_)) => return Err(invalid("depth cuts the full view only".to_owned())),
            (other, _) => {
                let views = "auto, full, optimal, overview, components or map";
                return Err(invalid(format!("the view is {views}, and not {other:?}")));
            }
        };
        let direction = match self.direction.as_str() {
            "down" => Direction::Down,
            "right" => Direction::Right,
            other => {
                return Err(invalid(format!("the direction is down or right, and not {other:?}")));
            }
        };
        if path.is_some_and(|path| analysis.graph().play(path).len() <= path.len()) {
            return Err(invalid("the game ends before the path does".to_owned()));
        }
        let diagram =
            Diagram::new(analysis).view(view).direction(direction).max_nodes(self.max_nodes);
        let diagram = path.into_iter().fold(diagram, Diagram::path);
        let diagram = self.depth.into_iter().fold(diagram, Diagram::depth);
        Ok(if self.bare { diagram.bare() } else { diagram })
    }
}

fn python_value(py: Python, value: Value) -> PyResult<Py<PyAny>> {
    match value {
        Value::Flag(flag) => flag.into_py_any(py),
        Value::Count(count) => count.into_py_any(py),
        Value::Fraction(fraction) => fraction.into_py_any(py),
        Value::Text(text) => text.into_py_any(py),
        _ => Ok(py.None()),
    }
}
