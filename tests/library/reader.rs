//! Tests that the reader accepts boards in the forms in which people save them, and never misreads
//! a damaged board.

use std::io::{self, Read};

use tiltgraph::{Board, BoardReader, ErrorKind};

const LAYOUT: &str = "######/#R..B#/#.#..#/#..O.#/######";
const ROWS: &str = "######\n#R..B#\n#.#..#\n#..O.#\n######\n";
const INNER: &str = "R..B\n.#..\n..O.\n";

/// Returns the layout or the error message of each board in `bytes`.
fn read(bytes: impl AsRef<[u8]>) -> Vec<String> {
    let boards = BoardReader::new(bytes.as_ref());
    boards
        .map(|board| board.map_or_else(|error| error.to_string(), |board| board.layout()))
        .collect()
}

fn prefixed(prefix: &str, text: &str) -> String {
    text.lines().map(|line| format!("{prefix}{line}\n")).collect()
}

#[test]
fn prose_around_boards_is_passed_over() {
    let sized = format!("5 6\n{ROWS}");
    for text in [
        format!("# Level one\n\n```\n{sized}```\n### Answer\n***\n0\n...\n"),
        format!("2\n{sized}=> 9\n"),
        format!("-1\n{sized}1\n"),
        format!("{sized}0 0\n"),
        format!("{ROWS}0 0\n"),
        format!("{sized}GO\n"),
        format!("See https://example.org/a/b and ../../go.rb\n{ROWS}------\n"),
        format!("/**\n * Input\n{} * Output\n * 3\n */\n", prefixed(" * ", &sized)),
        format!("{}# 0\n", prefixed("# ", ROWS)),
        format!("5 6\nA title after the size\n{ROWS}"),
        format!("{}\n{0}\n\n{sized}", "#".repeat(80)),
        format!("5 6\n\n {ROWS}"),
        format!("\u{FEFF}{sized}\u{1A}"),
    ] {
        assert_eq!(read(&text), [LAYOUT], "{text}");
    }
}

#[test]
fn rows_come_in_many_forms() {
    for text in [
        "######\n#R. . B#\n#.#..#\n# . . O . #\n######".to_owned(),
        "\"R\",\".\",\".\",\"B\"\n\".\",\"#\",\".\",\".\"\n\".\",\".\",\"O\",\".\"".to_owned(),
        "3,4,,,\nR,.,.,B,\n.,#,.,.,\n.,.,0,.,\n,,,,\n".to_owned(),
        "    \"R..B\",\n    \".#..\",\n    \"..O.\",\n".to_owned(),
        "g . . b\r\r\n. * . .\r\r\n. . o .\r\r\n".to_owned(),
        prefixed("> // ", INNER),
        prefixed("# ", "3 4\nR . . B\n. # . .\n. . O ."),
        format!("\"{LAYOUT}\""),
    ] {
        assert_eq!(read(&text), [LAYOUT], "{text}");
    }
    assert_eq!(read("###\nR.O\n### Answer"), ["#####/#####/#R.O#/#####"]);
    assert_eq!(read(b"\xB9\xDD 6\n######\n#R..O#\n######"), ["######/#R..O#/######"]);
    assert_eq!(
        read("2 3\n\nR..\n\n...\n\nstars: r1c2\n***"),
        ["#####/#R..#/#...#/#####/stars: r1c2"]
    );
    assert_eq!(read("R..O\n#.##\n#### Next\nR..O\n#.##"), ["######/#R..O#/##.###/######"; 2]);
    assert_eq!(read("2\n* G\n. O"), ["####/##R#/#.O#/####"]);
    assert_eq!(read(b"\xB9\xDD\xB7\xCA\nR..B\xA0\n.#..\n..O."), [LAYOUT]);
}

#[test]
fn errors_point_at_the_cause() {
    for (text, error) in [
        ("3 5\n#####\n#R?O#\n#####", "line 3, column 3: unknown symbol `?`"),
        ("// R…O.\n// ....", "line 1, column 5: unknown symbol `…` (U+2026)"),
        (
            "3 5\n#####\n#RO#\n#####",
            "line 3, column 1: this row has 4 cells, but the one above has 5",
        ),
        (
            "5 4\n#####\n#R.O#\n#####",
            "line 2, column 1: this row has 5 cells, but the size line states 4",
        ),
        (
            "\n4 5\n#####\n#R.O#\n#####",
            "line 2, column 1: the size line states 4 rows, but the board has 3",
        ),
        (
            "2 5\n#####\n#R.O#\n#####",
            "line 4, column 1: the size line states 2 rows, but here is another",
        ),
        ("R,,O\n.,.,.", "line 1, column 3: empty cell inside a row"),
        ("R..\n...", "line 1, column 1: the board has no hole, target or star"),
        ("B.O\n...", "line 1, column 1: the board has no red marble"),
        ("#####/#R.x#/#####", "line 1, column 10: unknown symbol `x`"),
        ("hello\nR.O\n", "line 2, column 1: no board found"),
        (
            "some words\nXXXXX\nX S X\nmore words\nand ###",
            "line 2, column 1: no board found: unknown symbols `X` and `S`",
        ),
        ("__+__\n_O___\nG_B_+", "line 1, column 1: unknown symbols `_` and `+`"),
        ("", "line 1, column 1: no board found"),
    ] {
        assert_eq!(read(text), [error], "{text}");
    }
}

