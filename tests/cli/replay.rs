//! Tests of `tiltgraph replay`: its verdicts, and the ways in which tilts can be written.

use crate::run;

#[test]
fn the_last_line_is_the_verdict() {
    for (moves, verdict) in [
        ("RULDRDL", "optimal: won in 7 tilts, the fewest possible"),
        ("lruldrdl", "won: in 8 tilts, but 7 would do: RULDRDL"),
        ("RURDL", "lost: tilt 5 drops blue"),
        ("RURDU", "dead end: no win is possible since tilt 4"),
        ("RUR", "unfinished: 5 more moves would win: LDRDL"),
    ] {
        assert_eq!(
            run(&format!("replay --example --moves {moves}"), "").ok().lines().last(),
            Some(verdict)
        );
    }
}

#[test]
fn dropping_both_marbles_is_explained() {
    let text = run("replay --moves L", "######/#O.RB#/######").ok();
    assert!(text.contains("Red drops.") && text.contains("Blue drops."), "{text}");
    assert!(text.ends_with("lost: tilt 1 drops red and blue together, which loses\n"), "{text}");
}

#[test]
fn wrong_tilts_are_errors() {
    run("replay --example --moves RULDRDLU", "").fails(1, "won at tilt 7");
    run("replay --example --moves RX", "").fails(2, "'X' is not one of");
}

#[test]
fn tilts_can_be_written_in_many_ways() {
    for moves in [
        "ENWSESW",
        "right,Up,left,down,east,SOUTH,west",
        "→↑←↓→↓←",
        "R-U-L-D-R-D-L",
        "➡️⬆️⬅️⬇️➡️⬇️⬅️",
    ] {
        assert!(
            run(&format!("replay --example --moves {moves}"), "")
                .ok()
                .ends_with("the fewest possible\n"),
            "{moves}"
        );
    }
    run("replay --example --moves wsd", "").fails(2, "mixes");
}
