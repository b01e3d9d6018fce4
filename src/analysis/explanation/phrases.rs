//! Phrases that name marbles, aims and events. `src/pages/scripts/events.js` uses the same words
//! for the hints on the pages.

use itertools::Itertools;

use crate::{
    analysis::{Event, Stop},
    board::{Aim, Board, Colour, Goal, Tile},
    support::wording::listed_up_to,
};

/// The most items that a list names in full. A longer list ends with a count of the rest.
const MAX_LISTED: usize = 6;

/// Names a marble of `colour`: for example `red`, or `a red` if the board has several.
pub(super) fn marble(board: &Board, colour: Colour) -> String {
    let article = if board.count(colour.marble()) > 1 { "a " } else { "" };
    format!("{article}{}", colour.name())
}

pub(super) fn aim(board: &Board, aim: Aim) -> String {
    match aim {
        Aim::Drop if board.count(Tile::Hole) == 1 => "the hole".to_owned(),
        Aim::Drop => "a hole".to_owned(),
        Aim::Star(cell) => format!("the star at {cell}"),
        Aim::Target(cell, colour) => format!("the {} target at {cell}", colour.name()),
    }
}

pub(super) fn stop(board: &Board, Stop { cell, marble: stopped, by, has_rolled }: Stop) -> String {
    let stopped = if stopped == by { "another".to_owned() } else { marble(board, stopped) };
    let verb = if has_rolled { "stops" } else { "holds" };
    format!("{} {verb} {stopped} at {cell}", marble(board, by))
}

/// Names the marbles that lose the game by dropping.
pub(crate) fn must_not_drop(board: &Board) -> &'static str {
    match board.goal() {
        Goal::Drop => "blue",
        Goal::Arrange => "a marble",
    }
}

/// Returns a phrase for each of `events`. All the stars that are collected share one phrase.
pub(crate) fn events(board: &Board, events: &[Event]) -> Vec<String> {
    let star = |event: &Event| if let Event::Star(cell) = event { Some(*cell) } else { None };
    let stars: Vec<String> = events.iter().filter_map(star).map(|cell| cell.to_string()).collect();
    let phrase = |&event: &Event| match event {
        Event::Assist(assist) => format!("assist: {}", stop(board, assist)),
        Event::Stop(other) => stop(board, other),
        Event::Drop { colour, marbles: 1 } => format!("{} drops", marble(board, colour)),
        Event::Drop { colour, marbles } => format!("{marbles} {}s drop", colour.name()),
        Event::Star(cell) if stars.len() == 1 => format!("red takes the star at {cell}"),
        Event::Star(_) => format!("red takes {} stars", stars.len()),
        Event::Split(one, other) if one == other => format!("two {}s part", one.name()),
        Event::Split(one, other) => {
            format!("{} and {} part", marble(board, one), marble(board, other))
        }
    };
    events.iter().map(phrase).dedup().collect()
}

/// Joins `items` with `conjunction`, as in `a, b and c`. A long list is cut short, as in
/// `a, b, c, d, e and 5 more`.
pub(crate) fn some_of<Item: ToString>(items: &[Item], conjunction: &str) -> String {
    listed_up_to(items, MAX_LISTED, conjunction)
}

/// Names the moves with the given `numbers`, as in `move 3` or `moves 3 and 8`.
pub(crate) fn moves(numbers: &[usize]) -> String {
    format!("{} {}", if numbers.len() == 1 { "move" } else { "moves" }, some_of(numbers, "and"))
}

/// Returns `phrase` with a capital letter and a full stop.
pub(crate) fn sentence(phrase: &str) -> String {
    let (first, rest) = phrase.split_at(1);
    format!("{}{rest}.", first.to_uppercase())
}
