//! The summary's fields, each with a label and a meaning.

use std::fmt;

use serde::Serialize;

use super::must_not_drop;
use crate::{
    analysis::{Analysis, Field, Omission, Value},
    wording::{counted, grouped},
};

#[derive(Serialize)]
pub(crate) struct Figure {
    pub label: &'static str,
    pub value: String,
    pub meaning: String,
}

/// It is `None` if the field is absent. In the meaning, `(s)` marks a noun that the value counts.
fn figure(analysis: &Analysis, field: &str, label: &'static str, meaning: &str) -> Option<Figure> {
    let value = match Field::named(field).expect("it is a field").value(analysis) {
        Value::Count(count) => grouped(count),
        Value::Fraction(chance) if field == "random_win" => odds(chance),
        Value::Fraction(number) => rounded(number),
        Value::Huge => "huge".to_owned(),
        _ => return None,
    };
    let meaning = meaning.replace("(s)", if value == "1" { "" } else { "s" });
    Some(Figure { label, value, meaning })
}

/// For a field whose 0 says nothing.
fn unless_zero(figure: Option<Figure>) -> Option<Figure> {
    figure.filter(|figure| figure.value != "0" && figure.value != "0%")
}

/// The size of the graph.
pub(crate) fn counts(analysis: &Analysis) -> Vec<Figure> {
    let row = |field, label, meaning: &str| figure(analysis, field, label, meaning);
    let share = percent(analysis.dead_ends() as f64 / analysis.states() as f64);
    let losing = format!("tilt(s) that would drop {}", must_not_drop(analysis.board()));
    let rows = [
        row("states", "States", "position(s) that play can reach"),
        row("transitions", "Moves", "tilt(s) that would change a position"),
        row("dead_ends", "Dead ends", &format!("state(s) that cannot win ({share})")),
        unless_zero(row("trap_moves", "Trap moves", "tilt(s) that would throw the game away")),
        unless_zero(row("losing_moves", "Losing moves", &losing)),
        row("max_depth", "Deepest", "move(s) to reach any state"),
        row("max_distance", "Farthest", "move(s) to win from the worst state"),
    ];
    rows.into_iter().flatten().collect()
}

/// How hard the board is.
pub(crate) fn difficulty(analysis: &Analysis) -> Vec<Figure> {
    let row = |field, label, meaning: &str| unless_zero(figure(analysis, field, label, meaning));
    let limit = counted(analysis.move_limit(), "move");
    let components = match analysis.components() {
        1 => "every state can be reached from every other",
        _ => "groups of states; leaving one cannot be undone",
    };
    let rows = [
        row("assists", "Assists", "stop(s) by a marble, to bring a goal within reach"),
        row("splits", "Splits", "tilt(s) to part two adjoining marbles"),
        row("risky_steps", "Risky steps", "step(s) at which some tilt loses or traps"),
        row("player_moves", "Model player", "moves that a fallible player expects to need"),
        row("random_win", "Random win", &format!("chance that random tilts win within {limit}")),
        row("bottlenecks", "Bottlenecks", "state(s) that every winning game passes through"),
        row("components", "Components", components),
    ];
    rows.into_iter().flatten().collect()
}

impl fmt::Display for Omission {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::SolutionsPastRange => "optimal_solutions is absent: the count is past 2^64-1",
            Self::RandomWinPastRange => {
                "random_win is absent: the chance is too small for a 64-bit float"
            }
            Self::PlayerPastBudget => {
                "player_moves is absent: the graph needs a higher --player-budget"
            }
            Self::PlayerPastRange => {
                "player_moves is absent: the value is too large for a 64-bit float"
            }
        })
    }
}

fn odds(chance: f64) -> String {
    if chance > 0.0 && chance < 0.01 {
        format!("1 in {}", rounded(1.0 / chance))
    } else {
        percent(chance)
    }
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
