use std::io::Write;

use crate::{
    cli::{Context, failure::Failure, one_board::BoardArgs, ranking::note_if_long},
    design,
    export::{CellNames, Table},
    wording::counted,
};

const EXAMPLES: &str = "\
Examples:
  tiltgraph starts level.txt > starts.csv
  tiltgraph starts level.txt --hardest | tiltgraph analyze";

/// Print the optimal moves for every placement of a board's marbles
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Starts {
    #[command(flatten)]
    input: BoardArgs,

    /// Print the board with the placement that needs the most moves
    #[arg(long)]
    hardest: bool,
}

impl Starts {
    pub(in crate::cli) fn run(&self, context: &Context) -> Result<(), Failure> {
        let console = context.console;
        let chosen = self.input.read(context)?;
        console.counting_states("writing", || {
            let starts = design::Starts::new(&chosen.board, context.budget)
                .map_err(|error| chosen.failure(&error))?;
            if self.hardest {
                match starts.hardest() {
                    Some((board, moves)) => {
                        console.stdout().write_all(board.to_string().as_bytes())?;
                        console.note(&format!("this placement needs {}", counted(moves, "move")));
                    }
                    None => console.note("no placement of these marbles can be won"),
                }
                return Ok(());
            }
            let mut table = Table::new(console.stdout(), ["red", "blue", "optimal_moves"])?;
            let mut names = CellNames::new(&chosen.board);
            let mut rows = 0;
            for (position, moves) in starts.iter() {
                table.word(names.list(&position, true));
                table.word(names.list(&position, false));
                table.number_if_any(moves).end_row()?;
                rows += 1;
            }
            table.finish()?;
            note_if_long("the table", rows, console);
            Ok(())
        })
    }
}
