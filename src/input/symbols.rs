//! Which character stands for what.

use std::str::FromStr;

use crate::board::{Colour, Tile};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Symbol {
    Tile(Tile),
    Target(Colour),
    Star,
}

impl Symbol {
    pub const WALL: Self = Self::Tile(Tile::Wall);

    /// Targets and stars lie on floor.
    pub fn tile(self) -> Tile {
        match self {
            Self::Tile(tile) => tile,
            Self::Target(_) | Self::Star => Tile::Floor,
        }
    }
}

const KEYS: [(&str, Symbol); 8] = [
    ("wall", Symbol::WALL),
    ("floor", Symbol::Tile(Tile::Floor)),
    ("hole", Symbol::Tile(Tile::Hole)),
    ("red", Symbol::Tile(Tile::Red)),
    ("blue", Symbol::Tile(Tile::Blue)),
    ("red-target", Symbol::Target(Colour::Red)),
    ("blue-target", Symbol::Target(Colour::Blue)),
    ("star", Symbol::Star),
];

/// The tile of each byte that is a usual symbol.
pub(super) const USUAL: [Option<Tile>; 256] = {
    let mut tiles = [None; 256];
    let mut byte = 0;
    while byte < 128 {
        tiles[byte] = match (byte as u8).to_ascii_uppercase() {
            b'#' | b'*' => Some(Tile::Wall),
            b'.' => Some(Tile::Floor),
            b'O' | b'0' => Some(Tile::Hole),
            b'R' | b'G' => Some(Tile::Red),
            b'B' => Some(Tile::Blue),
            _ => None,
        };
        byte += 1;
    }
    tiles
};

/// The usual symbols, and any that the user gives.
#[derive(Clone, Debug, Default)]
pub(crate) struct Symbols {
    given: Vec<(char, Symbol)>,
}

impl Symbols {
    pub fn are_usual(&self) -> bool {
        self.given.is_empty()
    }

    pub(super) fn given(&self) -> impl Iterator<Item = char> + '_ {
        self.given.iter().map(|&(character, _)| character)
    }

    pub(super) fn get(&self, character: char) -> Option<Symbol> {
        match self.given.iter().find(|&&(given, _)| given == character) {
            Some(&(_, symbol)) => Some(symbol),
            None => USUAL[usize::from(u8::try_from(character).ok()?)].map(Symbol::Tile),
        }
    }

    pub(super) fn has(&self, character: char) -> bool {
        self.get(character).is_some()
    }

    /// Whether a character parts cells. One that is given as a symbol does not.
    pub(super) fn is_separator(&self, character: char) -> bool {
        (is_space(character) || matches!(character, ',' | ';')) && !self.has(character)
    }

    pub(super) fn is_quote(&self, character: char) -> bool {
        matches!(character, '"' | '\'' | '`') && !self.has(character)
    }
}

/// White space, what editors and web pages leave behind without showing it, and bytes that are not
/// UTF-8. Those are never symbols: they are prose, or the non-breaking space of another encoding.
pub(super) fn is_space(character: char) -> bool {
    character.is_whitespace()
        || matches!(character, '\u{200B}' | '\u{FEFF}' | '\u{1A}' | char::REPLACEMENT_CHARACTER)
}

/// Reads `wall=+,floor=_`.
impl FromStr for Symbols {
    type Err = String;

    fn from_str(mut text: &str) -> Result<Self, String> {
        let mut symbols = Self::default();
        while !text.is_empty() {
            let (key, rest) = text.split_once('=').ok_or("write pairs like wall=+,floor=_")?;
            let Some(&(key, symbol)) = KEYS.iter().find(|(name, _)| *name == key.trim()) else {
                let keys = KEYS.map(|(name, _)| name).join(", ");
                return Err(format!("there is no key {key:?}; the keys are {keys}"));
            };
            let mut characters = rest.chars();
            let character = characters.next().filter(|&one| !is_space(one) && one != '/');
            let (Some(character), None | Some(',')) = (character, characters.next()) else {
                return Err(format!("{key} takes one character, which is no space and no `/`"));
            };
            if symbols.given.iter().any(|&(given, other)| given == character && other != symbol) {
                return Err(format!("{character:?} is given two meanings"));
            }
            symbols.given.push((character, symbol));
            text = characters.as_str();
        }
        Ok(symbols)
    }
}
