//! From bytes to boards, errors and warnings. `docs/board-files.md` has the grammar.
//!
//! `unwrap` turns `lines` into fragments, `classify` gives each its kind, `finder` groups them into
//! blocks, and `parse` makes a board of a block. Clean boards take the `shortcut`.

mod aside;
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
mod unwrap;

use std::{fmt, io::Read, str::FromStr, sync::Arc};

use aside::Aside;
use cells::{Cells, Contents};
pub(crate) use cells::{span, split_cells};
use classify::Kind;
pub use entry::Entry;
use fragment::{APART, COMMA, Fragment};
use lines::{Line, Lines, MAX_LINE_BYTES};
pub(crate) use parse::Block;
use parse::SYMBOL_HELP;
pub use symbols::Symbols;
pub(crate) use symbols::{Symbol, is_space};

use crate::{Board, Error, Warning};

/// Streams the boards of a text, passing over the prose between them.
///
/// It reads the judge format, and the other forms in the manual's `docs/board-files.md`. A damaged
/// board gives one error, and reading goes on. So does a text with no board at all.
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
/// An [`Entry`] has a board's title and place too:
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
    /// Until the text ends.
    lines: Option<Lines<R>>,
    unwrapper: unwrap::Unwrapper,
    finder: finder::Finder,
    warnings: Vec<Warning>,
    only: Option<usize>,
    boards_seen: usize,
}

impl<R: Read> BoardReader<R> {
    /// Reads from `source`, which needs no buffering.
    pub fn new(source: R) -> Self {
        Self::with_symbols(source, Symbols::default())
    }

    /// Takes other characters as well as the usual ones.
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

    /// Gives only this board, from 1, and the warnings next to it.
    #[must_use]
    pub fn only(self, number: usize) -> Self {
        Self { only: Some(number), ..self }
    }

    /// How many boards it has come to, whether good, damaged or passed over.
    pub fn boards_seen(&self) -> usize {
        self.boards_seen
    }

    /// The doubts about the text so far: the first ten, and then one that says there are more.
    /// Those about the lines under a board have come by the time the next board does, or the end.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// `None` for the usual ones, which spares threads a contended count.
    pub(crate) fn given_symbols(&self) -> Option<Arc<Symbols>> {
        let symbols = &self.finder.symbols;
        symbols.given().next().map(|_| Arc::new(symbols.clone()))
    }

    /// It reads no further than it must, and leaves blocks for the caller to parse. Unless it may
    /// wait, it gives only a block that is already in memory.
    pub(crate) fn next_block(&mut self, may_wait: bool) -> Option<Block> {
        while self.only.is_none_or(|only| self.boards_seen <= only) {
            let mut block = self.find_block(may_wait)?;
            let is_warning = block.warning.is_some();
            self.boards_seen += usize::from(!is_warning);
            block.number = self.boards_seen;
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
            if !may_wait && !lines.as_ref()?.has_line_at_hand() {
                return None;
            }
            match lines.as_mut()?.next_line() {
                Ok(Some(line)) => unwrapper.push_line(&line, &finder.symbols),
                Ok(None) => {
                    *lines = None;
                    unwrapper.end_code(&finder.symbols);
                }
                // Whatever a failed read cut short is not to be trusted.
                Err(error) => return lines.take().map(|_| Error::unreadable(error).into()),
            }
            unwrapper.fragments.drain(..).for_each(|next| finder.push(next));
            if lines.is_none() {
                finder.end();
            }
        }
        finder.found.pop_front()
    }

    /// Like [`next`](Iterator::next), with the board's title and place.
    pub fn next_entry(&mut self) -> Option<Entry> {
        loop {
            let (entry, warning) = self.next_block(true)?.parse(&self.finder.symbols);
            self.warnings.extend(warning.and_then(|warning| warning.after(self.warnings.len())));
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

/// Reads a text that holds exactly one board. [`BoardReader`] also gives the warnings.
impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let mut boards = BoardReader::new(text.as_bytes());
        let board = boards.next().expect("a reader gives a board or an error")?;
        let Some(second) = boards.next_entry() else { return Ok(board) };
        Err(Error::invalid(format!("a second board starts on line {}", second.line())))
    }
}
