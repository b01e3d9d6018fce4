//! Explains why a text has no board, by pointing to the part of it that is most like one.

use std::mem;

use itertools::Itertools;

use super::{Block, Contents, Fragment, Kind, MAX_SEPARATION, SYMBOL_HELP};
use crate::options::Advice;
use crate::{Error, ErrorKind, board::BoardLimits, error::Excerpt, text::Symbols};

/// The maximum number of distinct characters in a grid. Lines with more are taken for prose.
const MAX_ALPHABET: usize = 16;

/// The best candidates for a board among the fragments seen so far.
#[derive(Default)]
pub(super) struct NearMisses {
    /// The latest group of consecutive lines that are equally long.
    latest: Vec<Fragment>,
    /// The largest such group so far that looks like a grid of cells.
    grid: Vec<Fragment>,
    /// The highest percentage of symbols in any line so far, and that line.
    line: Option<(usize, Excerpt)>,
}

impl NearMisses {
    pub fn see(&mut self, next: &Fragment, symbols: &Symbols) {
        let row = next.as_row(next.text(), symbols);
        let length = |line: &Fragment| line.text().chars().count();
        let is_same_length =
            |last: &Fragment| last.cells.width == row.cells.width || length(last) == length(&row);
        let continues =
            self.latest.last().is_some_and(is_same_length) && next.separation != MAX_SEPARATION;
        let is_full = self.latest.len() == BoardLimits::ANY.side
            || self.latest.len() * row.cells.width > BoardLimits::ANY.tiles();
        if !continues || is_full {
            self.end_group();
        }
        if matches!(next.kind, Kind::Blank | Kind::Fence) {
            return self.end_group();
        }
        let percentage = 100 * (next.cells.width - next.cells.unknown) / next.cells.width.max(4);
        if self.line.as_ref().is_none_or(|best| percentage > best.0) {
            self.line = Some((percentage, next.excerpt(next.text())));
        }
        self.latest.push(row);
    }

    /// Ends the group in `self.latest`, and keeps it if it is the best grid so far.
    fn end_group(&mut self) {
        let group = mem::take(&mut self.latest);
        let area = |rows: &[Fragment]| rows.iter().map(|row| row.cells.width).sum::<usize>();
        if group.len() < 2 || group[0].cells.width < 2 || area(&group) <= area(&self.grid) {
            return;
        }
        // Unlike words, the rows of a board repeat a few characters or have walls and floor.
        let alphabet = group.iter().flat_map(|row| row.text().chars()).unique().count();
        let has_ground = group.iter().all(|row| row.cells.has(Contents::GROUND));
        if alphabet <= MAX_ALPHABET && (has_ground || 3 * alphabet <= 2 * area(&group)) {
            self.grid = group;
        }
    }

    /// Returns the error for a text that has ended without a board.
    pub fn into_error(mut self, symbols: &Symbols) -> Error {
        self.end_group();
        let no_board = || Error::new(ErrorKind::NoBoard, "no board found");
        if let Some(first) = self.grid.first().map(|row| row.excerpt(row.text())) {
            let (entry, _) = Block { rows: self.grid, ..Block::default() }.parse(symbols);
            return match entry.and_then(|entry| entry.board.err()) {
                Some(error) => error.within(&no_board()),
                None => no_board()
                    .at(first)
                    .with_help("if these lines are a board, give it a size line"),
            };
        }
        let hint = "this line is the most like a row. A board is two or more adjoining rows";
        match self.line {
            Some((_, line)) => no_board()
                .at(line)
                .with_help(Advice::with(format!("{hint}: {SYMBOL_HELP}"), &["symbols"])),
            None => no_board()
                .at(Excerpt { line: 1, ..Excerpt::default() })
                .with_help("the input is empty"),
        }
    }
}
