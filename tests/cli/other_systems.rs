//! Tests of system calls that fail as they do on other systems, and of a `stress` run that is
//! killed without warning.
#![cfg(target_os = "linux")]

use crate::Sandbox;

#[test]
#[ignore = "needs strace"]
fn files_are_written_where_system_calls_are_missing_or_handles_go_stale() {
    for (fault, command, file) in [
        ("fsync,fdatasync:error=EOPNOTSUPP", "analyze --example --out a", "a/report.html"),
        ("fsync,fdatasync:error=EINVAL", "batch --example --out a.csv", "a.csv"),
        ("flock:error=ESTALE:when=1..2", "census --size 4x4 --shard 1/2 --out a.csv", "a.csv"),
        ("renameat2,link,linkat:error=EINVAL", "cases --count 2 --out a", "a/002.out"),
    ] {
        let sandbox = Sandbox::new();
        sandbox
            .shell(&format!("strace -f -o /dev/null -e inject={fault} tiltgraph {command}"))
            .ok();
        assert!(!sandbox.read(file).is_empty(), "{fault}");
    }
    let sandbox = Sandbox::new();
    let on_the_lock = "strace -f -o /dev/null -P $PWD/.tiltgraph-lock -e inject=fstat,statx,newfstatat:error=ESTALE:when=1..3";
    sandbox.shell(&format!("{on_the_lock} tiltgraph batch --example --out a.csv")).ok();
    let full_disk = "strace -f -o /dev/null -e inject=fsync:error=ENOSPC";
    sandbox
        .shell(&format!("{full_disk} tiltgraph batch --example --out b.csv"))
        .fails(1, "No space");
    assert_eq!(sandbox.list(""), ["a.csv"]);
}

#[test]
fn the_program_under_stress_ends_when_stress_is_killed() {
    let script = "tiltgraph stress --timeout 200 --threads 1 -- sh -c 'sleep 0.2; echo $$ > pid; exec sleep 200' &
        until [ -s pid ]; do sleep 0.05; done
        kill -KILL $!
        for try in $(seq 400); do grep -qs 'State:.[RSD]' /proc/$(cat pid)/status || exit 0; sleep 0.05; done
        kill $(cat pid); exit 1";
    Sandbox::new().shell(script).ok();
}
