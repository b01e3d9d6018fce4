//! Nothing of the user's is lost.

use crate::{
    Sandbox,
    support::{EXAMPLE, MEDIUM},
};

#[test]
fn a_failed_run_leaves_everything_as_it_was() {
    let sandbox = Sandbox::new();
    sandbox.run("analyze --example --out report", "").ok();
    let before = (sandbox.list("report"), sandbox.read("report/summary.json"));
    for out in ["report", "new/folder"] {
        sandbox
            .run(&format!("analyze --max-states 9 --out {out}"), MEDIUM)
            .fails(3, "more than 9 states");
    }
    assert_eq!((sandbox.list("report"), sandbox.read("report/summary.json")), before);
    assert_eq!(sandbox.list(""), ["report"]);

    sandbox.write("table.csv", "mine");
    sandbox.run("batch mistyped.txt --out table.csv", "").fails(1, "left as it was");
    sandbox.run("graph --max-states 9 --out table.csv", MEDIUM).fails(3, "9 states");
    assert_eq!(sandbox.read("table.csv"), "mine");
}

#[test]
fn a_version_1_folder_is_replaced_and_other_files_stay() {
    let sandbox = Sandbox::new();
    for entry in std::fs::read_dir(crate::project("tests/format-v1")).unwrap().map(Result::unwrap) {
        let name = format!("old/{}", entry.file_name().display());
        sandbox.write(&name, &std::fs::read_to_string(entry.path()).unwrap());
    }
    sandbox.write("old/notes.md", "mine");
    sandbox.run("batch old/board.txt", "").ok();
    sandbox.run("analyze --example --out old", "").ok();
    assert!(sandbox.read("old/summary.json").contains("RULDRDL"));
    assert_eq!((sandbox.read("old/notes.md").as_str(), sandbox.list("old").len()), ("mine", 10));
}

#[test]
fn a_refusal_comes_before_the_work() {
    let sandbox = Sandbox::new();
    sandbox.write("theirs/summary.json", "{}");
    // With the work first, these would end with the limit's status.
    sandbox.run("analyze --max-states 9 --out theirs", MEDIUM).fails(1, "not in a report folder");
    sandbox
        .run("analyze --max-states 9 --out theirs/summary.json/x", MEDIUM)
        .fails(1, "cannot write");
    sandbox.run("graph --max-states 9 --out theirs", MEDIUM).fails(1, "cannot write");
    assert_eq!(sandbox.list("theirs"), ["summary.json"]);
}

#[test]
fn an_input_is_never_overwritten() {
    let sandbox = Sandbox::new();
    sandbox.write("board.txt", EXAMPLE);
    assert!(sandbox.run("analyze ./board.txt --out .", "").err.contains("is the input"));
    sandbox.run("batch ./board.txt --out board.txt", "").fails(1, "is an input");
    sandbox.run("graph board.txt --out board.txt", "").fails(1, "is an input");
    assert_eq!(sandbox.read("board.txt"), EXAMPLE);
}

#[test]
fn a_dead_runs_files_are_cleared_and_a_live_ones_are_not() {
    let sandbox = Sandbox::new();
    for run in ["dead", "live"] {
        sandbox.write(&format!("report/.tiltgraph-partial-{run}/.lock"), "");
    }
    let lock = std::fs::File::open(sandbox.path("report/.tiltgraph-partial-live/.lock")).unwrap();
    lock.lock().unwrap();
    sandbox.run("analyze --example --out report", "").ok();
    assert_eq!(sandbox.list("report")[..2], [".tiltgraph-partial-live", "board.txt"]);
}

#[cfg(unix)]
#[test]
fn links_redirections_and_permissions_are_respected() {
    let sandbox = Sandbox::new();
    sandbox.write("board.txt", EXAMPLE);
    sandbox
        .shell("ln -s board.txt link && tiltgraph batch board.txt --out link")
        .fails(1, "is an input");
    sandbox.shell("umask 022; tiltgraph analyze --out . < board.txt").ok();
    assert_eq!(sandbox.read("board.txt"), EXAMPLE);
    assert!(sandbox.shell("ls -l graph.dot").ok().starts_with("-rw-r--r--"));
    assert_eq!(
        sandbox.shell("tiltgraph batch board.txt --columns states --out /dev/stdout").ok(),
        "states\n15\n"
    );
}

#[cfg(unix)]
#[test]
fn a_closed_pipe_ends_quietly() {
    let sandbox = Sandbox::new();
    sandbox.write("pack.txt", &format!("{EXAMPLE}\n").repeat(50_000));
    sandbox.write("medium.txt", MEDIUM);
    for command in [
        "solve pack.txt",
        "batch pack.txt",
        "graph -q medium.txt --view full",
        "what-if --example --edits all",
    ] {
        let piped = sandbox.shell(&format!("set -o pipefail; tiltgraph {command} | head -n 1"));
        assert_eq!((piped.status, piped.err.as_str()), (0, ""), "{command}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_a_failure() {
    let sandbox = Sandbox::new();
    for command in [
        "analyze",
        "analyze --json",
        "solve",
        "batch",
        "graph",
        "starts",
        "starts --hardest",
        "what-if",
        "replay --moves R",
    ] {
        sandbox
            .shell(&format!("echo '{EXAMPLE}' | tiltgraph {command} > /dev/full"))
            .fails(1, "cannot write");
    }
    for command in ["generate --size 5x5 --moves 2", "completions zsh"] {
        sandbox.shell(&format!("tiltgraph {command} > /dev/full")).fails(1, "cannot write");
    }
    // A limit on file size makes a report fail part of the way through.
    sandbox
        .shell("trap '' XFSZ; ulimit -f 8; tiltgraph analyze --example --out report")
        .fails(1, "cannot write report/");
    assert!(sandbox.list("").is_empty());
}
