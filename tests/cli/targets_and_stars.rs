//! Tests of how the commands show, explain and edit boards with thin walls, targets and stars.

use crate::{
    Sandbox, rows, run,
    support::{assorted_rules, simulator::simulate},
};

const MAZE: &str =
    "#####/#R..#/#..B#/#####/thin walls: r1c2-r1c3 r1c3-r2c3/red targets: r1c1/stars: r2c2";

#[test]
fn the_terminal_shows_every_kind_of_piece() {
    let text = run("replay --moves R", MAZE).ok();
    for part in [
        "#  Rr . │.  #",
        "#        ── #",
        "#  .  *  B  #",
        "#  r  R │.  #",
        "Roll red over every star",
    ] {
        assert!(text.contains(part), "{part}\n{text}");
    }
}

#[test]
fn pictures_and_tables_show_the_stars_left() {
    let sandbox = Sandbox::new();
    sandbox.run("analyze --out report", MAZE).ok();
    let states = rows(&sandbox.read("report/optimal_moves.csv"));
    let with_star = states.iter().filter(|row| row[8] == "r2c2").count();
    assert!(
        with_star > 0
            && states.iter().filter(|row| row[8].is_empty()).count() == states.len() - with_star
    );
    assert_eq!(
        sandbox.read("report/graph.svg").matches(r##"href="#star" x="2""##).count(),
        with_star
    );
    assert!(
        sandbox.read("report/graph.dot").contains("<U><B>R</B></U>"),
        "a covered target still shows"
    );
}

#[test]
fn an_unsolvable_board_is_explained_by_its_targets_and_stars() {
    for (layout, reason) in [
        ("R.#./####/stars: r1c4", "No open way leads a red marble to the star at r1c4"),
        (
            "R.B./####/thin walls: r1c2-r1c3/blue targets: r1c2",
            "a blue marble to its target at r1c2",
        ),
        ("R../.../.../stars: r2c2", "rolls red over the star at r2c2"),
        ("R.O/.##/stars: r1c2", "collects the star at r1c2 drops a marble"),
        ("R../###/red targets: r1c2", "can come to rest on the target at r1c2"),
        ("RB./###/red targets: r1c1/blue targets: r1c3", "r1c3 can each be had, but never"),
        ("R.O/###/red targets: r1c2", "Every first move drops a marble"),
    ] {
        let text = run("analyze", layout).ok();
        assert!(text.contains(reason) && !text.contains("to a hole"), "{text}");
    }
    assert!(
        run("replay --moves R", "R.O/.##/stars: r1c2")
            .ok()
            .ends_with("lost: tilt 1 drops a marble\n")
    );
}

#[test]
fn what_if_and_starts_leave_out_invalid_boards() {
    for layout in assorted_rules(16)
        .iter()
        .filter(|layout| layout.find('/') == Some(5) || layout.find('/') == Some(7))
    {
        for row in rows(&run("what-if --edits all --max-states 300", layout).out)
            .iter()
            .step_by(37)
            .filter(|row| !row[8].is_empty())
        {
            assert_eq!(
                row[8],
                (simulate(&row[3], 300).unwrap().nodes.len() - 2).to_string(),
                "{row:?}"
            );
        }
    }
    let kinds = |flags: &str, layout| {
        let mut kinds: Vec<String> = rows(&run(&format!("what-if{flags}"), layout).ok())
            .into_iter()
            .map(|row| row[0].clone())
            .collect();
        kinds.dedup();
        kinds.join(" ")
    };
    assert_eq!(kinds("", MAZE), "add_wall add_thin_wall remove_thin_wall");
    assert_eq!(
        kinds(" --edits all", MAZE),
        "add_wall move_marble remove_marble add_thin_wall remove_thin_wall move_target move_star"
    );
    assert_eq!(
        rows(&run("starts", "R../###/red targets: r1c3").ok()),
        [["r1c1", "", "1"], ["r1c2", "", "1"]]
    );
    assert_eq!(
        rows(&run("starts", "R../###/stars: r1c2").ok()),
        [["r1c1", "", "1"], ["r1c3", "", "1"]]
    );
}
