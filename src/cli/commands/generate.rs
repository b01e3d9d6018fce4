use std::{
    hash::{BuildHasher, RandomState},
    io::{BufWriter, Write},
    ops::RangeInclusive,
    path::PathBuf,
    sync::atomic::Ordering,
};

use crate::{
    board::{Board, Family},
    cli::{
        Context,
        failure::{Failure, Status},
        family_args::FamilyArgs,
        files::{CaseFolder, ForceArgs},
        signals,
        values::{condition, number, range_from},
    },
    design::{Column, Condition, Generated, Generator, Request, Shortfall},
    wording::{counted, grouped},
};

const EXAMPLES: &str = "\
Examples:
  tiltgraph generate --family thinkfun --moves 3..32 --count 60 --unique --minimal
  tiltgraph generate --size 7x7 --walls 0 --blue 0 --thin-walls 4..8 --stars 4 --moves 12
  tiltgraph generate --size 10x10 --hardest --seed 1";

const MAX_COUNT: usize = 1_000_000;

/// Make new boards, by guided search or at random
#[derive(clap::Args)]
#[command(
    after_help = EXAMPLES,
    group = clap::ArgGroup::new("length").required(true),
    group = clap::ArgGroup::new("which").args(["size", "family"]).required(true).multiple(true)
)]
pub struct Generate {
    /// The optimal moves: a number, or a range such as 1..12 to spread the boards over
    #[arg(long, value_name = "N", group = "length", value_parser = range_from(1))]
    moves: Option<RangeInclusive<usize>>,

    /// Find the longest solution: proven in a small family, and else the best that the search finds
    #[arg(long, group = "length")]
    hardest: bool,

    /// Draw boards evenly from the family, solvable or not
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
    #[arg(long = "where", value_name = "CONDITION", value_parser = condition(Column::of_boards))]
    conditions: Vec<Condition>,

    /// The same seed gives the same boards [default: a new one, which is shown]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// The most boards to try in all [default: up to 1,000,000 for each, or 5,000,000 if hardest]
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
}

impl Generate {
    pub(in crate::cli) fn run(&self, context: &Context) -> Result<(), Failure> {
        let console = context.console;
        let family = self.family();
        family.check()?;
        let lengths =
            self.moves.as_ref().map_or(1, |moves| (moves.end() - moves.start()).saturating_add(1));
        let count = self.count.unwrap_or(lengths.min(MAX_COUNT));
        let folder = self
            .out
            .as_deref()
            .map(|path| CaseFolder::prepare(path, count, &["in"], self.force.force))
            .transpose()?;
        let seed = self.seed.unwrap_or_else(|| {
            let seed = RandomState::new().hash_one(0) % 1_000_000_000;
            console.note(&format!("using --seed {seed}"));
            seed
        });
        let request = match &self.moves {
            Some(moves) => Request::Moves(moves.clone()),
            None if self.hardest => Request::Hardest,
            None => Request::Random,
        };

        let generator = self.generator(family, seed).until(signals::hold_back());
        let generated = console.counting_boards("tried", || {
            generator.run(&request, count, context.budget.max_states, &console.boards)
        })?;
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
        conclude(&generated, count, context)
    }

    fn family(&self) -> Family {
        let family = self.family.get(self.stars == 0 && !self.targets);
        Family {
            thin_walls: self.thin_walls.clone().unwrap_or(0..=0),
            stars: self.stars,
            has_targets: self.targets,
            ..family
        }
    }

    fn generator(&self, family: Family, seed: u64) -> Generator {
        let mut generator = Generator::new(family, seed);
        generator.query.conditions.clone_from(&self.conditions);
        if self.unique {
            generator = generator.unique();
        }
        if self.no_dead_ends {
            generator = generator.no_dead_ends();
        }
        if self.minimal {
            generator = generator.minimal();
        }
        match self.effort {
            Some(boards) => generator.effort(boards),
            None => generator,
        }
    }
}

/// Says how good the boards are, and why any are missing.
fn conclude(generated: &Generated, count: usize, context: &Context) -> Result<(), Failure> {
    let tried = counted(context.console.boards.load(Ordering::Relaxed), "board");
    if let Some(longest) = generated.longest {
        let moves = counted(longest, "move");
        context.console.note(&match generated.proven_most {
            Some(most) if most == longest => format!("{moves} is the proven maximum: every board of the family was counted"),
            Some(most) => format!("{moves} is the best found in {tried}; without your demands, the proven maximum is {most}"),
            None => format!("{moves} is the best found in {tried}, not a proven maximum"),
        });
    }
    let Some(shortfall) = generated.shortfall else { return Ok(()) };
    let found = format!("found {} of {}", grouped(generated.boards.len()), counted(count, "board"));
    let (message, help) = match shortfall {
        Shortfall::Cancelled => {
            context.console.note(&format!("interrupted: {found} after trying {tried}"));
            return Ok(());
        }
        Shortfall::Effort => {
            (format!("{found} after trying {tried}"), "raise --effort or --size, or ask for less")
        }
        Shortfall::MaxStates => (
            format!("{found}: many of the {tried} tried had too many states"),
            "raise --max-states",
        ),
        Shortfall::NoMorePuzzles => (
            format!("{found}: the search only finds the same puzzles again"),
            "raise --size, or ask for less",
        ),
        Shortfall::TooLong { most, is_exact: true } => (
            format!("{found}: no board of this family takes more than {}", counted(most, "move")),
            "raise --size or lower --moves",
        ),
        Shortfall::TooLong { most, is_exact: false } => (
            format!(
                "{found}: a board of this family has at most {}, and so no more moves",
                counted(most, "state")
            ),
            "raise --size or lower --moves",
        ),
    };
    Err(Failure::new(Status::Limit, message).with_help(help))
}
