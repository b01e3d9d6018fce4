//! The meaning of each character in the rows of a board.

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

/// Each symbol with its key in the text form of [`Symbols`], and its default spellings.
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

/// The symbols that boards are written in: the default ones, and any others that the user names.
///
/// The keys are `wall`, `floor`, `hole`, `red`, `blue`, `red-target`, `blue-target` and `star`. The
/// word `space` names the space character. A symbol of several characters, as in `hole=14`, is
/// recognised in rows that have separators between their cells.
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
    /// The meaning of each ASCII character, whether by default or because the user gave it.
    ascii: [Option<Symbol>; 128],
    /// The spellings that the user gave, in the order given.
    given: Vec<(String, Symbol)>,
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
    /// Returns whether `text` looks like a board on one line, as opposed to a file name.
    pub fn is_layout(&self, text: &str) -> bool {
        super::layouts::is_layout(text, self)
    }

    /// Returns the spellings that the user gave.
    pub(crate) fn given(&self) -> impl Iterator<Item = &str> {
        self.given.iter().map(|(spelling, _)| spelling.as_str())
    }

    /// Returns the meaning of the text of one cell.
    pub(crate) fn get(&self, cell: &str) -> Option<Symbol> {
        match cell.as_bytes() {
            &[byte] => self.ascii[usize::from(byte)],
            _ => self.given.iter().find(|(spelling, _)| spelling == cell).map(|given| given.1),
        }
    }

    /// Returns whether `character` is a symbol by itself.
    pub(crate) fn has(&self, character: char) -> bool {
        self.get(character.encode_utf8(&mut [0; 4])).is_some()
    }

    /// Returns whether the user gave a number as a symbol, so that lists of numbers can be rows.
    pub(crate) fn has_numbers(&self) -> bool {
        self.given().any(is_number)
    }

    /// Returns whether `character` is white space that is not a symbol.
    pub(crate) fn is_padding(&self, character: char) -> bool {
        is_space(character) && !self.has(character)
    }

    /// Returns whether `character` separates cells. A character that is a symbol does not.
    pub(crate) fn is_separator(&self, character: char) -> bool {
        (is_space(character) || matches!(character, ',' | ';')) && !self.has(character)
    }

    /// Returns whether `character` is a quotation mark that is not a symbol.
    pub(crate) fn is_quote(&self, character: char) -> bool {
        matches!(character, '"' | '\'' | '`') && !self.has(character)
    }
}

/// Returns whether `text` is a whole number, with or without a minus sign.
pub(super) fn is_number(text: &str) -> bool {
    text.parse::<i64>().is_ok()
}

/// Returns whether `character` is white space, an invisible character of the kind that editors and
/// web pages leave behind, or the replacement for a byte that is not UTF-8. Such a byte is never a
/// symbol: it is either prose or the non-breaking space of another encoding.
pub(crate) fn is_space(character: char) -> bool {
    character.is_whitespace()
        || matches!(character, '\u{200B}' | '\u{FEFF}' | '\u{1A}' | char::REPLACEMENT_CHARACTER)
}

/// Parses pairs of a key and a spelling, such as `wall=+,floor=_`.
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
            // The first character always belongs to the symbol, so that a comma can be one.
            let comma = rest.match_indices(',').map(|(at, _)| at).find(|&at| at > 0);
            let (value, rest) = rest.split_at(comma.unwrap_or(rest.len()));
            let spelling = spelling(value).ok_or_else(|| {
                format!("{key} cannot be {value:?}; give a character, a number, a word or `space`")
            })?;
            if symbols.given.iter().any(|(given, other)| given == spelling && *other != symbol) {
                return Err(format!("`{value}` is given two meanings"));
            }
            symbols.given.push((spelling.to_owned(), symbol));
            if let &[byte] = spelling.as_bytes() {
                symbols.ascii[usize::from(byte)] = Some(symbol);
            }
            text = rest.strip_prefix(',').unwrap_or(rest);
        }
        Ok(symbols)
    }
}

/// Returns the text of the cell that `value` names, or `None` if no cell can be written that way.
fn spelling(value: &str) -> Option<&str> {
    let is_reserved = |next| is_space(next) || next == '/';
    let is_punctuation = |next| ",;=\"'`".contains(next);
    match value.chars().count() {
        _ if value == "space" => Some(" "),
        0 => None,
        1 => Some(value).filter(|value| !value.contains(is_reserved)),
        _ => Some(value)
            .filter(|value| !value.contains(|next| is_reserved(next) || is_punctuation(next))),
    }
}
