use std::{fs, process::Command};

use crate::{
    Sandbox, project,
    support::{EXAMPLE, MEDIUM},
};

#[test]
#[ignore = "needs Chromium, Node.js and `npm ci` in tests/browser"]
fn the_page_plays_in_a_browser() {
    let sandbox = Sandbox::new();
    for (name, board) in [("small", EXAMPLE), ("large", MEDIUM), ("unsolvable", "R.#O/####")] {
        sandbox.run("analyze --out report", board).ok();
        fs::rename(sandbox.path("report/report.html"), sandbox.path(&format!("{name}.html")))
            .unwrap();
    }
    let mut node = Command::new("node");
    node.arg("--test-reporter=spec")
        .arg(project("tests/browser/report.test.js"))
        .env("PAGES", sandbox.path(""));
    assert!(node.status().unwrap().success());
}
