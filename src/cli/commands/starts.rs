use std::io::Write;

use crate::{
    cli::{Context, failure::Failure, notes::note_if_long, one_board::BoardArgs},
    design,
    export::write_starts,
    wording::counted,
};

const EXAMPLES: &str = "\
Examples:
  tiltgraph starts level.txt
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
            note_if_long("the table", starts.count(), console);
            Ok(write_starts(&chosen.board, &starts, console.stdout())?)
        })
    }
}
