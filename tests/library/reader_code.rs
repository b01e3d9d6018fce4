//! Tests of boards among prose and source code. The reader must never drop part of a board
//! silently, and must not warn about ordinary text.

use tiltgraph::{BoardReader, Warning};

const BOARD: &str = "#####\n#R.O#\n#####\n";

/// Returns the layout of each board in `text`, or the line number of its error.
fn read(text: &str) -> Vec<Result<String, u64>> {
    BoardReader::new(text.as_bytes())
        .map(|board| board.map(|board| board.layout()).map_err(|error| error.line().unwrap()))
        .collect()
}

#[test]
fn a_remark_is_dropped_and_its_row_is_kept() {
    for text in [
        "R..\n.#O\nB..  <- blue",
        "R.. start here\n.#O # the hole\nB..",
        "R . . // red\n. # O\nB . . (blue)",
        "R,.,.,first row\n.,#,O,\nB,.,.,",
        "##### top\n#R..#\n#.#O# isn't it \"easy\"\n#B..#\n##### bottom",
        "5 5\n##### top\n#R..#\n#.#O#\n#B..#\n##### 5",
    ] {
        assert_eq!(read(text), [Ok("#####/#R..#/#.#O#/#B..#/#####".to_owned())], "{text}");
    }
}

#[test]
fn a_row_with_a_remark_follows_an_inner_wall_but_not_the_bottom_one() {
    let inside = read(&format!("{BOARD}#.B.# <- blue\n#####"));
    assert_eq!(inside, [Ok("#####/#R.O#/#####/#.B.#/#####".to_owned())]);
    assert_eq!(read(&format!("{BOARD}#.RO# <- after")), [Ok("#####/#R.O#/#####".to_owned())]);
}

#[test]
fn what_looks_like_part_of_a_board_is_one_error() {
    for text in [
        "#####   #####\n#R.O#   #O.R#\n#####   #####",
        "R . O\t. . R\n. # .\tO # .",
        "##### -> #####\n#R.O# -> #.RO#\n##### -> #####",
        "#####\n#R.O#\n#####\n#####\n#O.R#\n#####",
        "R.O\n.#.\n\nB..",
        "B..\n\nR.O\n.#.",
        "R.O\n.#.\n\n...\n.B.",
        "B,.,.\n,,\nR,.,O\n.,#,.",
        "R__O\n_B__\n____",
        "XXXXX\nXR-OX\nXXXXX",
        "#####\n#...#\n#####",
        "B...?\n.R..\n..O.",
        "rows = [\"#####\", \"#R?O#\", \"#####\"]",
        "rows = [\"R__O\", \"_B__\", \"____\"]",
    ] {
        let boards = read(&format!("{BOARD}\nNext\n{text}\nNext\n\n{BOARD}"));
        assert!(matches!(boards[..], [Ok(_), Err(6..), Ok(_)]), "{text}\n{boards:?}");
    }
}

/// Returns the layouts of the boards in `text`, and the line numbers of the warnings.
fn read_with_warnings(text: &str) -> (Vec<String>, Vec<u64>) {
    let mut reader = BoardReader::new(text.as_bytes());
    let layouts = reader.by_ref().map(|board| board.expect(text).layout()).collect();
    (layouts, reader.warnings().iter().map(Warning::line).collect())
}

#[test]
fn an_ambiguous_line_beside_a_closed_board_is_a_warning() {
    for text in [
        "size 3 5: ##### #R.O# #####",
        "row 2 is #R.O#",
        "#.R.",
        "'.', '#', 'O', 'R', 'B', '*'",
        "##.#?",
        "Stars: 3 of 5",
        "Wall at r1c2",
        "* thin walls = r1c1-r1c2",
        "{\"blue_targets\": [\"r1c2\"]}",
    ] {
        let layouts = vec!["#####/#R.O#/#####".to_owned()];
        assert_eq!(
            read_with_warnings(&format!("{BOARD}{text}")),
            (layouts.clone(), vec![4]),
            "{text}"
        );
        assert_eq!(read_with_warnings(&format!("{text}\n{BOARD}")), (layouts, vec![1]), "{text}");
    }
}

#[test]
fn rows_among_words_are_a_warning_wherever_they_stand() {
    for text in [
        "3 5 ##### #R.O# #####",
        "solve(\"3 5 ##### #R.O# #####\")",
        "#R?.O#",
        "a #R.O# b",
        "| r | . | # | b |",
        "P..#Q",
    ] {
        assert_eq!(read_with_warnings(&format!("{text}\n\nNext\n{BOARD}")).1, [1], "{text}");
    }
}

#[test]
fn a_board_that_could_mean_something_else_is_read_with_a_warning() {
    for text in ["R.O\n0#.", "R.O\nr#.", "R#O\n*..", "[\"R.O\",\n// \"...\",\n\".#.\"]"] {
        let (layouts, lines) = read_with_warnings(text);
        assert_eq!((layouts.len(), lines), (1, vec![2]), "{text}");
    }
}

#[test]
fn warnings_are_bounded() {
    let (_, lines) = read_with_warnings(&format!("{BOARD}Stars: 3\n").repeat(1000));
    assert_eq!(lines, Vec::from_iter((4..=44).step_by(4)));
}

#[test]
fn a_list_can_continue_on_the_following_lines() {
    let text = "R..\n..O\nstars:\n  r1c2,\n  r1c3\nthin walls: r1c1-r1c2\nr2c1-r2c2\nDone";
    let layout = "#####/#R..#/#..O#/#####/thin walls: r1c1-r1c2 r2c1-r2c2/stars: r1c2 r1c3";
    assert_eq!(read_with_warnings(text), (vec![layout.to_owned()], vec![]));
}

#[test]
fn boards_in_adjoining_statements_stay_apart() {
    for text in [
        "check([\"R.O\", \".#.\"]);\ncheck([\"R.O\", \".#.\"]);",
        "cases = [\"R.O\\n.#.\", \"R.O\\n.#.\"]",
        "\"R.O\n.#.\"\n\"R.O\n.#.\"",
        "a = \"\"\"R.O\n.#.\"\"\"\nb = \"\"\"R.O\n.#.\"\"\"",
        "[[['R','.','O'],['.','#','.']],[['R','.','O'],['.','#','.']]]",
        "1,#####/#R.O#/#.#.#/#####,,true,#####/#R.O#/#.#.#/#####",
    ] {
        assert_eq!(read(text), vec![Ok("#####/#R.O#/#.#.#/#####".to_owned()); 2], "{text}");
    }
}

#[test]
fn this_projects_own_prose_and_code_yield_no_boards_or_warnings() {
    let licence = include_str!("../../LICENSE-APACHE");
    let code = [
        include_str!("../../src/graph/explore.rs"),
        include_str!("../../src/text/reader/symbols.rs"),
        include_str!("../../Cargo.toml"),
        include_str!("../../benches/peers/src/puzzle.rs"),
    ];
    for text in code.into_iter().chain([
        licence,
        "Go...\n\n***\n\n#000\n\n0.0\n0.5\n\nRDLU\nLDRU\n\n## Bob\n\n==========\n##########\n",
    ]) {
        let layouts = vec!["#####/#R.O#/#####".to_owned()];
        assert_eq!(read_with_warnings(&format!("{text}\n{BOARD}")), (layouts, vec![]));
    }
}
