//! The options of every command that prints a table.

use std::{
    io::{self, Write},
    marker::PhantomData,
    path::PathBuf,
};

use super::{
    console::Console,
    notes::note_if_long,
    values::{column, condition},
};
use crate::{
    design::{Column, Condition, Query, TableKind},
    export::{RowFormat, TableWriter},
};

/// Their names in clap, apart from that of `--out`.
pub(super) const SHAPING_OPTIONS: [&str; 7] =
    ["columns", "conditions", "sort", "reverse", "format", "json", "bom"];

#[derive(clap::Args)]
#[command(next_help_heading = "Table options")]
pub(super) struct TableArgs<Kind: TableKind> {
    /// The columns to compute and print; `all` can be among them
    #[arg(long, value_name = "A,B", default_value = Kind::DEFAULT, value_parser = columns::<Kind>)]
    columns: Columns,

    /// Keep the rows for which this holds, such as "optimal_moves >= 10"; several must all hold
    #[arg(long = "where", value_name = "CONDITION", value_parser = condition(Kind::columns))]
    conditions: Vec<Condition>,

    /// Order the rows by a column, shown or not, smallest first
    #[arg(long, value_name = "COLUMN", value_parser = column(Kind::columns))]
    sort: Option<Column>,

    /// Sort largest first
    #[arg(long, requires = "sort")]
    reverse: bool,

    /// What to print [default: csv, or json if --out ends in .json and this is no census]
    #[arg(long)]
    format: Option<Format>,

    /// The same as --format json
    #[arg(long, conflicts_with = "format")]
    json: bool,

    /// Write to this file, which appears only once it is whole
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    pub out: Option<PathBuf>,

    /// Start with a byte order mark, which Excel needs for non-ASCII text
    #[arg(long)]
    bom: bool,

    #[arg(skip)]
    kind: PhantomData<Kind>,
}

#[derive(Clone)]
struct Columns(Vec<Column>);

fn columns<Kind: TableKind>(names: &str) -> Result<Columns, String> {
    Column::find_all(names, &Kind::columns()).map(Columns)
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// A table
    Csv,
    /// An array with an object for each row
    Json,
    /// The board of each row, in judge format
    Boards,
}

impl<Kind: TableKind> TableArgs<Kind> {
    /// The format, if one is asked for by name.
    pub fn given_format(&self) -> Option<RowFormat> {
        match self.format {
            Some(Format::Csv) => Some(RowFormat::Csv),
            Some(Format::Json) => Some(RowFormat::Json),
            Some(Format::Boards) => Some(RowFormat::Boards),
            None => self.json.then_some(RowFormat::Json),
        }
    }

    /// The one that is asked for, or else the one that the name of the `--out` file implies.
    pub fn format(&self) -> RowFormat {
        let extension = self.out.as_ref().and_then(|path| path.extension());
        let is_json_file = extension.is_some_and(|end| end.eq_ignore_ascii_case("json"));
        self.given_format().unwrap_or(if is_json_file { RowFormat::Json } else { RowFormat::Csv })
    }

    pub fn query(&self, format: RowFormat) -> Query {
        Query {
            shown: match format {
                RowFormat::Csv | RowFormat::Json => self.columns.0.clone(),
                RowFormat::Boards => Vec::new(),
                RowFormat::TitledBoards => vec![Column::Title],
            },
            conditions: self.conditions.clone(),
            sort: self.sort,
            reverse: self.reverse,
            ..Query::default()
        }
    }

    pub fn writer<'a, W: Write>(
        &self,
        query: &'a Query,
        format: RowFormat,
        mut out: W,
    ) -> io::Result<TableWriter<'a, W>> {
        if self.bom {
            out.write_all("\u{FEFF}".as_bytes())?;
        }
        TableWriter::new(query, format, out)
    }
}

/// Writes the rows that were held back, and says if a spreadsheet will not hold them all.
pub(super) fn finish_table(
    table: TableWriter<impl Write>,
    format: RowFormat,
    console: &Console,
) -> io::Result<()> {
    let rows = table.finish()?;
    if format == RowFormat::Csv {
        note_if_long("the table", rows, console);
    }
    Ok(())
}
