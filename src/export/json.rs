//! The summary as JSON.

use std::io::{self, Write};

use serde_json::json;

use crate::analysis::{Analysis, FIELDS, Value};

/// It changes only if a report folder stops being readable as the last version was.
const FORMAT_VERSION: u32 = 1;

pub(super) fn write_summary(analysis: &Analysis, mut out: impl Write) -> io::Result<()> {
    write!(out, "{{\n  \"format_version\": {FORMAT_VERSION}")?;
    for field in &FIELDS {
        let value = match field.value(analysis) {
            Value::Absent => json!(null),
            Value::Flag(flag) => json!(flag),
            Value::Count(count) => json!(count),
            Value::Change(change) => json!(change),
            Value::Fraction(fraction) => json!(fraction),
            Value::Text(text) => json!(text),
        };
        write!(out, ",\n  \"{}\": {value}", field.name)?;
    }
    writeln!(out, "\n}}")
}
