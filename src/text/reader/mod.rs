//! The reader, which turns bytes into boards, errors and warnings. `docs/board-files.md` has the
//! grammar.
//!
//! A text passes through these modules in turn:
//!
//! 1. `lines` decodes the bytes and splits them into lines.
//! 2. `unwrap` extracts *fragments* from each line. A fragment is a piece of text that could be one
//!    line of a board: the line without its comment marks, a line of a string literal, or a layout
//!    among other words.
//! 3. `classify` gives each fragment a [`Kind`], such as a row, a size line or prose.
//! 4. `finder` groups the fragments into *blocks*. A block holds the fragments of one board.
//! 5. `parse` turns a block into a board or an error.
//!
//! A *clean* board is one that is written exactly as this crate writes boards. It takes the
//! `shortcut`, which goes straight from bytes to tiles.
//!
//! These modules share some more terms:
//!
//! - *Ground* is a wall or floor, and a *piece* is a marble, a hole, a target or a star.
//! - A *remark* is text that follows a row on the same line.
//! - A *banner* is a heading made with `#` or `*`, which resembles a row because those are walls.
//! - A board is *closed* if a size line, an outer wall or the end of a layout shows where it ends.
//!   Any other board is *open*.

mod cells;
mod classify;
mod entry;
mod finder;
mod fragment;
mod layouts;
mod lines;
mod lists;
mod literals;
mod neighbours;
mod no_board;
mod parse;
mod patterns;
mod rows;
mod shortcut;
mod symbols;
mod unclaimed;
mod unwrap;

use std::{fmt, io::Read, str::FromStr, sync::Arc};

use cells::{CellSummary, Contents};
pub(crate) use cells::{span, split_cells};
use classify::Kind;
pub use entry::Entry;
use fragment::{COMMA_SEPARATION, Fragment, MAX_SEPARATION};
use lines::{Line, Lines, MAX_LINE_BYTES};
pub(crate) use parse::Block;
use parse::SYMBOL_HELP;
pub use symbols::Symbols;
pub(crate) use symbols::{Symbol, is_space};
use unclaimed::UnclaimedText;

use crate::{Board, Error, Warning};

/// A streaming reader of the boards in a text, which skips the prose between them.
///
/// It reads the judge format, and the other forms in the manual's `docs/board-files.md`. A damaged
/// board yields one error, and reading continues after it. A text with no board at all also yields
/// one error.
///
/// ```
/// let text = "Level 1\n R.O \n .#B \n stars=r1c2 \n\n Level 2\n R.O \n .?B \n";
/// let mut reader = tiltgraph::BoardReader::new(text.as_bytes());
/// assert_eq!(reader.next().unwrap()?.layout(), "#####/#R.O#/#.#B#/#####");
/// assert_eq!(reader.next().unwrap().unwrap_err().line(), Some(8));
/// assert_eq!(reader.warnings()[0].line(), 4);
/// # Ok::<(), tiltgraph::Error>(())
/// ```
///
/// An [`Entry`] also has a board's title and line numbers:
///
/// ```
/// use tiltgraph::BoardReader;
///
/// let text = "# Easy\nR_O\n___\n\n# Hard\nR+O\n___\n";
/// let mut reader = BoardReader::with_symbols(text.as_bytes(), "wall=+,floor=_".parse()?).only(2);
/// let entry = reader.next_entry().unwrap();
/// assert_eq!((entry.number, entry.line(), entry.title.as_deref()), (2, 6, Some("Hard")));
/// assert!(entry.wall_added && reader.next_entry().is_none() && reader.boards_seen() == 2);
/// # Ok::<(), tiltgraph::Error>(())
/// ```
pub struct BoardReader<R> {
    /// The remaining input, or `None` once the text has ended or a read has failed.
    lines: Option<Lines<R>>,
    unwrapper: unwrap::Unwrapper,
    finder: finder::Finder,
    warnings: Vec<Warning>,
    /// The number of the only board to return, counted from 1, or `None` to return every board.
    only: Option<usize>,
    boards_seen: usize,
}

impl<R: Read> BoardReader<R> {
    /// Creates a reader of `source`, which does not need to be buffered.
    pub fn new(source: R) -> Self {
        Self::with_symbols(source, Symbols::default())
    }

