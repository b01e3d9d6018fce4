//! A census as CSV, whole or one shard of it, and a shard read back.

use std::io::{self, Read, Write};

use serde::Deserialize;

use super::{Table, TableWriter};
use crate::{
    analysis::Value,
    board::Family,
    design::{
        CensusRow, OfCensus, Query, TableKind,
        census::{Shard, ShardTable},
    },
    error::Error,
};

pub(crate) fn offer_census(
    rows: &[CensusRow],
    query: &Query,
    table: &mut TableWriter<impl Write>,
) -> io::Result<()> {
    rows.iter().try_for_each(|row| {
        table.offer(query.figures(|column| value(row, column.name())), || Some(row.example.clone()))
    })
}

fn value(row: &CensusRow, column: &str) -> Value {
    match column {
        "walls" => row.walls.into(),
        "red_marbles" => row.red_marbles.into(),
        "blue_marbles" => row.blue_marbles.into(),
        "optimal_moves" => row.optimal_moves.into(),
        "boards" => row.boards.into(),
        "example" => row.example.layout().into(),
        _ => Value::Absent,
    }
}

/// Every row names the shard, the family and its size, and how many rows there are. A file that is
/// cut short anywhere so fails to match.
pub(crate) fn write_shard(
    rows: &[CensusRow],
    shard: Shard,
    family: &Family,
    out: impl Write,
) -> io::Result<()> {
    let (release, boards) = (env!("CARGO_PKG_VERSION"), family.boards().unwrap_or_default());
    let label = format!("{shard} of {family} in {release} ({boards} boards; {} rows)", rows.len());
    let columns = || OfCensus::DEFAULT.split(',');
    let mut table = Table::new(out, columns().chain(["shard"]))?;
    // A share with no boards still needs a row to name it.
    for row in rows.iter().map(Some).chain(rows.is_empty().then_some(None)) {
        let values = columns().map(|column| row.map_or(Value::Absent, |row| value(row, column)));
        table.row(&values.chain([label.clone().into()]).collect::<Vec<_>>())?;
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
