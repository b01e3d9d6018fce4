//! The functions that work on a family of boards: `census` and `generate`.

use pyo3::prelude::*;
use tiltgraph::{Survey, options::GenerateRequest};

use crate::{
    board::Board,
    columns::Columns,
    errors::{Fallible, warn},
    keywords::Keywords,
    tables::columns,
    work,
};

#[pyfunction]
pub fn census(py: Python, keywords: Keywords) -> Fallible<Columns> {
    let options = keywords.options();
    work::run(py, keywords.limits()?, move |budget, _| {
        let (survey, table) = Survey::from_options(&options, None)?;
        Ok(columns(&table, survey.count(budget)?.rows(&table))?)
    })
}

#[pyfunction]
#[pyo3(signature = (frame, keywords))]
pub fn generate(py: Python, frame: Option<&Board>, keywords: Keywords) -> Fallible<Vec<Board>> {
    let log = py.import("logging")?.call_method1("getLogger", ("tiltgraph",))?;
    let GenerateRequest { generator, wanted, count, picked_seed } =
        GenerateRequest::from_options(&keywords.options(), frame.map(|frame| &frame.inner))?;
    if let Some(seed) = picked_seed {
        log.call_method1("info", ("using seed=%d", seed))?;
    }
    let search = move |budget: tiltgraph::Budget, _: &_| Ok(generator.run(&wanted, count, budget)?);
    let generated = work::run(py, keywords.limits()?, search)?;
    if let Some(shortfall) = generated.why_short() {
        warn(py, &shortfall, None)?;
    }
    if let Some(how_hard) = generated.how_hard() {
        log.call_method1("info", ("%s", how_hard))?;
    }
    Ok(generated.boards.into_iter().map(Board::from).collect())
}
