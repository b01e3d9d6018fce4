//! Parsing of sequences of tilts in the forms that people write.

use super::Tilt;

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

/// Parses tilts written like `DRUL`, `SENW`, `down, right` or `↓→`, in either letter case.
pub(crate) fn parse_tilts(text: &str) -> Result<Vec<Tilt>, String> {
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
        // A word that mixes letters with compass points, such as `WSD` or `ned`, probably means
        // something else.
        if word.contains(['d', 'l', 'r', 'u']) && word.contains(['n', 'e', 's', 'w']) {
            return Err(format!(
                "{word:?} is not a direction, and mixes D, L, R and U with N, E, S and W"
            ));
        }
    }
    Ok(tilts)
}
