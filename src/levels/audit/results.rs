//! Reading the CSV file of results that a playtester downloads from a pack's page.

use std::io::{self, Read};

use csv::{ByteRecord, ReaderBuilder, Trim};

use crate::{
    board::Board,
    error::{Error, ErrorKind},
};

/// The characters that spreadsheets put between the cells of a CSV file.
const SEPARATORS: [u8; 3] = *b",;\t";

/// One player's attempt at one level.
#[derive(Debug, PartialEq)]
pub(super) struct Attempt {
    pub level: LevelKey,
    pub is_solved: bool,
    pub seconds: f64,
    /// The letters of the column `play`. It is empty if the file has no such column.
    pub play: String,
}

/// The way in which a row names its level.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum LevelKey {
    Board(Board),
    /// The level's number, which is all that a file from release 1.2 has.
    Number(usize),
}

/// One playtester's file.
#[derive(Debug)]
pub(super) struct ResultsFile {
    pub name: String,
    /// Each attempt, with the number of its line.
    pub attempts: Vec<(u64, Attempt)>,
    /// The rows that are damaged.
    pub faults: Vec<super::Fault>,
}

impl ResultsFile {
    /// The fewest wins that two different files must share to be taken for one player's.
    const MIN_SHARED_WINS: usize = 3;

    /// Returns whether the two files are copies, or are an earlier and a later download by one player.
    /// A level's row stops changing when it is won, so a later download repeats every earlier win.
    pub fn is_of_same_player(&self, other: &Self) -> bool {
        let is_repeated_in = |earlier: &Self, later: &Self| {
            let wins = || earlier.all().filter(|attempt| attempt.is_solved);
            wins().all(|win| later.all().any(|attempt| attempt == win))
                && wins().count() >= Self::MIN_SHARED_WINS
        };
        let is_copy = !self.attempts.is_empty() && self.all().eq(other.all());
        is_copy || is_repeated_in(self, other) || is_repeated_in(other, self)
    }

    pub fn total_seconds(&self) -> f64 {
        self.all().map(|attempt| attempt.seconds).sum()
    }

    fn all(&self) -> impl Iterator<Item = &Attempt> {
        self.attempts.iter().map(|(_, attempt)| attempt)
    }
}

/// The rows of one file, each with the number of its line. Levels that were never opened are left
/// out.
pub(super) type Rows = Vec<(u64, Result<Attempt, Error>)>;

pub(super) fn invalid_results(cause: impl Into<String>) -> Error {
    Error::new(ErrorKind::InvalidResults, cause)
}

/// Reads the rows of `source`. Fails only if it cannot be read, or has no header of results.
pub(super) fn read_rows(source: impl Read) -> Result<Rows, Error> {
    let mut bytes = Vec::new();
    let mut decoder = encoding_rs_io::DecodeReaderBytes::new(source);
    decoder.read_to_end(&mut bytes).map_err(Error::unreadable)?;
    for separator in SEPARATORS {
        let mut records = records(&bytes, separator);
        // Lines above the header, such as a title or a spreadsheet's `sep=;`, are skipped.
        let Some(header) = records.find_map(|(_, names)| Header::new(names)) else {
            continue;
        };
        // Files that were joined end to end repeat their header.
        let records = records.filter(|(_, cells)| *cells != header.names);
        let row = |(line, cells)| Some((line, header.attempt(&cells).transpose()?));
        return Ok(records.filter_map(row).collect());
    }
    Err(invalid_results("it does not hold a playtester's results").with_help(
        "a header line must name the columns `layout`, `solved` and `seconds`, as in the file that a pack's page downloads",
    ))
}

