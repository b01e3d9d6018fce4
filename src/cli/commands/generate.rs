//! `tiltgraph generate`: makes new boards of a family.

use std::{
    io::{BufWriter, Write},
    path::PathBuf,
};

use super::EndHelp;
use crate::{
    Board, Family, Generated, Shortfall,
    cli::{
        Context,
        failure::{Failure, Status},
        files::{CaseFolder, ForceArgs},
        flags::{AFTER_FLAGS, flags},
        one_board::BoardArgs,
        signals,
    },
    options::GenerateRequest,
};

const EXAMPLES: &str = "\
Examples:
  tiltgraph generate --family thinkfun --moves 3..32 --count 60 --unique --minimal
  tiltgraph generate --size 7x7 --walls 0 --blue 0 --thin-walls 4..8 --stars 4 --moves 12
  tiltgraph generate --from frame.txt --walls 2..6 --symmetry mirror --moves 6..12
  tiltgraph generate --size 10x10 --hardest --seed 1
  tiltgraph generate --size 6x6 --maximize trap_moves";

#[derive(clap::Args)]
#[command(args = flags(GenerateRequest::OPTIONS, None))]
#[command(args = flags(&[Family::OPTIONS, Family::GENERATOR_OPTIONS].concat(), Some("The family")))]
#[command(mut_arg("file", |option| option.long("from").value_name("BOARD").display_order(0).help("Keep this board's size, walls, holes, goals and numbers of marbles; --walls and --thin-walls then count only the walls that are added")))]
#[command(mut_arg("example", |option| option.help("Use a built-in board in place of --from")))]
#[command(mut_arg("board", |option| option.requires("file")))]
#[command(next_display_order = AFTER_FLAGS, end_help_with = EXAMPLES)]
pub struct Generate {
    /// Write 001.in, 002.in… in this folder, without overwriting any file
    #[arg(long, value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    out: Option<PathBuf>,

    #[command(flatten)]
    force: ForceArgs,

    #[command(flatten, next_help_heading = "A board to start from")]
    frame: BoardArgs,
}

impl Generate {
    pub(in crate::cli) fn run(&self, context: &Context) -> Result<(), Failure> {
        let console = context.console;
        let frame = self.frame.is_given().then(|| self.frame.read(context)).transpose()?;
        let GenerateRequest { generator, wanted, count, picked_seed } =
            GenerateRequest::from_options(
                context.options,
                frame.as_ref().map(|frame| &frame.board),
            )?;
        let folder = self
            .out
            .as_deref()
            .map(|path| CaseFolder::prepare(path, count, &["in"], self.force.force))
            .transpose()?;
        if let Some(seed) = picked_seed {
            console.note(&format!("using --seed {seed}"));
        }

        let budget = context.budget.until(signals::defer());
        let generated =
            console.counting_boards("tried", || generator.run(&wanted, count, budget))?;
        if let Some(folder) = folder {
            folder.write(
                &generated.boards.iter().map(Board::to_string).collect::<Vec<_>>(),
                console,
            )?;
        } else {
            let mut out = BufWriter::new(console.stdout());
            generated.boards.iter().try_for_each(|board| write!(out, "{board}"))?;
            out.flush()?;
        }
        conclude(&generated, context)
    }
}

/// Prints a note on how hard the boards are. If there are too few, reports why: as a note after a
/// signal, and otherwise as a failure.
fn conclude(generated: &Generated, context: &Context) -> Result<(), Failure> {
    if let Some(remark) = generated.how_hard() {
        context.console.note(&remark);
    }
    let Some((shortfall, message)) = generated.shortfall.zip(generated.why_short()) else {
        return Ok(());
    };
    let help = match shortfall {
        Shortfall::Cancelled => {
            context.console.note(&format!("interrupted: {message}"));
            return Ok(());
        }
        Shortfall::Effort => "raise --effort or --size, or ask for less",
        Shortfall::MaxStates => "raise --max-states",
        Shortfall::TooLong { most: 0, .. } => "change --size, --hole or the marbles",
        Shortfall::TooLong { .. } => "raise --size or lower --moves",
        _ => "raise --size, or ask for less",
    };
    Err(Failure::new(Status::Limit, message).with_help(help))
}
