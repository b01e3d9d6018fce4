//! Tests of where the reader decides that a board ends, and of boards in other symbols.
//!
//! A *closed* board is drawn with its outer wall, and an *open* board is drawn without it.

use itertools::iproduct;
use tiltgraph::{BoardReader, Warning};

/// Reads `text` with `symbols`, and returns each board's layout or error, and the line numbers of
/// the warnings.
fn read(text: &str, symbols: &str) -> (Vec<String>, Vec<u64>) {
    let mut reader = BoardReader::with_symbols(text.as_bytes(), symbols.parse().unwrap());
    let boards = reader.by_ref().map(|board| board.map_or_else(|e| e.to_string(), |b| b.layout()));
    (boards.collect(), reader.warnings().iter().map(Warning::line).collect())
}

#[test]
fn a_banner_that_touches_a_closed_board_is_prose() {
    let banners = [
        "#### Level 2 ####",
        "#### B",
        "## B ##",
        "### GO",
        "## 2 ##",
        "##Two##",
        "### v1.2 ###",
        "**Bonus**",
        "** R **",
        "#--- Level 2 ---#",
        "# Level 2 #",
        "## 반례 ##",
        "##### B",
        "###############\n### Level 2 ###\n###############",
    ];
    for (banner, width, has_size) in iproduct!(banners, 4..13, [false, true]) {
        let (wall, row) = ("#".repeat(width), format!("#R{}O#", ".".repeat(width - 4)));
        let size = if has_size { format!("3 {width}\n") } else { String::new() };
        let text = format!("{banner}\n{size}{wall}\n{row}\n{wall}\n").repeat(2) + banner;
        assert_eq!(read(&text, ""), (vec![format!("{wall}/{row}/{wall}"); 2], vec![]), "{text}");
    }
    let entry = BoardReader::new(&b"#### B\n#####\n#R.O#\n#####"[..]).next_entry().unwrap();
    assert_eq!(entry.title.as_deref(), Some("B"));
}

#[test]
fn a_line_that_may_be_a_row_of_an_open_board_is_an_error() {
    for (text, line) in [
        ("XXX\nR.O\n.#.", 1),
        ("R.O\n.#.\nXXX\nYYY", 3),
        ("Level 1: ..B\nR.O\n.#.", 1),
        ("<pre><code>...\nR.O\n.#.\n</code></pre>", 1),
        ("<pre>. . B\nR . O\n. # .", 1),
        ("R.O\n.#.\nB..</pre>", 3),
        ("R.O\n.#.\nBBB</pre>", 3),
        (".,NaN,.\nR,.,O\n.,#,.", 1),
        ("## B\nR.O\n.#.", 1),
        ("rows = ['R.O', '.#.',\n'Y_Y']", 2),
        ("rows = ['R.O', '.#.', empty]", 1),
        ("rows = [\n'R.O',\n'.#.',\nempty,\n]", 4),
        ("rows = [top, 'R.O', '.#.']", 1),
    ] {
        let (boards, _) = read(text, "");
        assert!(
            boards.len() == 1 && boards[0].starts_with(&format!("line {line},")),
            "{text}\n{boards:?}"
        );
    }
    let (boards, _) = read("2003\n0100\n0140", "floor=0,wall=1,red=2,hole=3");
    assert!(boards[0].starts_with("line 3,"), "{boards:?}");
}

#[test]
fn titles_and_answers_may_touch_an_open_board() {
    let words = [
        "Two",
        "ONE",
        "Odd",
        "L10",
        "100",
        "111",
        "---",
        "Think...",
        "Rated ***",
        "### Answer",
        "0 0",
        "GO",
        "Level 1 (a bit odd).",
    ];
    for (line, template) in iproduct!(words, ["@\nR.O\n.#.", "R.O\n.#.\n@"]) {
        let text = template.replace('@', line);
        assert_eq!(read(&text, "").0, ["#####/#R.O#/#.#.#/#####"], "{text}");
    }
    for text in ["XXX\n\nR.O\n.#.", "XXX\n```\nR.O\n.#.\n```", "check('R.O\\n.#.', answer, 3)"] {
        assert_eq!(read(text, "").0, ["#####/#R.O#/#.#.#/#####"], "{text}");
    }
}

