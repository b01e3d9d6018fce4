//! Why a board is hard, in the words that a player would use.

use itertools::Itertools;

use super::{
    events::{aim, marble, moves, sentence, some_of, stop},
    must_not_drop,
};
use crate::{
    analysis::{Analysis, Bait, Fact, Gain, KeyStop, Mishap, Part, Role, Stop, Temptation},
    board::{Aim, Board, Cell, Colour, Goal, Tile, Tilt, letters},
    wording::{counted, grouped},
};

/// More tilts than this are counted and not spelt.
const MAX_SPELT: usize = 20;

/// A sentence or a few for each fact.
pub(crate) fn explanation(analysis: &Analysis) -> Vec<String> {
    analysis.explanation().iter().map(|fact| tell(analysis, fact)).collect()
}

fn tell(analysis: &Analysis, fact: &Fact) -> String {
    let board = analysis.board();
    let phrases = match fact {
        Fact::Stranded(reds) => vec![stranded(analysis, reds)],
        Fact::OutOfReach(aims) => {
            let aims = aims.iter().map(|&one| aim(board, one)).collect_vec();
            vec![format!("alone, no marble could reach {}", some_of(&aims, "or"))]
        }
        Fact::DirectRoute { tilts, fails_on, mishap } => {
            let mishap = match *mishap {
                Mishap::Drops => format!("{} drops", marble(board, Colour::Blue)),
                Mishap::Stops(early) => stop(board, early),
            };
            let which = match tilts.len() {
                1 => "that move".to_owned(),
                _ => format!("move {fails_on} of those"),
            };
            vec![format!("without blue, {}", would_win(tilts)), format!("but on {which}, {mishap}")]
        }
        Fact::Footholds(stops) => footholds(board, stops),
        Fact::Timing { alone, together, stops } => timing(*alone, *together, stops),
        Fact::KeyStop(key) => key_stop(board, key),
        Fact::Clearance { number } => clearance(analysis, *number),
        Fact::NoTrick => vec![no_trick(board)],
        Fact::Roles(marbles) => vec![roles(board, marbles)],
        Fact::StarOrder { first, then } => vec![format!(
            "take {} before {}: the other way round is a dead end",
            things_at("star", first),
            things_at("one", then)
        )],
        Fact::Temptation(tempting) => vec![temptation(board, *tempting)],
        Fact::NoReturn { number, states } => vec![format!(
            "move {number} is the point of no return: no tilts lead back to the {} positions that \
             play could go round until then",
            grouped(*states)
        )],
        Fact::Rests(cells) => vec![match cells[..] {
            [only] => format!("red never gets away from {only}"),
            _ => format!("red only ever stops on {}", some_of(cells, "and")),
        }],
    };
    phrases.iter().map(|phrase| sentence(phrase)).join(" ")
}

/// `the star at r1c2`, or `the stars at r1c2 and r3c4`.
fn things_at(noun: &str, cells: &[Cell]) -> String {
    let plural = if cells.len() == 1 { "" } else { "s" };
    format!("the {noun}{plural} at {}", some_of(cells, "and"))
}

/// The colour is enough if the board has only one of it.
fn marbles_at(board: &Board, colour: Colour, cells: &[Cell]) -> String {
    match board.count(colour.marble()) {
        1 => colour.name().to_owned(),
        _ => things_at(colour.name(), cells),
    }
}

/// Such as `moves 5 to 7 bring `, with a space for what they bring.
fn moves_that(verb: &str, first: usize, last: usize) -> String {
    match last - first {
        0 => format!("move {first} {verb}s "),
        1 => format!("moves {first} and {last} {verb} "),
        _ => format!("moves {first} to {last} {verb} "),
    }
}

fn would_win(tilts: &[Tilt]) -> String {
    let count = counted(tilts.len(), "move");
    match tilts.len() {
        ..=MAX_SPELT => format!("{count} would win: {}", letters(tilts)),
        _ => format!("{count} would win"),
    }
}

fn stranded(analysis: &Analysis, reds: &[Cell]) -> String {
    let (board, hole) = (analysis.board(), aim(analysis.board(), Aim::Drop));
    let limit = if reds.len() > 1 && reds.len() == board.count(Tile::Red) {
        format!("alone, no red could ever reach {hole}")
    } else {
        format!("alone, {} could never reach {hole}", marbles_at(board, Colour::Red, reds))
    };
    let helper = match (board.count(Tile::Red), board.count(Tile::Blue)) {
        (1, _) => marble(board, Colour::Blue),
        _ => "another marble".to_owned(),
    };
    match (analysis.solvable(), reds.len()) {
        (false, _) => limit,
        (true, 1) => format!("{limit}, so {helper} has to stop it"),
        (true, _) => format!("{limit}, so {helper} has to stop each"),
    }
}

fn footholds(board: &Board, stops: &[(usize, Stop)]) -> Vec<String> {
    let (last, link) = stops[stops.len() - 1];
    if stops.len() == 1 {
        let link = stop(board, link);
        return vec![format!("on move {last} {link}, which it could not have reached alone")];
    }
    let numbers = stops.iter().map(|&(number, _)| number).dedup().collect_vec();
    vec![
        format!(
            "the marbles leapfrog: {} times, one is stopped on a cell that it could not have \
             reached alone, and then does the next stopping",
            stops.len()
        ),
        format!("that is on {}", moves(&numbers)),
    ]
}

