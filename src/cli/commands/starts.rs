//! `tiltgraph starts`: prints the optimal moves for every placement of one board's marbles.

use std::io::Write;

use crate::{
    TableKind,
    cli::{
        Context,
        commands::EndHelp,
        failure::Failure,
        files::Output,
        one_board::BoardArgs,
        table_args::{SHAPING_OPTIONS, TABLE_FORMATS, TableArgs, columns_of},
    },
    support::wording::counted,
};

const EXAMPLES: &str = "\
Examples:
  tiltgraph starts level.txt
  tiltgraph starts level.txt --hardest | tiltgraph analyze";

#[derive(clap::Args)]
#[command(end_help_with = EXAMPLES)]
#[command(mut_arg("columns", columns_of(TableKind::Starts)))]
pub struct Starts {
    #[command(flatten)]
    input: BoardArgs,

    /// Print the board with the placement that needs the most moves
    #[arg(long, conflicts_with = "where", conflicts_with_all = SHAPING_OPTIONS)]
    hardest: bool,

    #[command(flatten)]
    table: TableArgs,
}

impl Starts {
    pub(in crate::cli) fn run(&self, context: &Context) -> Result<(), Failure> {
        let console = context.console;
        let table = self.table.table(TableKind::Starts, context)?;
        let chosen = self.input.read(context)?;
        let mut output = Output::open(
            self.table.out.as_deref(),
            TABLE_FORMATS,
            &[&self.input.source()],
            console,
        )?;
        console.counting_states("writing", || {
            let starts = crate::Starts::new(&chosen.board, context.budget)
                .map_err(|error| chosen.failure(&error))?;
            if !self.hardest {
                let written = self.table.write_all(&table, &mut output.writer, console, |writer| {
                    starts.rows(&table).try_for_each(|row| writer.write(row))
                });
                return output.finish(written);
            }
            let Some((board, moves)) = starts.hardest() else {
                console.note("no placement of these marbles can be won");
                return Ok(());
            };
            let written = write!(output.writer, "{board}");
            output.finish(written)?;
            console.note(&format!("this placement needs {}", counted(moves, "move")));
            Ok(())
        })
    }
}
