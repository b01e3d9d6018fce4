//! Fuzzes the board reader. Any input must produce boards, or errors with a line and a column. The
//! result must not depend on how the input is split into reads, and each board must parse back from
//! its own text.
#![no_main]

use std::io::{self, Read};

use tiltgraph::{Board, BoardReader, Warning};

/// A source that returns one byte at a time. This also stops the board reader from using its fast
/// path for clean input.
struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.by_ref().take(1).read(buffer)
    }
}

fn read(source: impl Read) -> (Vec<Result<Board, String>>, Vec<Warning>) {
    let located = |error: tiltgraph::Error| {
        assert!(error.line().is_some() && error.column().is_some(), "{error}");
        error.to_string()
    };
    let mut reader = BoardReader::new(source);
    let boards = reader.by_ref().map(|board| board.map_err(located)).collect();
    assert!(reader.warnings().len() <= 11);
    (boards, reader.warnings().to_vec())
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let outcome = read(bytes);
    assert_eq!(outcome, read(Trickle(bytes)));
    let (boards, _) = outcome;
    assert!(!boards.is_empty());
    for board in boards.iter().flatten() {
        assert_eq!(&board.to_string().parse::<Board>().unwrap(), board);
        assert_eq!(&board.layout().parse::<Board>().unwrap(), board);
    }
});
