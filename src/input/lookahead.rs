//! A window on the lines that come next.

use std::{
    collections::VecDeque,
    io::{self, Read},
};

use super::{
    cells::SYMBOLS,
    line::{Line, Shape},
    lines::Lines,
};
use crate::board::Tile;

pub(super) struct Lookahead<R> {
    lines: Lines<R>,
    window: VecDeque<Line>,
    /// A failed read looks like the end of the input until the reader asks for this.
    pub failure: Option<io::Error>,
    has_failed: bool,
    last_was_blank: bool,
}

impl<R: Read> Lookahead<R> {
    pub fn new(source: R) -> Self {
        let lines = Lines::new(source);
        Self {
            lines,
            window: VecDeque::new(),
            failure: None,
            has_failed: false,
            last_was_blank: false,
        }
    }

    /// The line `offset` places on. A run of blank lines counts as one.
    pub fn peek(&mut self, offset: usize) -> Option<&Line> {
        while self.window.len() <= offset && !self.has_failed {
            match self.lines.next_line() {
                Ok(Some(raw)) => {
                    let line = Line::new(raw);
                    let is_blank = line.shape == Shape::Blank;
                    if !(std::mem::replace(&mut self.last_was_blank, is_blank) && is_blank) {
                        self.window.push_back(line);
                    }
                }
                Ok(None) => break,
                Err(error) => (self.failure, self.has_failed) = (Some(error), true),
            }
        }
        self.window.get(offset)
    }

    pub fn shape(&mut self, offset: usize) -> Option<Shape> {
        self.peek(offset).map(|line| line.shape)
    }

    pub fn pop(&mut self) -> Option<Line> {
        self.peek(0)?;
        self.window.pop_front()
    }

    /// The short cut for judge format: takes the next lines at once if they are already in memory
    /// and are exactly `rows` runs of `cols` symbols, the first starting with a wall.
    pub fn take_clean_rows(&mut self, rows: usize, cols: usize) -> Option<Vec<Tile>> {
        let bytes = self.lines.buffered();
        if !self.window.is_empty() || cols < 2 || bytes.first() != Some(&b'#') {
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
                let symbol = SYMBOLS[usize::from(byte)];
                is_clean &= symbol.is_some();
                *tile = symbol.unwrap_or(Tile::Wall);
            }
        }
        is_clean.then(|| {
            self.lines.skip(rows * stride, rows);
            tiles
        })
    }
}
