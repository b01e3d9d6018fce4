//! Tests that a run which is ended by a signal leaves no files behind, and that `nohup` works.
#![cfg(unix)]

use crate::Sandbox;

/// Starts `command`, which waits for its input, and sends it `signal` once it has begun to write.
/// Then supplies the input, and returns the exit status as a line of text.
fn interrupt(sandbox: &Sandbox, command: &str, signal: &str) -> String {
    let script = format!(
        "set -m; ulimit -c 0; mkfifo slow; {command} < slow &
        exec 3> slow; rm slow
        until compgen -G 'new/folder/.tiltgraph-partial-*' > /dev/null; do sleep 0.05; done
        kill -{signal} $!; sleep 0.3; trap '' PIPE; echo R./.O >&3; exec 3>&-; wait $!; echo $?"
    );
    sandbox.shell(&script).out
}

#[test]
fn a_signal_takes_the_unfinished_files_away() {
    let sandbox = Sandbox::new();
    for (command, signal, status) in [
        ("pack --out new/folder", "INT", "130\n"),
        ("pack --out new/folder", "QUIT", "131\n"),
        ("batch --out new/folder/table.csv", "HUP", "129\n"),
        ("batch --out new/folder/table.csv", "TERM", "143\n"),
    ] {
        assert_eq!(interrupt(&sandbox, &format!("tiltgraph {command}"), signal), status);
        assert_eq!(sandbox.list(""), [""; 0], "{command}");
    }
}

#[test]
fn a_run_under_nohup_outlives_a_hangup() {
    let sandbox = Sandbox::new();
    assert_eq!(interrupt(&sandbox, "nohup tiltgraph batch --out new/folder/a.csv", "HUP"), "0\n");
    assert_eq!(sandbox.list("new/folder"), ["a.csv"]);
}
