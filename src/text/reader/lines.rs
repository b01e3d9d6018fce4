//! Bytes to lines of text, in bounded memory.

use std::{
    io::{self, BufRead, BufReader, Chain, Empty, Read},
    mem,
};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
use smol_str::SmolStr;

use super::shortcut::{Clean, clean_board};

pub(super) const MAX_LINE_BYTES: usize = 64 * 1024;

#[derive(Clone)]
pub(super) struct Line {
    pub number: u64,
    /// A row of an ordinary board is short enough to need no allocation.
    pub text: SmolStr,
    /// Then it is given before its end is found, which may never come.
    pub is_overlong: bool,
}

pub(super) struct Lines<R> {
    source: BufReader<DecodeReaderBytes<Chain<R, Empty>, Vec<u8>>>,
    bytes: Vec<u8>,
    given: u64,
    /// The CRs just read. Windows makes two of a CRLF that is written in text mode.
    returns: u8,
    is_overlong: bool,
}

impl<R: Read> Lines<R> {
    pub fn new(source: R) -> Self {
        // UTF-16 becomes UTF-8. Anything else passes through, since the usual symbols are ASCII.
        let mut decoder = DecodeReaderBytesBuilder::new();
        // A chain remembers that the end has come, so a terminal needs Ctrl-D only once.
        let source = decoder.utf8_passthru(true).strip_bom(true).build(source.chain(io::empty()));
        let source = BufReader::with_capacity(MAX_LINE_BYTES, source);
        Self { source, bytes: Vec::new(), given: 0, returns: 0, is_overlong: false }
    }

    pub fn next_line(&mut self) -> io::Result<Option<Line>> {
        while let Some(byte) = self.source.by_ref().bytes().next().transpose()? {
            match (mem::take(&mut self.returns), byte) {
                (1.., b'\n') => {}
                (1, b'\r') => self.returns = 2,
                (2, _) => {
                    let blank = self.give(false);
                    self.returns = 2 * u8::from(byte == b'\r');
                    self.bytes.extend((byte != b'\r').then_some(byte));
                    return Ok(Some(blank));
                }
                (_, b'\n' | b'\r') => {
                    self.returns = u8::from(byte == b'\r');
                    if !mem::take(&mut self.is_overlong) {
                        return Ok(Some(self.give(false)));
                    }
                }
                _ if self.is_overlong => {}
                _ if self.bytes.len() == MAX_LINE_BYTES => return Ok(Some(self.give(true))),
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
        Ok((!self.bytes.is_empty()).then(|| self.give(false)))
    }

    /// Whether [`next_line`](Self::next_line) is sure to need no more input.
    pub fn has_line_at_hand(&self) -> bool {
        // Up to two bytes may end the line before.
        let rest = self.source.buffer().get(2..).unwrap_or_default();
        !self.is_overlong && memchr::memchr2(b'\n', b'\r', rest).is_some()
    }

    /// The next board and its last line, if it is in memory and needs no more thought.
    pub fn next_clean_board(&mut self, needs_size: bool) -> Option<(u64, Clean)> {
        // The LF of a CRLF is left over from the line before.
        let start = usize::from(self.returns > 0 && self.source.buffer().starts_with(b"\n"));
        let is_at_start =
            (self.returns == 0 || start > 0) && self.bytes.is_empty() && !self.is_overlong;
        let clean = clean_board(&self.source.buffer()[start..])
            .filter(|clean| is_at_start && (clean.lines > 1 || !needs_size))?;
        self.source.consume(start + clean.bytes);
        (self.given, self.returns) = (self.given + clean.lines, 0);
        Some((self.given, clean))
    }

    fn give(&mut self, is_overlong: bool) -> Line {
        // The error for an overlong line shows how it starts.
        let text =
            String::from_utf8_lossy(if is_overlong { &self.bytes[..60] } else { &self.bytes })
                .into();
        self.bytes.clear();
        (self.given, self.is_overlong) = (self.given + 1, is_overlong);
        Line { number: self.given, text, is_overlong }
    }
}
