//! A census as CSV, whole or one shard of it, and a shard read back.

use std::io::{self, Read, Write};

use serde::Deserialize;

use super::Table;
use crate::{
    board::Family,
    design::{
        CensusRow,
        census::{Shard, ShardTable},
    },
    error::Error,
};

const HEADER: &str = "walls,red_marbles,blue_marbles,optimal_moves,boards,example";

/// With a shard, every row names it, the family and its size, and how many rows there are. A file
/// that is cut short anywhere so fails to match.
pub(crate) fn write_census(
    rows: &[CensusRow],
    shard: Option<(Shard, &Family)>,
    out: impl Write,
) -> io::Result<()> {
    let label = shard.map(|(shard, family)| {
        let (release, boards) = (env!("CARGO_PKG_VERSION"), family.boards().unwrap_or_default());
        format!("{shard} of {family} in {release} ({boards} boards; {} rows)", rows.len())
    });
    let mut table = Table::new(out, HEADER.split(',').chain(label.as_ref().map(|_| "shard")))?;
    for row in rows {
        table.number(row.walls).number(row.red_marbles).number(row.blue_marbles);
        table.number_if_any(row.optimal_moves).number(row.boards).word(row.example.layout());
        if let Some(label) = &label {
            table.word(label);
        }
        table.end_row()?;
    }
    if let Some(label) = label.filter(|_| rows.is_empty()) {
        for _ in HEADER.split(',') {
            table.word("");
        }
        table.word(label).end_row()?;
    }
    table.finish()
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

pub(crate) fn read_shard(source: impl Read) -> Result<ShardTable, Error> {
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
    let Some((shard, family, total, stated_rows)) = read_label(&first.shard) else {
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
    Ok(ShardTable { shard, family: family.to_owned(), total, rows })
}

fn read_label(label: &str) -> Option<(Shard, &str, u64, usize)> {
    let (shard, rest) = label.split_once(" of ")?;
    let (family, rest) = rest.split_once(" (")?;
    let (boards, rows) = rest.strip_suffix(" rows)")?.split_once(" boards; ")?;
    Some((shard.parse().ok()?, family, boards.parse().ok()?, rows.parse().ok()?))
}
