//! Tests that writing output never loses a user's files, even when a run fails, is killed, or runs
//! out of disk space or memory.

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
    sandbox.write("graph.dot", "mine");
    sandbox.run("graph --max-states 9 --out graph.dot", MEDIUM).fails(3, "9 states");
    assert_eq!([sandbox.read("table.csv"), sandbox.read("graph.dot")], ["mine"; 2]);
}

#[test]
fn an_unusable_output_path_is_refused_before_the_analysis() {
    let sandbox = Sandbox::new();
    sandbox.write("theirs/summary.json", "{}");
    // If the analysis ran before the output was checked, these would exceed the limit of states and
    // exit with status 3.
    sandbox.run("analyze --max-states 9 --out theirs", MEDIUM).fails(1, "no record of writing it");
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
fn partial_files_are_removed_only_if_their_run_has_ended() {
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

/// Returns the text and the name of each file in `folder`, sorted by name.
pub fn contents(sandbox: &Sandbox, folder: &str) -> Vec<(String, String)> {
    sandbox
        .list(folder)
        .into_iter()
        .map(|name| (sandbox.read(&format!("{folder}/{name}")), name))
        .collect()
}

#[test]
fn a_file_that_was_the_input_or_was_edited_is_not_replaced() {
    let sandbox = Sandbox::new();
    sandbox.write("own/board.txt", &crate::support::judge_text(EXAMPLE));
    sandbox.run("analyze own/board.txt --out own", "").ok();
    let before = contents(&sandbox, "own");
    sandbox.run("analyze --out own", "R./.O").fails(1, "board.txt: tiltgraph has no record");
    assert_eq!(contents(&sandbox, "own"), before);

    sandbox.run("analyze --example --out edited", "").ok();
    sandbox.write("edited/graph.dot", "digraph { mine }");
    sandbox.run("analyze --example --out edited", "").fails(1, "changed since it was written");
    sandbox.run("analyze --example --out edited --skip graph.dot,transitions.csv", "").ok();
    assert_eq!(
        (sandbox.read("edited/graph.dot").as_str(), sandbox.list("edited").len()),
        ("digraph { mine }", 8)
    );

    sandbox.write("theirs/summary.json", r#"{"format_version": 1, "rows": 3}"#);
    sandbox.run("analyze --example --out theirs", "").fails(1, "no record of writing it");
}

#[test]
fn a_read_only_report_file_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.run("analyze --example --out report", "").ok();
    let mut permissions =
        std::fs::metadata(sandbox.path("report/graph.svg")).unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(sandbox.path("report/graph.svg"), permissions).unwrap();
    sandbox.run("analyze --out report", "R./.O").fails(1, "read-only");
}

#[test]
fn two_simultaneous_runs_never_mix_their_reports() {
    let sandbox = Sandbox::new();
    let layouts = [EXAMPLE, "####/#R.#/#.O#/####"];
    let whole = layouts.map(|layout| {
        sandbox.run(&format!("analyze {layout} --out shared"), "").ok();
        contents(&sandbox, "shared")
    });
    for _ in 0..30 {
        for run in layouts.map(|layout| sandbox.start(&format!("analyze {layout} --out shared"))) {
            crate::finished(run.wait_with_output().unwrap()).ok();
        }
        assert!(whole.contains(&contents(&sandbox, "shared")));
    }
}

#[test]
fn the_next_run_repairs_a_report_that_was_killed_half_way() {
    let sandbox = Sandbox::new();
    sandbox.run("analyze --example --out report", "").ok();
    let before = contents(&sandbox, "report");
    // Recreate what a kill leaves behind: one new file is in place, and a second old file has
    // already been moved away.
    let staging = "report/.tiltgraph-partial-dead";
    for name in ["summary.json", "board.txt"] {
        sandbox.write(&format!("{staging}/.old/{name}"), &sandbox.read(&format!("report/{name}")));
    }
    std::fs::remove_file(sandbox.path("report/board.txt")).unwrap();
    sandbox.run("analyze --out new", "R./.O").ok();
    sandbox.write("report/summary.json", &sandbox.read("new/summary.json"));
    for (name, text) in [
        (".tiltgraph-files.json", sandbox.read("new/.tiltgraph-files.json").as_str()),
        ("board.txt", "new"),
        ("graph.dot", "new"),
        (".lock", ""),
        (".journal", "+summary.json\n+board.txt\n+graph.dot\n"),
    ] {
        sandbox.write(&format!("{staging}/{name}"), text);
    }
    sandbox.run("analyze --max-states 9 --out report", MEDIUM).fails(3, "9 states");
    assert_eq!(contents(&sandbox, "report"), before);
}

#[cfg(unix)]
#[test]
fn descriptors_are_appended_to_and_links_stay_links() {
    let sandbox = Sandbox::new();
    let batch = format!("tiltgraph batch '{EXAMPLE}' --columns states --out");
    sandbox.shell(&format!("echo keep > log; ln -s /dev/stderr named; {batch} /dev/stderr 2>> log; {batch} named 2>> log")).ok();
    assert_eq!(sandbox.read("log"), "keep\nstates\n15\nstates\n15\n");
    sandbox.shell(&format!("ln -s new.csv link && {batch} link && test -L link")).ok();
    assert_eq!(sandbox.read("new.csv"), "states\n15\n");
}

#[cfg(unix)]
#[test]
fn a_folder_gives_every_level_and_every_error_in_order() {
    let sandbox = Sandbox::new();
    sandbox.write("levels/hard/c.txt", EXAMPLE);
    sandbox.write("levels/a.txt", EXAMPLE);
    sandbox.shell("cd levels; tiltgraph analyze a.txt --out hard; ln -s nowhere .#a.txt; ln -s nowhere b.txt").ok();
    let table =
        crate::rows(&sandbox.run("batch levels --columns file,error", "").fails(1, "No such file"));
    assert!(
        table.iter().map(|row| &row[0]).eq(["levels/a.txt", "levels/b.txt", "levels/hard/c.txt"]),
        "{table:?}"
    );
}

#[cfg(unix)]
#[test]
fn escape_codes_in_a_file_name_never_reach_the_terminal() {
    let sandbox = Sandbox::new();
    sandbox.write("a\x1b]0;x\x07.txt", "R.\n..\n");
    let errors = sandbox
        .shell("env -u NO_COLOR CLICOLOR_FORCE=1 tiltgraph solve a*.txt $'missing\\e]0;'")
        .err;
    assert!(errors.contains("\x1b[1m") && !errors.contains("\x1b]"), "{errors:?}");
}

#[cfg(target_os = "linux")]
#[test]
fn running_out_of_memory_exits_with_status_3_and_spares_the_other_boards() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "pack.txt",
        &format!("{EXAMPLE}\n{}{EXAMPLE}\n", include_str!("../../benches/boards/crowded.txt")),
    );
    let limited =
        |command: &str| sandbox.shell(&format!("ulimit -d 90000; tiltgraph {command} --threads 2"));
    assert_eq!(
        limited("batch pack.txt --columns board,states").fails(3, "not enough memory"),
        "board,states\n1,15\n2,\n3,15\n"
    );
    limited("analyze pack.txt --board 2 --out report").fails(3, "not enough memory");
    assert_eq!(sandbox.list(""), ["pack.txt"]);
}
