//! Nothing vanishes, and ordinary prose and code stay quiet.

use tiltgraph::BoardReader;

const BOARD: &str = "#####\n#R.O#\n#####\n";

/// Each board's layout, or the line of its error.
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
        "3 5 ##### #R.O# #####",
        "row 1 is #####\nrow 2 is #R.O#\nrow 3 is #####",
        "#####\n#...#\n#####",
        "B...?\n.R..\n..O.",
        "rows = [\"#####\", \"#R?O#\", \"#####\"]",
        "rows = [\"R__O\", \"_B__\", \"____\"]",
        "#.R.#",
    ] {
        let boards = read(&format!("{BOARD}\nNext\n{text}\nNext\n\n{BOARD}"));
        assert!(matches!(boards[..], [Ok(_), Err(6..), Ok(_)]), "{text}\n{boards:?}");
    }
}

#[test]
fn boards_in_adjoining_statements_stay_apart() {
    for text in [
        "check([\"R.O\", \".#.\"]);\ncheck([\"R.O\", \".#.\"]);",
        "cases = [\"R.O\\n.#.\", \"R.O\\n.#.\"]",
        "a = \"\"\"R.O\n.#.\"\"\"\nb = \"\"\"R.O\n.#.\"\"\"",
        "[[['R','.','O'],['.','#','.']],[['R','.','O'],['.','#','.']]]",
        "1,#####/#R.O#/#.#.#/#####,,true,#####/#R.O#/#.#.#/#####",
    ] {
        assert_eq!(read(text), vec![Ok("#####/#R.O#/#.#.#/#####".to_owned()); 2], "{text}");
    }
}

#[test]
fn this_projects_own_prose_and_code_are_quiet() {
    let licence = include_str!("../../LICENSE-APACHE");
    let code = [
        include_str!("../../src/graph/explore.rs"),
        include_str!("../../src/input/symbols.rs"),
        include_str!("../../Cargo.toml"),
        include_str!("../../benches/peers/src/puzzle.rs"),
    ];
    for text in code.into_iter().chain([
        licence,
        "Go...\n\n***\n\n#000\n\n0.0\n0.5\n\nRDLU\nLDRU\n\n## Bob\n\n==========\n##########\n",
    ]) {
        assert_eq!(read(&format!("{text}\n{BOARD}")), [Ok("#####/#R.O#/#####".to_owned())]);
    }
}
