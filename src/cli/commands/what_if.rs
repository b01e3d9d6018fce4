//! `tiltgraph what-if`: prints a table with a row for each small edit to one board.

use clap::builder::PossibleValuesParser;

use crate::{
    Board, EditKind, TableKind,
    cli::{
        Context,
        commands::EndHelp,
        failure::Failure,
        files::Output,
        notes::Omissions,
        one_board::BoardArgs,
        table_args::{TABLE_FORMATS, TableArgs, columns_of},
    },
    support::wording::grouped,
};
use crate::{cli::flags::flags, options::Settings};

const EXAMPLES: &str = "\
To apply an edit, give its layout to any command in place of a file name.

Examples:
  tiltgraph what-if level.txt --where \"change > 0\" --sort change     edits that make it longer
  tiltgraph what-if level.txt --edits all --where \"dead_ends = 0\"    edits that leave no dead end";

/// A table of at least this size is announced before the work starts.
const LARGE_TABLE_BYTES: usize = 20_000_000;

#[derive(clap::Args)]
#[command(mut_arg("columns", columns_of(TableKind::Edits)))]
#[command(args = flags(Settings::OPTIONS, Some("Measures")))]
#[command(end_help_with = EXAMPLES)]
pub struct WhatIf {
    #[command(flatten)]
    input: BoardArgs,

    /// The kinds of edit to try [default: adding and removing walls, and also thin walls if the
    /// board has any]
    #[arg(
        long,
        value_name = "A,B",
        value_delimiter = ',',
        value_parser = PossibleValuesParser::new(EditKind::ALL.iter().map(|kind| kind.name()).chain(["all"]))
    )]
    edits: Vec<String>,

    #[command(flatten)]
    table: TableArgs,
}

impl WhatIf {
    pub(in crate::cli) fn run(&self, context: &Context) -> Result<(), Failure> {
        let console = context.console;
        let table = self.table.table(TableKind::Edits, context)?;
        let chosen = self.input.read(context)?;
        let mut output = Output::open(
            self.table.out.as_deref(),
            TABLE_FORMATS,
            &[&self.input.source()],
            console,
        )?;
        let kinds = self.kinds(&chosen.board);
        let what_if = console.counting_states("solving", || {
            crate::WhatIf::new(&chosen.board, &kinds, context.budget)
        });
        let what_if = what_if.map_err(|error| chosen.failure(&error))?;
        let bytes = what_if.estimated_bytes(&table);
        if bytes >= LARGE_TABLE_BYTES {
            console.note(&format!(
                "trying up to {} edits, whose rows take about {} MB",
                grouped(what_if.rows_at_most()),
                grouped(bytes / 1_000_000)
            ));
        }

        let mut writer = self.table.writer(&table, &mut output.writer)?;
        let mut omissions = Omissions::default();
        let streamed = console.counting_boards("done", || {
            what_if.rows(&table, |round| {
                for (edit, row, error) in round {
                    omissions.add(row.omissions());
                    if let Some(error) = error {
                        console.report(&Failure::from(error).about(&edit.to_string()));
                    }
                    writer.write(row)?;
                }
                writer.flush()
            })
        });
        let written = streamed.and_then(|()| self.table.finish(writer, console));
        output.finish(written)?;
        omissions.note(console);
        Ok(())
    }

    fn kinds(&self, board: &Board) -> Vec<EditKind> {
        let is_named = |name: &str| self.edits.iter().any(|given| given == name);
        let mut kinds: Vec<EditKind> =
            EditKind::ALL.iter().copied().filter(|kind| is_named(kind.name())).collect();
        if is_named("all") {
            kinds.extend(EditKind::all_for(board));
        }
        if kinds.is_empty() { EditKind::usual_for(board) } else { kinds }
    }
}
