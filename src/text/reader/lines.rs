//! Decodes bytes and splits them into lines, in bounded memory.

use std::{
    io::{self, BufRead, BufReader, Chain, Empty, Read},
    mem,
};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
use smol_str::SmolStr;

use super::shortcut::{CleanBoard, clean_board};

/// The longest line that is read. The layout of the largest board takes just over half of it.
pub(super) const MAX_LINE_BYTES: usize = 8 << 20;
const BUFFER_BYTES: usize = 64 << 10;

#[derive(Clone)]
pub(super) struct Line {
    /// The line number, counted from 1.
    pub number: u64,
    /// The text without its line ending. A row of an ordinary board fits inline, with no
    /// allocation.
    pub text: SmolStr,
    /// Whether the line is longer than [`MAX_LINE_BYTES`]. Such a line is returned without waiting
    /// for its end, which may never come, and `text` holds only its start.
    pub is_overlong: bool,
}

pub(super) struct Lines<R> {
    source: BufReader<DecodeReaderBytes<Chain<R, Empty>, Vec<u8>>>,
    /// The part of the current line that has been read so far.
    bytes: Vec<u8>,
    /// The number of lines returned so far.
    line_count: u64,
    /// The number of CRs just read, from 0 to 2. CR CR LF counts as one line ending, because that
    /// is what Windows produces when a program writes CRLF in text mode.
    carriage_returns: u8,
    /// Whether the rest of an overlong line is being skipped.
    is_overlong: bool,
}

impl<R: Read> Lines<R> {
    pub fn new(source: R) -> Self {
        // UTF-16 is converted to UTF-8. Any other encoding passes through unchanged, which works
        // because the default symbols are ASCII.
        let mut decoder = DecodeReaderBytesBuilder::new();
        // A `Chain` does not read `source` again after its end, so a terminal needs only one
        // Ctrl-D.
        let source = decoder.utf8_passthru(true).strip_bom(true).build(source.chain(io::empty()));
        let source = BufReader::with_capacity(BUFFER_BYTES, source);
        Self { source, bytes: Vec::new(), line_count: 0, carriage_returns: 0, is_overlong: false }
    }

    pub fn next_line(&mut self) -> io::Result<Option<Line>> {
        while let Some(byte) = self.source.by_ref().bytes().next().transpose()? {
            match (mem::take(&mut self.carriage_returns), byte) {
                (1.., b'\n') => {}
                (1, b'\r') => self.carriage_returns = 2,
                (2, _) => {
                    let blank = self.finish_line(false);
                    self.carriage_returns = 2 * u8::from(byte == b'\r');
                    self.bytes.extend((byte != b'\r').then_some(byte));
                    return Ok(Some(blank));
                }
                (_, b'\n' | b'\r') => {
                    self.carriage_returns = u8::from(byte == b'\r');
                    if !mem::take(&mut self.is_overlong) {
                        return Ok(Some(self.finish_line(false)));
                    }
                }
                _ if self.is_overlong => {}
                _ if self.bytes.len() == MAX_LINE_BYTES => return Ok(Some(self.finish_line(true))),
                _ => {
                    let rest = self.source.buffer();
                    let length = memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len());
                    self.bytes.push(byte);
                    let length = length.min(MAX_LINE_BYTES - self.bytes.len());
                    self.bytes.extend(&rest[..length]);
                    self.source.consume(length);
                }
            }
        }
        Ok((!self.bytes.is_empty()).then(|| self.finish_line(false)))
    }

    /// Returns whether [`next_line`](Self::next_line) is sure to return without waiting for input.
    pub fn has_buffered_line(&self) -> bool {
        // The first two bytes may be the rest of the previous line's ending.
        let rest = self.source.buffer().get(2..).unwrap_or_default();
        !self.is_overlong && memchr::memchr2(b'\n', b'\r', rest).is_some()
    }

    /// Consumes a clean board if the buffer starts with a whole one, and returns it with the number
    /// of its last line. If `needs_size` is set, the board must have a size line, so a layout is
    /// not accepted.
    pub fn next_clean_board(&mut self, needs_size: bool) -> Option<(u64, CleanBoard)> {
        // The LF of the previous line's CRLF may still be in the buffer.
        let start =
            usize::from(self.carriage_returns > 0 && self.source.buffer().starts_with(b"\n"));
        let is_at_start =
            (self.carriage_returns == 0 || start > 0) && self.bytes.is_empty() && !self.is_overlong;
        let clean = clean_board(&self.source.buffer()[start..])
            .filter(|clean| is_at_start && (clean.lines > 1 || !needs_size))?;
        self.source.consume(start + clean.bytes);
        (self.line_count, self.carriage_returns) = (self.line_count + clean.lines, 0);
        Some((self.line_count, clean))
    }

    fn finish_line(&mut self, is_overlong: bool) -> Line {
        // The error for an overlong line shows only its start.
        let text =
            String::from_utf8_lossy(if is_overlong { &self.bytes[..60] } else { &self.bytes })
                .into();
        self.bytes.clear();
        (self.line_count, self.is_overlong) = (self.line_count + 1, is_overlong);
        Line { number: self.line_count, text, is_overlong }
    }
}
