//! JSON output: the summary, the rows of tables, and data for the scripts of pages.

use std::io::{self, Write};

use serde::{Serialize, Serializer};

use crate::analysis::{Analysis, Value};

/// The version of the report format. It changes only if a program written for the previous version
/// could no longer read a report folder.
const FORMAT_VERSION: u64 = 1;

/// A JSON object whose keys are written in the order of `keys`.
pub(super) struct Object<'a> {
    pub keys: &'a [&'static str],
    pub values: &'a [Value],
}

impl Serialize for Object<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.keys.iter().zip(self.values))
    }
}

/// Writes `value` as indented JSON, followed by a line break.
pub(crate) fn write_json(value: &impl Serialize, mut out: impl Write) -> io::Result<()> {
    serde_json::to_writer_pretty(&mut out, value)?;
    writeln!(out)
}

pub(crate) fn write_summary(analysis: &Analysis, out: impl Write) -> io::Result<()> {
    let version = ("format_version", FORMAT_VERSION.into());
    let (keys, values): (Vec<_>, Vec<_>) = [version].into_iter().chain(analysis.summary()).unzip();
    write_json(&Object { keys: &keys, values: &values }, out)
}

/// Returns `value` as JSON that is safe inside an HTML script element, whatever text it holds.
pub(crate) fn for_script(value: &impl Serialize) -> io::Result<String> {
    Ok(serde_json::to_string(value)?.replace('<', "\\u003c"))
}
