//! Bytes to lines to boards, with positions for errors.

mod blocks;
mod boundaries;
mod cells;
mod draft;
mod line;
mod lines;
mod lookahead;

use std::{fmt, io::Read, str::FromStr};

use blocks::Blocks;

use crate::{board::Board, error::Error};

/// One board of a file, or what is wrong with it.
pub(crate) struct Entry {
    /// Where it starts.
    pub line: u64,
    pub board: Result<Board, Error>,
    pub wall_added: bool,
}

impl Entry {
    pub fn failed(line: u64, error: Error) -> Self {
        Self { line, board: Err(error), wall_added: false }
    }
}

/// Streams the boards of a text, passing over the prose between them.
///
/// It reads the judge format and the forms that people save boards in: without a size line or an
/// outer wall, with spaced or comma-separated cells, inside comments, or as one-line layouts. A
/// damaged board gives one error, and reading goes on. So does a text with no board at all.
///
/// ```
/// let text = "Level 1\n R.O \n .#B \n\n Level 2\n R.O \n .?B \n";
/// let boards: Vec<_> = tiltgraph::BoardReader::new(text.as_bytes()).collect();
/// assert_eq!(boards[0].as_ref().unwrap().layout(), "#####/#R.O#/#.#B#/#####");
/// assert_eq!(boards[1].as_ref().unwrap_err().line(), Some(7));
/// ```
pub struct BoardReader<R> {
    blocks: Blocks<R>,
    has_given_any: bool,
}

impl<R: Read> BoardReader<R> {
    /// Reads from `source`, which needs no buffering.
    pub fn new(source: R) -> Self {
        Self { blocks: Blocks::new(source), has_given_any: false }
    }

    pub(crate) fn next_entry(&mut self) -> Option<Entry> {
        let is_first = !std::mem::replace(&mut self.has_given_any, true);
        self.blocks
            .next_entry()
            .or_else(|| is_first.then(|| Entry::failed(1, self.blocks.no_board())))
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
            Some(Entry { line, .. }) => {
                Err(Error::invalid(format!("a second board starts on line {line}")))
            }
        }
    }
}
