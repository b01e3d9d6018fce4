//! Tests of `tiltgraph stress` and `tiltgraph cases`, with bash scripts as the programs under test.
#![cfg(unix)]

use std::collections::BTreeSet;

use serde_json::Value;

use crate::{BINARY, Sandbox, rows, run};

/// Runs `tiltgraph stress` with `options` on the bash `script`. The script can call `solve`, which
/// runs `tiltgraph solve`.
fn stress(sandbox: &Sandbox, options: &str, script: &str) -> crate::Run {
    let script = format!("solve() {{ '{BINARY}' solve -q --threads 1 \"$@\"; }}; {script}");
    let words: Vec<&str> = ["stress"]
        .into_iter()
        .chain(options.split(' '))
        .chain(["--", "bash", "-c", &script])
        .collect();
    sandbox.run_args(&words, "")
}

/// Runs [`stress`] with `--json`, checks its exit status, and returns the JSON.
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
fn any_shortest_solution_passes_and_a_wrong_sequence_fails() {
    // Solving the mirror image can find a different shortest solution. That solution is right only
    // after its `L` and `R` are swapped back.
    let mirrored = "(read -r size; echo $size; rev) | solve --judge 15644";
    assert_eq!(
        finding("--count 60 --judge 15644", &format!("{mirrored} | tr LR RL"))["verdict"],
        "passed"
    );
    let unturned = finding("--count 60 --judge 15644", mirrored);
    assert_eq!((&unturned["verdict"], &unturned["mistake"]), (&"wrong".into(), &Value::Null));
}

#[test]
fn a_fault_outside_the_search_gets_a_hint_and_no_analysis_of_the_board() {
    let crash = |errors: &str| format!("echo '{errors}' >&2; exit 1");
    for (script, hint, words) in [
        ("echo -1".to_owned(), "ignores-input", "freopen"),
        ("solve --judge 13460 --example".to_owned(), "ignores-input", "freopen"),
        ("seq 9000; solve --judge 13460".to_owned(), "extra-output", "debug output"),
        ("printf 'Size? '; solve --judge 13460".to_owned(), "extra-output", "prompts"),
        ("solve --judge 13459".to_owned(), "other-problem", "--judge 13459"),
        ("solve --judge 15644".to_owned(), "other-problem", "--judge 15644"),
        ("solve --judge 13460; exit 1".to_owned(), "always-crashes", "status 0"),
        (crash("NoClassDefFoundError: boj/Main (wrong name: Main)"), "always-crashes", "`package`"),
        (crash("Python was not found"), "always-crashes", "try py"),
        (crash("SyntaxError: invalid syntax"), "always-crashes", "syntax error"),
        (crash("FileNotFoundError: input.txt"), "always-crashes", "file is missing"),
    ] {
        let text = stress(&Sandbox::new(), "--count 20", &script).fails(4, "");
        assert!(
            text.contains(words) && !text.contains("tilt") && !text.contains("be won"),
            "{text}"
        );
        if !script.contains(">&2") {
            let found = finding("--count 20", &script);
            assert_eq!(
                (&found["hint"], &found["mistake"]),
                (&hint.into(), &Value::Null),
                "{script}"
            );
        }
    }
}

#[test]
fn a_program_that_reads_its_input_and_never_wins_gets_the_never_wins_mistake() {
    for reading in ["cat", "cat /dev/stdin"] {
        let found = finding("--count 20", &format!("{reading} > /dev/null; echo -1"));
        assert_eq!((&found["hint"], &found["mistake"]), (&Value::Null, &"never-wins".into()));
    }
}

#[test]
fn a_mistake_in_the_command_line_gets_advice() {
    let sandbox = Sandbox::new();
    for name in ["a b.py", "c.py", "main.cpp", "Main.java", "entry"] {
        sandbox.write(name, "");
    }
    for (program, advice) in [
        ("a b.py", "stress -- python3 'a b.py'"),
        ("./main.cpp", "g++ -O2 ./main.cpp && tiltgraph stress -- ./a.out"),
        ("Main.java", "stress -- java Main"),
        ("entry", "stress -- ./entry"),
    ] {
        sandbox.run_args(&["stress", "--count", "1", program], "").fails(1, advice);
    }
    let words = ["-q", "stress", "--count", "1", "true", "a b.py", "c.py", "--judge=13459"];
    let warnings = sandbox.run_args(&words, "").err;
    assert!(
        warnings.contains("warning: --judge comes after")
            && warnings.contains("only a b.py is tested")
    );
    sandbox
        .shell("TMPDIR=$PWD/none tiltgraph stress --count 1 true")
        .fails(1, "the temporary folder");
}

#[test]
fn long_errors_show_their_start_and_their_end() {
    let text = stress(&Sandbox::new(), "--count 1", "{ echo Exception; seq 9000; } >&2; exit 1")
        .fails(4, "");
    assert!(
        text.contains("Errors:   Exception")
            && text.contains(" 9000\n")
            && text.lines().count() < 40
    );
}

#[test]
fn a_run_that_times_out_is_retried_before_it_fails() {
    let sandbox = Sandbox::new();
    let once_slow = "mkdir once 2> /dev/null && sleep 60; solve --judge 13460";
    assert!(
        stress(&sandbox, "--count 2 --timeout 2", once_slow).ok().contains("The slowest run took")
    );
    let text = stress(&sandbox, "--count 1 --timeout 0.1", "sleep 60").fails(4, "--timeout sets");
    assert!(text.contains("the limit of 0.1 s"), "{text}");
}

#[test]
fn a_failure_is_shown_at_once_and_saved_even_after_a_signal() {
    let interrupted = Sandbox::new().shell(
        "set -m
        tiltgraph stress --threads 1 --out failed.txt -- sh -c 'mkdir once || sleep 60; echo 77' > text &
        until grep -q 'Got: *77' text; do sleep 0.1; done
        kill -INT $!; wait $!; echo $?; head -n 1 text; tiltgraph batch failed.txt --columns holes",
    );
    assert_eq!(interrupted.out, "130\nWrong answer on case 1 of 300:\nholes\n1\n");
}

#[test]
fn a_signal_before_any_failure_reports_how_many_boards_passed() {
    let script = "echo >> runs; [ $(wc -l < runs) -gt 3 ] && touch stuck && sleep 60; tiltgraph solve --judge 13460";
    let interrupted = Sandbox::new().shell(&format!(
        "set -m
        tiltgraph stress --threads 1 -- sh -c '{script}' &
        until [ -e stuck ]; do sleep 0.1; done
        kill -INT $!; wait $!; echo $?"
    ));
    assert_eq!(interrupted.out, "130\n");
    assert!(interrupted.err.contains("had passed 3 boards of 300"), "{}", interrupted.err);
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
    stress(&sandbox, "--count 1 --timeout 0.15", "(sleep 2; touch survived) & wait").fails(4, "");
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
fn endless_output_is_a_wrong_answer_and_a_missing_program_is_an_error() {
    assert_eq!(finding("--count 1", "yes")["verdict"], "wrong");
    run("stress --count 1 -- ./missing", "").fails(1, "cannot start ./missing");
}
