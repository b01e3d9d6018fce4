//! Tests of `generate --maximize`, and of `--hardest` with conditions.

use crate::{
    census_by_column::{FAMILY, batch, every_board},
    rows, run,
};

#[test]
fn the_hardest_board_is_chosen_among_the_rows_that_match() {
    let table = rows(&run("census --size 5x5 --where boards>1000", "").ok());
    let most = table.iter().filter_map(|row| row[3].parse::<usize>().ok()).max().unwrap();
    let hardest = |options: &str| {
        let board = run(&format!("census --size 5x5 --hardest {options}"), "").ok();
        run("solve --judge 15653", &board).ok().trim().parse::<usize>().unwrap()
    };
    assert!(hardest("--where boards>1000") == most && hardest("") > most);
}

#[test]
fn a_maximum_is_proven_when_a_census_is_quick() {
    let boards = every_board();
    for (column, demand) in
        [("states", ""), ("player_moves", ""), ("trap_moves", "--where splits=1")]
    {
        let found = run(&format!("generate {FAMILY} --maximize {column} {demand} --seed 1"), "");
        assert!(found.err.contains("is the proven maximum"), "{}", found.err);
        let options = format!("--columns {column} {demand} --sort {column} --reverse");
        assert_eq!(batch(&options, &found.ok()), batch(&options, &boards)[..1]);
    }
    run("generate --size 5x5 --maximize pattern", "").fails(2, "no numeric column");
    run("generate --size 5x5 --maximize states --where assists=9", "")
        .fails(3, "meets the demands");
    for length in ["--hardest", "--moves 1"] {
        let hopeless = run(&format!("generate --size 3x5 --hole r1c1 {length}"), "");
        assert!(!hopeless.err.contains("--effort") && hopeless.err.contains("can be won"));
    }
}

#[test]
fn in_a_large_family_the_search_beats_random_boards_for_the_same_effort() {
    for (family, column) in
        [("--size 9x9", "trap_moves"), ("--size 7x7 --blue 0 --stars 3", "states")]
    {
        let highest = |boards: &str| -> u64 {
            batch(&format!("--columns {column} --sort {column} --reverse"), boards)[0][0]
                .parse()
                .unwrap()
        };
        let search = format!("generate {family} --maximize {column} --effort 10000 --seed 1");
        let found = run(&search, "");
        assert!(found.err.contains("not a proven maximum"));
        let found = found.ok();
        assert_eq!(found, run(&format!("{search} --threads 3"), "").ok());
        let random = run(&format!("generate {family} --random --count 10000 --seed 1"), "").ok();
        assert!(highest(&found) > highest(&random), "{column}");
    }
}
