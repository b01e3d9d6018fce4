//! What a player sees happen in one tilt.

use itertools::Itertools;

use super::Prospects;
use crate::{
    board::{Board, Cell, Colour},
    rules::{Ending, Halt, Roll, Slide},
};

/// They sort by how much they matter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Event {
    /// A stop that gives the marble a prospect that it lacked.
    Assist(Stop),
    Drop {
        colour: Colour,
        marbles: usize,
    },
    Star(Cell),
    /// Of two marbles of these colours.
    Split(Colour, Colour),
    Stop(Stop),
}

/// One marble comes to rest against another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Stop {
    pub cell: Cell,
    pub marble: Colour,
    pub by: Colour,
    /// Whether the marble rolled before it was stopped. Otherwise it was held where it stood.
    pub has_rolled: bool,
}

impl Stop {
    pub(super) fn of(board: &Board, roll: Roll) -> Option<Self> {
        let Halt::Marble(other) = roll.halt else { return None };
        Some(Self {
            cell: board.terrain().cell(roll.to),
            marble: roll.colour,
            by: other.colour,
            has_rolled: roll.from != roll.to,
        })
    }
}

/// Whether two marbles were on adjoining cells, have not dropped, and no longer are.
fn are_parted(board: &Board, one: Roll, other: Roll) -> bool {
    let adjoin = |a: u16, b: u16| [1, board.cols()].contains(&a.abs_diff(b).into());
    let stay = one.halt != Halt::Hole && other.halt != Halt::Hole;
    stay && adjoin(one.from, other.from) && !adjoin(one.to, other.to)
}

pub(super) fn splits(board: &Board, slide: &Slide) -> impl Iterator<Item = (Colour, Colour)> {
    let pairs = slide.rolls.iter().array_combinations();
    let parted = pairs.filter(|&[&one, &other]| are_parted(board, one, other));
    parted.map(|[one, other]| (one.colour.min(other.colour), one.colour.max(other.colour)))
}

impl Prospects<'_> {
    /// A tilt that loses assists nobody.
    pub fn is_assist(&self, slide: &Slide) -> bool {
        slide.rolls.iter().any(|&roll| self.is_assisted(roll, slide))
    }

    fn is_assisted(&self, roll: Roll, slide: &Slide) -> bool {
        self.gained(roll, slide.position.stars) != 0
            && slide.ending(self.board) != Some(Ending::Lost)
    }

    /// The most important first.
    pub fn events(&self, slide: &Slide) -> Vec<Event> {
        let board = self.board;
        let mut events = Vec::new();
        for &roll in slide.rolls.iter().filter(|roll| roll.from != roll.to) {
            let stop = if self.is_assisted(roll, slide) { Event::Assist } else { Event::Stop };
            events.extend(Stop::of(board, roll).map(stop));
            let stars = board.star_places(roll.collects);
            events.extend(stars.map(|at| Event::Star(board.terrain().cell(at))));
        }
        for colour in Colour::ALL.into_iter().filter(|&colour| slide.drops(colour)) {
            let marbles = slide.dropped().filter(|&other| other == colour).count();
            events.push(Event::Drop { colour, marbles });
        }
        events.extend(splits(board, slide).map(|(one, other)| Event::Split(one, other)));
        events.sort();
        events.dedup();
        events
    }
}
