//! The options of every command that prints a table.

use std::{
    io::{self, Write},
    path::PathBuf,
};

use super::{
    Context,
    console::Console,
    failure::Failure,
    flags::{AFTER_FLAGS, flags},
    notes::note_if_long,
};
use crate::{Format, Table, TableKind, TableWriter};

const HEADING: &str = "Table options";

pub(super) const BYTE_ORDER_MARK: &[u8] = "\u{FEFF}".as_bytes();

/// clap's names for the table options other than `--where` and `--out`. They conflict with flags
/// such as `--hardest` that print something other than the usual table.
pub(super) const SHAPING_OPTIONS: [&str; 6] =
    ["columns", "sort", "reverse", "format", "json", "bom"];

/// The extensions of the formats that a table can be written in.
pub(super) const TABLE_FORMATS: &[&str] = &["csv", "json", "txt"];

#[derive(clap::Args)]
#[command(next_help_heading = HEADING, next_display_order = AFTER_FLAGS, args = flags(Table::OPTIONS, Some(HEADING)))]
pub(super) struct TableArgs {
    /// The output format [default: csv, or json if --out ends in .json]
    #[arg(long)]
    format: Option<FormatName>,

    /// The same as --format json
    #[arg(long, conflicts_with = "format")]
    json: bool,

    /// Write to this file, which appears only once it is complete
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    pub out: Option<PathBuf>,

    /// Start with a byte order mark, which Excel needs for non-ASCII text
    #[arg(long)]
    bom: bool,
}

/// Returns a function that modifies `--columns`, so that the help shows the default columns for
/// `kind`.
pub(super) fn columns_of(kind: TableKind) -> impl Fn(clap::Arg) -> clap::Arg {
    move |columns| columns.default_value(kind.default_columns())
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum FormatName {
    /// Comma-separated values under a header line
    Csv,
    /// A JSON array with an object for each row
    Json,
    /// The board of each row, in judge format
    Boards,
}

impl TableArgs {
    /// Returns the format that is asked for, or else the one that the `--out` file's name implies.
    pub fn format(&self) -> Format {
        let extension = self.out.as_ref().and_then(|path| path.extension());
        let is_json_file = extension.is_some_and(|end| end.eq_ignore_ascii_case("json"));
        match self.format {
            Some(FormatName::Boards) => Format::Boards,
            Some(FormatName::Json) => Format::Json,
            None if self.json || is_json_file => Format::Json,
            Some(FormatName::Csv) | None => Format::Csv,
        }
    }

    pub fn table(&self, kind: TableKind, context: &Context) -> Result<Table, Failure> {
        Ok(Table::new(kind).with_options(context.options)?.format(self.format()))
    }

    /// Returns a writer of `table` to `out`, after writing the byte order mark if `--bom` is given.
    pub fn writer<W: Write>(&self, table: &Table, mut out: W) -> io::Result<TableWriter<W>> {
        if self.bom {
            out.write_all(BYTE_ORDER_MARK)?;
        }
        TableWriter::new(table, out)
    }

    /// Writes any rows that `writer` has held back for sorting, and prints a note if a CSV table is
    /// too long for a spreadsheet.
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
