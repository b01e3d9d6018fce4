use std::io::{self, BufWriter, Write};

use crate::{
    board::{Board, Tile, Tilt, letters},
    cli::{
        Context,
        failure::Failure,
        pack::{PackFile, Tally, for_each_board},
        source::SourceArgs,
    },
    graph::solve_within,
    wording::counted,
};

const EXAMPLES: &str = "\
Examples:
  tiltgraph solve pack.txt                     7 DRULDRU, or unsolvable, for each board
  tiltgraph solve --judge 13460 < input.txt";

/// The judge's limits on moves, and on rows and columns.
const JUDGE_MOVES: usize = 10;
const JUDGE_SIDE: usize = 10;

/// Print a shortest solution for each board of a file
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Solve {
    #[command(flatten)]
    input: SourceArgs,

    /// Print exactly what this Baekjoon problem asks for
    #[arg(long, value_name = "PROBLEM")]
    judge: Option<Problem>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Problem {
    /// 1 if it can be won in 10 moves, else 0
    #[value(name = "13459")]
    Whether,
    /// The fewest moves, or -1 if that is over 10
    #[value(name = "13460")]
    Count,
    /// The same, then a line with the moves
    #[value(name = "15644")]
    CountAndMoves,
    /// The fewest moves with no limit, or -1
    #[value(name = "15653")]
    Unlimited,
}

impl Solve {
    pub(in crate::cli) fn run(&self, context: &Context) -> Result<(), Failure> {
        let within = match self.judge {
            None | Some(Problem::Unlimited) => usize::MAX,
            Some(_) => JUDGE_MOVES,
        };
        let mut out = BufWriter::new(context.console.stdout());
        let (mut unusual, mut first_breach) = (Tally::default(), None);
        for_each_board(
            &[PackFile::named(self.input.source())],
            context,
            |board, budget| {
                Ok((solve_within(board, within, budget)?, self.judge.and_then(|_| breach(board))))
            },
            |item, result| {
                let Ok((solution, breach)) = result else { return writeln!(out, "error") };
                unusual.count_if(breach.is_some(), item);
                first_breach = first_breach.or(breach);
                write_answer(self.judge, solution.as_deref(), &mut out)
            },
        )?;
        out.flush()?;

        if let (Some((place, line)), Some(breach)) = (unusual.first, first_breach) {
            let others = match unusual.count - 1 {
                0 => String::new(),
                more => {
                    format!(" (and {} that the judge would not give)", counted(more, "more board"))
                }
            };
            context.console.note(&format!(
                "{place}:{line}: the judge's boards have {breach}, and this one does not{others}"
            ));
        }
        Ok(())
    }
}

fn write_answer(
    judge: Option<Problem>,
    solution: Option<&[Tilt]>,
    out: &mut impl Write,
) -> io::Result<()> {
    match (judge, solution) {
        (None, None) => writeln!(out, "unsolvable"),
        (None, Some(tilts)) => writeln!(out, "{} {}", tilts.len(), letters(tilts)),
        (Some(Problem::Whether), _) => writeln!(out, "{}", u8::from(solution.is_some())),
        (Some(_), None) => writeln!(out, "-1"),
        (Some(Problem::CountAndMoves), Some(tilts)) => {
            writeln!(out, "{}\n{}", tilts.len(), letters(tilts))
        }
        (Some(_), Some(tilts)) => writeln!(out, "{}", tilts.len()),
    }
}

/// The first of the judge's constraints that a board breaks.
fn breach(board: &Board) -> Option<&'static str> {
    let constraints = [
        (board.rows().max(board.cols()) <= JUDGE_SIDE, "at most 10 rows and columns"),
        (board.count(Tile::Red) == 1, "exactly one red marble"),
        (board.count(Tile::Blue) == 1, "exactly one blue marble"),
        (board.count(Tile::Hole) == 1, "exactly one hole"),
    ];
    constraints.into_iter().find(|&(holds, _)| !holds).map(|(_, constraint)| constraint)
}
