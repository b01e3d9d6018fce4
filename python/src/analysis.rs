//! The analysis of one state graph, with its summary, tables and pictures.

use std::sync::Arc;

use pyo3::{IntoPyObjectExt, prelude::*, types::PyString};
use tiltgraph::{
    Cancel, ReportFile, Text, Trick, Value,
    options::{DiagramOptions, Limits, Settings},
};

use crate::{
    board::Board,
    columns::{Columns, TableBuilder},
    errors::{Fallible, invalid, warn},
    keywords::{Keywords, keyword},
    work::{self, python_text},
};

/// The compiled object behind the Python class `tiltgraph.Analysis`.
#[pyclass(frozen, module = "tiltgraph._core")]
pub struct Analysis {
    pub inner: Arc<tiltgraph::Analysis>,
    limits: Limits,
}

#[pyfunction]
pub fn analyze(py: Python, board: &Board, keywords: Keywords) -> Fallible<Analysis> {
    let (settings, limits) = (keywords.settings()?, keywords.limits()?);
    let (board, title) = (board.inner.clone(), board.title.clone());
    work::run(py, limits, move |budget, _| {
        Ok(Analysis::new(tiltgraph::Analysis::of(&board, budget)?, title, settings, limits))
    })
}

impl Analysis {
    pub fn new(
        mut analysis: tiltgraph::Analysis,
        title: Option<String>,
        settings: Settings,
        limits: Limits,
    ) -> Self {
        if let Some(title) = title {
            analysis = analysis.with_name(&title);
        }
        Self { inner: Arc::new(analysis.with_settings(settings)), limits }
    }

    /// Runs `work` on the analysis in the thread pool, after checking that there is enough memory
    /// to measure the graph.
    fn run<Output: Send + 'static>(
        &self,
        py: Python,
        work: impl FnOnce(&tiltgraph::Analysis, &Cancel) -> Fallible<Output> + Send + 'static,
    ) -> Fallible<Output> {
        let analysis = Arc::clone(&self.inner);
        work::run(py, self.limits, move |_, cancel| {
            analysis.ensure_memory_to_measure()?;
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

    /// Returns the board of the state with this number, if the game has a board.
    fn board(&self, number: u32) -> Option<Board> {
        self.inner.graph().board(number.into()).map(Board::from)
    }

    fn summary(&self, py: Python) -> Fallible<Vec<(&'static str, Py<PyAny>)>> {
        let summary =
            self.run(py, |analysis, _| Ok(analysis.measure_all().map(|()| analysis.summary())?))?;
        self.inner
            .omissions()
            .iter()
            .try_for_each(|omission| warn(py, &omission.advice().spelled(keyword), None))?;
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

    /// Returns the picture that `keywords` describe, or each of its frames.
    fn draw<'py>(
        &self,
        py: Python<'py>,
        keywords: Keywords,
    ) -> Fallible<Vec<Bound<'py, PyString>>> {
        let options =
            DiagramOptions::from_options(&keywords.options(), self.inner.graph().has_tilts())?;
        let is_around = keywords.options().has_name("around");
        let (pictures, reduction) = self.run(py, move |analysis, cancel| {
            if options.is_board_view() {
                let board = analysis.graph().board(analysis.graph().start());
                let board = board.ok_or_else(|| invalid("this game has no board".to_owned()))?;
                return Ok((
                    vec![work::text(cancel, |out| options.write_board(&board, out))?],
                    None,
                ));
            }
            let diagram = options.diagram(analysis)?;
            let diagrams =
                options.frames().map_or(Ok(vec![diagram]), |search| diagram.frames(search))?;
            let write = |diagram| work::text(cancel, |out| options.write(diagram, out).map(drop));
            let reduction = is_around.then(|| options.reduction(&diagram)).flatten();
            Ok((diagrams.iter().map(write).collect::<Fallible<_>>()?, reduction))
        })?;
        if let Some(advice) = reduction {
            warn(py, &advice.spelled(keyword), None)?;
        }
        pictures.iter().map(|picture| Ok(python_text(py, picture)?)).collect()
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
