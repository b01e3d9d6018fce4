//! Puts each fact of an explanation into the words that a player would use.

use itertools::Itertools;

use super::{
    Bait, Fact, Gain, KeyAssist, Mishap, Removal, Repeat, Risk, Temptation, Timing,
    key_move::Journey,
    phrases::{aim, marble, moves, must_not_drop, sentence, some_of, stop},
};
use crate::{
    analysis::{Analysis, Stop},
    board::{Aim, Board, Cell, Colour, Goal, Tile, Tilt, letters},
    support::wording::{counted, rounded},
};

/// The most tilts that a sentence spells out. For a longer sequence, it states only the length.
const MAX_SPELT: usize = 20;

/// Returns one or two sentences for `fact`. If `hides_tilts` is set, they spell out no sequence of
/// tilts.
pub(super) fn tell(analysis: &Analysis, fact: &Fact, hides_tilts: bool) -> String {
    let (board, solution) = (analysis.board(), analysis.solution().unwrap_or_default());
    let spelt = |tilts: &[Tilt]| match hides_tilts || tilts.len() > MAX_SPELT {
        true => String::new(),
        false => format!(" ({})", letters(tilts)),
    };
    let phrases = match fact {
        Fact::Timing(found) => vec![timing(board, found)],
        Fact::Assists(1) => vec![
            "the trick is an assist: in every shortest solution, one marble stops another and so \
             brings a goal within its reach".to_owned(),
        ],
        Fact::Assists(count) => vec![format!(
            "the trick is a chain of assists: in every shortest solution, at least {count} moves \
             have one marble stop another and so bring a goal within its reach"
        )],
        Fact::StoppedStopper => vec![
            "the trick is a chain of stops: the marble that makes the key stop is first stopped itself".to_owned(),
        ],
        Fact::BlueHinders(added) => {
            let blue = if board.count(Tile::Blue) == 1 { "blue, which adds" } else { "the blues, which together add" };
            vec![format!("the trick is to work around {blue} {}", counted(*added, "move"))]
        }
        Fact::BlueHelps(added) => {
            let result = added.map_or("there would be no win".to_owned(), |added| {
                format!("the win would take {} more", counted(added, "move"))
            });
            vec![format!("the trick is to make blue stop red: without {}, {result}", all_blue(board))]
        }
        Fact::StarsInOrder => vec!["the trick is the order of the stars".to_owned()],
        Fact::PlainRoute => vec![plain_route(board)],
        Fact::NeedStopping(reds) => vec![need_stopping(analysis, reds)],
        Fact::OutOfReach(aims) => {
            let aims = aims.iter().map(|&one| aim(board, one)).collect_vec();
            vec![format!("alone on the board, no marble could reach {}", some_of(&aims, "or"))]
        }
        Fact::DirectRoute { tilts, fails_on, mishap } => {
            let mishap = match *mishap {
                Mishap::Drops => format!("{} drops", marble(board, Colour::Blue)),
                Mishap::Stops(early) => stop(board, early),
            };
            let which = if tilts.len() == 1 { "that move".to_owned() } else { format!("move {fails_on} of those") };
            let count = counted(tilts.len(), "move");
            vec![format!("without {}, {count} would win{}, but on {which}, {mishap}", all_blue(board), spelt(tilts))]
        }
        Fact::Footholds(stops) => vec![footholds(board, stops)],
        Fact::KeyAssist(key) => key_assist(board, key),
        Fact::BlueCleared(number) => vec![blue_cleared(analysis, &solution[..*number])],
        Fact::LastHelp(number, help) => {
            vec![format!("blue last helps on move {number}, when {}", stop(board, *help))]
        }
        Fact::Removal(found) => vec![removal(board, found)],
        Fact::StarOrder { first, then } => vec![format!(
            "taking {} while {} is still on the board is a dead end",
            any_star(then),
            any_star(first)
        )],
        Fact::Risk(found) => risk(*found, solution.len()),
        Fact::Narrow(steps) => vec![format!(
            "the way is long and narrow: at {}, only one tilt gets closer to the win",
            of_the_steps(*steps, solution.len())
        )],
        Fact::Repeats(repeats) => {
            let tell = |&repeat @ Repeat { start, period, times }: &Repeat| {
                let times = if times == 2 { "twice".to_owned() } else { format!("{times} times") };
                let (end, tilts) = (repeat.end(), spelt(&solution[start..start + period]));
                format!("moves {} to {end} play the same {period} tilts{tilts} {times}", start + 1)
            };
            repeats.iter().map(tell).collect()
        }
        Fact::Temptation(tempting) => vec![temptation(board, *tempting)],
        Fact::Rests(cells) => vec![match cells[..] {
            [only] => format!("while the game lasts, red stays on {only}"),
            _ => format!("while the game lasts, red only ever stops on {}", some_of(cells, "and")),
        }],
    };
    phrases.iter().map(|phrase| sentence(phrase)).join(" ")
}

/// Names all the blue marbles at once, in words that cannot be mistaken for just one of them.
fn all_blue(board: &Board) -> &'static str {
    if board.count(Tile::Blue) == 1 { "blue" } else { "any blues at all" }
}

fn any_star(cells: &[Cell]) -> String {
    match cells {
        [only] => format!("the star at {only}"),
        _ => format!("any of the stars at {}", some_of(cells, "and")),
    }
}

/// Names the marble that starts on `cell`. The cell is left out if no other marble has that
/// `colour`.
fn marble_at(board: &Board, colour: Colour, cell: Cell) -> String {
    match board.count(colour.marble()) {
        1 => colour.name().to_owned(),
        _ => format!("the {} at {cell}", colour.name()),
    }
}

