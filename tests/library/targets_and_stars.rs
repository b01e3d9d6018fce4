//! Tests of thin walls, targets and stars: how their lists are read and printed, and the edge cases
//! of their rules.

use tiltgraph::{Board, Outcome, Tilt};

#[test]
fn lists_print_in_one_order_however_they_were_written() {
    let board: Board = "R.B\n...\nStars: r2c3, R1C2\nblue targets: r2c1\nthin walls: r2c2-r1c2\nstars: r2c3\nred targets:".parse().unwrap();
    let printed = "4 5\n#####\n#R.B#\n#...#\n#####\nthin walls: r1c2-r2c2\nblue targets: r2c1\nstars: r1c2 r2c3\n";
    assert_eq!(board.to_string(), printed);
    assert_eq!(board.layout().parse::<Board>().unwrap(), board);
}

#[test]
fn a_wrong_list_is_an_error_with_its_line_and_column() {
    for (list, column, cause) in [
        ("red targets: r1c1", 14, "already won"),
        ("stars: r1c2 r1c1", 13, "red marble starts on the star"),
        ("stars: r0c1", 8, "on a wall"),
        ("red targets: r1c3", 14, "on a hole"),
        ("red targets: r2c1 r2c2", 19, "more red targets"),
        ("red targets: r2c1 r2c1", 19, "two targets"),
        ("stars: r1c99999999999999999999", 8, "off the 4×5 board"),
        ("thin walls: r1c1-r1c2 r1c1-r2c2", 23, "do not adjoin"),
        ("thin walls: r1c1", 13, "is not two cells"),
        ("stars: 1,2 r1c2", 8, "is not a cell"),
        ("satrs: r1c2", 1, "no list called `satrs`"),
        ("green targets: r1c2", 1, "no list called"),
        ("stars r1c2", 1, "needs a colon"),
    ] {
        let error = format!("R.O\n...\n{list}").parse::<Board>().unwrap_err();
        assert_eq!((error.line(), error.column()), (Some(3), Some(column)), "{error}");
        assert!(error.to_string().contains(cause), "{error}");
    }
    assert!(
        "R.O\n...\n\nstars: r1c2".parse::<Board>().is_err(),
        "a list that is parted from its board"
    );
    assert!("R.O\n...\nStart: r1c1\nStars: 3".parse::<Board>().is_ok(), "prose");
}

#[test]
fn all_32_stars_can_be_collected() {
    let stars: String = (2..=33).map(|col| format!(" r1c{col}")).collect();
    let board: Board = format!("R{}\nstars:{stars}", ".".repeat(40)).parse().unwrap();
    assert_eq!(tiltgraph::solve(&board, 10).unwrap(), Some(vec![Tilt::Right]));
}

#[test]
fn only_red_collects_stars_only_resting_marbles_cover_targets_and_any_drop_loses() {
    let right = |layout: &str| layout.parse::<Board>().unwrap().tilt(Tilt::Right);
    let playing = |layout: &str| Outcome::Playing(layout.parse().unwrap());
    assert_eq!(right("B../R##/stars: r1c2"), playing("..B/R##/stars: r1c2"));
    assert_eq!(right("R../###/red targets: r1c2"), playing("..R/###/red targets: r1c2"));
    assert_eq!(right("R../B.O/red targets: r1c3"), Outcome::Lost);
    assert_eq!(right("R.O/###/thin walls: r1c2-r1c3/red targets: r1c2"), Outcome::Won);
}
