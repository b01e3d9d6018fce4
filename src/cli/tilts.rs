//! Sequences of tilts, as people write them.

use itertools::Itertools;

use super::failure::Failure;
use crate::{Analysis, Tilt};

#[derive(Clone)]
pub(super) struct Tilts(pub Vec<Tilt>);

impl std::str::FromStr for Tilts {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        parse_tilts(text).map(Self)
    }
}

impl Tilts {
    /// Fails if they go on after the game has ended. `flag` is the option that gave them.
    pub fn check_against(&self, analysis: &Analysis, flag: &str) -> Result<(), Failure> {
        let nodes = analysis.graph().play(&self.0);
        let played = nodes.len() - 1;
        if played == self.0.len() {
            return Ok(());
        }
        let ending = if nodes[played] == analysis.graph().won() { "won" } else { "lost" };
        let message =
            format!("the game is {ending} at tilt {played}, but {flag} has {}", self.0.len());
        Err(Failure::bad_input(message)
            .with_help(format!("end with {flag} {}", self.0[..played].iter().format(""))))
    }
}

const WORDS: [(&str, Tilt); 8] = [
    ("down", Tilt::Down),
    ("left", Tilt::Left),
    ("right", Tilt::Right),
    ("up", Tilt::Up),
    ("south", Tilt::Down),
    ("west", Tilt::Left),
    ("east", Tilt::Right),
    ("north", Tilt::Up),
];

/// Reads `DRUL`, `SENW`, `down, right` or `↓→`, in either letter case.
fn parse_tilts(text: &str) -> Result<Vec<Tilt>, String> {
    let lower = text.to_lowercase().replace("->", " ");
    let is_gap = |next: char| next.is_whitespace() || ",;-[]'\"\u{FE0F}".contains(next);
    let mut tilts = Vec::new();
    for word in lower.split(is_gap) {
        if let Some(&(_, tilt)) = WORDS.iter().find(|(name, _)| *name == word) {
            tilts.push(tilt);
            continue;
        }
        for sign in word.chars() {
            tilts.push(match sign {
                'd' | 's' | '↓' | '⬇' | 'v' => Tilt::Down,
                'l' | 'w' | '←' | '⬅' | '<' => Tilt::Left,
                'r' | 'e' | '→' | '➡' | '>' => Tilt::Right,
                'u' | 'n' | '↑' | '⬆' | '^' => Tilt::Up,
                _ => {
                    let sign = sign.to_ascii_uppercase();
                    return Err(format!(
                        "{sign:?} is not one of D, L, R and U; N, E, S and W; or an arrow"
                    ));
                }
            });
        }
        // `WSD` would be keys of a keyboard, and `ned` a slip, so one word keeps to one alphabet.
        if word.contains(['d', 'l', 'r', 'u']) && word.contains(['n', 'e', 's', 'w']) {
            return Err(format!(
                "{word:?} is no direction, and mixes D, L, R and U with N, E, S and W"
            ));
        }
    }
    Ok(tilts)
}