#[test]
fn a_damaged_board_gives_one_error_and_spares_its_neighbours() {
    let sized = format!("5 6\n{ROWS}");
    let mut damaged = vec![
        "5 6\n######\n#R..B#\n#..O.#\n".to_owned(),
        format!("{sized}#....#\n"),
        format!("4 6\n{ROWS}").replace('\n', "\n\n"),
        sized.replace(['.', '#'], "_").replacen("______", "######", 1),
        LAYOUT.replace("#.#..#", "#.#.#") + "\n",
        INNER.replace("..O.", "..O?"),
        prefixed("- ", ROWS),
        ROWS.replace("O.#\n", "O.#\n\n"),
        INNER.replace("R..B", "R.?B") + "R...\n",
        "R..O\n.?.\nR..O\n.#..\n".to_owned(),
    ];
    for row in ["#.#.#", "#????#", "#.?..?#", "#…#", "oops", "# #..#"] {
        damaged.extend([&sized, ROWS].map(|text| text.replace("#.#..#", row)));
    }
    for top in ["#????#", "##?##"] {
        damaged.extend([&sized, ROWS].map(|text| text.replacen("######", top, 1)));
    }
    for text in damaged {
        for neighbour in [&sized, ROWS] {
            let boards = read(format!("{neighbour}\n{text}\n{neighbour}"));
            assert_eq!(boards.len(), 3, "{text}{boards:?}");
            assert!(boards[1].starts_with("line "), "{text}{boards:?}");
            assert_eq!([&boards[0], &boards[2]], [LAYOUT; 2], "{text}");
        }
    }
}

#[test]
fn a_board_cut_short_does_not_swallow_the_next() {
    for between in ["", "\n", "Level 2\n"] {
        let boards = read(format!("5 6\n######\n#R.OB#\n{between}5 6\n{ROWS}"));
        assert_eq!(
            boards,
            ["line 1, column 1: the size line states 5 rows, but the board has 2", LAYOUT]
        );
    }
    assert_eq!(read(format!("5 6\n######\n#R.OB#\nLevel 2\n{ROWS}"))[1], LAYOUT);
}

/// This input was found by fuzzing.
#[test]
fn a_size_of_no_rows_is_an_error() {
    assert_eq!(
        read("0 6\n\nG."),
        ["line 3, column 1: the size line states 0 rows, but here is another"]
    );
}

/// This input was found by fuzzing.
#[test]
fn a_row_with_a_remark_and_an_open_side_gets_an_outer_wall() {
    assert_eq!(read("3 4\n####\n#O.R(at the edge)\n####"), ["######/######/##O.R#/######/######"]);
}

/// A reader that repeats its bytes for ever. The second field counts the bytes read so far.
struct Endless(&'static [u8], usize);

impl Read for Endless {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        for byte in &mut *buffer {
            *byte = self.0[self.1 % self.0.len()];
            self.1 += 1;
        }
        Ok(buffer.len())
    }
}

#[test]
fn oversized_input_is_refused_without_reading_to_its_end() {
    for (start, repeated) in
        [("", "#"), ("", "#R.O#\n"), ("4000000000 99999999999999999999999\n", "##\n")]
    {
        let endless = start.as_bytes().chain(Endless(repeated.as_bytes(), 0));
        assert_eq!(
            BoardReader::new(endless).next().unwrap().unwrap_err().kind(),
            ErrorKind::TooLarge
        );
    }
}

#[test]
fn limits_are_exact_and_reading_goes_on_after_them() {
    let open = |side: usize| {
        format!("RO{}\n{}", ".".repeat(side - 2), format!("{}\n", ".".repeat(side)).repeat(3))
    };
    let marbles = |count: usize| format!("{}O\n{}\n", "R".repeat(count), ".".repeat(count + 1));
    let line = |bytes: usize| format!("{}\n{ROWS}", "x".repeat(bytes));
    for (fits, too_large) in [
        (open(2046), open(2047)),
        (marbles(1024), marbles(1025)),
        (line(8 << 20), "x".repeat((8 << 20) + 1)),
    ] {
        let text = format!("{fits}\n{too_large}\n\n{ROWS}");
        let kinds: Vec<_> = BoardReader::new(text.as_bytes())
            .map(|board| board.err().map(|error| error.kind()))
            .collect();
        assert_eq!(kinds, [None, Some(ErrorKind::TooLarge), None]);
    }
}

#[test]
fn a_failed_read_is_never_taken_for_the_end() {
    struct Broken;
    impl Read for Broken {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::ErrorKind::TimedOut.into())
        }
    }
    let errors: Vec<_> =
        BoardReader::new(INNER.as_bytes().chain(Broken)).map(Result::unwrap_err).collect();
    let [error] = &errors[..] else { panic!("{errors:?}") };
    let source =
        std::error::Error::source(error).and_then(|source| source.downcast_ref::<io::Error>());
    assert_eq!(
        (error.kind(), source.map(io::Error::kind)),
        (ErrorKind::Io, Some(io::ErrorKind::TimedOut))
    );
}

#[test]
fn parsing_wants_exactly_one_board() {
    assert!(format!("{ROWS}\n{ROWS}").parse::<Board>().is_err());
}