#[test]
fn a_refused_grid_gets_its_real_cause() {
    for (text, symbols, cause) in [
        ("Notes\n\n......\n.XX.p.\n.X...e\n......\n", "", "unknown symbols `X`, `p` and `e`"),
        ("wwww\nw@-w\nw-$w\nwwww", "", "unknown symbols `w`, `@`, `-` and `$`"),
        ("rows = ['p..x', '.x..', '..e.']", "", "unknown symbols `p`, `x` and `e`"),
        ("1,1,1\n2,1,14\n1,3,1", "floor=1,red=2", "unknown symbols `14` and `3`"),
        ("map = r\"\n  o . #\n  . . .\n  \";", "red=o", "no hole, target or star"),
        ("hello\nworld", "", "no board found"),
    ] {
        let (boards, _) = read(text, symbols);
        assert!(boards.len() == 1 && boards[0].ends_with(cause), "{text}\n{boards:?}");
    }
}

#[test]
fn symbols_can_be_numbers_words_and_the_space() {
    let (numbers, spaces) = ("red=0,floor=1,wall=-1,hole=14", "floor=space,red=S,hole=E");
    for (text, symbols) in [
        ("0,1,-1\n1,1,1\n1,14,1", numbers),
        ("3 3\n0\t1\t-1\n1\t1\t1\n1\t14\t1", numbers),
        ("0; 1; -1\n1; 1; 1\n1; 14; 1", numbers),
        ("grid = [[0, 1, -1], [1, 1, 1], [1, 14, 1]]", numbers),
        ("int grid[3][3] = {\n  {0,1,-1},\n  {1,1,1},\n  {1,14,1}\n};", numbers),
        ("{\"id\": 7, \"start\": [3, 4], \"grid\": [[0,1,-1],\n[1,1,1],\n[1,14,1]]}", numbers),
        ("{\n\"grid\": [\n[\n0,\n1,\n-1\n],\n[\n1,\n1,\n1\n],\n[\n1,\n14,\n1\n]\n]\n}", numbers),
        (
            "[['me', 'ice', 'rock'],\n['ice', 'ice', 'ice'],\n['ice', 'out', 'ice']]",
            "red=me,floor=ice,wall=rock,hole=out",
        ),
        ("S #\n   \n E ", spaces),
        ("A title\n3 3\nS #\n   \n E \n\nThe end of it", spaces),
        ("// S #\n//    \n//  E ", spaces),
        ("rows = [\n    \"S #\",\n    \"   \",\n    \" E \",\n]", spaces),
        ("text = \"S #\\n\"\n       \"   \\n\"\n       \" E \";", spaces),
        ("[['S', ' ', '#'], [' ', ' ', ' '], [' ', 'E', ' ']]", spaces),
        ("    #####\n    #S ##  \n    #   #\n    # E #\n    #####", spaces),
    ] {
        assert_eq!(
            read(text, symbols),
            (vec!["#####/#R.##/#...#/#.O.#/#####".to_owned()], vec![]),
            "{text}"
        );
    }
}

#[test]
fn a_swapped_size_line_is_read_with_a_warning() {
    let (wide, tall) = ("#####/#R.O#/#.#.#/#####", "####/#R.#/#.##/#O.#/####");
    let (boards, warnings) = read("3 2\nR.O\n.#.\n\n2 3\nR.\n.#\nO.\n2 3\nR.O\n.#.", "");
    assert_eq!((boards, warnings), ([wide, tall, wide].map(String::from).into(), vec![1, 5]));
}
