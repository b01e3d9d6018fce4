//! Explains why a text has no board, from the part of it that comes nearest to being one.

use std::mem;

use itertools::Itertools;

use super::{APART, Block, Contents, Fragment, Kind, SYMBOL_HELP};
use crate::options::Advice;
use crate::{Error, ErrorKind, board::MAX_SIDE, error::Excerpt, text::Symbols};

/// A grid of more different characters than this is taken for prose.
const MAX_ALPHABET: usize = 16;

/// The best candidates for a board among the fragments seen so far.
#[derive(Default)]
pub(super) struct NearMisses {
    /// The latest adjoining lines that are equally long.
    latest: Vec<Fragment>,
    /// The largest such block that looks like a grid of cells.
    grid: Vec<Fragment>,
    /// The line with the highest percentage of symbols, and that percentage.
    line: Option<(usize, Excerpt)>,
}

impl NearMisses {
    pub fn see(&mut self, next: &Fragment, symbols: &Symbols) {
        let row = next.as_row(next.text(), symbols);
        let length = |line: &Fragment| line.text().chars().count();
        let is_as_long =
            |last: &Fragment| last.cells.width == row.cells.width || length(last) == length(&row);
        let goes_on = self.latest.last().is_some_and(is_as_long) && next.joint != APART;
        if !goes_on || self.latest.len() == MAX_SIDE {
            self.end_block();
        }
        if matches!(next.kind, Kind::Blank | Kind::Fence) {
            return self.end_block();
        }
        let percentage = 100 * (next.cells.width - next.cells.unknown) / next.cells.width.max(4);
        if self.line.as_ref().is_none_or(|best| percentage > best.0) {
            self.line = Some((percentage, next.excerpt(next.text())));
        }
        self.latest.push(row);
    }

    fn end_block(&mut self) {
        let block = mem::take(&mut self.latest);
        let area = |rows: &[Fragment]| rows.iter().map(|row| row.cells.width).sum::<usize>();
        if block.len() < 2 || block[0].cells.width < 2 || area(&block) <= area(&self.grid) {
            return;
        }
        // Unlike words, the rows of a board repeat a few characters or have walls and floor.
        let alphabet = block.iter().flat_map(|row| row.text().chars()).unique().count();
        let has_ground = block.iter().all(|row| row.cells.has(Contents::GROUND));
        if alphabet <= MAX_ALPHABET && (has_ground || 3 * alphabet <= 2 * area(&block)) {
            self.grid = block;
        }
    }

    /// Returns the error for a text that has ended without a board.
    pub fn into_error(mut self, symbols: &Symbols) -> Error {
        self.end_block();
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
        let hint = "this line comes nearest. A board is two or more adjoining rows";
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
