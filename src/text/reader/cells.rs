//! Splits text into the cells that it would have if it were a row, and summarises those cells.

use std::ops::Range;

use super::{Symbol, is_space, symbols::is_number};
use crate::{board::Tile, text::Symbols};

/// Calls `visit` with each cell of the row `text`, as a slice of `text`. Two consecutive commas or
/// tabs have an empty cell between them.
pub(crate) fn for_each_cell<'a>(text: &'a str, symbols: &Symbols, mut visit: impl FnMut(&'a str)) {
    let characters = |word: &'a str| word.split_inclusive(|_| true);
    if text.bytes().all(|byte| matches!(byte, b'#'..=b'~') && !b"',;`".contains(&byte)) {
        return (0..text.len()).for_each(|at| visit(&text[at..=at]));
    }
    let is_comma = |next| matches!(next, ',' | ';') && !symbols.has(next);
    let has_commas = text.contains(is_comma);
    let fields = text.split(|next| if has_commas { is_comma(next) } else { next == '\t' });
    let has_fields = fields.clone().filter(|field| !field.is_empty()).nth(1).is_some();
    // Empty fields at the end are a spreadsheet's padding, so an empty field is visited only once a
    // cell follows it.
    let mut empty_fields = Vec::new();
    for field in fields {
        // Where the space is a symbol, it is still padding around the other cells of a list.
        let is_padding = |next| match has_fields && field != " " {
            true => is_space(next),
            false => symbols.is_padding(next),
        };
        let words = field.split(is_padding).map(|word| unquoted(word, symbols));
        let mut words = words.filter(|word| !word.is_empty()).peekable();
        match words.peek() {
            None => empty_fields.push(&field[..0]),
            Some(_) => empty_fields.drain(..).for_each(&mut visit),
        }
        for word in words {
            if symbols.get(word).is_some() || (has_fields && is_number(word)) {
                visit(word);
            } else {
                characters(word).for_each(&mut visit);
            }
        }
    }
}

/// Returns the cells of a row. See [`for_each_cell`].
pub(crate) fn split_cells<'a>(text: &'a str, symbols: &Symbols) -> Vec<&'a str> {
    let mut cells = Vec::new();
    for_each_cell(text, symbols, |cell| cells.push(cell));
    cells
}

/// Removes the quotation marks from `word` if they enclose a single cell or nothing.
fn unquoted<'a>(word: &'a str, symbols: &Symbols) -> &'a str {
    let quote = word.chars().next().filter(|&first| symbols.is_quote(first));
    let inner = quote.and_then(|quote| word.strip_prefix(quote)?.strip_suffix(quote));
    inner.filter(|inner| inner.chars().count() <= 1 || symbols.get(inner).is_some()).unwrap_or(word)
}

/// Returns the byte range of `slice` within `text`. `slice` must be borrowed from `text`.
pub(crate) fn span(text: &str, slice: &str) -> Range<usize> {
    let start = slice.as_ptr().addr() - text.as_ptr().addr();
    start..start + slice.len()
}

bitflags::bitflags! {
    /// The kinds of symbol that occur among some cells.
    #[derive(Clone, Copy, Default, PartialEq)]
    pub(super) struct Contents: u8 {
        const WALL = 1;
        const FLOOR = 2;
        const RED = 4;
        const BLUE = 8;
        /// A hole, a target or a star.
        const GOAL = 16;
        /// A piece that is not spelt as `r`, `g`, `b`, `o` or `0`. Those are common in words and
        /// numbers, so any other spelling is much better evidence of a board.
        const CAPITAL = 32;

        const GROUND = 1 | 2;
        const PIECE = 4 | 8 | 16;
    }
}

/// A summary of the cells of one possible row.
#[derive(Clone, Copy, Default)]
pub(super) struct CellSummary {
    /// The number of cells, including empty and unknown ones.
    pub width: usize,
    /// The number of cells that are neither empty nor a symbol.
    pub unknown: usize,
    pub contents: Contents,
    /// Whether both the first cell and the last cell are walls.
    pub has_side_walls: bool,
}

impl CellSummary {
    pub fn of(text: &str, symbols: &Symbols) -> Self {
        let mut cells = Self::default();
        let (mut starts_with_wall, mut spaces) = (false, Contents::empty());
        for_each_cell(text, symbols, |cell| {
            let symbol = symbols.get(cell);
            starts_with_wall |= cells.width == 0 && symbol == Some(Symbol::WALL);
            cells.has_side_walls = starts_with_wall && symbol == Some(Symbol::WALL);
            cells.width += 1;
            cells.unknown += usize::from(!cell.is_empty() && symbol.is_none());
            let is_common = matches!(cell, "r" | "g" | "b" | "o" | "0");
            let capital = if is_common { Contents::empty() } else { Contents::CAPITAL };
            cells.contents |= match symbol {
                None => Contents::empty(),
                Some(symbol) if cell == " " => {
                    spaces = if symbol == Symbol::WALL { Contents::WALL } else { Contents::FLOOR };
                    Contents::empty()
                }
                Some(Symbol::Tile(Tile::Wall)) => Contents::WALL,
                Some(Symbol::Tile(Tile::Floor)) => Contents::FLOOR,
                Some(Symbol::Tile(Tile::Red)) => Contents::RED | capital,
                Some(Symbol::Tile(Tile::Blue)) => Contents::BLUE | capital,
                Some(_) => Contents::GOAL | capital,
            };
        });
        // Prose is full of spaces, so they count as ground only in what is otherwise a row.
        if cells.unknown <= 1 || cells.has_side_walls {
            cells.contents |= spaces;
        }
        cells
    }

    /// Returns whether the cells include at least one of the kinds in `contents`.
    pub fn has(self, contents: Contents) -> bool {
        self.contents.intersects(contents)
    }

    /// Returns whether there are at least two cells, and none is unknown.
    pub fn is_row(self) -> bool {
        self.width >= 2 && self.unknown == 0
    }

    /// Returns whether the cells are a row of nothing but walls.
    pub fn is_wall(self) -> bool {
        self.is_row() && self.contents == Contents::WALL
    }

    /// Returns whether the cells include a wall or floor, and at most half of them are unknown.
    pub fn resembles_row(self) -> bool {
        self.has(Contents::GROUND) && 2 * self.unknown <= self.width
    }

    /// Returns whether the cells resemble a row between the top and bottom walls of a board.
    pub fn is_inner_row(self) -> bool {
        self.has_side_walls && !self.is_wall() && self.resembles_row()
    }
}
