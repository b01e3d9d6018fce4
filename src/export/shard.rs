//! A shard of a survey, or its progress, as CSV and read back.

use std::io::{self, Read, Write};

use csv::StringRecord;

use super::CsvWriter;
use crate::{
    analysis::{Value, ValueKind},
    design::{
        Column, Counts,
        census::{CountedRow, Origin, Share},
    },
    error::Error,
};

/// The columns after those that are counted by.
const LAST_COLUMNS: [&str; 3] = ["boards", "example", "shard"];

impl Counts {
    /// Writes them as CSV. Every row names the shard, the survey, the family's size and how many
    /// rows there are, so that a file that is cut short anywhere does not read back.
    ///
    /// # Errors
    ///
    /// Whatever `out` gives.
    pub fn write(&self, out: impl Write) -> io::Result<()> {
        let Origin { share, survey, total } = &self.origin;
        let units = self.units.map_or(String::new(), |(done, all)| format!("; {done}/{all} units"));
        let label =
            format!("{share} of {survey} ({total} boards; {} rows{units})", self.rows.len());
        let mut csv =
            CsvWriter::new(out, self.by.iter().map(|column| column.name()).chain(LAST_COLUMNS))?;
        for CountedRow { values, boards, example } in &self.rows {
            let last = [Value::Count(*boards), example.layout().into(), label.clone().into()];
            csv.row(&[values, &last[..]].concat())?;
        }
        // A share with no boards still needs a row to name it.
        if self.rows.is_empty() {
            csv.row(&[vec![Value::Absent; self.by.len() + 2], vec![label.into()]].concat())?;
        }
        csv.flush()
    }

    /// Reads what [`write`](Self::write) wrote, in this release or an earlier one.
    ///
    /// # Errors
    ///
    /// If the text cannot be read, is cut short, or is no shard.
    pub fn read(mut source: impl Read) -> Result<Self, Error> {
        read_counts(&mut source).map_err(|cause| {
            Error::invalid(format!("it is cut short, or is no output of census --shard: {cause}"))
        })
    }
}

fn read_counts(source: &mut dyn Read) -> Result<Counts, String> {
    // PowerShell's `>` writes UTF-16.
    let mut reader = csv::Reader::from_reader(encoding_rs_io::DecodeReaderBytes::new(source));
    let header = reader.headers().map_err(|error| error.to_string())?;
    let header: Vec<&str> = header.iter().collect();
    let names = header.strip_suffix(&LAST_COLUMNS).ok_or("its last column names no shard")?;
    let by = Column::find_all(&names.join(","), &Column::of_boards())?;
    let records: Result<Vec<StringRecord>, _> = reader.records().collect();
    let records = records.map_err(|error| error.to_string())?;
    let label =
        records.first().and_then(|first| first.iter().next_back()).ok_or("it has no rows")?;
    let (origin, stated_rows, units) = read_label(label).ok_or("its last column names no shard")?;
    let rows: Vec<CountedRow> =
        records.iter().filter_map(|record| read_row(record, &by, label)).collect();
    if rows.len() != stated_rows || records.len() != stated_rows.max(1) {
        return Err(format!("it should have {stated_rows} whole rows, and has {}", rows.len()));
    }
    Ok(Counts { origin, units, by, rows })
}

fn read_row(record: &StringRecord, by: &[Column], label: &str) -> Option<CountedRow> {
    let value = |(column, cell): (&Column, &str)| match column.kind() {
        _ if cell.is_empty() => Some(Value::Absent),
        ValueKind::Flag => cell.to_lowercase().parse().ok().map(Value::Flag),
        ValueKind::Number => {
            cell.parse().map(Value::Count).or(cell.parse().map(Value::Fraction)).ok()
        }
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

type Units = Option<(usize, usize)>;

fn read_label(label: &str) -> Option<(Origin, usize, Units)> {
    let (share, rest) = label.split_once(" of ")?;
    let (survey, rest) = rest.strip_suffix(')')?.rsplit_once(" (")?;
    let (total, rest) = rest.split_once(" boards; ")?;
    let (rows, rest) = rest.split_once(" rows")?;
    let units = match rest {
        "" => None,
        _ => {
            let (done, all) = rest.strip_prefix("; ")?.strip_suffix(" units")?.split_once('/')?;
            Some(done.parse().ok().zip(all.parse().ok()).filter(|(done, all)| done < all)?)
        }
    };
    let origin = Origin {
        share: Share::parse(share)?,
        survey: survey.to_owned(),
        total: total.parse().ok()?,
    };
    Some((origin, rows.parse().ok()?, units))
}
