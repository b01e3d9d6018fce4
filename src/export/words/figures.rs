//! The summary's fields, each with a label and a meaning.

use serde::Serialize;

use super::must_not_drop;
use crate::{
    analysis::{Analysis, Field, Value},
    support::wording::{counted, grouped, rounded},
};

#[derive(Serialize)]
pub(crate) struct Figure {
    pub label: &'static str,
    pub value: String,
    pub meaning: String,
}

/// Returns a phrase that says what the numbers in `column` mean, or `""` if there is none. `(s)`
/// marks the noun that is plural unless the number is 1.
fn phrase(column: &str) -> &'static str {
    match column {
        "optimal_moves" => "move(s) of the shortest solution",
        "optimal_solutions" => "shortest solution(s)",
        "states" => "position(s) that play can reach",
        "transitions" => "tilt(s) that would change a position",
        "dead_ends" => "state(s) that cannot win",
        "trap_moves" => "tilt(s) that would throw the game away",
        "losing_moves" => "tilt(s) that would lose",
        "max_depth" => "move(s) to reach any state",
        "max_distance" => "move(s) to win from the worst state",
        "assists" => "stop(s) by a marble, to bring a goal within reach",
        "splits" => "tilt(s) on which two adjoining marbles part",
        "risky_steps" => "step(s) at which some tilt loses or traps",
        "player_moves" => "moves that a fallible player expects to need",
        "random_win" => "chance that random tilts win",
        "bottlenecks" => "state(s) that every winning game passes through",
        "components" => "groups of states; leaving one cannot be undone",
        "idle_pieces" => "piece(s) that could go, with no change in length",
        _ => "",
    }
}

/// Describes `column` in a phrase such as `the shortest solutions`. A column with no [`phrase`],
/// such as a count of pieces, is described by its name.
pub(crate) fn meaning(column: &str) -> String {
    match phrase(column) {
        "" => format!("the {}", column.replace('_', " ")),
        phrase => format!("the {}", phrase.replace("(s)", "s")),
    }
}

/// Formats the summary field named `field`. Returns `None` if the analysis has no number for it.
fn figure(analysis: &Analysis, field: &str, label: &'static str, phrase: &str) -> Option<Figure> {
    let value = match field {
        "player_moves" => analysis.shown_player_moves(),
        _ => Field::named(field).expect("it is a field").value(analysis),
    };
    let value = match value {
        Value::Count(count) => grouped(count),
        Value::Fraction(chance) if field == "random_win" => odds(chance),
        Value::Fraction(number) => rounded(number),
        Value::Huge => "huge".to_owned(),
        _ => return None,
    };
    let mut meaning = phrase.replace("(s)", if value == "1" { "" } else { "s" });
    if analysis.board_if_any().is_none() {
        meaning = meaning.replace("tilt", "move");
    }
    Some(Figure { label, value, meaning })
}

/// Drops `figure` if its value is zero. This is for fields where a zero is not worth showing.
fn unless_zero(figure: Option<Figure>) -> Option<Figure> {
    figure.filter(|figure| figure.value != "0" && figure.value != "0%")
}

/// Returns the figures that describe the size of the graph.
pub(crate) fn counts(analysis: &Analysis) -> Vec<Figure> {
    let row = |field, label| figure(analysis, field, label, phrase(field));
    let percentage = percent(analysis.dead_ends() as f64 / analysis.states() as f64);
    let losing = match analysis.board_if_any() {
        Some(board) => format!("tilt(s) that would drop {}", must_not_drop(board)),
        None => phrase("losing_moves").to_owned(),
    };
    let rows = [
        row("states", "States"),
        row("transitions", "Moves"),
        figure(
            analysis,
            "dead_ends",
            "Dead ends",
            &format!("{} ({percentage})", phrase("dead_ends")),
        ),
        unless_zero(row("trap_moves", "Trap moves")),
        unless_zero(figure(analysis, "losing_moves", "Losing moves", &losing)),
        row("max_depth", "Deepest"),
        row("max_distance", "Farthest"),
    ];
    rows.into_iter().flatten().collect()
}

/// Returns the figures that describe how hard the board is.
pub(crate) fn difficulty(analysis: &Analysis) -> Vec<Figure> {
    let row = |field, label| figure(analysis, field, label, phrase(field));
    let random =
        format!("{} within {}", phrase("random_win"), counted(analysis.move_limit(), "move"));
    let components = match analysis.components() {
        1 => "every state can be reached from every other",
        _ => phrase("components"),
    };
    let rows = [
        row("assists", "Assists"),
        row("splits", "Splits"),
        row("risky_steps", "Risky steps"),
        row("player_moves", "Model player"),
        figure(analysis, "random_win", "Random win", &random),
        row("bottlenecks", "Bottlenecks"),
        figure(analysis, "components", "Components", components),
    ];
    rows.into_iter().filter_map(unless_zero).collect()
}

fn odds(chance: f64) -> String {
    if chance > 0.0 && chance < 0.01 {
        format!("1 in {}", rounded(1.0 / chance))
    } else {
        percent(chance)
    }
}

/// Formats `fraction` as a whole percentage, but never rounds it to 0% or 100%.
fn percent(fraction: f64) -> String {
    match 100.0 * fraction {
        percent if percent > 0.0 && percent < 1.0 => "<1%".to_owned(),
        percent if percent > 99.0 && percent < 100.0 => ">99%".to_owned(),
        percent => format!("{percent:.0}%"),
    }
}
