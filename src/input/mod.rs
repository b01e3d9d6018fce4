//! From bytes to boards, errors and warnings. `docs/board-files.md` has the grammar.
//!
//! `unwrap` turns `lines` into fragments, `classify` gives each its kind, `finder` groups them into
//! blocks, and `parse` makes a board of a block. Clean boards take the `shortcut`.

mod aside;
mod cells;
mod classify;
mod finder;
mod fragment;
mod layouts;
mod lines;
mod lists;
mod literals;
mod parse;
mod patterns;
mod rows;
mod shortcut;
mod symbols;
mod unwrap;

use std::{fmt, io::Read, ops::RangeInclusive, str::FromStr};

use aside::Aside;
use cells::{Cells, Contents, span};
use classify::Kind;
use fragment::{APART, COMMA, Fragment};
pub(crate) use layouts::is_layout;
use lines::{Line, Lines, MAX_LINE_BYTES};
pub(crate) use parse::Block;
use parse::SYMBOL_HELP;
pub(crate) use symbols::{Symbol, Symbols, is_space};

use crate::{Board, Error, Warning};

/// One board of a file, or what is wrong with it.
pub(crate) struct Entry {
    pub lines: RangeInclusive<u64>,
    pub board: Result<Board, Error>,
    pub title: Option<String>,
    pub wall_added: bool,
}

impl Entry {
    /// Where it starts.
    pub fn line(&self) -> u64 {
        *self.lines.start()
    }
}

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
pub struct BoardReader<R> {
    /// Until the text ends.
    lines: Option<Lines<R>>,
    unwrapper: unwrap::Unwrapper,
    finder: finder::Finder,
    warnings: Vec<Warning>,
}

impl<R: Read> BoardReader<R> {
    /// Reads from `source`, which needs no buffering.
    pub fn new(source: R) -> Self {
        Self::with_symbols(source, Symbols::default())
    }

    pub(crate) fn with_symbols(source: R, symbols: Symbols) -> Self {
        let (lines, finder) = (Some(Lines::new(source)), finder::Finder::new(symbols));
        Self { lines, unwrapper: Default::default(), finder, warnings: Vec::new() }
    }

    /// The doubts about the text so far: the first ten, and then one that says there are more.
    /// Those about the lines under a board have come by the time the next board does, or the end.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// It reads no further than it must, and leaves blocks for the caller to parse.
    pub(crate) fn next_block(&mut self) -> Option<Block> {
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

    pub(crate) fn next_entry(&mut self) -> Option<Entry> {
        loop {
            let (entry, warning) = self.next_block()?.parse(&self.finder.symbols);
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