fn timing(alone: [(Colour, Cell, usize); 2], together: usize, stops: &[usize]) -> Vec<String> {
    let [one, other] = alone.map(|(colour, cell, moves)| match moves {
        0 => format!("{} starts at {cell}", colour.name()),
        _ => format!("{} alone could get to {cell} in {}", colour.name(), counted(moves, "move")),
    });
    let mut phrases = vec![format!(
        "the hard part is timing: {one}, and {other}, but it takes {together} to have both there at once"
    )];
    if !stops.is_empty() {
        phrases.push(format!("on the way, one stops the other on {}", moves(stops)));
    }
    phrases
}

fn key_stop(board: &Board, key: &KeyStop) -> Vec<String> {
    let KeyStop { number, approach, stopper_from, stopped_from, .. } = *key;
    let stopper = marble(board, key.stop.by);
    let stopped = match key.stop.marble {
        same if same == key.stop.by => "another".to_owned(),
        other => marble(board, other),
    };
    let mut phrases = Vec::new();
    let places = format!("{stopper} to {stopper_from} and {stopped} to {stopped_from}");
    let approach = (approach < number).then(|| moves_that("bring", approach, number - 1) + &places);
    let pair = if board.marbles().len() == 2 { "the marbles" } else { "two marbles" };
    let split = key.split.map(|split| format!("move {split} parts {pair}"));
    let set_up = split.into_iter().chain(approach).join(", and ");
    phrases.extend(Some(set_up).filter(|set_up| !set_up.is_empty()));

    let result = match key.gain {
        Some(gain) => payoff(board, number, gain),
        None => ", a step that red could not take alone".to_owned(),
    };
    phrases.push(format!("the key is move {number}: {}{result}", stop(board, key.stop)));
    match key.other_assists.len() {
        0 => {}
        1 => phrases.push(format!("{} is another such assist", moves(&key.other_assists))),
        _ => phrases.push(format!("{} are assists too", moves(&key.other_assists))),
    }
    phrases
}

/// What follows the words for the stop.
fn payoff(board: &Board, number: usize, Gain { aim: gained, met_on }: Gain) -> String {
    let name = aim(board, gained);
    let ending = match gained {
        Aim::Drop => "drops it",
        Aim::Star(_) => "takes that star",
        Aim::Target(..) => "brings it there",
    };
    match met_on - number {
        0 => ", on its target".to_owned(),
        1 => format!(", in line with {name}, and move {met_on} {ending}"),
        _ => format!(", from where it can reach {name}, and move {met_on} {ending}"),
    }
}

fn clearance(analysis: &Analysis, number: usize) -> Vec<String> {
    let (board, solution) = (analysis.board(), analysis.solution().unwrap_or_default());
    let position = analysis.graph().position(analysis.graph().follow(&solution)[number]);
    let blues = position.places(Colour::Blue).map(|at| board.terrain().cell(at)).collect_vec();
    let opening = moves_that("get", 1, number);
    vec![
        format!("{opening}blue out of the way, on {}", some_of(&blues, "and")),
        format!("from there blue costs nothing, and {}", would_win(&solution[number..])),
    ]
}

fn no_trick(board: &Board) -> String {
    let steering =
        "there is no trick but steering: no marble needs an assist, yet a tilt moves them all";
    let red = match (board.count(Tile::Red), board.goal()) {
        _ if board.has_targets_for(Colour::Blue) => return steering.to_owned(),
        (1, _) => "red only has to find its way".to_owned(),
        (_, Goal::Drop) => format!("each red could reach {} alone", aim(board, Aim::Drop)),
        (_, Goal::Arrange) => return steering.to_owned(),
    };
    let blue = if board.count(Tile::Blue) > 0 { ", and blue costs no moves" } else { "" };
    format!("there is no trick: {red}{blue}")
}

fn roles(board: &Board, marbles: &[Part]) -> String {
    let groups =
        marbles.chunk_by(|one, other| (one.role, one.colour) == (other.role, other.colour));
    groups.map(|group| shared_role(board, group)).join("; ")
}

fn shared_role(board: &Board, group: &[Part]) -> String {
    let Part { role, colour, moves, .. } = group[0];
    let who = marbles_at(board, colour, &group.iter().map(|marble| marble.cell).collect_vec());
    let either = |one, several| if group.len() == 1 { one } else { several };
    let length = match group.iter().map(|marble| marble.moves).minmax().into_option() {
        Some((least, most)) if least < most => format!("{least} to {most} moves"),
        _ => counted(moves, "move"),
    };
    match role {
        Role::Needed => format!("{who} {} needed", either("is", "are each")),
        Role::Helps => format!("{who} {} {length}", either("helps, and saves", "each save")),
        Role::InTheWay => {
            format!(
                "{who} {} {length}",
                either("is in the way, and costs", "are in the way, and each costs")
            )
        }
        Role::Idle => format!("{who} {} idle", either("is", "are")),
        Role::Fatal => format!("without {}{who}, {length} would win", either("", "any one of ")),
    }
}

fn temptation(board: &Board, Temptation { number, tilt, bait, loses }: Temptation) -> String {
    let bait = match bait {
        Bait::RedDrops => format!("drops {}", marble(board, Colour::Red)),
        Bait::Star(cell) => format!("takes the star at {cell}"),
    };
    let catch = match (loses, board.goal()) {
        (true, Goal::Drop) => format!("{} drops too", marble(board, Colour::Blue)),
        (true, Goal::Arrange) => format!("{} drops", must_not_drop(board)),
        (false, _) => "then the rest cannot be done".to_owned(),
    };
    format!("on move {number}, {} is tempting: it {bait}, but {catch}", tilt.word())
}
