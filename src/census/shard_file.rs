//! Writing the counts of a shard, or its saved progress, as CSV, and reading them back.

use std::io::{self, Read, Write};

use csv::StringRecord;
use regex_lite::Regex;
use serde::{Deserialize, Serialize};

use super::{CountedRow, Counts, Scope, Shard};
use crate::{
    analysis::{Analysis, Value, ValueKind},
    error::Error,
    table::{Column, CsvWriter},
};

/// The columns that follow the ones that the survey counts by.
const LAST_COLUMNS: [&str; 3] = ["boards", "example", "shard"];

/// The content of the `shard` column, which is JSON and is the same in every row.
#[derive(Serialize, Deserialize)]
struct Label {
    /// The shard's number and the number of shards, as in `3/16`.
    shard: String,
    #[serde(flatten)]
    scope: Scope,
    /// The number of rows in the file, which shows whether it was cut short.
    rows: usize,
    /// In saved progress, the number of units that are done and the number that the shard has.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    units: Option<(usize, usize)>,
}

impl Counts {
    /// Writes the counts to `out` as CSV. Every row states the shard, the survey, the family's size
    /// and the number of rows, so that [`read`](Self::read) detects a file that is cut short
    /// anywhere.
    ///
    /// # Errors
    ///
    /// Returns any error from writing to `out`.
    pub fn write(&self, out: impl Write) -> io::Result<()> {
        let (shard, scope) = (self.shard.to_string(), self.scope.clone());
        let label = serde_json::to_string(&Label {
            shard,
            scope,
            rows: self.rows.len(),
            units: self.units,
        })?;
        let mut csv =
            CsvWriter::new(out, self.by.iter().map(|column| column.name()).chain(LAST_COLUMNS))?;
        for CountedRow { values, boards, example } in &self.rows {
            let last = [Value::Count(*boards), example.layout().into(), label.clone().into()];
            csv.row(&[values, &last[..]].concat())?;
        }
        // A shard with no boards still needs one row to carry its label.
        if self.rows.is_empty() {
            csv.row(&[vec![Value::Absent; self.by.len() + 2], vec![label.into()]].concat())?;
        }
        csv.flush()
    }

    /// Reads counts that [`write`](Self::write) wrote, in this release or an earlier one.
    ///
    /// # Errors
    ///
    /// Returns [`InvalidBoard`](crate::ErrorKind::InvalidBoard) if `source` cannot be read, is cut
    /// short, or does not hold a shard.
    pub fn read(mut source: impl Read) -> Result<Self, Error> {
        read_counts(&mut source).map_err(|cause| {
            Error::invalid(format!("it is cut short, or is not a shard of a census: {cause}"))
        })
    }
}

fn read_counts(source: &mut dyn Read) -> Result<Counts, String> {
    // Decode by the byte order mark, because PowerShell's `>` writes UTF-16.
    let mut reader = csv::Reader::from_reader(encoding_rs_io::DecodeReaderBytes::new(source));
    let header = reader.headers().map_err(|error| error.to_string())?;
    let header: Vec<&str> = header.iter().collect();
    let names = header.strip_suffix(&LAST_COLUMNS).ok_or("its last column names no shard")?;
    let by = Column::find_all(&names.join(","), &Column::of_boards())?;
    let records: Result<Vec<StringRecord>, _> = reader.records().collect();
    let records = records.map_err(|error| error.to_string())?;
    let label =
        records.first().and_then(|first| first.iter().next_back()).ok_or("it has no rows")?;
    let stated = serde_json::from_str(label).ok().or_else(|| read_old_label(label));
    let stated = stated.filter(|label| label.units.is_none_or(|(done, all)| done < all));
    let (shard, Label { scope, rows: stated_rows, units, .. }) = stated
        .and_then(|label| Some((Shard::parse(&label.shard)?, label)))
        .ok_or("its last column names no shard")?;
    let rows: Vec<CountedRow> =
        records.iter().filter_map(|record| read_row(record, &by, label)).collect();
    if rows.len() != stated_rows || records.len() != stated_rows.max(1) {
        return Err(format!("it should have {stated_rows} whole rows, and has {}", rows.len()));
    }
    Ok(Counts { scope, shard, units, by, rows })
}

/// Parses one row. Returns `None` if a cell is malformed or the row's label is not `label`.
fn read_row(record: &StringRecord, by: &[Column], label: &str) -> Option<CountedRow> {
    let value = |(column, cell): (&Column, &str)| match column.kind() {
        _ if cell.is_empty() => Some(Value::Absent),
        ValueKind::Flag => cell.to_lowercase().parse().ok().map(Value::Flag),
        ValueKind::Integer | ValueKind::LargeCount => cell.parse().ok().map(Value::Count),
        ValueKind::Fraction => cell.parse().ok().map(Value::Fraction),
        ValueKind::Text => Some(cell.to_owned().into()),
    };
    let [boards, example, shard] = [0, 1, 2].map(|index| record.get(by.len() + index));
    shard.filter(|&shard| shard == label)?;
    Some(CountedRow {
        values: by.iter().zip(record).map(value).collect::<Option<_>>()?,
        boards: boards?.parse().ok()?,
        example: example?.parse().ok()?,
    })
}

/// Reads the label that releases 1.1 and 1.2 wrote, which spelt the census as a command line.
fn read_old_label(label: &str) -> Option<Label> {
    const PATTERN: &str = r"(?x)
        ^(?<shard>\d+/\d+)\ of\ --size\ (?<size>\S+)
        \ --walls\ (?<walls>\S+)\ --red\ (?<red>\S+)\ --blue\ (?<blue>\S+)
        (\ --hole\ (?<hole>\S+))? (\ --by\ \S+)? (\ --where\ (?<conditions>.+?))?
        (\ --move-limit\ (?<limit>\d+))?
        \ in\ 1\.[12]\.0\ \((?<boards>\d+)\ boards;\ (?<rows>\d+)\ rows
        (;\ (?<units>\S+)\ units)?\)$";
    let parts = Regex::new(PATTERN).expect("the pattern is valid").captures(label)?;
    let part = |name| parts.name(name).map(|part| part.as_str());
    let pair = |name, between| {
        let (first, second) = part(name)?.split_once(between)?;
        Some([first.parse().ok()?, second.parse().ok()?])
    };
    let conditions = part("conditions").into_iter().flat_map(|all| all.split(" --where "));
    let scope = Scope {
        size: pair("size", "x")?,
        walls: pair("walls", "..")?,
        red: pair("red", "..")?,
        blue: pair("blue", "..")?,
        hole: part("hole").map(str::to_owned),
        conditions: conditions.map(str::to_owned).collect(),
        move_limit: part("limit").map_or(Ok(Analysis::DEFAULT_MOVE_LIMIT), str::parse).ok()?,
        method: 1,
        boards: parts["boards"].parse().ok()?,
    };
    let units = match part("units") {
        Some(_) => Some(pair("units", "/")?.into()),
        None => None,
    };
    Some(Label {
        shard: parts["shard"].to_owned(),
        scope,
        rows: parts["rows"].parse().ok()?,
        units,
    })
}