    /// Creates a reader of `source` that understands the spellings in `symbols`.
    pub fn with_symbols(source: R, symbols: Symbols) -> Self {
        Self {
            lines: Some(Lines::new(source)),
            unwrapper: Default::default(),
            finder: finder::Finder::new(symbols),
            warnings: Vec::new(),
            only: None,
            boards_seen: 0,
        }
    }

    /// Restricts the reader to board `number`, counted from 1, and to the warnings about the text
    /// next to that board.
    #[must_use]
    pub fn only(self, number: usize) -> Self {
        Self { only: Some(number), ..self }
    }

    /// Returns the number of boards found so far, including those that were damaged or skipped.
    pub fn boards_seen(&self) -> usize {
        self.boards_seen
    }

    /// Returns the warnings so far: the first ten, and then one that says that there are more.
    ///
    /// A warning about the lines under a board is available by the time that the reader returns the
    /// next board or reaches the end.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// Returns a copy of the symbols for worker threads, or `None` if the user gave none. In that
    /// common case, the threads do not contend for the reference count of an `Arc`.
    pub(crate) fn given_symbols(&self) -> Option<Arc<Symbols>> {
        let symbols = &self.finder.symbols;
        symbols.given().next().map(|_| Arc::new(symbols.clone()))
    }

    /// Returns the next block for the caller to parse, and reads no more input than that needs.
    ///
    /// Returns `None` at the end of the text. If `may_wait` is false, it also returns `None` when
    /// the next block is not yet in the buffer.
    pub(crate) fn next_block(&mut self, may_wait: bool) -> Option<Block> {
        while self.only.is_none_or(|only| self.boards_seen <= only) {
            let mut block = self.find_block(may_wait)?;
            let is_warning = block.warning.is_some();
            self.boards_seen += usize::from(!is_warning);
            block.number = self.boards_seen;
            // A warning lies between two boards, so it is next to both.
            let near = block.number..=block.number + usize::from(is_warning);
            if self.only.is_none_or(|only| near.contains(&only)) || block.error.is_some() {
                return Some(block);
            }
        }
        None
    }

    fn find_block(&mut self, may_wait: bool) -> Option<Block> {
        let Self { lines, unwrapper, finder, .. } = self;
        while finder.found.is_empty() {
            if finder.symbols.given().next().is_none()
                && unwrapper.is_plain()
                && let Some((last_line, clean)) =
                    lines.as_mut()?.next_clean_board(finder.is_among_rows())
            {
                finder.push_clean(last_line, clean);
                continue;
            }
            if !may_wait && !lines.as_ref()?.has_buffered_line() {
                return None;
            }
            match lines.as_mut()?.next_line() {
                Ok(Some(line)) => unwrapper.push_line(&line, &finder.symbols),
                Ok(None) => {
                    *lines = None;
                    unwrapper.end_code(&finder.symbols);
                }
                // The failed read may have cut a board short, so the unfinished block is dropped.
                Err(error) => return lines.take().map(|_| Error::unreadable(error).into()),
            }
            unwrapper.fragments.drain(..).for_each(|next| finder.push(next));
            if lines.is_none() {
                finder.end();
            }
        }
        finder.found.pop_front()
    }

    /// Returns the next board like [`next`](Iterator::next), together with its title and line
    /// numbers.
    pub fn next_entry(&mut self) -> Option<Entry> {
        loop {
            let (entry, warning) = self.next_block(true)?.parse(&self.finder.symbols);
            self.warnings.extend(warning.and_then(|warning| warning.limited(self.warnings.len())));
            if entry.is_some() {
                return entry;
            }
        }
    }
}

impl<R: Read> Iterator for BoardReader<R> {
    type Item = Result<Board, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        self.next_entry().map(|entry| entry.board)
    }
}

impl<R> fmt::Debug for BoardReader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("BoardReader").finish_non_exhaustive()
    }
}

/// Parses a text that holds exactly one board. Use a [`BoardReader`] to get the warnings too.
impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let mut boards = BoardReader::new(text.as_bytes());
        let board = boards.next().expect("a reader gives a board or an error")?;
        let Some(second) = boards.next_entry() else { return Ok(board) };
        Err(Error::invalid(format!("a second board starts on line {}", second.line())))
    }
}
