//! Tests of `tiltgraph what-if`.

use crate::{column, rows, run, support::EXAMPLE};

#[test]
fn what_if_lists_every_edit_in_order() {
    let table = run("what-if --edits all", "R.#/.BO").ok();
    let edits: Vec<String> =
        rows(&table).iter().map(|row| row[..3].join(" ").trim().to_owned()).collect();
    let expected = "add_wall r1c2,add_wall r2c1,remove_wall r1c3,move_wall r1c3 r1c2,move_wall r1c3 r2c1,\
        move_hole r2c3 r1c2,move_hole r2c3 r2c1,move_marble r1c1 r1c2,move_marble r1c1 r2c1,\
        move_marble r2c2 r1c2,move_marble r2c2 r2c1,remove_marble r2c2";
    assert_eq!(edits.join(","), expected);
}

#[test]
fn each_edited_layout_gets_the_same_figures_from_batch() {
    let table = run("what-if --example --sort change", "").ok();
    let columns = "solvable,optimal_moves,optimal_solutions,states,dead_ends,player_moves";
    let again =
        rows(&run(&format!("batch --columns {columns}"), &column(&table, 3).join("\n")).ok());
    assert!(rows(&table).iter().map(|row| &row[5..]).eq(&again));
    let shortest = &rows(&table)[0];
    assert_eq!(shortest[4].parse::<i32>(), Ok(shortest[6].parse::<i32>().unwrap() - 7));
}

#[test]
fn an_edit_past_the_limit_keeps_its_row() {
    let limited = rows(&run("what-if --max-states 16", EXAMPLE).fails(3, "remove_wall r"));
    let whole = rows(&run("what-if", EXAMPLE).ok());
    for (limited, whole) in limited.iter().zip(&whole) {
        let fits = whole[8].parse::<usize>().unwrap() <= 16;
        assert!(if fits {
            limited == whole
        } else {
            limited[..4] == whole[..4] && limited[4..].concat().is_empty()
        });
    }
    assert_eq!(limited.len(), whole.len());
}

#[test]
fn what_if_keeps_the_rows_that_match() {
    let whole = rows(&run("what-if --example", "").ok());
    let longer: Vec<_> = whole
        .into_iter()
        .filter(|row| row[4].parse::<i32>().is_ok_and(|change| change <= -2))
        .collect();
    assert!(!longer.is_empty());
    assert_eq!(rows(&run("what-if --example --where change<=-2", "").ok()), longer);
}

#[test]
fn the_size_that_is_announced_follows_the_columns() {
    // The floor is mostly out of reach, so each edit is quick to measure.
    let floor = vec![".".repeat(70); 69].join("/");
    let board = format!("{floor}/{}RO", "#".repeat(68));
    let whole = run("what-if", &board);
    assert_eq!(whole.out.len() / 1_000_000, 25);
    assert!(whole.err.contains("about 25 MB"), "{}", whole.err);
    let narrow = run("what-if --columns edit,change", &board);
    assert!(!narrow.err.contains("MB") && narrow.out.len() < 100_000, "{}", narrow.err);
}
