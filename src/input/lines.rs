//! Bytes to lines of text, in bounded memory.

use std::{
    io::{self, Chain, Empty, ErrorKind, Read},
    sync::Arc,
};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

pub(super) const MAX_LINE_BYTES: usize = 64 * 1024;
const FIRST_BUFFER: usize = 4096;
/// How much of an overlong line is kept, to show in its error.
const SAMPLE_BYTES: usize = 60;

pub(super) struct RawLine {
    pub number: u64,
    pub text: Arc<str>,
    pub too_long: bool,
}

pub(super) struct Lines<R> {
    source: DecodeReaderBytes<Chain<R, Empty>, Vec<u8>>,
    buffer: Vec<u8>,
    /// The part of `buffer` that is read and not yet used.
    start: usize,
    end: usize,
    at_end: bool,
    lines_given: u64,
    /// An overlong line is reported before its end is found, which may never come.
    inside_long_line: bool,
}

impl<R: Read> Lines<R> {
    pub fn new(source: R) -> Self {
        // A chain remembers that the end has come, so a terminal needs Ctrl-D only once.
        let source = source.chain(io::empty());
        // UTF-16 becomes UTF-8. Anything else passes through, since every symbol is ASCII.
        let source =
            DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source);
        Self {
            source,
            buffer: vec![0; FIRST_BUFFER],
            start: 0,
            end: 0,
            at_end: false,
            lines_given: 0,
            inside_long_line: false,
        }
    }

    pub fn next_line(&mut self) -> io::Result<Option<RawLine>> {
        loop {
            let unused = &self.buffer[self.start..self.end];
            let length = memchr::memchr2(b'\n', b'\r', unused).unwrap_or(unused.len());
            if length > MAX_LINE_BYTES && !self.inside_long_line {
                self.inside_long_line = true;
                return Ok(Some(self.give(SAMPLE_BYTES, 0)));
            }
            let ending = match &unused[length..] {
                [] | [b'\r'] | [b'\r', b'\r'] if !self.at_end => {
                    self.start += if self.inside_long_line { length } else { 0 };
                    self.fill()?;
                    continue;
                }
                [] if length == 0 => return Ok(None),
                rest => ending_length(rest),
            };
            if !std::mem::take(&mut self.inside_long_line) {
                return Ok(Some(self.give(length, ending)));
            }
            self.start += length + ending;
        }
    }

    /// The bytes of the next lines that happen to be in memory already.
    pub fn buffered(&self) -> &[u8] {
        if self.inside_long_line { &[] } else { &self.buffer[self.start..self.end] }
    }

    /// Passes over whole lines of [`buffered`](Self::buffered).
    pub fn skip(&mut self, bytes: usize, lines: usize) {
        self.start += bytes;
        self.lines_given += lines as u64;
    }

    fn give(&mut self, length: usize, ending: usize) -> RawLine {
        let text = String::from_utf8_lossy(&self.buffer[self.start..][..length]).into();
        self.skip(length + ending, 1);
        RawLine { number: self.lines_given, text, too_long: self.inside_long_line }
    }

    fn fill(&mut self) -> io::Result<()> {
        // Small files stay cheap, and long ones soon get a buffer that holds the longest line.
        if self.end == self.buffer.len() && self.buffer.len() < 2 * MAX_LINE_BYTES {
            self.buffer.resize(2 * self.buffer.len(), 0);
        }
        self.buffer.copy_within(self.start..self.end, 0);
        (self.start, self.end) = (0, self.end - self.start);
        let read = loop {
            match self.source.read(&mut self.buffer[self.end..]) {
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                result => break result?,
            }
        };
        self.end += read;
        self.at_end = read == 0;
        Ok(())
    }
}

/// The bytes of the line ending that `rest` starts with.
pub(super) fn ending_length(rest: &[u8]) -> usize {
    match rest {
        [] => 0,
        [b'\r', b'\n', ..] => 2,
        // What Windows makes of CRLF written in text mode.
        [b'\r', b'\r', b'\n', ..] => 3,
        _ => 1,
    }
}
