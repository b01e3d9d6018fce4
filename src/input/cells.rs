//! The cells that some text would hold if it were a row.

use std::ops::Range;

use super::{Symbol, Symbols, is_space};
use crate::board::Tile;

/// Visits each cell with its offset. Two commas or tabs in a row have an empty cell between them.
pub(super) fn for_each_cell(
    text: &str,
    symbols: &Symbols,
    mut visit: impl FnMut(usize, Option<char>),
) {
    if text.bytes().all(|byte| matches!(byte, b'#'..=b'~') && !b"',;`".contains(&byte)) {
        return text.bytes().enumerate().for_each(|(at, byte)| visit(at, Some(byte.into())));
    }
    let is_comma = |next| matches!(next, ',' | ';') && !symbols.has(next);
    let has_commas = text.contains(is_comma);
    // Empty fields at the end are a spreadsheet's padding.
    let mut empty_fields = Vec::new();
    for field in text.split(|next| if has_commas { is_comma(next) } else { next == '\t' }) {
        let words = field.split(is_space).map(|word| unquoted(word, symbols));
        let mut words = words.filter(|word| !word.is_empty()).peekable();
        match words.peek() {
            None => empty_fields.push(span(text, field).start),
            Some(_) => empty_fields.drain(..).for_each(|at| visit(at, None)),
        }
        for word in words {
            word.char_indices()
                .for_each(|(at, cell)| visit(span(text, word).start + at, Some(cell)));
        }
    }
}

/// A word without the quotes around its one character, or around nothing.
fn unquoted<'a>(word: &'a str, symbols: &Symbols) -> &'a str {
    let quote = word.chars().next().filter(|&first| symbols.is_quote(first));
    let inner = quote.and_then(|quote| word.strip_prefix(quote)?.strip_suffix(quote));
    inner.filter(|inner| inner.chars().count() <= 1).unwrap_or(word)
}

/// Where a slice of `text` lies in it.
pub(super) fn span(text: &str, slice: &str) -> Range<usize> {
    let start = slice.as_ptr().addr() - text.as_ptr().addr();
    start..start + slice.len()
}

bitflags::bitflags! {
    /// What is among some cells.
    #[derive(Clone, Copy, Default, PartialEq)]
    pub(super) struct Contents: u8 {
        const WALL = 1;
        const FLOOR = 2;
        const RED = 4;
        const BLUE = 8;
        /// A hole, a target or a star.
        const GOAL = 16;
        /// A piece that is no small letter and no zero, which words and numbers are full of.
        const CAPITAL = 32;

        const GROUND = 1 | 2;
        const PIECE = 4 | 8 | 16;
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Cells {
    pub width: usize,
    /// Characters that are no symbols.
    pub unknown: usize,
    pub contents: Contents,
    /// Whether the first cell and the last are walls.
    pub has_sides: bool,
}

impl Cells {
    pub fn of(text: &str, symbols: &Symbols) -> Self {
        let mut cells = Self::default();
        let mut starts_with_wall = false;
        for_each_cell(text, symbols, |_, cell| {
            let symbol = cell.and_then(|cell| symbols.get(cell));
            starts_with_wall |= cells.width == 0 && symbol == Some(Symbol::WALL);
            cells.has_sides = starts_with_wall && symbol == Some(Symbol::WALL);
            cells.width += 1;
            cells.unknown += usize::from(cell.is_some() && symbol.is_none());
            let is_common = matches!(cell, Some('r' | 'g' | 'b' | 'o' | '0'));
            let capital = if is_common { Contents::empty() } else { Contents::CAPITAL };
            cells.contents |= match symbol {
                None => Contents::empty(),
                Some(Symbol::Tile(Tile::Wall)) => Contents::WALL,
                Some(Symbol::Tile(Tile::Floor)) => Contents::FLOOR,
                Some(Symbol::Tile(Tile::Red)) => Contents::RED | capital,
                Some(Symbol::Tile(Tile::Blue)) => Contents::BLUE | capital,
                Some(_) => Contents::GOAL | capital,
            };
        });
        cells
    }

    pub fn has(self, contents: Contents) -> bool {
        self.contents.intersects(contents)
    }

    pub fn is_row(self) -> bool {
        self.width >= 2 && self.unknown == 0
    }

    pub fn is_wall(self) -> bool {
        self.is_row() && self.contents == Contents::WALL
    }

    /// Whether it has a wall or floor, and is at least half symbols.
    pub fn resembles_row(self) -> bool {
        self.has(Contents::GROUND) && 2 * self.unknown <= self.width
    }

    pub fn is_inner_row(self) -> bool {
        self.has_sides && !self.is_wall() && self.resembles_row()
    }
}
