//! Tests that the files which earlier releases wrote still work. Those files are never rebuilt.

use std::fs;

use itertools::Itertools;

use crate::{Sandbox, column, project, rows, run};

/// Returns a sandbox whose folder `old` is a copy of `tests/{folder}`, including its hidden files.
fn sandbox_with(folder: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    for entry in fs::read_dir(project(&format!("tests/{folder}"))).unwrap().map(Result::unwrap) {
        let name = entry.file_name().into_string().unwrap();
        sandbox.write(&format!("old/{name}"), &fs::read_to_string(entry.path()).unwrap());
    }
    sandbox
}

#[test]
fn an_old_report_opens_and_is_replaced() {
    for folder in ["release-1.1/report", "release-1.2/report"] {
        let sandbox = sandbox_with(folder);
        let board = sandbox.read("old/board.txt");
        assert_eq!(sandbox.run("solve old", "").ok(), run("solve", &board).ok());
        let replaced = sandbox.run("analyze --example --out old", "");
        assert!(!replaced.err.contains("tiltgraph-old"), "{}", replaced.err);
        assert!(sandbox.read("old/summary.json").contains("RULDRDL"));
    }
}

#[test]
fn an_old_pack_opens_and_is_replaced() {
    for (folder, options) in [("release-1.1/pack", "--tiers 2"), ("release-1.2/pack", "--game")] {
        let sandbox = sandbox_with(folder);
        let old = rows(&sandbox.read("old/pack.csv"));
        let layouts = rows(&sandbox.run("batch old/pack.json --columns layout", "").ok());
        assert_eq!(layouts.concat(), old.iter().map(|row| row[3].clone()).collect_vec());

        let boards = sandbox.read("old/pack.txt");
        let replaced = sandbox.run(&format!("pack {options} --out old"), &boards);
        assert!(
            replaced.status == 0 && !replaced.err.contains("tiltgraph-old"),
            "{}",
            replaced.err
        );
        let new = rows(&sandbox.read("old/pack.csv"));
        assert_eq!(new.iter().map(|row| &row[..old[0].len()]).collect_vec(), old);
    }
}

#[test]
fn results_that_were_downloaded_from_a_pack_of_release_1_2_are_audited() {
    let sandbox = sandbox_with("release-1.2/pack");
    let results = fs::read_to_string(project("tests/release-1.2/playtest/results.csv")).unwrap();
    sandbox.write("results.csv", &results);
    let audit = sandbox.run("audit old --results results.csv --columns players,seconds", "");
    let table = audit.fails(0, "matched by `level`");
    assert_eq!(column(&table, 0), ["1", "1", "1", "0"]);
    assert_eq!(column(&table, 1), ["1", "6", "2", ""]);
}

#[test]
fn the_shards_of_release_1_1_merge_with_each_other_and_with_new_ones() {
    let sandbox = Sandbox::new();
    for name in ["1.csv", "2.csv"] {
        sandbox.write(
            name,
            &fs::read_to_string(project(&format!("tests/release-1.1/shards/{name}"))).unwrap(),
        );
    }
    assert_eq!(
        sandbox.run("census --merge 1.csv 2.csv", "").ok(),
        run("census --size 4x5", "").ok()
    );
    sandbox.run("census --size 4x5 --shard 2/2 --out 2.csv", "").ok();
    assert_eq!(
        sandbox.run("census --merge 1.csv 2.csv", "").ok(),
        run("census --size 4x5", "").ok()
    );
}

/// Each of these censuses uses a different algorithm. If this test fails, raise `METHOD` in
/// `src/census/scope.rs`.
#[test]
fn shards_and_saved_progress_from_release_1_2_still_work() {
    let old = |name: &str| {
        fs::read_to_string(project(&format!("tests/release-1.2/census/{name}"))).unwrap()
    };
    let sandbox = Sandbox::new();
    for (name, options) in [
        ("one-red.csv", "--size 5x6 --walls 0..2"),
        ("two-red.csv", "--size 5x5 --red 2 --walls 1 --hole r1c2"),
        ("nine-marbles.csv", "--size 5x6 --red 5 --blue 4 --walls 0..1"),
        (
            "by-states.csv",
            "--size 4x6 --by states --where solvable=true --where walls<3 --move-limit 4",
        ),
    ] {
        sandbox.write("1.csv", &old(name));
        sandbox.run(&format!("census {options} --shard 2/2 --out 2.csv"), "").ok();
        let whole = run(&format!("census {options}"), "").ok();
        assert_eq!(sandbox.run("census --merge 1.csv 2.csv", "").ok(), whole, "{options}");
    }
    let census = "census --size 6x6 --walls 0..7 --by dead_ends";
    sandbox.write("a.csv.tiltgraph-progress", &old("a.csv.tiltgraph-progress"));
    assert!(sandbox.run(&format!("{census} --out a.csv"), "").err.contains("resuming from"));
    assert_eq!(sandbox.read("a.csv"), run(census, "").ok());
}
