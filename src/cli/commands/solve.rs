use std::io::{BufWriter, Write};

use crate::{
    board::letters,
    cli::{
        Context,
        failure::Failure,
        many_boards::{InputArgs, Occurrences},
    },
    export::words,
    graph::solve_within,
    judge::{Problem, breach},
    wording::counted,
};

const EXAMPLES: &str = "\
Examples:
  tiltgraph solve pack.txt                   7 DRULDRU, or unsolvable, for each board
  tiltgraph solve --judge 13460 input.txt";

/// Print a shortest solution for each board of some files
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Solve {
    #[command(flatten)]
    input: InputArgs,

    /// Print exactly what this Baekjoon problem asks for
    #[arg(long, value_name = "PROBLEM")]
    judge: Option<Problem>,
}

impl Solve {
    pub(in crate::cli) fn run(&self, context: &Context) -> Result<(), Failure> {
        let inputs = self.input.find(context);
        let within = self.judge.map_or(usize::MAX, Problem::move_limit);
        let mut out = BufWriter::new(context.console.stdout());
        let mut unusual = Occurrences::default();
        inputs.for_each(
            context,
            |board, budget| {
                Ok((solve_within(board, within, budget)?, self.judge.and_then(|_| breach(board))))
            },
            |item, result| {
                if let Ok((_, Some(breach))) = result {
                    unusual.add(|| {
                        format!(
                            "{}: the judge's boards have {}, and this one does not",
                            item.place(),
                            words::constraint(breach)
                        )
                    });
                }
                match (result, self.judge) {
                    (Err(_), _) => writeln!(out, "error"),
                    (Ok((solution, _)), Some(problem)) => {
                        writeln!(out, "{}", problem.answer(solution.as_deref()))
                    }
                    (Ok((Some(tilts), _)), None) => {
                        writeln!(out, "{} {}", tilts.len(), letters(&tilts))
                    }
                    (Ok((None, _)), None) => writeln!(out, "unsolvable"),
                }?;
                if item.is_last_for_now { out.flush() } else { Ok(()) }
            },
        )??;
        out.flush()?;
        match (unusual.first, unusual.count) {
            (None, _) => {}
            (Some(first), 1) => context.console.note(&first),
            (Some(first), count) => {
                context.console.note(&format!(
                    "{first} (and {} that the judge would not give)",
                    counted(count - 1, "more board")
                ));
            }
        }
        Ok(())
    }
}
