//! The options that describe a family of boards.

use super::Family;
use crate::{
    board::{Board, Cell, WallSymmetry},
    error::Error,
    options::{
        Advice, Choice, Options, Spec,
        parse::{self, number, range_from},
    },
};

const SIZE: Spec = Spec::new("size", "RxC", "The rows and columns, outer wall included");
const FAMILY: Spec = Spec::choice::<Known>(
    "family",
    "NAME",
    "Start from a known family, which the other options change",
);
const RED: Spec = Spec::new(
    "red",
    "A..B",
    "How many red marbles: a number, or a range with both ends [default: 1]",
);
const BLUE: Spec = Spec::new("blue", "A..B", "How many blue marbles [default: 1]");
const WALLS: Spec = Spec::new("walls", "A..B", "How many inner walls [default: any number]");
const HOLE: Spec = Spec::new("hole", "CELL", "Where the hole is, such as r3c3 [default: anywhere]");

const THIN_WALLS: Spec = Spec::new("thin_walls", "A..B", "How many thin walls [default: 0]");
const STARS: Spec = Spec::new("stars", "N", "Give each board N stars to collect, and no hole");
const TARGETS: Spec = Spec::switch("targets", "Give each marble a target, and the board no hole");
const COVERED: Spec = Spec::switch(
    "covered",
    "Let a marble start on a target of its colour, and a blue marble on a star",
);
const SYMMETRY: Spec =
    Spec::choice::<WallSymmetry>("symmetry", "KIND", "Make the walls and thin walls symmetric");

/// A family that a user can ask for by name.
#[derive(Clone, Copy, PartialEq)]
enum Known {
    Thinkfun,
}

impl Choice for Known {
    const CHOICES: &[(&str, Self, &str)] = &[(
        "thinkfun",
        Self::Thinkfun,
        "ThinkFun's Tilt: 7x7, with the hole at r3c3, 0..6 walls, 1..2 red and 0..4 blue",
    )];
}

impl Choice for WallSymmetry {
    const CHOICES: &[(&str, Self, &str)] = &[
        ("mirror", Self::Mirror, "The right half mirrors the left half"),
        ("rotate", Self::Rotate, "They look the same after a half turn"),
    ];
}

#[doc(hidden)]
impl Family {
    /// The options that apply to every family.
    pub const OPTIONS: &[Spec] = &[SIZE, FAMILY, RED, BLUE, WALLS, HOLE];
    /// The additional options of a family that is used to generate boards.
    pub const GENERATOR_OPTIONS: &[Spec] = &[THIN_WALLS, STARS, TARGETS, COVERED, SYMMETRY];

    /// Reads and checks the options in [`OPTIONS`](Self::OPTIONS) and
    /// [`GENERATOR_OPTIONS`](Self::GENERATOR_OPTIONS). If `frame` is given, the family is built
    /// [`around`](Self::around) that board.
    pub fn from_options(options: &Options, frame: Option<&Board>) -> Result<Self, Error> {
        let mut family = Self::starting_point(options, frame)?;
        if let Some((rows, cols)) = options.get(&SIZE, parse::size)? {
            family = family.size(rows, cols);
        }
        family.red = options.get(&RED, range_from(1))?.unwrap_or(family.red);
        family.blue = options.get(&BLUE, range_from(0))?.unwrap_or(family.blue);
        family.walls = options.get(&WALLS, range_from(0))?.unwrap_or(family.walls);
        family.thin_walls = options.get(&THIN_WALLS, range_from(0))?.unwrap_or(family.thin_walls);
        family.stars = options.get(&STARS, number(0..=usize::MAX))?.unwrap_or(family.stars);
        family.has_targets = options.is_on(&TARGETS)?;
        family.may_cover = options.is_on(&COVERED)?;
        family.symmetry = options.choice(&SYMMETRY)?;

        let cell = |text: &str| {
            Cell::parse(text).ok_or_else(|| format!("write a cell like r3c3, and not {text:?}"))
        };
        // Stars and targets replace the hole of a known family.
        family.hole = options.get(&HOLE, cell)?.or(family.hole.filter(|_| family.has_hole()));
        family.check().map(|()| family)
    }

    /// Returns the family that the other options then modify: the one around `frame`, a known
    /// family, or the default one.
    fn starting_point(options: &Options, frame: Option<&Board>) -> Result<Self, Error> {
        if let Some(frame) = frame {
            let decided = [SIZE, FAMILY, RED, BLUE, HOLE, STARS, TARGETS];
            return match decided.iter().find(|spec| options.has(spec)) {
                Some(spec) => Err(spec.refuse("the board to start from already decides this")),
                None => Ok(Self::around(frame)),
            };
        }
        match options.choice(&FAMILY)? {
            Some(Known::Thinkfun) => Ok(Self::thinkfun()),
            None if options.has(&SIZE) => Ok(Self::new(0, 0)),
            None => Err(Error::invalid_request("the boards have no size")
                .with_help(Advice::with("give them one", &[SIZE.name, FAMILY.name]))),
        }
    }
}
