//! The summary's fields, each with a label and a meaning.

use std::fmt;

use serde::Serialize;

use super::{limit_matters, must_not_drop};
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

/// It is `None` if the field is absent.
fn figure(analysis: &Analysis, field: &str, label: &'static str, meaning: &str) -> Option<Figure> {
    let value = match Field::named(field).expect("it is a field").value(analysis) {
        Value::Count(count) => grouped(count),
        Value::Fraction(chance) if field == "random_win" => odds(chance),
        Value::Fraction(number) => rounded(number),
        Value::Huge => "huge".to_owned(),
        _ => return None,
    };
    Some(Figure { label, value, meaning: meaning.to_owned() })
}

/// The size of the graph.
pub(crate) fn counts(analysis: &Analysis) -> Vec<Figure> {
    let share = percent(analysis.dead_ends() as f64 / analysis.states() as f64);
    let rows = [
        ("states", "States", "positions that play can reach"),
        ("transitions", "Moves", "tilts that change a position"),
        ("dead_ends", "Dead ends", &format!("states that cannot win ({share})")),
        ("trap_moves", "Trap moves", "throw a winnable game away"),
        (
            "losing_moves",
            "Losing moves",
            &format!("tilts that drop {}", must_not_drop(analysis.board())),
        ),
        ("max_depth", "Deepest", "moves to reach any state"),
        ("max_distance", "Farthest", "moves to win from the worst state"),
    ];
    rows.into_iter()
        .filter_map(|(field, label, meaning)| figure(analysis, field, label, meaning))
        .collect()
}

/// How hard the board is.
pub(crate) fn difficulty(analysis: &Analysis) -> Vec<Figure> {
    let mut figures = Vec::new();
    if let Some(optimal) = analysis.optimal_moves() {
        let meaning = format!("moves that a fallible player expects to need, against {optimal}");
        let unknown = || Figure {
            label: "Model player",
            value: "none".to_owned(),
            meaning: "too large to work out".to_owned(),
        };
        figures.push(
            figure(analysis, "player_moves", "Model player", &meaning).unwrap_or_else(unknown),
        );
        if limit_matters(analysis) || analysis.within_limit() {
            let meaning = format!(
                "chance that random tilts win within {}",
                counted(analysis.move_limit(), "move")
            );
            figures.extend(figure(analysis, "random_win", "Random win", &meaning));
        }
    }
    figures.extend(figure(
        analysis,
        "bottlenecks",
        "Bottlenecks",
        "states that every winning game passes through",
    ));
    let meaning = match analysis.components() {
        1 => "every state can be reached from every other",
        _ => "groups of states; a move out of one cannot be undone",
    };
    figures.extend(figure(analysis, "components", "Components", meaning));
    figures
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
