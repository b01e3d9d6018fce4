//! The options of the generator.

use std::hash::{BuildHasher, RandomState};

use super::{Generator, Wanted};
use crate::{
    board::Board,
    error::Error,
    family::Family,
    options::{
        Advice, Options, Spec,
        parse::{number, range_from},
    },
    table::Table,
};

const MAX_COUNT: usize = 1_000_000;

const MOVES: Spec = Spec::new(
    "moves",
    "N",
    "Find boards whose shortest solution has N moves; a range such as 1..12 spreads the boards over it",
);
const HARDEST: Spec = Spec::switch(
    "hardest",
    "Find the longest solution; in a small family it is proven, and otherwise it is the best found",
);
const MAXIMIZE: Spec = Spec::new(
    "maximize",
    "COLUMN",
    "Find the highest value of a numeric column, such as states or trap_moves",
);
const RANDOM: Spec = Spec::switch(
    "random",
    "Draw boards uniformly, solvable or not. Most boards of a family have the top of its range of walls or marbles, so ask for each number separately to sample them all",
);
const COUNT: Spec =
    Spec::new("count", "N", "How many boards to make [default: one for each number of moves]");
const UNIQUE: Spec = Spec::switch("unique", "Accept only boards that have one shortest solution");
const NO_DEAD_ENDS: Spec =
    Spec::switch("no_dead_ends", "Accept only boards on which every state can still be won");
const MINIMAL: Spec = Spec::switch(
    "minimal",
    "Accept only boards on which removing any wall or marble changes the optimal moves",
);
const WHERE: Spec =
    Spec { help: "Accept only boards that meet a condition, as in `batch`", ..Table::WHERE };
const SEED: Spec = Spec::new(
    "seed",
    "N",
    "The same seed gives the same boards [default: a new one, which is shown]",
);
const EFFORT: Spec = Spec::new(
    "effort",
    "N",
    "The most boards to try in all [default: up to 1,000,000 for each board, or 5,000,000 to maximize]",
);

/// A generator, together with the boards that a user has asked it for.
#[derive(Debug)]
pub struct GenerateRequest {
    /// The generator, with its family and conditions.
    pub generator: Generator,
    /// Which boards to look for.
    pub wanted: Wanted,
    /// How many boards to look for.
    pub count: usize,
    /// The seed, if it was picked at random. The user needs it to repeat the run.
    pub picked_seed: Option<u64>,
}

impl GenerateRequest {
    /// The options of the generator, in addition to those of its [`Family`].
    pub const OPTIONS: &[Spec] = &[
        MOVES,
        HARDEST,
        MAXIMIZE,
        RANDOM,
        COUNT,
        UNIQUE,
        NO_DEAD_ENDS,
        MINIMAL,
        WHERE,
        SEED,
        EFFORT,
    ];

    /// Reads and checks `options`. `frame` is the board to start from, if there is one.
    pub fn from_options(options: &Options, frame: Option<&Board>) -> Result<Self, Error> {
        let wanted = wanted(options)?;
        let default_count = match &wanted {
            Wanted::Moves(moves) => (moves.end() - moves.start() + 1).min(MAX_COUNT),
            _ => 1,
        };
        let count = options.get(&COUNT, number(1..=MAX_COUNT))?.unwrap_or(default_count);
        let given_seed = options.get(&SEED, number(0..=u64::MAX))?;
        let seed = given_seed.unwrap_or_else(|| RandomState::new().hash_one(0) % 1_000_000_000);

        let mut generator = Generator::new(Family::from_options(options, frame)?, seed);
        generator = options.apply(&WHERE, generator, Generator::filter)?;
        generator.unique = options.is_on(&UNIQUE)?;
        generator.no_dead_ends = options.is_on(&NO_DEAD_ENDS)?;
        generator.effort = options.get(&EFFORT, number(1..=u64::MAX))?;
        if options.is_on(&MINIMAL)? {
            generator = generator.minimal();
        }
        Ok(Self { generator, wanted, count, picked_seed: given_seed.is_none().then_some(seed) })
    }
}

fn wanted(options: &Options) -> Result<Wanted, Error> {
    let asked = [
        options.get(&MOVES, range_from(1))?.map(Wanted::Moves),
        options.is_on(&HARDEST)?.then_some(Wanted::Hardest),
        options.texts(&MAXIMIZE).last().map(|column| Wanted::Highest(column.to_owned())),
        options.is_on(&RANDOM)?.then_some(Wanted::Random),
    ];
    let mut asked = asked.into_iter().flatten();
    let cause = match (asked.next(), asked.next()) {
        (Some(wanted), None) => return Ok(wanted),
        (None, _) => "no kind of board is asked for",
        _ => "several kinds of board are asked for",
    };
    let names = [MOVES, HARDEST, MAXIMIZE, RANDOM].map(|spec| spec.name);
    Err(Error::invalid_request(cause).with_help(Advice::with("ask for exactly one", &names)))
}
