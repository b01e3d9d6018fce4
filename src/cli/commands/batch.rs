//! `tiltgraph batch`: prints a table with a row for each board.

use super::EndHelp;
use crate::{
    Format, Table, TableKind,
    cli::{
        Context,
        failure::Failure,
        files::Output,
        many_boards::{Event, InputArgs},
        table_args::{TABLE_FORMATS, TableArgs, columns_of},
    },
};
use crate::{cli::flags::flags, options::Settings};

const EXAMPLES: &str = "\
Examples:
  tiltgraph batch levels --sort player_moves --out ranked.csv
  tiltgraph batch pack.txt --columns title,optimal_moves --where \"idle_pieces > 0\"
  tiltgraph batch pack.txt --distinct --format boards --titles --out cleaned.txt";

fn after_help() -> String {
    let columns = TableKind::Boards.column_names();
    format!("Columns: {}. `all` leaves out the last five.\n\n{EXAMPLES}", columns.join(", "))
}

#[derive(clap::Args)]
#[command(mut_arg("columns", columns_of(TableKind::Boards)))]
#[command(args = flags(Table::BOARD_OPTIONS, None), args = flags(Settings::OPTIONS, Some("Measures")))]
#[command(end_help_with = after_help())]
pub struct Batch {
    #[command(flatten)]
    input: InputArgs,

    /// With --format boards, print each board under its title
    #[arg(long)]
    titles: bool,

    #[command(flatten)]
    table: TableArgs,
}

impl Batch {
    pub(in crate::cli) fn run(&self, context: &Context) -> Result<(), Failure> {
        let out = self.table.out.as_deref();
        let table = self.table.table(TableKind::Boards, context)?.format(self.format()?);
        let inputs = self.input.find(context);
        let mut output = Output::open(out, TABLE_FORMATS, &inputs.sources(), context.console)?;
        let mut writer = self.table.writer(&table, &mut output.writer)?;
        let streamed = inputs.measure(&table, context, |event| match event {
            Event::Board(_, (row, _)) => writer.write(row),
            Event::Pause => writer.flush(),
        })?;
        if let Some(earlier) = out.filter(|path| path.is_file()) {
            inputs.check_any_board(earlier)?;
        }
        let written = streamed.and_then(|()| self.table.finish(writer, context.console));
        output.finish(written)
    }

    fn format(&self) -> Result<Format, Failure> {
        match (self.table.format(), self.titles) {
            (format, false) => Ok(format),
            (Format::Boards, true) => Ok(Format::TitledBoards),
            (_, true) => Err(Failure::usage("--titles goes with --format boards")
                .with_help("for titles in a table, add `title` to --columns")),
        }
    }
}
