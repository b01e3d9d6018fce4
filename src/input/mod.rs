//! From bytes to boards, with positions for errors. `docs/board-files.md` has the grammar.
//!
//! | Stage | From and to | Files |
//! |---|---|---|
//! | 1 | Bytes to lines | `lines` |
//! | 2 | Lines to the text that they hold | `splitter`, with `literals`, `text` and `shape` |
//! | 3 | Texts to blocks | `finder`, with `sized`, `runs` and `stray` |
//! | 4 | A block to a board, strictly | `parse`, with `lists` |

mod block;
mod cells;
mod finder;
mod lines;
mod lists;
mod literals;
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
mod notation;
mod parse;
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
mod rewrite;
mod runs;
mod shape;
mod sized;
mod splitter;
mod stray;
mod symbols;
mod text;
#[cfg(feature = "cli")]
mod tilts;
mod window;

use std::{fmt, io::Read, ops::RangeInclusive, str::FromStr};

use block::Block;
use finder::Finder;
pub(crate) use rewrite::title_line;
#[cfg(feature = "cli")]
pub(crate) use rewrite::{LevelFile, entries};
pub(crate) use symbols::Symbols;
#[cfg(feature = "cli")]
pub(crate) use tilts::parse_tilts;

use crate::{board::Board, error::Error};

/// Whether a command's argument is meant as a layout. `../go` would be one, but is a path.
#[cfg(feature = "cli")]
pub(crate) fn is_layout(argument: &str, symbols: &Symbols) -> bool {
    let is_plain_path =
        symbols.are_usual() && argument.starts_with("../") && !argument.contains(['R', 'G', '#']);
    (argument.starts_with("##") && argument.contains('/'))
        || (shape::Shape::of(argument, symbols) == shape::Shape::Layout && !is_plain_path)
}

/// One board of a file, or what is wrong with it.
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub(crate) struct Entry {
    pub lines: RangeInclusive<u64>,
    pub board: Result<Board, Error>,
    pub title: Option<String>,
    pub wall_added: bool,
}

impl Entry {
    pub fn failed(error: Error) -> Self {
        let line = error.line().unwrap_or(1);
        Self { lines: line..=line, board: Err(error), title: None, wall_added: false }
    }

    fn of_block(block: Block, title: Option<String>) -> Self {
        let first = block.first_text();
        let texts = || block.rows.iter().map(|row| &row.text).chain(&block.lists).chain([first]);
        let last_clean_row = first.number + (block.height() - block.rows.len()) as u64;
        let lines = first.number..=texts().map(|text| text.number).fold(last_clean_row, u64::max);
        let parsed = parse::parse(block);
        let wall_added = parsed.as_ref().is_ok_and(|parsed| parsed.wall_added);
        Self { lines, board: parsed.map(|parsed| parsed.board), title, wall_added }
    }

    /// Where it starts.
    pub fn line(&self) -> u64 {
        *self.lines.start()
    }
}

/// Streams the boards of a text, passing over the prose between them.
///
/// It reads the judge format and the forms that people save boards in: without a size line or an
/// outer wall, with spaced or comma-separated cells, inside comments or string literals, or as one-line layouts. A
/// damaged board gives one error, and reading goes on. So does a text with no board at all.
///
/// ```
/// let text = "Level 1\n R.O \n .#B \n\n Level 2\n R.O \n .?B \n";
/// let boards: Vec<_> = tiltgraph::BoardReader::new(text.as_bytes()).collect();
/// assert_eq!(boards[0].as_ref().unwrap().layout(), "#####/#R.O#/#.#B#/#####");
/// assert_eq!(boards[1].as_ref().unwrap_err().line(), Some(7));
/// ```
pub struct BoardReader<R> {
    finder: Finder<R>,
    has_given_any: bool,
}

impl<R: Read> BoardReader<R> {
    /// Reads from `source`, which needs no buffering.
    pub fn new(source: R) -> Self {
        Self::with_symbols(source, Symbols::default())
    }

    pub(crate) fn with_symbols(source: R, symbols: Symbols) -> Self {
        Self { finder: Finder::new(source, symbols), has_given_any: false }
    }

    pub(crate) fn next_entry(&mut self) -> Option<Entry> {
        let is_first = !std::mem::replace(&mut self.has_given_any, true);
        let found = self.finder.next_block();
        // Whatever a failed read cut short is not to be trusted.
        if let Some(failure) = self.finder.window.failure.take() {
            return Some(Entry::failed(Error::unreadable(failure)));
        }
        match found {
            Some(Ok((block, title))) => Some(Entry::of_block(block, title)),
            Some(Err(stray)) => Some(Entry::failed(stray)),
            None if is_first => {
                Some(Entry { lines: 1..=1, ..Entry::failed(self.finder.no_board()) })
            }
            None => None,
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

/// Reads a text that holds exactly one board.
impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let mut boards = BoardReader::new(text.as_bytes());
        let board = boards.next().expect("a reader gives a board or an error")?;
        match boards.next_entry() {
            None => Ok(board),
            Some(second) => {
                Err(Error::invalid(format!("a second board starts on line {}", second.line())))
            }
        }
    }
}
