//! Which character stands for what.

use std::str::FromStr;

use crate::{Colour, Error, Tile};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Symbol {
    Tile(Tile),
    Target(Colour),
    Star,
}

impl Symbol {
    pub const WALL: Self = Self::Tile(Tile::Wall);
}

/// Each symbol with its key in `--symbols`, and its usual spellings.
const KEYS: [(Symbol, &str, &str); 8] = [
    (Symbol::WALL, "wall", "#*"),
    (Symbol::Tile(Tile::Floor), "floor", "."),
    (Symbol::Tile(Tile::Hole), "hole", "Oo0"),
    (Symbol::Tile(Tile::Red), "red", "RGrg"),
    (Symbol::Tile(Tile::Blue), "blue", "Bb"),
    (Symbol::Target(Colour::Red), "red-target", ""),
    (Symbol::Target(Colour::Blue), "blue-target", ""),
    (Symbol::Star, "star", ""),
];

/// Which character stands for what: the usual ones, and any that are given.
///
/// The keys are `wall`, `floor`, `hole`, `red`, `blue`, `red-target`, `blue-target` and `star`.
///
/// ```
/// use tiltgraph::Symbols;
///
/// let symbols: Symbols = "wall=+,floor=_".parse()?;
/// assert!(symbols.is_layout("R_+/__O") && !Symbols::default().is_layout("levels/one"));
/// # Ok::<(), tiltgraph::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Symbols {
    ascii: [Option<Symbol>; 128],
    given: Vec<(char, Symbol)>,
}

impl Default for Symbols {
    fn default() -> Self {
        let mut ascii = [None; 128];
        for (symbol, _, spellings) in KEYS {
            spellings.bytes().for_each(|byte| ascii[usize::from(byte)] = Some(symbol));
        }
        Self { ascii, given: Vec::new() }
    }
}

impl Symbols {
    /// Whether the text is a board on one line, and so no file name.
    pub fn is_layout(&self, text: &str) -> bool {
        super::layouts::is_layout(text, self)
    }

    pub(crate) fn given(&self) -> impl Iterator<Item = char> + '_ {
        self.given.iter().map(|&(character, _)| character)
    }

    pub(crate) fn get(&self, character: char) -> Option<Symbol> {
        match self.ascii.get(character as usize) {
            Some(&symbol) => symbol,
            None => self.given.iter().find(|given| given.0 == character).map(|given| given.1),
        }
    }

    pub(crate) fn has(&self, character: char) -> bool {
        self.get(character).is_some()
    }

    /// Whether a character parts cells. One that is given as a symbol does not.
    pub(crate) fn is_separator(&self, character: char) -> bool {
        (is_space(character) || matches!(character, ',' | ';')) && !self.has(character)
    }

    pub(crate) fn is_quote(&self, character: char) -> bool {
        matches!(character, '"' | '\'' | '`') && !self.has(character)
    }
}

/// White space, what editors and web pages leave behind without showing it, and bytes that are not
/// UTF-8. Those are never symbols: they are prose, or the non-breaking space of another encoding.
pub(crate) fn is_space(character: char) -> bool {
    character.is_whitespace()
        || matches!(character, '\u{200B}' | '\u{FEFF}' | '\u{1A}' | char::REPLACEMENT_CHARACTER)
}

/// Reads `wall=+,floor=_`.
impl FromStr for Symbols {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::parse(text).map_err(Error::invalid_request)
    }
}

impl Symbols {
    fn parse(mut text: &str) -> Result<Self, String> {
        let mut symbols = Self::default();
        while !text.is_empty() {
            let (key, rest) = text.split_once('=').ok_or("write pairs like wall=+,floor=_")?;
            let Some(&(symbol, key, _)) = KEYS.iter().find(|known| known.1 == key.trim()) else {
                let keys = KEYS.map(|known| known.1).join(", ");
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
            if let Some(meaning) = symbols.ascii.get_mut(character as usize) {
                *meaning = Some(symbol);
            }
            text = characters.as_str();
        }
        Ok(symbols)
    }
}
