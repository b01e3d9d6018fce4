//! One board of a text, with its title and line numbers.

use std::ops::RangeInclusive;

use crate::{Board, Error};

/// One board of a text, or the error from reading it. See [`BoardReader`](super::BoardReader).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Entry {
    /// The board's number within the text, counted from 1. Damaged boards are counted too.
    pub number: usize,
    /// The numbers of the board's first and last lines, counted from 1.
    pub lines: RangeInclusive<u64>,
    /// The board, or an error if it is damaged or the text cannot be read.
    pub board: Result<Board, Error>,
    /// The text of the heading or comment above the board.
    pub title: Option<String>,
    /// Whether an outer wall was added, because the edge of the rows was not all wall.
    pub wall_added: bool,
    /// Whether any of the board's rows is in a literal of source code or data.
    pub(crate) is_quoted: bool,
}

impl Entry {
    /// Creates an entry for a `board` that was not read from text, as if it were on line `number`
    /// of a file of layouts.
    pub fn new(number: usize, board: Board) -> Self {
        let lines = number as u64..=number as u64;
        Self { number, lines, board: Ok(board), title: None, wall_added: false, is_quoted: false }
    }

    /// Returns the number of the board's first line, counted from 1.
    pub fn line(&self) -> u64 {
        *self.lines.start()
    }
}
