use std::{
    fs,
    hash::{BuildHasher, RandomState},
    io::{BufWriter, Write},
    ops::RangeInclusive,
    path::{Path, PathBuf},
    sync::atomic::Ordering,
};

use crate::{
    board::{Board, check_marbles, check_size},
    cli::{
        Context,
        args::number,
        failure::{Failure, Status},
        staging::Staging,
    },
    design::{Generator, Shape},
    wording::{counted, grouped},
};

const EXAMPLES: &str = "\
Examples:
  tiltgraph generate --size 10x10 --moves 1..12 --count 120 --out cases    test files for a judge
  tiltgraph generate --size 7x7 --red 2 --blue 2 --moves 25 --unique --no-dead-ends
  tiltgraph generate --size 10x10 --hardest --seed 1";

const MAX_COUNT: u64 = 1_000_000;

/// Make new boards, by guided search
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, group = clap::ArgGroup::new("length").required(true))]
pub struct Generate {
    /// Rows and columns, outer wall included
    #[arg(long, value_name = "RxC", value_parser = parse_size)]
    size: (usize, usize),

    /// The optimal moves: a number, or a range such as 1..12 to spread the boards over
    #[arg(long, value_name = "N", group = "length", value_parser = parse_moves)]
    moves: Option<RangeInclusive<usize>>,

    /// Search for the longest solution that the budget can find
    #[arg(long, group = "length")]
    hardest: bool,

    /// Red marbles
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = number(1..=u32::MAX.into()))]
    red: usize,

    /// Blue marbles
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = number(0..=u32::MAX.into()))]
    blue: usize,

    /// How many boards [default: one for each number of moves]
    #[arg(long, value_name = "N", value_parser = number(1..=MAX_COUNT))]
    count: Option<usize>,

    /// Only boards with one shortest solution
    #[arg(long)]
    unique: bool,

    /// Only boards on which every state can be won
    #[arg(long)]
    no_dead_ends: bool,

    /// The same seed gives the same boards [default: a new one, which is shown]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// The most boards to try in all [default: up to 1,000,000 for each, or 5,000,000 if hardest]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    effort: Option<u64>,

    /// Write 001.in, 002.in… in this folder, never over an existing file
    #[arg(long, value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    out: Option<PathBuf>,
}

fn parse_size(text: &str) -> Result<(usize, usize), &'static str> {
    let size = text
        .split_once(['x', 'X', '×'])
        .and_then(|(rows, cols)| rows.parse().ok().zip(cols.parse().ok()));
    match size.ok_or("write rows and columns like 10x10")? {
        (..3, _) | (_, ..3) => Err("the size includes the outer wall, so each side is at least 3"),
        size => Ok(size),
    }
}

fn parse_moves(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    let (least, most) = text.split_once("..=").or(text.split_once("..")).unwrap_or((text, text));
    match least
        .parse::<u32>()
        .ok()
        .zip(most.parse::<u32>().ok())
        .ok_or("write a number, or a range like 1..12")?
    {
        (0, _) => Err("a board takes at least 1 move"),
        (least, most) if least > most => Err("write the smaller number first"),
        (least, most) => Ok(least as usize..=most as usize),
    }
}

