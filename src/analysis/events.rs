//! The events that a player sees in one tilt.

use super::Prospects;
use crate::{
    board::{Board, Cell, Colour, TileIndex},
    rules::{Ending, Halt, Roll, Slide},
};

/// One thing that happens in a tilt. The variants sort from the most important to the least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Event {
    /// One marble stops another, and the stopped marble gains a prospect that it lacked.
    Assist(Stop),
    /// One or more marbles of `colour` drop, and `marbles` is their number.
    Drop { colour: Colour, marbles: usize },
    /// A red marble collects the star on this cell.
    Star(Cell),
    /// Two adjoining marbles of these colours are separated.
    Split(Colour, Colour),
    /// One marble stops another, and the stop is not an assist.
    Stop(Stop),
}

/// One marble comes to rest against another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Stop {
    /// The cell where the stopped marble rests.
    pub cell: Cell,
    /// The colour of the marble that is stopped.
    pub marble: Colour,
    /// The colour of the marble that stops it.
    pub by: Colour,
    /// Whether the marble rolled before it was stopped. Otherwise it was held where it stood.
    pub has_rolled: bool,
}

impl Stop {
    /// Returns the stop that ends `roll`, or `None` if a wall or a hole ends it.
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

/// Returns whether two marbles adjoin before their rolls but not after them, and neither drops.
fn are_parted(board: &Board, one: Roll, other: Roll) -> bool {
    let adjoin = |a: TileIndex, b: TileIndex| [1, board.cols()].contains(&(a.abs_diff(b) as usize));
    let stay = one.halt != Halt::Hole && other.halt != Halt::Hole;
    stay && adjoin(one.from, other.from) && !adjoin(one.to, other.to)
}

/// Returns the colours of each pair of marbles that `slide` splits.
pub(super) fn splits(board: &Board, slide: &Slide) -> impl Iterator<Item = (Colour, Colour)> {
    // The rolls are in reading order or its reverse, so a marble's neighbours follow it within a row.
    let pairs = slide.rolls.iter().enumerate().flat_map(move |(index, &one)| {
        let is_near = move |other: &&Roll| other.from.abs_diff(one.from) as usize <= board.cols();
        slide.rolls[index + 1..].iter().take_while(is_near).map(move |&other| [one, other])
    });
    let parted = pairs.filter(|&[one, other]| are_parted(board, one, other));
    parted.map(|[one, other]| (one.colour.min(other.colour), one.colour.max(other.colour)))
}

impl Prospects<'_> {
    /// Returns whether `slide` gives some marble a new prospect. A tilt that loses is never an
    /// assist.
    pub fn is_assist(&self, slide: &Slide) -> bool {
        slide.rolls.iter().any(|&roll| self.is_assisted(roll, slide))
    }

    fn is_assisted(&self, roll: Roll, slide: &Slide) -> bool {
        !self.gained(roll, &slide.position.stars).is_empty()
            && slide.ending(self.board) != Some(Ending::Lost)
    }

    /// Returns the events of `slide`, with the most important first.
    pub fn events(&self, slide: &Slide) -> Vec<Event> {
        let board = self.board;
        let mut events = Vec::new();
        for &roll in slide.rolls.iter().filter(|roll| roll.from != roll.to) {
            let stop = if self.is_assisted(roll, slide) { Event::Assist } else { Event::Stop };
            events.extend(Stop::of(board, roll).map(stop));
        }
        let stars = board.star_indices(&slide.collected);
        events.extend(stars.map(|at| Event::Star(board.terrain().cell(at))));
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
