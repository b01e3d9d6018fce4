//! Tests of `tiltgraph solve`: its inputs, its notes, and its answers in each judge's format.

use crate::{
    run,
    support::{EXAMPLE, MEDIUM},
};

const TEN_MOVES: &str = "########/#R.#####/##..####/###..###/####..##/#####..#/#B####O#/########";
const ELEVEN_MOVES: &str =
    "#########/#R.######/##..#####/###..####/####..###/#####..##/#B####.O#/#########";
/// A board on which red can drop, but blue drops in the same tilt.
const BOTH_DROP: &str = "######/#O.RB#/######";

#[test]
fn each_judge_gets_its_own_answer() {
    let pack = [TEN_MOVES, ELEVEN_MOVES, BOTH_DROP].join("\n");
    for (command, answers) in [
        ("solve", "10 RDRDRDRDRD\n11 RDRDRDRDRDR\nunsolvable\n"),
        ("solve --judge 13459", "1\n0\n0\n"),
        ("solve --judge 13460", "10\n-1\n-1\n"),
        ("solve --judge 15644", "10\nRDRDRDRDRD\n-1\n-1\n"),
        ("solve --judge 15653", "10\n11\n-1\n"),
    ] {
        let solved = run(command, &pack);
        assert_eq!((solved.status, solved.out.as_str(), solved.err.as_str()), (0, answers, ""));
    }
}

#[test]
fn notes_come_once_and_quiet_hides_them() {
    let pack = "RR\n.O\n\n".repeat(10_000);
    let notes = run("solve --judge 13460", &pack).err;
    assert_eq!(notes.lines().count(), 2, "{notes}");
    assert!(
        notes.contains("added to 10,000 boards") && notes.contains("exactly one red marble"),
        "{notes}"
    );
    assert_eq!(run("solve --judge 13460 --quiet", &pack).err, "");
}

#[test]
fn solve_continues_after_invalid_and_oversized_boards() {
    let answers =
        run("solve --max-states 20", &format!("{MEDIUM}\n{EXAMPLE}")).fails(3, "<stdin>:1");
    assert_eq!(answers, "error\n7 RULDRDL\n");
    let answers =
        run("solve --max-states 20", &format!("{MEDIUM}\nR.\n..\n\n{EXAMPLE}")).fails(1, "no hole");
    assert_eq!(answers, "error\nerror\n7 RULDRDL\n");
}

#[test]
fn a_layout_can_stand_for_a_file() {
    assert_eq!(run(&format!("solve {EXAMPLE}"), "").ok(), "7 RULDRDL\n");
    assert_eq!(run("solve R./.O", "").ok(), "2 DR\n");
    run("solve ../go", "").fails(1, "cannot read it");
}

#[test]
fn solve_takes_several_files_and_folders() {
    let sandbox = crate::Sandbox::new();
    sandbox.write("levels/a.txt", BOTH_DROP);
    sandbox.write("b.txt", EXAMPLE);
    assert_eq!(sandbox.run("solve b.txt levels", "").ok(), "7 RULDRDL\nunsolvable\n");
}
