//! Tests of `tiltgraph analyze`: its summary, its tables and its errors. The help and the shell
//! completions of every command are also tested here.

use itertools::Itertools;
use serde_json::Value;

use crate::{
    Sandbox, project, rows, run,
    support::{EXAMPLE, MEDIUM, judge_text, simulator::play},
};

#[test]
fn the_summary_explains_the_board_without_colour_in_a_pipe() {
    let summary = run("analyze --example", "").ok();
    for words in ["# R # . . . #", "Solvable in 7 moves: RULDRDL", "Model player", "█"] {
        assert!(summary.contains(words), "{summary}");
    }
    assert!(!summary.contains('\x1b'));
}

#[test]
fn a_long_solution_still_fits_a_screen() {
    let summary =
        run("analyze", &std::fs::read_to_string(project("reports/longest/board.txt")).unwrap())
            .ok();
    assert!(
        summary.lines().count() <= 42 && summary.lines().all(|line| line.chars().count() <= 80),
        "{summary}"
    );
}

#[test]
fn each_kind_of_board_is_explained_in_a_players_words() {
    for (layout, words) in [
        (EXAMPLE, "blue stops red at r2c1. From there red can reach the hole"),
        (EXAMPLE, "4 D down assist: blue stops red at r2c1 5 R right red and blue part"),
        (".#../.O.#/.B../##R.", "Alone on the board, red could never reach the hole"),
        ("###.O/.#..B/..R##/....#/##...", "Blue no longer lengthens the solution after move 4"),
        ("R../..O", "The task is only to find the way."),
        ("R../.O./...", "red only ever stops on r1c1, r1c3, r3c1 and r3c3."),
        (include_str!("../../reports/maze/board.txt"), "is still on the board is a dead end"),
        (
            include_str!("../../reports/longest/board.txt"),
            "takes 105 moves to have both there at once",
        ),
    ] {
        let summary = run("analyze", layout).ok();
        assert!(summary.split_whitespace().join(" ").contains(words), "{summary}");
        assert!(summary.lines().all(|line| line.chars().count() <= 80), "{summary}");
    }
}

#[test]
fn an_unsolvable_board_is_a_result_with_a_reason() {
    for (layout, reason) in [
        ("R#O/###", "No marble can move"),
        ("RBO/###", "drops red drops blue too"),
        ("R.#B./..#.O", "seal the red marble at r1c1 off"),
        ("R../.O./...", "No sequence of tilts brings red to a hole."),
        ("R.../.O../.R..", "At most 1 of the 2"),
        ("R../#.#/BRO", "Every tilt that drops a red marble drops blue too"),
    ] {
        assert!(run("analyze", layout).ok().contains(reason), "{layout}");
    }
    let json: Value = serde_json::from_str(&run("analyze --json", "R#O/###").ok()).unwrap();
    assert_eq!((&json["optimal_moves"], &json["optimal_solutions"]), (&Value::Null, &0.into()));
}

#[test]
fn the_move_limit_does_not_truncate_the_graph() {
    let json: Value =
        serde_json::from_str(&run("analyze --example --json --move-limit 6", "").ok()).unwrap();
    assert_eq!((&json["within_limit"], &json["states"]), (&false.into(), &15.into()));
    run("analyze --example --move-limit 1001", "").fails(2, "1,000");
}

#[test]
fn dead_end_paths_lead_to_their_states() {
    let sandbox = Sandbox::new();
    sandbox.run("analyze --example --out report", "").ok();
    let dead_ends = rows(&sandbox.read("report/dead_ends.csv"));
    assert_eq!(dead_ends[0], ["8", "r3c1", "r4c5", "4", "trapped", "true", "RURD", ""]);
    assert_eq!(play(EXAMPLE, "RURD").split('/').nth(4), Some("##..OB#"));
}

#[test]
fn reports_are_the_same_on_any_number_of_threads() {
    let sandbox = Sandbox::new();
    for threads in [1, 5] {
        sandbox.run(&format!("analyze --threads {threads} --out {threads}"), MEDIUM).ok();
    }
    for name in sandbox.list("1") {
        assert!(sandbox.read(&format!("1/{name}")) == sandbox.read(&format!("5/{name}")), "{name}");
    }
}

