//! Tests of output folders that were copied, converted or edited, and of runs that fail or that
//! write to the same folder.

use std::fs;

use crate::{Sandbox, output_files::contents, project, support::EXAMPLE};

/// Copies the files of the folder `from` into `to`, and applies `change` to the text of each. Like
/// `cp from/* to`, it leaves out tiltgraph's hidden record of the files.
fn copy(sandbox: &Sandbox, from: &str, to: &str, change: impl Fn(String) -> String) {
    for (text, name) in contents(sandbox, from) {
        sandbox.write(&format!("{to}/{name}"), &change(text));
    }
}

#[test]
fn a_version_1_folder_is_moved_aside_and_other_files_stay() {
    let sandbox = Sandbox::new();
    copy(&sandbox, project("tests/format-v1").to_str().unwrap(), "old", |text| text);
    let before = contents(&sandbox, "old");
    sandbox.write("old/notes.md", "mine");
    sandbox.run("batch old/board.txt", "").ok();
    let run = sandbox.run("analyze --example --out old --skip graph.dot", "");
    assert!(run.err.contains("moved 9 old files into old/tiltgraph-old-1"), "{}", run.err);
    assert!(sandbox.read("old/summary.json").contains("RULDRDL"));
    assert_eq!(contents(&sandbox, "old/tiltgraph-old-1"), before);
    assert_eq!((sandbox.read("old/notes.md").as_str(), sandbox.list("old").len()), ("mine", 10));
}

#[test]
fn a_copy_keeps_its_edits_and_is_not_counted_twice() {
    for command in ["analyze", "pack"] {
        let sandbox = Sandbox::new();
        sandbox.write("level.txt", EXAMPLE);
        sandbox.run(&format!("{command} level.txt --out first"), "").ok();
        copy(&sandbox, "first", "copy", |text| text + "my notes\n");
        let edited = contents(&sandbox, "copy");
        let boards = || sandbox.run("batch . --columns board", "").ok();
        assert_eq!(boards(), "board\n1\n");
        for _ in 0..2 {
            sandbox.run(&format!("{command} level.txt --out copy"), "").ok();
        }
        assert_eq!(contents(&sandbox, "copy/tiltgraph-old-1"), edited);
        assert!(!sandbox.path("copy/tiltgraph-old-2").exists());
        assert_eq!(boards(), "board\n1\n");
    }
}

#[test]
fn converted_line_endings_do_not_count_as_an_edit() {
    let sandbox = Sandbox::new();
    sandbox.write("level.txt", EXAMPLE);
    sandbox.run("pack level.txt --out book", "").ok();
    let before = contents(&sandbox, "book");
    copy(&sandbox, "book", "book", |text| text.replace('\n', "\r\n"));
    assert_eq!(sandbox.run("batch . --columns board", "").ok(), "board\n1\n");
    sandbox.run("pack level.txt --out book", "").ok();
    assert_eq!(contents(&sandbox, "book"), before);
}

#[test]
fn force_moves_whatever_is_in_the_way() {
    let sandbox = Sandbox::new();
    for (command, name) in [
        ("analyze --example", "graph.dot"),
        ("analyze --example", "graph.svg/notes"),
        ("pack R./.O", "index.html"),
        ("cases --count 2", "002.out"),
        ("generate --size 5x5 --moves 2", "001.in"),
    ] {
        sandbox.write(&format!("out/{name}"), "mine");
        sandbox.run(&format!("{command} --out out"), "").fails(1, "--force");
        sandbox.run(&format!("{command} --out out --force"), "").ok();
        assert_eq!(sandbox.read(&format!("out/tiltgraph-old-1/{name}")), "mine");
        fs::remove_dir_all(sandbox.path("out")).unwrap();
    }
    sandbox.run("pack R./.O --out book", "").ok();
    sandbox.run("pack book/pack.txt --out book", "").fails(1, "is an input");
    sandbox.run("pack book/pack.txt --out book --force", "").ok();
    assert_eq!(sandbox.list("book/tiltgraph-old-1"), ["pack.txt"]);
}

#[test]
fn a_mistyped_path_replaces_nothing() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("pack {EXAMPLE} --out book"), "").ok();
    let before = contents(&sandbox, "book");
    for command in [
        "pack R./.O typo.txt --out book",
        "pack R./.O --against typo.txt --out book",
        "batch R./.O typo.txt --out book/pack.csv",
    ] {
        sandbox.run(command, "").fails(1, "left as it was");
        assert_eq!(contents(&sandbox, "book"), before);
    }
}

/// Compiles the C source `function`, and returns a shell command after which that function replaces
/// the C library's own.
#[cfg(target_os = "linux")]
fn mocking(sandbox: &Sandbox, function: &str) -> &'static str {
    sandbox.write("mock.c", &format!("#include <errno.h>\n{function}"));
    sandbox.shell("cc -shared -fPIC mock.c -o mock.so").ok();
    "export LD_PRELOAD=$PWD/mock.so;"
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs a C compiler"]
fn an_error_that_the_disk_reports_late_replaces_nothing() {
    let sandbox = Sandbox::new();
    sandbox.run("analyze --example --out report", "").ok();
    let before = contents(&sandbox, "report");
    let mock = mocking(&sandbox, "int fsync(int file) { errno = ENOSPC; return -1; }");
    for command in ["analyze R./.O --out report", "graph R./.O --out report/graph.dot"] {
        sandbox.shell(&format!("{mock} tiltgraph {command}")).fails(1, "No space");
        assert_eq!(contents(&sandbox, "report"), before);
    }
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs a C compiler"]
fn runs_that_cannot_see_each_others_locks_share_a_folder() {
    let sandbox = Sandbox::new();
    let mock = mocking(&sandbox, "int flock(int file, int operation) { return 0; }");
    let script = "mkfifo slow; tiltgraph batch --columns states --out shards/1.csv < slow &
        exec 3> slow
        until compgen -G 'shards/.tiltgraph-partial-*/1.csv'; do sleep 0.05; done
        tiltgraph census --size 4x4 --out shards/2.csv
        echo R./.O >&3; exec 3>&-; wait $!";
    sandbox.shell(&format!("{mock} {script}")).ok();
    assert_eq!(sandbox.list("shards"), ["1.csv", "2.csv"]);
}
