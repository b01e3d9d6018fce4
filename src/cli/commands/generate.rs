use std::{
    hash::{BuildHasher, RandomState},
    io::{BufWriter, Write},
    ops::RangeInclusive,
    path::PathBuf,
};

use super::EndHelp;
use crate::{
    Board, Family, Generated, Generator, Shortfall, WallSymmetry, Wanted,
    cli::{
        Context,
        failure::{Failure, Status},
        family_args::FamilyArgs,
        files::{CaseFolder, ForceArgs},
        one_board::BoardArgs,
        signals,
        values::{number, range_from},
    },
};

const EXAMPLES: &str = "\
Examples:
  tiltgraph generate --family thinkfun --moves 3..32 --count 60 --unique --minimal
  tiltgraph generate --size 7x7 --walls 0 --blue 0 --thin-walls 4..8 --stars 4 --moves 12
  tiltgraph generate --from frame.txt --walls 2..6 --symmetry mirror --moves 6..12
  tiltgraph generate --size 10x10 --hardest --seed 1
  tiltgraph generate --size 6x6 --maximize trap_moves";

const MAX_COUNT: usize = 1_000_000;

#[derive(clap::Args)]
#[command(
    end_help_with = EXAMPLES,
    group = clap::ArgGroup::new("length").required(true),
    group = clap::ArgGroup::new("which").args(["size", "family", "file", "example"]).required(true).multiple(true)
)]
#[command(mut_arg("file", |option| from_option(option.long("from").value_name("BOARD").display_order(0)).help("Keep this board's size, walls, holes, goals and numbers of marbles; --walls and --thin-walls count what is added")))]
#[command(mut_arg("example", |option| from_option(option).help("Use a built-in board in place of --from")))]
#[command(mut_arg("board", |option| option.requires("file")))]
pub struct Generate {
    /// The optimal moves: a number, or a range such as 1..12 to spread the boards over
    #[arg(long, value_name = "N", group = "length", value_parser = range_from(1))]
    moves: Option<RangeInclusive<usize>>,

    /// Find the longest solution: proven in a small family, and else the best that the search finds
    #[arg(long, group = "length")]
    hardest: bool,

    /// Like --hardest, for any numeric column, such as states or trap_moves
    #[arg(long, value_name = "COLUMN", group = "length")]
    maximize: Option<String>,

    /// Draw evenly over the family's boards, solvable or not. Most have the top of a range of walls or marbles: to sample each count, ask for each by itself
    #[arg(long, group = "length")]
    random: bool,

    /// How many boards [default: one for each number of moves]
    #[arg(long, value_name = "N", value_parser = number(1..=MAX_COUNT))]
    count: Option<usize>,

    /// Only boards with one shortest solution
    #[arg(long)]
    unique: bool,

    /// Only boards on which every state can be won
    #[arg(long)]
    no_dead_ends: bool,

    /// Only boards with no idle piece
    #[arg(long)]
    minimal: bool,

    /// Only boards for which this holds, as for `batch`
    #[arg(long = "where", value_name = "CONDITION")]
    conditions: Vec<String>,

    /// The same seed gives the same boards [default: a new one, which is shown]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// The most boards to try in all [default: up to 1,000,000 for each, or 5,000,000 to maximize]
    #[arg(long, value_name = "N", value_parser = number(1..=u64::MAX))]
    effort: Option<u64>,

    /// Write 001.in, 002.in… in this folder, never over an existing file
    #[arg(long, value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    out: Option<PathBuf>,

    #[command(flatten)]
    force: ForceArgs,

    #[command(flatten)]
    family: FamilyArgs,

    /// Thin walls [default: 0]
    #[arg(long, value_name = "A..B", value_parser = range_from(0))]
    thin_walls: Option<RangeInclusive<usize>>,

    /// Stars to collect, in place of a hole
    #[arg(long, value_name = "N", default_value_t = 0, hide_default_value = true, value_parser = number(0..=usize::MAX))]
    stars: usize,

    /// A target for each marble, in place of a hole
    #[arg(long)]
    targets: bool,

    /// Let a marble start on a target of its colour, and a blue one on a star
    #[arg(long)]
    covered: bool,

    /// Walls and thin walls repeat in this way
    #[arg(long, value_name = "KIND")]
    symmetry: Option<Symmetry>,

    #[command(flatten, next_help_heading = "A board to start from")]
    frame: BoardArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Symmetry {
    /// From left to right
    Mirror,
    /// After a half turn
    Rotate,
}

fn from_option(option: clap::Arg) -> clap::Arg {
    option.conflicts_with_all(["size", "family", "red", "blue", "hole", "stars", "targets"])
}

impl Generate {
    pub(in crate::cli) fn run(&self, context: &Context) -> Result<(), Failure> {
        let console = context.console;
        let seed = self.seed.unwrap_or_else(|| RandomState::new().hash_one(0) % 1_000_000_000);
        let generator = self.generator(self.family(context)?, seed)?;
        let lengths =
            self.moves.as_ref().map_or(1, |moves| (moves.end() - moves.start()).saturating_add(1));
        let count = self.count.unwrap_or(lengths.min(MAX_COUNT));
        let folder = self
            .out
            .as_deref()
            .map(|path| CaseFolder::prepare(path, count, &["in"], self.force.force))
            .transpose()?;
        if self.seed.is_none() {
            console.note(&format!("using --seed {seed}"));
        }
        let wanted = match (&self.moves, &self.maximize) {
            (Some(moves), _) => Wanted::Moves(moves.clone()),
            (_, Some(column)) => Wanted::Highest(column.clone()),
            _ if self.hardest => Wanted::Hardest,
            _ => Wanted::Random,
        };

        let budget = context.budget.until(signals::hold_back());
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

    fn family(&self, context: &Context) -> Result<Family, Failure> {
        let mut family = if self.frame.is_given() {
            self.family.narrow(Family::around(&self.frame.read(context)?.board))
        } else {
            self.family.get(self.stars == 0 && !self.targets).stars(self.stars)
        };
        family = family.thin_walls(self.thin_walls.clone().unwrap_or(0..=0));
        family = match self.symmetry {
            Some(Symmetry::Mirror) => family.symmetry(WallSymmetry::Mirror),
            Some(Symmetry::Rotate) => family.symmetry(WallSymmetry::Rotate),
            None => family,
        };
        if self.covered {
            family = family.covered();
        }
        Ok(if self.targets { family.targets() } else { family })
    }

    fn generator(&self, family: Family, seed: u64) -> Result<Generator, Failure> {
        family.check()?;
        let mut conditions = self.conditions.iter().map(String::as_str);
        let generator = conditions.try_fold(Generator::new(family, seed), Generator::filter);
        let mut generator = generator.map_err(Failure::of_option("--where"))?;
        if self.unique {
            generator = generator.unique();
        }
        if self.no_dead_ends {
            generator = generator.no_dead_ends();
        }
        if self.minimal {
            generator = generator.minimal();
        }
        if let Some(boards) = self.effort {
            generator = generator.effort(boards);
        }
        Ok(generator)
    }
}

/// Says how good the boards are, and why any are missing.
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
