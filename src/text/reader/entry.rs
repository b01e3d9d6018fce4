//! One board of a text, with where it stands.

use std::ops::RangeInclusive;

use crate::{Board, Error};

/// One board of a text, or what is wrong with it. See [`BoardReader`](super::BoardReader).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Entry {
    /// Which board of the text it is, from 1. Damaged ones count.
    pub number: usize,
    /// The lines that it takes, from 1.
    pub lines: RangeInclusive<u64>,
    /// The board, unless it is damaged or the text cannot be read.
    pub board: Result<Board, Error>,
    /// The heading or comment above it.
    pub title: Option<String>,
    /// Whether its edge was not all wall, so that an outer wall was added.
    pub wall_added: bool,
    /// Whether any of its rows is in a string of source code or data.
    pub(crate) is_quoted: bool,
}

impl Entry {
    /// For a board that has no text, as if it were one of a file of layouts.
    pub fn new(number: usize, board: Board) -> Self {
        let lines = number as u64..=number as u64;
        Self { number, lines, board: Ok(board), title: None, wall_added: false, is_quoted: false }
    }

    /// Where it starts.
    pub fn line(&self) -> u64 {
        *self.lines.start()
    }
}