fn of_the_steps(count: usize, all: usize) -> String {
    let steps = counted(all, "step");
    if count == all && all > 1 {
        format!("each of the solution's {steps}")
    } else {
        format!("{count} of the solution's {steps}")
    }
}

fn timing(board: &Board, &Timing { journeys, together }: &Timing) -> String {
    let [one, other] = journeys.map(|Journey { colour, from, to, moves }| match moves {
        0 => format!("{} starts on {to}", marble(board, colour)),
        _ => format!(
            "{} alone could get to {to} in {}",
            marble_at(board, colour, from),
            counted(moves, "move")
        ),
    });
    format!(
        "the trick is timing: {one}, and {other}, but it takes {together} moves to have both there at once"
    )
}

fn plain_route(board: &Board) -> String {
    let (reds, blues) = (board.count(Tile::Red), board.count(Tile::Blue));
    let detail = match board.goal() {
        _ if blues > 0 && !board.has_targets_for(Colour::Blue) => {
            format!(": it would take just as many moves without {}", all_blue(board))
        }
        Goal::Drop if reds > 1 => format!(
            ": each red could reach {} alone, but a tilt moves them all",
            aim(board, Aim::Drop)
        ),
        _ => String::new(),
    };
    format!("the task is only to find the way{detail}")
}

fn need_stopping(analysis: &Analysis, reds: &[Cell]) -> String {
    let (board, hole) = (analysis.board(), aim(analysis.board(), Aim::Drop));
    let limit = match *reds {
        [only] => format!("{} could never reach {hole}", marble_at(board, Colour::Red, only)),
        _ => format!("none of the reds at {} could ever reach {hole}", some_of(reds, "and")),
    };
    format!("alone on the board, {limit}")
}

fn footholds(board: &Board, stops: &[(usize, Stop)]) -> String {
    if let [(number, link)] = *stops {
        return format!(
            "on move {number}, {} is stopped at {}, which it could not have reached alone from where it stood",
            marble(board, link.marble),
            link.cell
        );
    }
    let numbers = stops.iter().map(|&(number, _)| number).dedup().collect_vec();
    format!(
        "the marbles leapfrog on {}: each time, one is stopped on a cell that it could not have \
         reached alone from where it stood",
        moves(&numbers)
    )
}

fn key_assist(board: &Board, key: &KeyAssist) -> Vec<String> {
    let KeyAssist {
        number, stopper_from, stopped_from, gain: Gain { aim: gained, met_on }, ..
    } = *key;
    let (stopper, stopped) = (marble(board, key.stop.by), marble(board, key.stop.marble));
    let opening = format!(
        "the key is move {number}, with {stopper} on {stopper_from} and {stopped} on {stopped_from}: {}",
        stop(board, key.stop)
    );
    if met_on == number {
        return vec![format!("{opening}, on a target")];
    }
    let ending = match gained {
        Aim::Drop => "drops",
        Aim::Star(_) => "takes that star",
        Aim::Target(..) => "gets there",
    };
    let colour = key.stop.marble.name();
    let subject = if stopped == colour { stopped } else { format!("that {colour}") };
    let goal = aim(board, gained);
    vec![
        opening,
        format!("from there {subject} can reach {goal}, and it {ending} on move {met_on}"),
    ]
}

fn blue_cleared(analysis: &Analysis, played: &[Tilt]) -> String {
    let (board, graph) = (analysis.board(), analysis.graph());
    let position = graph.position(graph.follow(played)[played.len()]);
    let place = |colour: Colour| {
        let cells = position.places(colour).map(|at| board.terrain().cell(at)).collect_vec();
        let plural = if cells.len() > 1 { "s" } else { "" };
        format!("{}{plural} on {}", colour.name(), some_of(&cells, "and"))
    };
    let (number, [red, blue]) = (played.len(), [Colour::Red, Colour::Blue].map(place));
    format!("blue no longer lengthens the solution after move {number}, with {red}, and {blue}")
}

fn removal(board: &Board, Removal { colour, cells, moves }: &Removal) -> String {
    let others = ", but with all the other marbles";
    let who = match cells[..] {
        [_] if board.count(colour.marble()) == 1 => colour.name().to_owned(),
        [only] => format!("{}{others}", marble_at(board, *colour, only)),
        _ => format!("any one of the {}s at {}{others}", colour.name(), some_of(cells, "and")),
    };
    match moves {
        None => format!("without {who}, there would be no win"),
        Some(moves) => format!("without {who}, the win would take {}", counted(*moves, "move")),
    }
}

fn risk(Risk { steps, player_moves }: Risk, length: usize) -> Vec<String> {
    let hazard =
        format!("at {}, one wrong tilt loses or leads to a dead end", of_the_steps(steps, length));
    let Some((usual, careful)) = player_moves else { return vec![hazard] };
    vec![
        format!("risk makes it hard: {hazard}"),
        format!(
            "the model player needs {} moves, and would need {} if it never made such a tilt",
            rounded(usual),
            rounded(careful)
        ),
    ]
}

fn temptation(board: &Board, Temptation { number, tilt, bait, loses }: Temptation) -> String {
    let bait = match bait {
        Bait::RedDrops => format!("drops {}", marble(board, Colour::Red)),
        Bait::Star(cell) => format!("takes the star at {cell}"),
    };
    let catch = match (loses, board.goal()) {
        (true, Goal::Drop) => format!("{} drops too", marble(board, Colour::Blue)),
        (true, Goal::Arrange) => format!("{} drops", must_not_drop(board)),
        (false, _) => "then the board cannot be won".to_owned(),
    };
    format!("on move {number}, tilting {} is tempting: it {bait}, but {catch}", tilt.word())
}
