//! The `batch` function, and converting the rows of any table to columns.

use std::{collections::BTreeSet, io};

use pyo3::prelude::*;
use tiltgraph::{Budget, Row, Table, TableKind, check_growth, in_order};

use crate::{
    board::symbols,
    columns::{Columns, TableBuilder},
    errors::{Fallible, invalid, warn},
    keywords::{Keywords, keyword},
    sources::{Entries, Given, NO_FILE, Subject},
    work,
};

/// Filters and sorts `rows` as `table` specifies, and returns them as columns.
pub fn columns<'a>(table: &Table, rows: impl IntoIterator<Item = Row<'a>>) -> io::Result<Columns> {
    let mut builder = TableBuilder::new(table.header(), table.kinds());
    table.select(rows)?.into_iter().try_for_each(|row| builder.push(&row))?;
    builder.finish()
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
    let given = Given::all(sources, "batch takes boards, analyses, texts of boards and paths")?;
    if keywords.has_settings() && given.iter().any(|source| matches!(source, Given::Analysis(_))) {
        let message = "an analysis keeps its own move_limit and player_budget; give them to explore or analyze";
        return Err(invalid(message.to_owned()));
    }
    let mut entries = Entries::new(self::symbols(symbols)?);
    entries.read(given);
    let (columns, warnings) = work::run(py, limits, move |budget, cancel| {
        let (mut rows, mut errors, mut omissions) = (Vec::new(), Vec::new(), BTreeSet::new());
        let measure = |subject: &mut Subject, budget: Budget| match subject {
            Subject::Entry(_, entry) => {
                table.measure(entry.board.as_ref().map_err(Clone::clone)?, budget)
            }
            Subject::Analysis(_, analysis) => table.measure_analysis(analysis, budget),
        };
        in_order(&mut entries, budget, measure, |round| {
            for (subject, measured) in round {
                let row = match subject {
                    Subject::Entry(file, entry) => {
                        let describe = |error: tiltgraph::Error| {
                            format!(
                                "{file}:{}: {}",
                                error.line().unwrap_or(entry.line()),
                                error.cause()
                            )
                        };
                        let measured = measured
                            .map_err(describe)
                            .inspect_err(|error| errors.push(error.clone()));
                        table.row_of(&file, &entry, measured)
                    }
                    Subject::Analysis(number, _) => {
                        let mut row = measured?;
                        row.set_origin(NO_FILE, number);
                        row
                    }
                };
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
