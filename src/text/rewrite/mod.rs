//! Changes the levels of a board file, and keeps the rest of the file as it is.
//!
//! Each change produces several candidates for the new file, best first. Each candidate is read
//! back, and the first that has the expected titles and boards is used.

mod arrange;
mod notation;
mod outline;

use std::ops::Range;

use itertools::Itertools;

use self::{notation::Notation, outline::Section};
use super::{BoardReader, Entry, Symbols};
use crate::{
    board::Board,
    error::{Error, ErrorKind, Warning},
};

/// Returns a line that the reader takes for `title` when it is above a board. The line is a comment
/// if that reads back correctly, and otherwise a string literal.
pub(crate) fn title_line(title: &str) -> String {
    let printable = title.replace(char::is_control, " ");
    let reads_back = |line: &String| {
        let text = format!("{line}\n3 4\n####\n#RO#\n####\n");
        let entry = BoardReader::new(text.as_bytes()).next_entry();
        entry.is_some_and(|entry| entry.board.is_ok() && entry.title.as_ref() == Some(&printable))
    };
    let lines = [
        format!("# {printable}"),
        format!("// {printable}"),
        serde_json::Value::from(printable.clone()).to_string(),
    ];
    // If no form reads back, the title looks like a board, so its symbols are replaced.
    lines
        .into_iter()
        .find(reads_back)
        .unwrap_or_else(|| format!("// {}", printable.replace(['#', '*', '.', '/'], "_")))
}

/// Reads every entry and warning of `file`.
pub(crate) fn entries(file: &[u8], symbols: &Symbols) -> (Vec<Entry>, Vec<Warning>) {
    let mut reader = BoardReader::with_symbols(file, symbols.clone());
    (std::iter::from_fn(|| reader.next_entry()).collect(), reader.warnings().to_vec())
}

/// A file of levels, in which one level can be replaced, renamed, copied, moved or removed while
/// every other byte is kept.
///
/// ```
/// use tiltgraph::{LevelFile, Symbols};
///
/// let symbols = Symbols::default();
/// let file = LevelFile::new(b"# Easy\r\nR . .\r\n. . O\r\n", &symbols)?;
/// assert_eq!((file.levels().len(), file.warnings_near(0).count()), (1, 0));
/// file.check_saving(0)?;
/// assert_eq!(file.with_level(0, &"R../.#O".parse()?)?, b"# Easy\r\nR . .\r\n. # O\r\n");
/// # Ok::<(), tiltgraph::Error>(())
/// ```
#[derive(Debug)]
pub struct LevelFile<'a> {
    bytes: &'a [u8],
    symbols: &'a Symbols,
    levels: Vec<Entry>,
    /// Each warning, paired with the index of the nearest level.
    warnings: Vec<(usize, Warning)>,
    /// The byte range of each line, without its line ending.
    lines: Vec<Range<usize>>,
    /// The lines that belong to each level. It is empty if the file is not UTF-8.
    sections: Vec<Section>,
    /// Whether the file has no zero byte. A file that has one is taken to be UTF-16.
    is_utf_8: bool,
    /// Whether the file's name is that of plain text or Markdown. It is true if no name was given.
    has_text_name: bool,
}

impl<'a> LevelFile<'a> {
    /// Reads the levels in `bytes`. A file that is empty or only white space has no levels.
    ///
    /// # Errors
    ///
    /// Returns [`NoBoard`](ErrorKind::NoBoard) if the file has text, but has no board, valid or
    /// damaged, and no line that causes a warning.
    pub fn new(bytes: &'a [u8], symbols: &'a Symbols) -> Result<Self, Error> {
        let lines = line_spans(bytes);
        let is_empty = lines.iter().all(|line| bytes[line.clone()].trim_ascii().is_empty());
        let (mut levels, warnings) =
            if is_empty { Default::default() } else { entries(bytes, symbols) };
        if warnings.is_empty()
            && let Some(entry) = levels.pop_if(is_no_board)
        {
            entry.board?;
        }
        let with_nearest_level = |warning: Warning| {
            let line = warning.line();
            let distance =
                |level: &Entry| line.abs_diff(line.clamp(level.line(), *level.lines.end()));
            Some((levels.iter().position_min_by_key(distance)?, warning))
        };
        let warnings = warnings.into_iter().filter_map(with_nearest_level).collect();
        let is_utf_8 = !bytes.contains(&0);
        let texts = lines.iter().map(|line| String::from_utf8_lossy(&bytes[line.clone()]));
        let sections =
            if is_utf_8 { outline::sections(&texts.collect_vec(), &levels) } else { Vec::new() };
        Ok(Self {
            bytes,
            symbols,
            levels,
            warnings,
            lines,
            sections,
            is_utf_8,
            has_text_name: true,
        })
    }

    /// Returns the title of the level at `index`: the heading of its own section, or else a line
    /// that stands alone above it. Unlike [`Entry::title`], it is never the end of a paragraph.
    pub fn title(&self, index: usize) -> Option<&str> {
        match self.sections.get(index) {
            Some(section) => section.title.as_ref().map(|title| title.text.as_str()),
            None => self.levels.get(index)?.title.as_deref(),
        }
    }

    /// Returns the file's levels, including the damaged ones.
    pub fn levels(&self) -> &[Entry] {
        &self.levels
    }

