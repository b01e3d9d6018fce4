//! Tests the report, pack, audit and editor pages, by writing samples and running `tests/browser` on them.

use std::process::Command;

use crate::{
    BINARY, Sandbox, project,
    support::{EXAMPLE, MEDIUM, assorted_rules},
};

#[test]
#[ignore = "needs Chromium, Firefox, Node.js and `npm ci` in tests/browser"]
fn the_pages_work_in_browsers() {
    let sandbox = Sandbox::new();
    let mixes = assorted_rules(32);
    let named = [("small", EXAMPLE), ("large", MEDIUM), ("unsolvable", "R.#O/####")]
        .map(|(name, board)| (name.to_owned(), board));
    let numbered =
        mixes.iter().enumerate().map(|(number, board)| (format!("mix{number}"), board.as_str()));
    for (name, board) in named.into_iter().chain(numbered) {
        sandbox.run(&format!("analyze --out {name}"), board).ok();
    }
    let drafts = sandbox.run("generate --size 8x8 --moves 3..22 --count 500 --seed 1", "").ok();
    sandbox.write("old.txt", &std::fs::read_to_string(project("reports/pack.txt")).unwrap());
    sandbox.run("pack --against old.txt --out pack", &drafts).ok();

    let long = "A title that goes on for far longer than any card is wide, ".repeat(3);
    let few = format!("=\"Sum\", 1\nR.O/...\n\nLevel 1\nR../.#O\n\n{long}to the end\n{EXAMPLE}\n");
    sandbox.run("pack --sort dead_ends --out few", &few).ok();
    sandbox.run("pack --out risky", "R../O##/###/BO.").ok();
    let reversed = sandbox.run("batch --sort board --reverse --format boards --titles", &few).ok();
    sandbox.run("pack --keep-order --out reordered", &reversed).ok();
    let results = project("reports/audit/simulated");
    let results = results.to_str().unwrap();
    sandbox.run_args(&["audit", "old.txt", "--results", results, "--out", "audit.html"], "").ok();

    let mut node = Command::new("node");
    node.args(["--test", "--test-reporter=spec", "--test-concurrency=1"]);
    node.args(
        ["report", "pack", "editor", "firefox"]
            .map(|name| project(&format!("tests/browser/{name}.test.js"))),
    );
    assert!(
        node.env("PAGES", sandbox.path("")).env("TILTGRAPH", BINARY).status().unwrap().success()
    );
}
