//! The cells that a stretch of text would hold if it were a row.

use std::ops::Range;

use crate::board::{MAX_SIDE, Tile, is_wall};

/// The tile for each byte that is a symbol.
pub(super) const SYMBOLS: [Option<Tile>; 256] = {
    let mut symbols = [None; 256];
    let mut byte = 0;
    while byte < 128 {
        symbols[byte] = match (byte as u8).to_ascii_uppercase() {
            b'#' | b'*' => Some(Tile::Wall),
            b'.' => Some(Tile::Floor),
            b'O' | b'0' => Some(Tile::Hole),
            b'R' | b'G' => Some(Tile::Red),
            b'B' => Some(Tile::Blue),
            _ => None,
        };
        byte += 1;
    }
    symbols
};

pub(super) fn symbol(character: char) -> Option<Tile> {
    SYMBOLS[usize::from(u8::try_from(character).ok()?)]
}

/// White space, and what editors and web pages leave behind without showing it.
pub(super) fn is_space(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{200B}' | '\u{FEFF}' | '\u{1A}')
}

/// Why a line is not a clean row. Spans are bytes of the whole line.
#[derive(Clone)]
pub(super) enum Flaw {
    Unknown(char, Range<usize>),
    Empty(Range<usize>),
}

#[derive(Clone, Default)]
pub(super) struct Cells {
    /// The symbols, up to the widest row allowed.
    pub tiles: Vec<Tile>,
    /// The number of cells, unknown and empty ones included.
    pub width: usize,
    pub symbols: usize,
    pub unknown: usize,
    pub has_wall_or_floor: bool,
    pub has_marble: bool,
    pub has_hole: bool,
    /// The first flaw.
    pub flaw: Option<Flaw>,
    /// The bytes of the line that were read.
    pub span: Range<usize>,
    /// Whether the first or last cell is a wall.
    pub has_side_wall: bool,
}

impl Cells {
    pub fn read(line: &str, span: Range<usize>) -> Self {
        let text = &line[span.clone()];
        let separators: &[char] = if text.contains([',', ';']) { &[',', ';'] } else { &['\t'] };
        let mut cells = Self { span: span.clone(), ..Self::default() };
        let mut start = span.start;
        let mut last = None;
        let is_padding = |character| is_space(character) || separators.contains(&character);
        for field in text.trim_end_matches(is_padding).split(separators) {
            let quotes = quotes_around(field);
            let before = cells.width;
            for (offset, character) in field.char_indices() {
                if !is_space(character) && !quotes.is_some_and(|quotes| quotes.contains(&offset)) {
                    last = symbol(character);
                    cells.push(character, start + offset);
                }
            }
            if cells.width == before {
                cells.width += 1;
                let comma = (start + field.len()).min(line.len());
                cells.flaw.get_or_insert(Flaw::Empty(start..comma));
            }
            start += field.len() + 1;
        }
        cells.has_side_wall |= last == Some(Tile::Wall);
        cells
    }

    fn push(&mut self, character: char, at: usize) {
        self.width += 1;
        let Some(tile) = symbol(character) else {
            self.unknown += 1;
            self.flaw.get_or_insert(Flaw::Unknown(character, at..at + character.len_utf8()));
            return;
        };
        self.symbols += 1;
        self.has_side_wall |= self.width == 1 && tile == Tile::Wall;
        match tile {
            Tile::Wall | Tile::Floor => self.has_wall_or_floor = true,
            Tile::Red | Tile::Blue => self.has_marble = true,
            Tile::Hole => self.has_hole = true,
        }
        if self.tiles.len() < MAX_SIDE {
            self.tiles.push(tile);
        }
    }

    /// Two or more cells, with nothing in them but symbols.
    pub fn is_row(&self) -> bool {
        self.width >= 2 && self.symbols > 0 && self.unknown == 0
    }

    pub fn is_wall(&self) -> bool {
        self.flaw.is_none() && is_wall(&self.tiles)
    }

    /// Whether its first and last symbols are walls.
    pub fn is_walled_in(&self) -> bool {
        [self.tiles.first(), self.tiles.last()] == [Some(&Tile::Wall); 2]
    }

    /// Close enough to a row to be a damaged one, if it adjoins a row of its width.
    pub fn resembles_row(&self) -> bool {
        self.width >= 2 && self.has_wall_or_floor && 2 * self.symbols >= self.width
    }
}

/// The offsets of the double quotes that a spreadsheet or a program put around a field.
fn quotes_around(field: &str) -> Option<[usize; 2]> {
    let inner = field.trim_matches(is_space).strip_prefix('"')?.strip_suffix('"')?;
    let open = field.find('"')?;
    Some([open, open + 1 + inner.len()])
}
