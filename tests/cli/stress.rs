#![cfg(unix)]

use std::collections::BTreeSet;

use serde_json::Value;

use crate::{BINARY, Sandbox, rows, run};

/// `script` is the entry, in which `solve` is this program's own command.
fn stress(sandbox: &Sandbox, options: &str, script: &str) -> crate::Run {
    let script = format!("solve() {{ '{BINARY}' solve -q --threads 1 \"$@\"; }}; {script}");
    let words: Vec<&str> = ["stress"]
        .into_iter()
        .chain(options.split(' '))
        .chain(["--", "bash", "-c", &script])
        .collect();
    sandbox.run_args(&words, "")
}

fn finding(options: &str, script: &str) -> Value {
    let found = stress(&Sandbox::new(), &format!("--json {options}"), script);
    let json: Value = serde_json::from_str(&found.out).unwrap();
    assert_eq!(found.status, if json["verdict"] == "passed" { 0 } else { 4 });
    json
}

#[test]
fn the_cases_cover_every_answer_and_extreme_shape() {
    let sandbox = Sandbox::new();
    sandbox.run("cases --out set", "").ok();
    let table = rows(&sandbox.run("batch set --columns optimal_moves,rows,cols", "").ok());
    let moves: BTreeSet<usize> = table.iter().map(|row| row[0].parse().unwrap_or(0)).collect();
    assert!(table.len() == 300 && (0..=12).all(|length| moves.contains(&length)), "{moves:?}");
    for shape in [["3", "10"], ["10", "3"], ["10", "10"], ["4", "4"]] {
        assert!(table.iter().any(|row| row[1..] == shape), "{shape:?}");
    }
    let answers: String =
        (1..=300).map(|case| sandbox.read(&format!("set/{case:03}.out"))).collect();
    let solved = sandbox.run("solve --judge 13460 set", "");
    assert_eq!((solved.out, solved.err.as_str()), (answers, ""));
    sandbox.run("cases --count 1 --out set", "").fails(1, "will not replace");
}

#[test]
fn a_right_program_passes_however_it_spaces_its_answer() {
    let found = finding(
        "--count 30 --judge 15644",
        r#"solve --judge 15644 | sed 's/$/ \r/'; echo debug >&2"#,
    );
    assert_eq!(
        (&found["verdict"], &found["cases"], &found["layout"]),
        (&"passed".into(), &30.into(), &Value::Null)
    );
}

#[test]
fn any_shortest_sequence_is_right_and_no_other() {
    // Solving the mirror image finds another of the shortest.
    let mirrored = "(read -r size; echo $size; rev) | solve --judge 15644";
    assert_eq!(
        finding("--count 60 --judge 15644", &format!("{mirrored} | tr LR RL"))["verdict"],
        "passed"
    );
    let unturned = finding("--count 60 --judge 15644", mirrored);
    assert_eq!((&unturned["verdict"], &unturned["mistake"]), (&"wrong".into(), &Value::Null));
}

#[test]
fn a_mistake_is_named_only_if_it_explains_every_answer() {
    let limited =
        |most: usize| format!("n=$(solve --judge 15653); ((n > {most})) && n=-1; echo $n");
    for (problem, script, mistake) in [
        (13460, limited(9), "limit-9".into()),
        (13460, limited(11), "limit-11".into()),
        (13460, limited(999), "no-limit".into()),
        (15653, limited(10), "limit-10".into()),
        (13460, limited(8), Value::Null),
    ] {
        assert_eq!(
            finding(&format!("--count 80 --judge {problem}"), &script)["mistake"],
            mistake,
            "{script}"
        );
    }
}

#[test]
fn a_failure_is_shrunk_shown_and_saved() {
    let sandbox = Sandbox::new();
    let script = r#"board=$(cat); [[ $board == 10* ]] && { echo $'no\e]0;room' >&2; exit 7; }; solve --judge 13460 <<< "$board""#;
    let text = stress(&sandbox, "--count 80 --out failed.txt", script).fails(4, "");
    let board = sandbox.read("failed.txt");
    assert!(board.starts_with("10 3\n") && board.matches('#').count() == 22, "{board}");
    assert!(
        text.contains(&board)
            && text.contains("exit status: 7")
            && text.contains("no\u{FFFD}]0;room"),
        "{text}"
    );
}

#[test]
fn a_program_that_hangs_is_ended_with_its_children() {
    let sandbox = Sandbox::new();
    stress(&sandbox, "--count 1 --timeout 0.3", "(sleep 2; touch survived) & wait").fails(4, "");
    let interrupted = sandbox.shell(
        "set -m; ulimit -c 0
        for signal in HUP INT QUIT TERM; do
            tiltgraph stress --count 1 -- bash -c 'touch began; (sleep 2; touch survived) & wait' &
            until [ -e began ]; do sleep 0.1; done
            kill -$signal $!; wait $!; echo $?; rm began
        done
        sleep 2.5",
    );
    assert_eq!((interrupted.out.as_str(), sandbox.list("").len()), ("129\n130\n131\n143\n", 0));
}

#[test]
fn a_flood_or_a_missing_program_is_an_answer() {
    assert_eq!(finding("--count 1", "yes")["verdict"], "wrong");
    run("stress --count 1 -- ./missing", "").fails(1, "cannot start ./missing");
}
