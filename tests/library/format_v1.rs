//! `tests/format-v1` is a report folder as format version 1 wrote it. It is never rebuilt: later
//! versions may add keys and columns at the end, and must match everything that is there.

use std::{fs, path::Path};

use tiltgraph::ReportFile;

use crate::{analyze, export};

fn old(name: &str) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/format-v1").join(name))
        .unwrap()
}

fn new(name: &str) -> String {
    let file =
        ReportFile::ALL.iter().find(|file| file.name() == name).expect("no file is ever dropped");
    export(&analyze(&old("board.txt")), *file)
}

#[test]
fn the_board_and_summary_match() {
    assert_eq!(new("board.txt"), old("board.txt"));
    let (old, new) = (old("summary.json"), new("summary.json"));
    assert!(new.starts_with(old.trim_end_matches(['\n', '}'])), "{new}");
}

#[test]
fn the_tables_match_in_their_first_columns() {
    for name in ["optimal_moves.csv", "dead_ends.csv", "transitions.csv", "distance_histogram.csv"]
    {
        let (old, new) = (old(name), new(name));
        assert_eq!(new.lines().count(), old.lines().count(), "{name}");
        for (old, new) in old.lines().zip(new.lines()) {
            assert!(
                format!("{new},").starts_with(&format!("{old},")),
                "{name}: {old} is now {new}"
            );
        }
    }
}

#[test]
fn the_dot_file_has_the_same_moves() {
    let moves = |dot: String| {
        let mut moves: Vec<String> = dot
            .lines()
            .filter(|line| line.contains("move="))
            .map(|line| line.split(',').next().unwrap().to_owned())
            .collect();
        moves.sort();
        moves
    };
    assert_eq!(moves(new("graph.dot")), moves(old("graph.dot")));
    assert_eq!(moves(old("graph.dot")).len(), old("transitions.csv").lines().count() - 1);
}
