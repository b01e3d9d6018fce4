//! The options that give a family of boards.

use std::ops::RangeInclusive;

use super::values::range_from;
use crate::{Cell, Family};

#[derive(clap::Args)]
#[command(next_help_heading = "The family")]
pub(super) struct FamilyArgs {
    /// Rows and columns, outer wall included
    #[arg(long, value_name = "RxC", value_parser = parse_size)]
    size: Option<(usize, usize)>,

    /// A known family, which the other options override
    #[arg(long, value_name = "NAME")]
    family: Option<Known>,

    /// Red marbles: a number, or a range with both ends [default: 1]
    #[arg(long, value_name = "A..B", value_parser = range_from(1))]
    red: Option<RangeInclusive<usize>>,

    /// Blue marbles [default: 1]
    #[arg(long, value_name = "A..B", value_parser = range_from(0))]
    blue: Option<RangeInclusive<usize>>,

    /// Inner walls [default: any number]
    #[arg(long, value_name = "A..B", value_parser = range_from(0))]
    walls: Option<RangeInclusive<usize>>,

    /// Where the hole is, such as r3c3 [default: anywhere]
    #[arg(long, value_name = "CELL", value_parser = |text: &str| Cell::parse(text).ok_or("write a cell like r3c3"))]
    hole: Option<Cell>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Known {
    /// ThinkFun's Tilt: --size 7x7 --hole r3c3 --walls 0..6 --red 1..2 --blue 0..4
    Thinkfun,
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

impl FamilyArgs {
    /// The command must require `--size` or `--family`. With `has_hole` false, a known family's
    /// hole is left out.
    pub fn get(&self, has_hole: bool) -> Family {
        self.narrow(match self.family {
            Some(Known::Thinkfun) if has_hole => Family::thinkfun(),
            Some(Known::Thinkfun) => Family::thinkfun().any_hole(),
            None => Family::new(0, 0),
        })
    }

    /// The family with the options that are given.
    pub fn narrow(&self, mut family: Family) -> Family {
        family = self.size.iter().fold(family, |family, &(rows, cols)| family.size(rows, cols));
        family = self.red.clone().into_iter().fold(family, Family::red);
        family = self.blue.clone().into_iter().fold(family, Family::blue);
        family = self.walls.clone().into_iter().fold(family, Family::walls);
        self.hole.into_iter().fold(family, Family::hole)
    }
}
