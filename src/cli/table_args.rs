//! The options of every command that prints a table.

use std::{
    io::{self, Write},
    path::PathBuf,
};

use super::{console::Console, failure::Failure, notes::note_if_long};
use crate::{Format, Table, TableKind, TableWriter};

/// Their names in clap, apart from those of `--where` and `--out`.
pub(super) const SHAPING_OPTIONS: [&str; 6] =
    ["columns", "sort", "reverse", "format", "json", "bom"];

/// The extensions of the formats that a table can be written in.
pub(super) const TABLE_FORMATS: &[&str] = &["csv", "json", "txt"];

#[derive(clap::Args)]
#[command(next_help_heading = "Table options")]
pub(super) struct TableArgs {
    /// The columns to compute and print; `all` can be among them
    #[arg(long, value_name = "A,B")]
    columns: Option<String>,

    /// Keep the rows for which this holds, such as "optimal_moves >= 10"; several must all hold
    #[arg(long = "where", value_name = "CONDITION")]
    pub conditions: Vec<String>,

    /// Order the rows by a column, shown or not, smallest first
    #[arg(long, value_name = "COLUMN")]
    sort: Option<String>,

    /// Sort largest first
    #[arg(long, requires = "sort")]
    reverse: bool,

    /// What to print [default: csv, or json if --out ends in .json and this is no census]
    #[arg(long)]
    format: Option<FormatName>,

    /// The same as --format json
    #[arg(long, conflicts_with = "format")]
    json: bool,

    /// Write to this file, which appears only once it is whole
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    pub out: Option<PathBuf>,

    /// Start with a byte order mark, which Excel needs for non-ASCII text
    #[arg(long)]
    bom: bool,
}

/// Each command gives this to `mut_arg("columns", …)`.
pub(super) fn columns_of(kind: TableKind) -> impl Fn(clap::Arg) -> clap::Arg {
    move |columns| columns.default_value(kind.default_columns())
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum FormatName {
    /// A table
    Csv,
    /// An array with an object for each row
    Json,
    /// The board of each row, in judge format
    Boards,
}

impl TableArgs {
    /// The format, if one is asked for by name.
    pub fn given_format(&self) -> Option<Format> {
        match self.format {
            Some(FormatName::Csv) => Some(Format::Csv),
            Some(FormatName::Json) => Some(Format::Json),
            Some(FormatName::Boards) => Some(Format::Boards),
            None => self.json.then_some(Format::Json),
        }
    }

    /// The one that is asked for, or else the one that the name of the `--out` file implies.
    pub fn format(&self) -> Format {
        let extension = self.out.as_ref().and_then(|path| path.extension());
        let is_json_file = extension.is_some_and(|end| end.eq_ignore_ascii_case("json"));
        self.given_format().unwrap_or(if is_json_file { Format::Json } else { Format::Csv })
    }

    pub fn table(&self, kind: TableKind, format: Format) -> Result<Table, Failure> {
        self.arrange(shaped(Table::new(kind), &self.conditions, None)?, format)
    }

    /// The table with every option but `--where`.
    pub fn arrange(&self, table: Table, format: Format) -> Result<Table, Failure> {
        let table =
            self.columns.as_deref().into_iter().try_fold(table.format(format), Table::columns);
        let table =
            shaped(table.map_err(Failure::of_option("--columns"))?, &[], self.sort.as_deref())?;
        Ok(if self.reverse { table.reverse() } else { table })
    }

    pub fn writer<W: Write>(&self, table: &Table, mut out: W) -> io::Result<TableWriter<W>> {
        if self.bom {
            out.write_all("\u{FEFF}".as_bytes())?;
        }
        TableWriter::new(table, out)
    }

    /// Writes the rows that were held back, and says if a spreadsheet will not hold them all.
    pub fn finish(&self, writer: TableWriter<impl Write>, console: &Console) -> io::Result<()> {
        let rows = writer.finish()?;
        if self.format() == Format::Csv {
            note_if_long("the table", rows, console);
        }
        Ok(())
    }

    pub fn write_all<W: Write>(
        &self,
        table: &Table,
        out: W,
        console: &Console,
        write_rows: impl FnOnce(&mut TableWriter<W>) -> io::Result<()>,
    ) -> io::Result<()> {
        let mut writer = self.writer(table, out)?;
        write_rows(&mut writer)?;
        self.finish(writer, console)
    }
}

/// The table with the values of `--where` and `--sort`.
pub(super) fn shaped(
    table: Table,
    conditions: &[String],
    sort: Option<&str>,
) -> Result<Table, Failure> {
    let table = conditions.iter().map(String::as_str).try_fold(table, Table::filter);
    let table = table.map_err(Failure::of_option("--where"))?;
    sort.into_iter().try_fold(table, Table::sort).map_err(Failure::of_option("--sort"))
}
