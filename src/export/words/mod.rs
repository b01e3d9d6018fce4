//! Results in plain words, for the terminal, the pictures and the pages.

pub(crate) mod audit;
mod figures;
mod replay;

pub(crate) use crate::analysis::phrases::{events, moves, must_not_drop, sentence};
pub(crate) use crate::judge::descriptions::{hint, mistake};
pub(crate) use figures::{Figure, counts, difficulty, meaning};
pub(crate) use replay::{Mood, Sentence, hazards, outlook, step, verdict_on};

use crate::{
    analysis::Analysis,
    board::{Board, Goal, Tile},
    graph::{MoveId, StateGraph},
    judge::breach,
    support::wording::{counted, grouped, printable},
};

/// Describes the size and pieces of `board`, as in `8×8, 1 red, 1 blue, 1 hole`.
pub(crate) fn board_facts(board: &Board) -> String {
    let (red, blue) = (board.count(Tile::Red), board.count(Tile::Blue));
    let mut facts = format!("{}×{}, {red} red, {blue} blue", board.rows(), board.cols());
    let others = [
        (board.count(Tile::Hole), "hole"),
        (board.thin_walls().count(), "thin wall"),
        (board.targets().count(), "target"),
        (board.stars().count(), "star"),
    ];
    for (count, noun) in others.into_iter().filter(|&(count, _)| count > 0) {
        facts += &format!(", {}", counted(count, noun));
    }
    facts
}

/// Describes what a player must do to win `board`.
pub(crate) fn goal(board: &Board) -> String {
    let aim = match (board.stars().count(), board.targets().count()) {
        (0, 0) if board.count(Tile::Red) == 1 => "Drop the red marble through a hole",
        (0, 0) => "Drop every red marble through a hole",
        (_, 0) => "Roll red over every star",
        (0, _) => "Bring a marble of its colour to rest on every target, all at once",
        _ => "Roll red over every star, and end with a marble of its colour on every target",
    };
    match board.goal() {
        Goal::Drop if board.count(Tile::Blue) > 0 => format!("{aim}. Blue must not drop."),
        Goal::Arrange if board.count(Tile::Hole) > 0 => format!("{aim}. No marble may drop."),
        _ => format!("{aim}."),
    }
}

pub(crate) fn verdict(analysis: &Analysis) -> String {
    match analysis.optimal_moves() {
        Some(moves) => format!("Solvable in {}", counted(moves, "move")),
        None => "Unsolvable".to_owned(),
    }
}

/// Returns whether the move limit is worth mentioning. Baekjoon's limit applies only to classic
/// boards, but a limit that the user has set applies to any board.
fn limit_matters(analysis: &Analysis) -> bool {
    analysis.board_if_any().is_some_and(|board| breach(board).is_none())
        || analysis.move_limit() != Analysis::DEFAULT_MOVE_LIMIT
}

/// Returns a sentence such as `The only shortest solution, within the limit of 10 moves.`
pub(crate) fn solution_facts(analysis: &Analysis) -> String {
    let which = match analysis.optimal_solutions() {
        Some(1) => "The only shortest solution".to_owned(),
        Some(count) => format!("One of {} shortest solutions", grouped(count)),
        None => "One of over 2^64 shortest solutions".to_owned(),
    };
    if !limit_matters(analysis) {
        return format!("{which}.");
    }
    let side = if analysis.within_limit() { "within" } else { "past" };
    format!("{which}, {side} the limit of {}.", counted(analysis.move_limit(), "move"))
}

/// Spells `moves`. If they would take more than `columns` characters, the end is left out.
pub(crate) fn abridged(graph: &StateGraph, moves: &[MoveId], columns: usize) -> String {
    // A move that has a name of its own is taken to be as wide as three tilts.
    let most = if graph.has_tilts() { columns } else { columns / 3 };
    if moves.len() <= most {
        return graph.spell(moves.iter().copied());
    }
    let (first, rest) = moves.split_at(most - most / 9);
    format!("{}… ({} more)", graph.spell(first.iter().copied()), grouped(rest.len()))
}

/// Splits the label of a state in a user's game into lines that can be drawn in a fixed-width font.
/// Tabs become spaces, and a very long or very tall label is cut.
pub(crate) fn label_lines(label: &str) -> Vec<String> {
    const MAX_LINES: usize = 32;
    const MAX_CHARACTERS: usize = 64;
    let tidy = |line: &str| {
        let line = printable(&line.replace('\t', "    "));
        match line.char_indices().nth(MAX_CHARACTERS) {
            Some((end, _)) => format!("{}…", &line[..end]),
            None => line,
        }
    };
    let rest = label.lines().nth(MAX_LINES).map(|_| "…".to_owned());
    label.lines().take(MAX_LINES).map(tidy).chain(rest).collect()
}
