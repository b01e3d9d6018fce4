//! `tiltgraph solve`: prints a shortest solution, or a judge's answer, for each board.

use std::io::{BufWriter, Write};

use itertools::Itertools;

use crate::{
    Board, Budget,
    cli::{
        Context,
        commands::EndHelp,
        failure::Failure,
        many_boards::{Event, InputArgs, Occurrences},
        values::Judge,
    },
    solve_within,
    support::wording::counted,
};

const EXAMPLES: &str = "\
Examples:
  tiltgraph solve pack.txt                   prints 7 DRULDRU, or unsolvable, for each board
  tiltgraph solve --judge 13460 input.txt";

#[derive(clap::Args)]
#[command(end_help_with = EXAMPLES)]
pub struct Solve {
    #[command(flatten)]
    input: InputArgs,

    /// Print exactly what this Baekjoon problem asks for
    #[arg(long, value_name = "PROBLEM")]
    judge: Option<Judge>,
}

impl Solve {
    pub(in crate::cli) fn run(&self, context: &Context) -> Result<(), Failure> {
        let inputs = self.input.find(context);
        let problem = self.judge.map(Judge::problem);
        let work = |board: &Board, budget: Budget| match problem {
            Some(problem) => {
                Ok((problem.solve(board, budget)?, problem.constraint_broken_by(board)))
            }
            None => Ok(match solve_within(board, usize::MAX, budget)? {
                Some(tilts) => (format!("{} {}", tilts.len(), tilts.iter().format("")), None),
                None => ("unsolvable".to_owned(), None),
            }),
        };
        let mut out = BufWriter::new(context.console.stdout());
        let mut unusual = Occurrences::default();
        inputs.for_each(context, work, |event| match event {
            Event::Board(item, Ok((answer, broken))) => {
                if let Some(constraint) = broken {
                    let remark =
                        format!("the judge's boards have {constraint}, and this one does not");
                    unusual.add(|| format!("{}: {remark}", item.place()));
                }
                out.write_all(answer.as_bytes())?;
                out.write_all(b"\n")
            }
            Event::Board(_, Err(_)) => writeln!(out, "error"),
            Event::Pause => out.flush(),
        })??;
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