    /// Returns the warnings whose nearest level is the one at `index`, counted from 0.
    pub fn warnings_near(&self, index: usize) -> impl Iterator<Item = &Warning> {
        self.warnings.iter().filter(move |(level, _)| *level == index).map(|(_, warning)| warning)
    }

    /// Checks in advance that the level at `index` can be replaced. `index` may be one past the
    /// last level, for a new level.
    ///
    /// # Errors
    ///
    /// Returns [`InvalidRequest`](ErrorKind::InvalidRequest) if the file is in UTF-16, or if the
    /// level does not exist, is damaged, or shares its lines with other text.
    pub fn check_saving(&self, index: usize) -> Result<(), Error> {
        self.check_encoding()?;
        if index == self.levels.len() { Ok(()) } else { self.locate(index).map(drop) }
    }

    fn check_encoding(&self) -> Result<(), Error> {
        let refusal = || Error::invalid_request("the file is in UTF-16, and not in UTF-8");
        self.is_utf_8.then_some(()).ok_or_else(refusal)
    }

    /// Returns the bytes of the file with `board` as the level at `index`. If `index` is one past
    /// the last level, the board is added.
    ///
    /// # Errors
    ///
    /// Returns [`InvalidRequest`](ErrorKind::InvalidRequest) if any other text would be lost, or if
    /// the result would not read back as the same levels with only that one changed.
    pub fn with_level(&self, index: usize, board: &Board) -> Result<Vec<u8>, Error> {
        if index == self.levels.len() {
            return self.with_added(board, None);
        }
        let mut expected = self.summaries();
        if expected.get(index).is_some_and(|&(_, old)| old == Some(board)) {
            return Ok(self.bytes.to_vec());
        }
        let (span, notation) = self.locate(index)?;
        expected[index].1 = Some(board);
        let write =
            |notation: Notation| self.spliced(span.clone(), notation.write(board).as_bytes());
        self.first_to_read_back(notation.with_fallbacks().map(write), &expected)
    }

    fn summaries(&self) -> Vec<Summary<'_>> {
        let boards = self.levels.iter().map(|level| level.board.as_ref().ok());
        boards.enumerate().map(|(index, board)| (self.title(index), board)).collect()
    }

    /// Returns the bytes of the file with `span` replaced by `text`.
    fn spliced(&self, span: Range<usize>, text: &[u8]) -> Vec<u8> {
        [&self.bytes[..span.start], text, &self.bytes[span.end..]].concat()
    }

    /// Returns the first of the `candidates` for the new file that reads back as `expected`.
    fn first_to_read_back(
        &self,
        candidates: impl IntoIterator<Item = Vec<u8>>,
        expected: &[Summary],
    ) -> Result<Vec<u8>, Error> {
        let reads_back = |bytes: &Vec<u8>| {
            LevelFile::new(bytes, self.symbols).is_ok_and(|file| file.summaries() == expected)
        };
        candidates.into_iter().find(reads_back).ok_or_else(|| {
            Error::invalid_request(
                "the file would not read back with the same levels under the same titles",
            )
        })
    }

    /// Returns the byte range of the board of the level at `index`, and the notation that it uses.
    fn locate(&self, index: usize) -> Result<(Range<usize>, Notation<'a>), Error> {
        let refuse = |cause| Err(Error::invalid_request(cause));
        self.check_encoding()?;
        let entry = self.levels.get(index).ok_or_else(no_such_level)?;
        let Ok(board) = &entry.board else {
            return refuse("its text is damaged, and would be lost");
        };
        let line = |number: u64| self.lines.get(number as usize - 1);
        let span = line(entry.line()).zip(line(*entry.lines.end()));
        let span = span.map_or(0..0, |(first, last)| first.start..last.end);
        let text = str::from_utf8(&self.bytes[span.clone()]).unwrap_or_default();
        match Notation::of(text, board, !entry.wall_added, self.symbols) {
            Some(notation) => Ok((span, notation)),
            None => refuse("its lines hold more than the board, such as code or a remark"),
        }
    }

    fn line_ending(&self) -> &'static str {
        let after_first_line = self.lines.first().map_or(&[][..], |line| &self.bytes[line.end..]);
        if after_first_line.starts_with(b"\r\n") { "\r\n" } else { "\n" }
    }
}

fn is_no_board(entry: &mut Entry) -> bool {
    entry.board.as_ref().is_err_and(|error| error.kind() == ErrorKind::NoBoard)
}

/// The title of a level, and its board unless that is damaged. These are compared to check that a
/// changed file reads back correctly.
type Summary<'a> = (Option<&'a str>, Option<&'a Board>);

fn no_such_level() -> Error {
    Error::invalid_request("the file has no such level")
}

/// Returns the byte range of each line of `file`, without its line ending or a byte order mark.
fn line_spans(file: &[u8]) -> Vec<Range<usize>> {
    let mut start = if file.starts_with("\u{FEFF}".as_bytes()) { 3 } else { 0 };
    let mut lines = Vec::new();
    while start < file.len() {
        let end = memchr::memchr2(b'\n', b'\r', &file[start..])
            .map_or(file.len(), |length| start + length);
        lines.push(start..end);
        let endings: [&[u8]; 2] = [b"\r\r\n", b"\r\n"];
        let ending = endings.into_iter().find(|ending| file[end..].starts_with(ending));
        start = end + ending.map_or(1, <[u8]>::len);
    }
    lines
}
