//! Tests of output that appears only on a terminal, which util-linux's `script` supplies.
#![cfg(target_os = "linux")]

use crate::Sandbox;

fn on_terminal(command: &str) -> String {
    Sandbox::new()
        .shell(&format!(
            "env -u NO_COLOR -u CI TERM=xterm script -qec \"{command}\" /dev/null < /dev/null"
        ))
        .out
}

#[test]
#[ignore = "needs the script command"]
fn colour_is_on_unless_no_color_is_set() {
    assert!(on_terminal("tiltgraph analyze --example").contains("\x1b[1m"));
    assert!(!on_terminal("NO_COLOR=1 tiltgraph analyze --example").contains('\x1b'));
}

#[test]
#[ignore = "needs the script command"]
fn solve_says_that_it_is_waiting_for_a_board() {
    assert!(on_terminal("tiltgraph solve").contains("waiting for a board"));
}

#[test]
#[ignore = "needs the script command"]
fn slow_work_shows_progress_unless_quiet() {
    let slow = "(echo R./.O; sleep 2) | tiltgraph solve";
    assert!(on_terminal(slow).contains("1 board done"));
    assert_eq!(on_terminal(&format!("{slow} --quiet")).trim(), "2 DR");
}