impl Generate {
    pub(in crate::cli) fn run(&self, context: &Context) -> Result<(), Failure> {
        let console = context.console;
        let shape = self.shape()?;
        let lengths = self.moves.as_ref().map_or(1, |moves| moves.end() - moves.start() + 1);
        let count = self.count.unwrap_or(lengths.min(MAX_COUNT as usize));
        let folder =
            self.out.as_deref().map(|path| CaseFolder::prepare(path, count)).transpose()?;
        let seed = self.seed.unwrap_or_else(|| {
            let seed = RandomState::new().hash_one(0) % 1_000_000_000;
            console.note(&format!("using --seed {seed}"));
            seed
        });

        let generator = Generator {
            shape,
            seed,
            effort: self.effort,
            budget: context.budget,
            tried: &console.boards,
        };
        let mut longest = None;
        let boards = console.counting_boards("tried", || match &self.moves {
            Some(moves) => generator.exact(moves, count),
            None => {
                let found = generator.hardest(count);
                longest = found.iter().map(|&(_, moves)| moves).max();
                found.into_iter().map(|(board, _)| board).collect()
            }
        });

        if let Some(folder) = folder {
            folder.write(&boards)?;
        } else {
            let mut out = BufWriter::new(console.stdout());
            boards.iter().try_for_each(|board| write!(out, "{board}"))?;
            out.flush()?;
        }
        let tried = counted(console.boards.load(Ordering::Relaxed), "board");
        if let Some(moves) = longest {
            console.note(&format!(
                "{} is the best found in {tried}, not a proven maximum",
                counted(moves, "move")
            ));
        }
        if boards.len() < count {
            let message = format!(
                "found {} of {} after trying {tried}",
                grouped(boards.len()),
                counted(count, "board")
            );
            return Err(Failure::new(Status::Limit, message)
                .with_help("raise --effort or --size, or ask for less"));
        }
        Ok(())
    }

    /// Refuses what no search could find.
    fn shape(&self) -> Result<Shape, Failure> {
        let Self { size: (rows, cols), red, blue, unique, no_dead_ends, .. } = *self;
        check_size(rows, cols).map_err(|error| Failure::from_error(&error))?;
        let shape = Shape { rows, cols, red, blue, unique, no_dead_ends };
        if red + blue >= shape.inner_cells() {
            let (room, marbles) =
                (counted(shape.inner_cells(), "cell"), counted(red + blue, "marble"));
            let message = format!(
                "{marbles} and a hole do not fit in the {room} inside a {rows}x{cols} board"
            );
            return Err(Failure::usage(message).with_help("--size includes the outer wall"));
        }
        check_marbles(red + blue).map_err(|error| Failure::from_error(&error))?;
        match &self.moves {
            Some(moves) if *moves.start() as u128 > shape.most_states() => {
                let states = counted(shape.most_states(), "state");
                let message =
                    format!("no such board takes {} moves: it has at most {states}", moves.start());
                Err(Failure::new(Status::Limit, message).with_help("raise --size or lower --moves"))
            }
            _ => Ok(shape),
        }
    }
}

/// The folder for `001.in`, `002.in`…
struct CaseFolder {
    staging: Staging,
    /// All names have as many digits, so that they sort.
    digits: usize,
}

impl CaseFolder {
    fn prepare(path: &Path, count: usize) -> Result<Self, Failure> {
        let staging = Staging::new(path).map_err(|error| Failure::cannot_write(path, &error))?;
        let folder = Self { staging, digits: count.to_string().len().max(3) };
        let mut paths = (1..=count).map(|number| folder.staging.target(folder.name(number)));
        match paths.find(|path| fs::symlink_metadata(path).is_ok()) {
            Some(taken) => Err(Failure::bad_input(format!("will not replace {}", taken.display()))
                .with_help("give --out another folder, or move that out of the way")),
            None => Ok(folder),
        }
    }

    fn name(&self, number: usize) -> String {
        format!("{number:0digits$}.in", digits = self.digits)
    }

    fn write(&self, boards: &[Board]) -> Result<(), Failure> {
        let names: Vec<String> = (1..=boards.len()).map(|number| self.name(number)).collect();
        let failure = |name, error| Failure::cannot_write(&self.staging.target(name), &error);
        for (name, board) in names.iter().zip(boards) {
            let written = self
                .staging
                .create(name)
                .and_then(|mut file| file.write_all(board.to_string().as_bytes()));
            written.map_err(|error| failure(name, error))?;
        }
        names.iter().try_for_each(|name| {
            self.staging.commit_new(name).map_err(|error| failure(name, error))
        })
    }
}
