//! Writing into board files so that they read back.

mod arrange;
mod notation;

use std::ops::Range;

use itertools::Itertools;

use self::notation::Notation;
use crate::{
    board::Board,
    error::{Error, ErrorKind, Warning},
    input::{BoardReader, Entry, Symbols},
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
    is_utf_8: bool,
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
        Ok(Self { bytes, symbols, levels, warnings, lines, is_utf_8: !bytes.contains(&0) })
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
        self.place(index).map(drop)
    }

    /// The bytes with `board` as the level at `index`, which may be one past the last.
    ///
    /// # Errors
    ///
    /// [`InvalidRequest`](ErrorKind::InvalidRequest) unless they read back as the same levels with
    /// that one changed, and nothing else is lost.
    pub fn with_level(&self, index: usize, board: &Board) -> Result<Vec<u8>, Error> {
        let old = self.levels.get(index);
        if old.is_some_and(|old| old.board.as_ref().is_ok_and(|old| old == board)) {
            return Ok(self.bytes.to_vec());
        }
        let (span, notation) = self.place(index)?;
        let ending = self.line_ending();
        let (before, after) = match old {
            Some(_) => (String::new(), ""),
            None if self.levels.is_empty() => (String::new(), ending),
            None => {
                (ending.repeat(if self.bytes.ends_with(ending.as_bytes()) { 1 } else { 2 }), ending)
            }
        };

        let mut expected: Vec<_> = self.levels.iter().map(essence).collect();
        expected.resize(expected.len().max(index + 1), (None, None));
        expected[index].1 = Some(board);
        let written = notation.with_fallbacks().into_iter().map(|notation| {
            self.spliced(
                span.clone(),
                format!("{before}{}{after}", notation.write(board)).as_bytes(),
            )
        });
        self.first_to_read_back(written, &expected)
    }

    fn spliced(&self, span: Range<usize>, text: &[u8]) -> Vec<u8> {
        [&self.bytes[..span.start], text, &self.bytes[span.end..]].concat()
    }

    fn first_to_read_back(
        &self,
        written: impl IntoIterator<Item = Vec<u8>>,
        expected: &[Essence],
    ) -> Result<Vec<u8>, Error> {
        let reads_back = |bytes: &Vec<u8>| {
            let (mut levels, _) = entries(bytes, self.symbols);
            levels.pop_if(is_no_board);
            levels.iter().map(essence).eq(expected.iter().copied())
        };
        written.into_iter().find(reads_back).ok_or_else(|| {
            Error::invalid_request("written as this file writes it, the level would not read back")
        })
    }

    /// The bytes that a level has, and how they are written.
    fn place(&self, index: usize) -> Result<(Range<usize>, Notation<'a>), Error> {
        let refuse = |cause| Err(Error::invalid_request(cause));
        let entry = match self.levels.get(index) {
            _ if !self.is_utf_8 => return refuse("the file is in UTF-16, and not in UTF-8"),
            Some(entry) => entry,
            None if index == self.levels.len() => {
                let end = self.bytes.len();
                return Ok((end..end, Notation::plain(self.symbols, self.line_ending())));
            }
            None => return refuse("the file has no such level"),
        };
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

/// A level's title, and its board unless it is damaged.
type Essence<'a> = (Option<&'a str>, Option<&'a Board>);

fn essence(entry: &Entry) -> Essence<'_> {
    (entry.title.as_deref(), entry.board.as_ref().ok())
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
