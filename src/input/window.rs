//! A window on the texts that come next. It reads no further than it is asked to look.

use std::{
    collections::VecDeque,
    io::{self, Read},
};

use super::{
    cells::Cells,
    lines::Lines,
    shape::Shape,
    splitter::Splitter,
    symbols::{Symbols, USUAL},
    text::Text,
};
use crate::board::Tile;

pub(super) struct Window<R> {
    lines: Lines<R>,
    splitter: Splitter,
    texts: VecDeque<Text>,
    pub symbols: Symbols,
    /// A failed read looks like the end of the input until the reader asks for this.
    pub failure: Option<io::Error>,
    has_ended: bool,
    last_was_blank: bool,
}

impl<R: Read> Window<R> {
    pub fn new(source: R, symbols: Symbols) -> Self {
        Self {
            lines: Lines::new(source),
            splitter: Splitter::default(),
            texts: VecDeque::new(),
            symbols,
            failure: None,
            has_ended: false,
            last_was_blank: false,
        }
    }

    /// The text `offset` places on. A run of blank lines counts as one.
    pub fn peek(&mut self, offset: usize) -> Option<&Text> {
        while self.texts.len() <= offset && !self.has_ended {
            self.read_line();
        }
        self.texts.get(offset)
    }

    fn read_line(&mut self) {
        let known = self.texts.len();
        match self.lines.next_line() {
            Ok(Some(raw)) => self.splitter.split(&raw, &self.symbols, &mut self.texts),
            end => {
                self.splitter.end_column(&self.symbols, &mut self.texts);
                self.failure = end.err();
                self.has_ended = true;
            }
        }
        if let Some(last) = self.texts.back().filter(|_| self.texts.len() > known) {
            let is_blank = last.shape == Shape::Blank;
            if is_blank && self.last_was_blank && self.texts.len() == known + 1 {
                self.texts.pop_back();
            }
            self.last_was_blank = is_blank;
        }
    }

    pub fn shape(&mut self, offset: usize) -> Option<Shape> {
        self.peek(offset).map(|text| text.shape)
    }

    /// A text ahead and all of it as cells, unless its shape says that it is no row.
    pub fn candidate(&mut self, offset: usize, comment: Option<char>) -> Option<(Text, Cells)> {
        let text = self.peek(offset).filter(|text| text.shape == Shape::Other)?.clone();
        let cells = text.cells(comment, &self.symbols);
        Some((text, cells))
    }

    pub fn pop(&mut self) -> Option<Text> {
        self.peek(0)?;
        self.texts.pop_front()
    }

    pub fn skip(&mut self, count: usize) {
        self.texts.drain(..count);
    }

    /// The short cut for judge format: takes the next lines at once if they are already in memory
    /// and are exactly `rows` runs of `cols` usual symbols, the first starting with a wall.
    pub fn take_clean_rows(&mut self, rows: usize, cols: usize) -> Option<Vec<Tile>> {
        let bytes = self.lines.buffered();
        let is_plain = self.texts.is_empty() && self.symbols.are_usual() && self.splitter.is_idle();
        if !is_plain || cols < 2 || bytes.first() != Some(&b'#') {
            return None;
        }
        let ending: &[u8] = if *bytes.get(cols)? == b'\r' { b"\r\n" } else { b"\n" };
        let stride = cols + ending.len();
        let lines = bytes.get(..rows.checked_mul(stride)?)?.chunks_exact(stride);
        let mut tiles = vec![Tile::Wall; rows * cols];
        let mut is_clean = true;
        for (line, row) in lines.zip(tiles.chunks_exact_mut(cols)) {
            is_clean &= line[cols] == ending[0] && line[stride - 1] == b'\n';
            for (&byte, tile) in line.iter().zip(row) {
                let symbol = USUAL[usize::from(byte)];
                is_clean &= symbol.is_some();
                *tile = symbol.unwrap_or(Tile::Wall);
            }
        }
        if !is_clean {
            return None;
        }
        self.lines.skip(rows * stride, rows);
        Some(tiles)
    }
}