/// Returns the records of `bytes` that are not blank, each with the number of its first line.
fn records(bytes: &[u8], separator: u8) -> impl Iterator<Item = (u64, ByteRecord)> {
    let mut builder = ReaderBuilder::new();
    builder.delimiter(separator).has_headers(false).flexible(true).trim(Trim::All);
    // A flexible reader of bytes that are in memory has no way to fail.
    let records = builder.from_reader(io::Cursor::new(bytes)).into_byte_records().flatten();
    // The csv crate's own line numbers are too low after a blank line or a carriage return, so the
    // line breaks before each record are counted here.
    let (mut line, mut counted) = (1, 0);
    records.filter(|cells| cells.iter().any(|cell| !cell.is_empty())).map(move |cells| {
        let after_previous = cells.position().map_or(0, |position| position.byte() as usize);
        let breaks = bytes[after_previous..].iter().take_while(|byte| b"\r\n".contains(byte));
        let start = after_previous + breaks.count();
        let ends_line =
            |&at: &usize| bytes[at] == b'\n' || (bytes[at] == b'\r' && bytes[at + 1] != b'\n');
        line += (counted..start).filter(ends_line).count() as u64;
        counted = start;
        (line, cells)
    })
}

/// The names of a file's columns, which can be in any order.
struct Header {
    names: ByteRecord,
}

impl Header {
    /// Returns `None` unless `names` has every column that an audit needs. An audit's own table has
    /// those too, and is told apart by its column `players`.
    fn new(names: ByteRecord) -> Option<Self> {
        let header = Self { names };
        let has = |name| header.index(name).is_some();
        (has("solved") && has("seconds") && (has("layout") || has("level")) && !has("players"))
            .then_some(header)
    }

    fn index(&self, name: &str) -> Option<usize> {
        self.names.iter().position(|other| other.eq_ignore_ascii_case(name.as_bytes()))
    }

    /// Returns the attempt in the row `cells`, or `None` if the player never opened the level.
    fn attempt(&self, cells: &ByteRecord) -> Result<Option<Attempt>, Error> {
        // A spreadsheet may drop an empty last cell, and may add empty cells after it.
        let (found, expected) = (cells.len(), self.names.len());
        let needed = self.names.iter().rposition(|name| !name.is_empty()).unwrap_or_default();
        if found < needed || cells.iter().skip(expected).any(|cell| !cell.is_empty()) {
            return Err(invalid_results(format!(
                "the row has {found} cells, but the header names {expected} columns"
            )));
        }
        let cell = |name: &str| {
            let bytes = self.index(name).map(|index| cells.get(index).unwrap_or_default());
            bytes.map(String::from_utf8_lossy)
        };
        let wrong = |name: &str, wanted: &str| {
            let text = cell(name).unwrap_or_default();
            invalid_results(format!("`{name}` must be {wanted}, and not {text:?}"))
        };

        let is_solved = match cell("solved").unwrap_or_default().to_lowercase().as_str() {
            "true" | "1" => true,
            "false" | "0" => false,
            _ => return Err(wrong("solved", "true or false")),
        };
        let seconds = parse_seconds(&cell("seconds").unwrap_or_default())
            .ok_or_else(|| wrong("seconds", "a number such as 95 or 1234.5"))?;
        let play = cell("play").unwrap_or_default().into_owned();
        if !is_solved && seconds == 0.0 && play.is_empty() {
            return Ok(None);
        }
        let level = match cell("layout") {
            Some(layout) => LevelKey::Board(layout.parse().map_err(|error: Error| {
                invalid_results(format!("`layout` is not a board: {}", error.cause()))
            })?),
            None => LevelKey::Number(
                cell("level")
                    .unwrap_or_default()
                    .parse()
                    .map_err(|_| wrong("level", "a number"))?,
            ),
        };
        Ok(Some(Attempt { level, is_solved, seconds, play }))
    }
}

/// Parses a time that has a decimal point, a decimal comma or neither. Exactly three digits after
/// the mark are refused, because the mark could then be a thousands separator.
fn parse_seconds(text: &str) -> Option<f64> {
    let is_ambiguous = text.split_once(['.', ',']).is_some_and(|(_, rest)| rest.len() == 3);
    let seconds: f64 = text.replace(',', ".").parse().ok()?;
    (!is_ambiguous && (0.0..1e9).contains(&seconds)).then_some(seconds)
}
