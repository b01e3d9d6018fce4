//! Tests that reports stay compatible with the folders that earlier releases wrote.
//!
//! Those folders are never rebuilt. A later release may add keys and columns at the end, but must
//! match everything that is already there.

use std::{fs, path::Path};

use tiltgraph::ReportFile;

use crate::{analyze, export};

/// Returns a pair for each old release: the file `name` as that release wrote it, and as the
/// current code writes it for the same board.
fn old_and_new(name: &str) -> [(String, String); 3] {
    let file =
        ReportFile::ALL.iter().find(|file| file.name() == name).expect("no file is ever dropped");
    ["tests/format-v1", "tests/release-1.1/report", "tests/release-1.2/report"].map(|folder| {
        let old = |name| {
            fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder).join(name))
                .unwrap()
        };
        (old(name), export(&analyze(&old("board.txt")), *file))
    })
}

#[test]
fn the_board_and_summary_match() {
    for (old, new) in old_and_new("board.txt") {
        assert_eq!(new, old);
    }
    for (old, new) in old_and_new("summary.json") {
        assert!(new.starts_with(old.trim_end_matches(['\n', '}'])), "{new}");
    }
}

#[test]
fn the_tables_match_in_their_first_columns() {
    for name in ["optimal_moves.csv", "dead_ends.csv", "transitions.csv", "distance_histogram.csv"]
    {
        for (old, new) in old_and_new(name) {
            assert_eq!(new.lines().count(), old.lines().count(), "{name}");
            for (old, new) in old.lines().zip(new.lines()) {
                assert!(
                    format!("{new},").starts_with(&format!("{old},")),
                    "{name}: {old} is now {new}"
                );
            }
        }
    }
}

#[test]
fn the_dot_file_has_the_same_moves() {
    fn moves(dot: &str) -> Vec<&str> {
        let edges = dot.lines().filter(|line| line.contains("move="));
        let mut moves: Vec<&str> = edges.filter_map(|line| line.split(',').next()).collect();
        moves.sort_unstable();
        moves
    }
    for ((old, new), (table, _)) in
        old_and_new("graph.dot").iter().zip(old_and_new("transitions.csv"))
    {
        assert_eq!(moves(new), moves(old));
        assert_eq!(moves(old).len(), table.lines().count() - 1);
    }
}