#[test]
fn one_of_several_boards_must_be_chosen() {
    let pack = format!("R?.O\n....\n\n{}", judge_text(EXAMPLE));
    run("analyze", &pack).fails(1, "holds 2 boards");
    run("analyze --board 3", &pack).fails(1, "--board a number from 1 to 2");
    assert!(run("analyze --board 2", &pack).ok().contains("RULDRDL"));
}

#[test]
fn errors_show_the_line_and_how_to_mend_it() {
    let sandbox = Sandbox::new();
    sandbox.write("bad.txt", "3 5\n#####\n#R?O#\n#####\n");
    let expected = "\
error: unknown symbol `?`
 --> bad.txt:3:3
  |
3 | #R?O#
  |   ^
  |
  = help: use `#` for a wall, `.` for floor, `O` for a hole, `R` and `B` for marbles, or name other characters with --symbols
";
    assert_eq!(sandbox.run("analyze --quiet bad.txt", "").err, expected);
    sandbox.run("analyze missing.txt", "").fails(1, "missing.txt: cannot read it");
    sandbox.run("analyze .", "").fails(1, "this is a folder");
    sandbox.run("analyze", "").fails(1, "<stdin>:1");
    sandbox.run("analyze --max-states 14", EXAMPLE).fails(3, "--max-states");
}

#[test]
fn help_has_examples_and_completions_know_the_commands() {
    let (help, completions) = (run("--help", "").ok(), run("completions bash", "").ok());
    for command in crate::COMMANDS {
        let own = run(&format!("{command} --help"), "").ok();
        let examples: Vec<&str> = own
            .lines()
            .filter(|line| line.starts_with(&format!("  tiltgraph {command} ")))
            .collect();
        // The examples must not redirect: PowerShell has no `<`, and its `>` changes the encoding.
        assert!(
            !examples.is_empty()
                && examples
                    .iter()
                    .all(|line| !line.split('"').step_by(2).any(|code| code.contains(['<', '>']))),
            "{own}"
        );
        let description = own.lines().next().unwrap();
        assert!(
            completions.contains(&format!("tiltgraph,{command})"))
                && help.contains(&format!("\n  {command:<12} {description}\n")),
            "{command}"
        );
    }
}

#[test]
fn the_judges_limit_is_left_out_for_other_boards() {
    let text = |flags: &str| {
        run(&format!("analyze{flags}"), include_str!("../../reports/maze/board.txt")).ok()
    };
    assert!(!text("").contains("limit") && !text("").contains("Random win"), "{}", text(""));
    assert!(text(" --move-limit 5").contains("past the limit of 5 moves"));
}

#[test]
fn components_and_bottlenecks_are_named_in_the_table() {
    let sandbox = Sandbox::new();
    sandbox.run("analyze --example --out report", "").ok();
    let states = rows(&sandbox.read("report/optimal_moves.csv"));
    let moves = rows(&sandbox.read("report/transitions.csv"));
    let reach = |from: usize| {
        let mut reached = std::collections::BTreeSet::from([from.to_string()]);
        for row in moves.iter().cycle().take(moves.len() * states.len()) {
            if reached.contains(&row[0]) {
                reached.insert(row[2].clone());
            }
        }
        reached
    };
    for (a, b) in itertools::iproduct!(0..states.len(), 0..states.len()) {
        assert_eq!(states[a][9] == states[b][9], reach(a) == reach(b), "{a} and {b}");
    }
    let bottlenecks: Vec<&str> =
        states.iter().filter(|row| row[10] == "true").map(|row| row[0].as_str()).collect();
    assert_eq!(bottlenecks, ["3", "5", "7", "10"]);
}

#[test]
fn a_note_says_when_the_player_budget_omits_player_moves() {
    assert!(run("analyze --json --player-budget 0", MEDIUM).err.contains("player_moves is absent"));
}

#[test]
fn a_count_of_one_takes_a_singular_noun() {
    let text = run("analyze", "RO/##").ok();
    assert!(text.contains("1  position that") && text.contains("0  states that"), "{text}");
}
