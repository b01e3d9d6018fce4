//! Writing into board files so that they read back.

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

/// A line that the reader takes for this title: a comment if that will do, or else a literal.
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
    // A title that itself looks like a board must not become one.
    lines
        .into_iter()
        .find(reads_back)
        .unwrap_or_else(|| format!("// {}", printable.replace(['#', '*', '.', '/'], "_")))
}

pub(crate) fn entries(file: &[u8], symbols: &Symbols) -> (Vec<Entry>, Vec<Warning>) {
    let mut reader = BoardReader::with_symbols(file, symbols.clone());
    (std::iter::from_fn(|| reader.next_entry()).collect(), reader.warnings().to_vec())
}

/// A file of levels, in which one can be replaced, renamed, copied, moved or removed, and every
/// other byte kept.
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
    warnings: Vec<(usize, Warning)>,
    lines: Vec<Range<usize>>,
    /// The lines that belong to each level.
    sections: Vec<Section>,
    is_utf_8: bool,
    /// Whether the file's name, if it was given, is that of plain text or Markdown.
    has_text_name: bool,
}

impl<'a> LevelFile<'a> {
    /// An empty file has no levels.
    ///
    /// # Errors
    ///
    /// [`NoBoard`](ErrorKind::NoBoard) if any other has no board, good or bad, nor what may be one.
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

    /// Its boards, good and damaged.
    pub fn levels(&self) -> &[Entry] {
        &self.levels
    }

    /// The warnings that are nearest to the level at `index`, from 0.
    pub fn warnings_near(&self, index: usize) -> impl Iterator<Item = &Warning> {
        self.warnings.iter().filter(move |(level, _)| *level == index).map(|(_, warning)| warning)
    }

    /// Tells beforehand whether a level can be saved at all.
    ///
    /// # Errors
    ///
    /// [`InvalidRequest`](ErrorKind::InvalidRequest), with the cause.
    pub fn check_saving(&self, index: usize) -> Result<(), Error> {
        self.check_encoding()?;
        if index == self.levels.len() { Ok(()) } else { self.place(index).map(drop) }
    }

    fn check_encoding(&self) -> Result<(), Error> {
        let refusal = || Error::invalid_request("the file is in UTF-16, and not in UTF-8");
        self.is_utf_8.then_some(()).ok_or_else(refusal)
    }

    /// The bytes with `board` as the level at `index`, which may be one past the last.
    ///
    /// # Errors
    ///
    /// [`InvalidRequest`](ErrorKind::InvalidRequest) unless they read back as the same levels with
    /// that one changed, and nothing else is lost.
    pub fn with_level(&self, index: usize, board: &Board) -> Result<Vec<u8>, Error> {
        if index == self.levels.len() {
            return self.with_added(board, None);
        }
        let mut expected = self.summaries();
        if expected.get(index).is_some_and(|&(_, old)| old == Some(board)) {
            return Ok(self.bytes.to_vec());
        }
        let (span, notation) = self.place(index)?;
        expected[index].1 = Some(board);
        let write =
            |notation: Notation| self.spliced(span.clone(), notation.write(board).as_bytes());
        self.first_to_read_back(notation.with_fallbacks().map(write), &expected)
    }

    fn summaries(&self) -> Vec<Summary<'_>> {
        let boards = self.levels.iter().map(|level| level.board.as_ref().ok());
        boards.enumerate().map(|(index, board)| (self.title(index), board)).collect()
    }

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

    /// Returns the bytes of a level's board, and the notation that they are written in.
    fn place(&self, index: usize) -> Result<(Range<usize>, Notation<'a>), Error> {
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

/// What must survive a change to a level's file: its title, and its board unless that is damaged.
type Summary<'a> = (Option<&'a str>, Option<&'a Board>);

fn no_such_level() -> Error {
    Error::invalid_request("the file has no such level")
}

/// Each line without its ending, and the first without a byte order mark.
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
