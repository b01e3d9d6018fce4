//! One shard of a census as CSV, and read back.

use std::io::{self, Read, Write};

use serde::Deserialize;

use super::CsvWriter;
use crate::{
    analysis::Value,
    design::{CensusRow, Shard, TableKind, census::Share},
    error::Error,
};

impl Shard {
    /// Writes it as CSV. Every row names the shard, the family and its size, and how many rows
    /// there are, so that a file that is cut short anywhere does not read back.
    ///
    /// # Errors
    ///
    /// Whatever `out` gives.
    pub fn write(&self, out: impl Write) -> io::Result<()> {
        let Self { share, family, total, rows } = self;
        let label = format!("{share} of {family} ({total} boards; {} rows)", rows.len());
        let columns = TableKind::Census.columns();
        let mut csv =
            CsvWriter::new(out, columns.iter().map(|column| column.name()).chain(["shard"]))?;
        // A share with no boards still needs a row to name it.
        for row in rows.iter().map(Some).chain(rows.is_empty().then_some(None)) {
            let values = columns.iter().map(|&column| row.map(|row| row.value(column)).into());
            csv.row(&values.chain([label.clone().into()]).collect::<Vec<Value>>())?;
        }
        csv.finish()
    }

    /// Reads what [`write`](Self::write) wrote, in this release or an earlier one.
    ///
    /// # Errors
    ///
    /// If the text cannot be read, is cut short, or is no shard.
    pub fn read(source: impl Read) -> Result<Self, Error> {
        read_shard(source)
    }
}

#[derive(Deserialize)]
struct Record {
    walls: Option<usize>,
    red_marbles: Option<usize>,
    blue_marbles: Option<usize>,
    optimal_moves: Option<usize>,
    boards: Option<u64>,
    example: String,
    shard: String,
}

impl Record {
    fn row(&self) -> Option<CensusRow> {
        Some(CensusRow {
            walls: self.walls?,
            red_marbles: self.red_marbles?,
            blue_marbles: self.blue_marbles?,
            optimal_moves: self.optimal_moves,
            boards: self.boards?,
            example: self.example.parse().ok()?,
        })
    }
}

fn read_shard(source: impl Read) -> Result<Shard, Error> {
    let damaged = |cause: &str| {
        Error::invalid(format!("it is cut short, or is no output of census --shard: {cause}"))
    };
    // PowerShell's `>` writes UTF-16.
    let mut reader = csv::Reader::from_reader(encoding_rs_io::DecodeReaderBytes::new(source));
    let records: Vec<Record> = reader
        .deserialize()
        .collect::<Result<_, _>>()
        .map_err(|error| damaged(&error.to_string()))?;
    let Some(first) = records.first() else { return Err(damaged("it has no rows")) };
    let Some((share, family, total, stated_rows)) = read_label(&first.shard) else {
        return Err(damaged("its last column names no shard"));
    };
    let rows: Vec<CensusRow> = records
        .iter()
        .filter(|record| record.shard == first.shard)
        .filter_map(Record::row)
        .collect();
    if rows.len() != stated_rows || records.len() != stated_rows.max(1) {
        return Err(damaged(&format!(
            "it should have {stated_rows} whole rows, and has {}",
            rows.len()
        )));
    }
    Ok(Shard { share, family: family.to_owned(), total, rows })
}

fn read_label(label: &str) -> Option<(Share, &str, u64, usize)> {
    let (shard, rest) = label.split_once(" of ")?;
    let (family, rest) = rest.split_once(" (")?;
    let (boards, rows) = rest.strip_suffix(" rows)")?.split_once(" boards; ")?;
    Some((Share::parse(shard)?, family, boards.parse().ok()?, rows.parse().ok()?))
}
