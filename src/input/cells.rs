//! The cells that a stretch of text would hold if it were a row.

use std::ops::Range;

use super::symbols::{Symbol, Symbols, is_space};
use crate::board::{MAX_SIDE, Tile};

/// Why a stretch is not a clean row. Spans are bytes of the whole line.
#[derive(Clone)]
pub(super) enum Flaw {
    Unknown(Range<usize>),
    Empty(Range<usize>),
}

/// Which kinds of symbol some cells have.
#[derive(Clone, Copy, Default)]
pub(super) struct Contents {
    pub wall: bool,
    pub floor: bool,
    pub red: bool,
    pub blue: bool,
    /// A hole, a target or a star.
    pub goal: bool,
}

impl Contents {
    fn note(&mut self, symbol: Symbol) {
        match symbol {
            Symbol::Tile(Tile::Wall) => self.wall = true,
            Symbol::Tile(Tile::Floor) => self.floor = true,
            Symbol::Tile(Tile::Red) => self.red = true,
            Symbol::Tile(Tile::Blue) => self.blue = true,
            Symbol::Tile(Tile::Hole) | Symbol::Target(_) | Symbol::Star => self.goal = true,
        }
    }

    pub fn with(self, other: Self) -> Self {
        Self {
            wall: self.wall || other.wall,
            floor: self.floor || other.floor,
            red: self.red || other.red,
            blue: self.blue || other.blue,
            goal: self.goal || other.goal,
        }
    }

    /// Without any, the symbols are letters, and may as well be a word.
    pub fn has_ground(self) -> bool {
        self.wall || self.floor
    }

    pub fn has_marble(self) -> bool {
        self.red || self.blue
    }

    pub fn has_piece(self) -> bool {
        self.has_marble() || self.goal
    }
}

#[derive(Clone, Default)]
pub(super) struct Cells {
    /// Up to the widest row allowed.
    pub symbols: Vec<Symbol>,
    /// The number of cells, unknown and empty ones included.
    pub width: usize,
    pub known: usize,
    pub unknown: Vec<char>,
    pub contents: Contents,
    /// The first flaw.
    pub flaw: Option<Flaw>,
    /// The bytes of the line that were read.
    pub span: Range<usize>,
    /// Whether the first or last cell is a wall.
    pub has_side_wall: bool,
    /// The space before each cell but the first.
    gaps: Vec<usize>,
}

impl Cells {
    pub fn read(line: &str, span: Range<usize>, symbols: &Symbols) -> Self {
        let text = line[span.clone()].trim_end_matches(|next| symbols.is_separator(next));
        let is_comma = |next| matches!(next, ',' | ';') && !symbols.has(next);
        let has_commas = text.contains(is_comma);
        let mut cells = Self { span: span.clone(), ..Self::default() };
        let mut start = span.start;
        let mut gap = 0;
        let mut last = None;
        for field in text.split(|next| if has_commas { is_comma(next) } else { next == '\t' }) {
            let width_before = cells.width;
            let mut rest = field;
            while let Some((offset, character, length)) = next_character(rest, symbols) {
                let at = start + field.len() - rest.len() + offset;
                rest = &rest[length..];
                if is_space(character) {
                    gap += 1;
                } else {
                    last = symbols.get(character);
                    cells.push(character, last, at, std::mem::take(&mut gap));
                }
            }
            if cells.width == width_before && !text.is_empty() {
                cells.width += 1;
                cells.flaw.get_or_insert(Flaw::Empty(start..start + field.len()));
            }
            start += field.len() + 1;
            gap += 4;
        }
        cells.has_side_wall |= last == Some(Symbol::WALL);
        cells
    }

    fn push(&mut self, character: char, symbol: Option<Symbol>, at: usize, gap: usize) {
        self.width += 1;
        if (2..=MAX_SIDE).contains(&self.width) {
            self.gaps.push(gap);
        }
        let Some(symbol) = symbol else {
            self.unknown.push(character);
            self.flaw.get_or_insert(Flaw::Unknown(at..at + character.len_utf8()));
            return;
        };
        self.known += 1;
        self.has_side_wall |= self.width == 1 && symbol == Symbol::WALL;
        self.contents.note(symbol);
        if self.symbols.len() < MAX_SIDE {
            self.symbols.push(symbol);
        }
    }

    /// Two or more cells, with nothing in them but symbols.
    pub fn is_row(&self) -> bool {
        self.width >= 2 && self.known > 0 && self.unknown.is_empty()
    }

    pub fn is_wall(&self) -> bool {
        self.flaw.is_none() && self.symbols.iter().all(|&symbol| symbol == Symbol::WALL)
    }

    /// Whether its first and last symbols are walls.
    pub fn is_walled_in(&self) -> bool {
        [self.symbols.first(), self.symbols.last()] == [Some(&Symbol::WALL); 2]
    }

    /// Close enough to a row to be a damaged one, if it adjoins a row of its width.
    pub fn resembles_row(&self) -> bool {
        self.width >= 2 && self.contents.has_ground() && 2 * self.known >= self.width
    }

    /// Whether one wrong, lost or added character would have made it of a row of this width.
    pub fn is_one_slip_from(&self, width: usize) -> bool {
        width > 2 && self.unknown.len() <= 1 && self.known + 1 >= width && self.width <= width + 1
    }

    /// The columns that follow a wider gap than the others do.
    pub fn columns_after_wide_gaps(&self) -> impl Iterator<Item = usize> + '_ {
        let usual = self.gaps.iter().min();
        (1..).zip(&self.gaps).filter(move |&(_, gap)| Some(gap) > usual).map(|(column, _)| column)
    }
}

/// The first cell or space of `text`: its offset, itself, and the bytes to pass over. Quotes around
/// one character are dropped.
fn next_character(text: &str, symbols: &Symbols) -> Option<(usize, char, usize)> {
    let mut characters = text.chars();
    let first = characters.next()?;
    if symbols.is_quote(first)
        && let Some(inner) = characters.next()
    {
        if inner == first {
            return Some((0, ' ', 2));
        }
        if characters.next() == Some(first) {
            return Some((1, inner, inner.len_utf8() + 2));
        }
    }
    Some((0, first, first.len_utf8()))
}
