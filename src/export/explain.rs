//! A board's figures in plain words, for the terminal, the pictures and the page.

use crate::{
    analysis::Analysis,
    board::{Board, Tile},
    wording::{counted, grouped},
};

pub(crate) struct Figure {
    pub label: &'static str,
    pub value: String,
    pub meaning: String,
}

fn figure(label: &'static str, value: String, meaning: impl Into<String>) -> Figure {
    Figure { label, value, meaning: meaning.into() }
}

/// Such as `8×8, 1 red, 1 blue, 1 hole`.
pub(crate) fn board_facts(board: &Board) -> String {
    let [red, blue, holes] = [Tile::Red, Tile::Blue, Tile::Hole].map(|tile| board.count(tile));
    format!("{}×{}, {red} red, {blue} blue, {}", board.rows(), board.cols(), counted(holes, "hole"))
}

pub(crate) fn verdict(analysis: &Analysis) -> String {
    match analysis.optimal_moves() {
        Some(moves) => format!("Solvable in {}", counted(moves, "move")),
        None => "Unsolvable".to_owned(),
    }
}

/// Such as `The only shortest solution, within the limit of 10 moves.`
pub(crate) fn solution_facts(analysis: &Analysis) -> String {
    let which = match analysis.optimal_solutions() {
        Some(1) => "The only shortest solution".to_owned(),
        Some(count) => format!("One of {} shortest solutions", grouped(count)),
        None => "One of over 2^64 shortest solutions".to_owned(),
    };
    let side = if analysis.within_limit() { "within" } else { "past" };
    format!("{which}, {side} the limit of {}.", counted(analysis.move_limit(), "move"))
}

/// The size of the graph.
pub(crate) fn counts(analysis: &Analysis) -> Vec<Figure> {
    let share = percent(analysis.dead_ends() as f64 / analysis.states() as f64);
    let mut figures = vec![
        figure("States", grouped(analysis.states()), "positions that play can reach"),
        figure("Moves", grouped(analysis.transitions()), "tilts that change a position"),
        figure(
            "Dead ends",
            grouped(analysis.dead_ends()),
            format!("states that cannot win ({share})"),
        ),
        figure("Trap moves", grouped(analysis.trap_moves()), "throw a winnable game away"),
        figure("Losing moves", grouped(analysis.losing_moves()), "drop a blue marble"),
        figure("Deepest", grouped(analysis.max_depth()), "moves to reach any state"),
    ];
    let farthest = |moves| figure("Farthest", grouped(moves), "moves to win from the worst state");
    figures.extend(analysis.max_distance().map(farthest));
    figures
}

/// How hard the board is.
pub(crate) fn difficulty(analysis: &Analysis) -> Vec<Figure> {
    let components = match analysis.components() {
        1 => "every state can be reached from every other",
        _ => "groups of states; a move out of one cannot be undone",
    };
    let components = figure("Components", grouped(analysis.components()), components);
    let (Some(optimal), Some(bottlenecks)) = (analysis.optimal_moves(), analysis.bottlenecks())
    else {
        return vec![components];
    };
    let player = match analysis.player_moves() {
        Some(moves) => {
            let meaning =
                format!("moves that a fallible player expects to need, against {optimal}");
            figure("Model player", rounded(moves), meaning)
        }
        None => figure("Model player", "none".to_owned(), "too large to work out exactly"),
    };
    let chance = match analysis.random_win() {
        Some(chance) if chance > 0.0 && chance < 0.01 => format!("1 in {}", rounded(1.0 / chance)),
        Some(chance) => percent(chance),
        None => "nearly 0".to_owned(),
    };
    let limit = counted(analysis.move_limit(), "move");
    vec![
        player,
        figure("Random win", chance, format!("chance that random tilts win within {limit}")),
        figure(
            "Bottlenecks",
            grouped(bottlenecks),
            "states that every winning game passes through",
        ),
        components,
    ]
}

/// Never shows a rounded share as all or nothing.
fn percent(share: f64) -> String {
    match 100.0 * share {
        percent if percent > 0.0 && percent < 1.0 => "<1%".to_owned(),
        percent if percent > 99.0 && percent < 100.0 => ">99%".to_owned(),
        percent => format!("{percent:.0}%"),
    }
}

fn rounded(number: f64) -> String {
    match number {
        ..100.0 => format!("{number:.1}"),
        ..1e9 => grouped(number.round() as u64),
        _ => format!("{number:.1e}"),
    }
}
