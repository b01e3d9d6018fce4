//! The functions behind `audit` and `audit_html`.

use std::{collections::BTreeSet, path::PathBuf};

use pyo3::{exceptions::PyTypeError, prelude::*, types::PyString};
use tiltgraph::{Audit, AuditBuilder, AuditPage, Budget, Cancel, Table, TableKind};

use crate::{
    board::symbols,
    columns::Columns,
    errors::{Fallible, warn},
    keywords::{Keywords, keyword},
    sources::{Entries, Given, Subject},
    tables::columns,
    work::{self, python_text},
};

const ACCEPTED: &str = "an audit takes boards, texts of boards, and paths of files and packs";

#[pyfunction]
pub fn audit(
    levels: &Bound<PyAny>,
    results: Vec<PathBuf>,
    symbols: Option<&str>,
    keywords: Keywords,
) -> Fallible<Columns> {
    run(levels, results, symbols, &keywords, |audit, table, _, _| Ok(columns(table, audit.rows())?))
}

#[pyfunction]
pub fn audit_html<'py>(
    levels: &Bound<'py, PyAny>,
    results: Vec<PathBuf>,
    title: Option<String>,
    symbols: Option<&str>,
    keywords: Keywords,
) -> Fallible<Bound<'py, PyString>> {
    let html = run(levels, results, symbols, &keywords, move |audit, _, budget, cancel| {
        let mut page = AuditPage::new(audit, budget)?;
        if let Some(title) = title {
            page = page.title(&title);
        }
        work::text(cancel, |out| page.write(out))
    })?;
    Ok(python_text(levels.py(), &html)?)
}

/// Audits `levels`, issues a warning for everything that was left out, and returns what `show` makes
/// of the audit.
fn run<Output: Send + 'static>(
    levels: &Bound<PyAny>,
    results: Vec<PathBuf>,
    symbols: Option<&str>,
    keywords: &Keywords,
    show: impl FnOnce(&Audit, &Table, Budget, &Cancel) -> Fallible<Output> + Send + 'static,
) -> Fallible<Output> {
    let kind = if results.is_empty() { TableKind::Audit } else { TableKind::Playtest };
    let table = Table::new(kind).with_options(&keywords.options())?;
    let (given, mut entries) =
        (Given::all(levels, ACCEPTED)?, Entries::new(self::symbols(symbols)?));
    let (output, warnings) = work::run(levels.py(), keywords.limits()?, move |budget, cancel| {
        let (mut builder, mut remarks) = (AuditBuilder::new(), Vec::new());
        for source in given {
            match source {
                Given::Path(path) if AuditBuilder::is_pack(&path) => builder.add_pack(&path)?,
                source => add_levels(entries.read(vec![source]), &mut builder, &mut remarks)?,
            }
        }
        results.iter().try_for_each(|path| builder.add_results(path).map(drop))?;
        let audit = builder.finish(&table, budget)?;

        let warnings = audit.warnings().iter();
        remarks
            .extend(warnings.map(|(file, warning)| {
                format!("{file}:{}: {}", warning.line(), warning.message())
            }));
        remarks.extend(audit.faults().iter().map(ToString::to_string));
        let omissions: BTreeSet<_> =
            audit.rows().flat_map(|row| row.omissions().to_vec()).collect();
        remarks.extend(omissions.iter().map(|omission| omission.advice().spelled(keyword)));
        entries.warnings.extend(remarks.into_iter().map(|remark| (remark, None)));
        Ok((show(&audit, &table, budget, cancel)?, entries.warnings))
    })?;
    warnings.iter().try_for_each(|(message, line)| warn(levels.py(), message, *line))?;
    Ok(output)
}

/// Adds the boards of `entries` to `builder`, and a remark on each damaged one to `remarks`.
fn add_levels(
    entries: &mut Entries,
    builder: &mut AuditBuilder,
    remarks: &mut Vec<String>,
) -> Fallible<()> {
    for subject in &mut *entries {
        let Subject::Entry(file, entry) = subject else {
            return Err(PyTypeError::new_err(format!("{ACCEPTED}, and not an analysis")).into());
        };
        remarks.extend(entry.board.as_ref().err().map(|error| format!("{file}: {error}")));
        builder.add_level(&file, entry);
    }
    Ok(entries.unread.take().map_or(Ok(()), Err)?)
}
