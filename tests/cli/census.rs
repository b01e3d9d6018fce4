//! Tests of `tiltgraph census`: its shards, its refusals, the published tables, and files from
//! earlier releases.

use tiltgraph::{Board, Cell, Family, Tile, solve};

use crate::{Sandbox, project, rows, run};

#[test]
fn the_table_is_the_same_with_any_shards_and_threads() {
    let sandbox = Sandbox::new();
    for (family, shards) in
        [("--size 5x6", 4), ("--size 5x5 --red 1..2 --blue 0..2", 3), ("--size 3x5 --walls 0", 9)]
    {
        let whole = run(&format!("census {family} --threads 1"), "").ok();
        assert_eq!(run(&format!("census {family} --threads 5"), "").ok(), whole);
        let names: Vec<String> = (1..=shards).rev().map(|shard| format!("{shard}.csv")).collect();
        for shard in 1..=shards {
            sandbox
                .run(&format!("census {family} --shard {shard}/{shards} --out {shard}.csv"), "")
                .ok();
        }
        assert_eq!(sandbox.run(&format!("census --merge {}", names.join(" ")), "").ok(), whole);
    }
    assert!(
        sandbox.read("1.csv").contains(r#",,,,,,"{""shard"":""1/9"",""size"":[3,5]"#),
        "an empty share still says so"
    );
}

#[test]
fn a_wrong_set_of_shards_is_refused() {
    let sandbox = Sandbox::new();
    for (name, options) in [
        ("1", "5x5 --shard 1/2"),
        ("2", "5x5 --shard 2/2"),
        ("other", "5x6 --shard 2/2"),
        ("whole", "5x5"),
    ] {
        sandbox.run(&format!("census --size {options} --out {name}"), "").ok();
    }
    let second = sandbox.read("2");
    sandbox.write("cut", &second[..second.len() - 4]);
    sandbox.write("changed", &second.replacen(",1,1,1,", ",1,1,1,9", 1));
    for (names, cause) in [
        ("1", "lacks 1 shard of 2: 2"),
        ("1 2 1", "given twice"),
        ("1 other", "not of one census"),
        ("1 cut", "cut short"),
        ("1 whole", "not a shard of a census"),
        ("1 changed", "the family has 32,256"),
    ] {
        assert_eq!(sandbox.run(&format!("census --merge {names}"), "").fails(1, cause), "");
    }
}

#[test]
fn what_cannot_be_counted_is_refused_at_once() {
    run("census --size 8x8", "").fails(3, "367,992,797,921,280 boards");
    run("census --size 66x66", "").fails(3, "over 10^36");
    run("census --size 5x5 --hole r4c1", "").fails(2, "not inside");
    run("census --size 5x5 --walls 7", "").fails(2, "do not fit");
    run("census --size 5x5 --shard 3/2", "").fails(2, "K/N");
}

/// Returns the number of boards with `cells` inner cells, computed without the library. The hole
/// has `holes` possible cells, and `counts` holds the numbers of walls, red marbles and blue
/// marbles, which are placed in turn on the cells that remain.
fn boards_with(cells: u128, holes: u128, counts: [u128; 3]) -> u128 {
    let mut room = cells - 1;
    let mut boards = holes;
    for count in counts {
        boards *= (0..count).fold(1, |ways, taken| ways * (room - taken) / (taken + 1));
        room -= count;
    }
    boards
}

#[test]
fn the_published_tables_add_up_and_their_examples_are_right() {
    let names = std::fs::read_dir(project("reports/census"))
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let tables: Vec<String> = names.filter(|name| name.ends_with(".csv")).collect();
    assert!(tables.len() >= 16);
    for name in tables {
        let table =
            rows(&std::fs::read_to_string(project(&format!("reports/census/{name}"))).unwrap());
        let first: Board = table[0][5].parse().unwrap();
        let cells = (first.rows() as u128 - 2) * (first.cols() as u128 - 2);
        let (family, holes) = if name == "thinkfun.csv" {
            (Family::thinkfun(), 1)
        } else {
            (Family::new(first.rows(), first.cols()), cells)
        };
        let boards = |rows: &[Vec<String>]| {
            rows.iter().map(|row| row[4].parse::<u128>().unwrap()).sum::<u128>()
        };
        assert_eq!(Some(boards(&table)), family.boards(), "{name}");
        for group in table.chunk_by(|a, b| a[..3] == b[..3]) {
            assert_eq!(
                boards(group),
                boards_with(
                    cells,
                    holes,
                    [0, 1, 2].map(|column| group[0][column].parse().unwrap())
                ),
                "{name}"
            );
        }
        for row in &table {
            let board: Board = row[5].parse().unwrap();
            let is_inner = |cell: &Cell| {
                (1..board.rows() - 1).contains(&cell.row())
                    && (1..board.cols() - 1).contains(&cell.col())
            };
            let counts = [Tile::Wall, Tile::Red, Tile::Blue]
                .map(|tile| board.cells(tile).filter(is_inner).count().to_string());
            let moves = solve(&board, 1_000_000)
                .unwrap()
                .map_or(String::new(), |tilts| tilts.len().to_string());
            assert_eq!((&counts[..], &moves), (&row[..3], &row[3]), "{name}: {row:?}");
        }
    }
}

/// Asserts that `reports/census/README.md` has the right row for `size`: the percentages of
/// solvable boards that have dead ends and assists, and the most states of any board.
fn assert_percentages_are_published(size: &str) {
    let table = rows(
        &run(&format!("census --size {size} --by solvable,dead_ends,assists,states"), "").ok(),
    );
    let number = |row: &[String], column: usize| row[column].parse::<u64>().unwrap();
    let solvable = || table.iter().filter(|row| row[0] == "true");
    let all: u64 = solvable().map(|row| number(row, 4)).sum();
    let [dead_ends, assists] = [1, 2].map(|column| {
        let having = solvable().filter(|row| number(row, column) > 0).map(|row| number(row, 4));
        100.0 * having.sum::<u64>() as f64 / all as f64
    });
    let states = table.iter().map(|row| number(row, 3)).max().unwrap();
    let line =
        format!("| {} | {dead_ends:.1}% | {assists:.1}% | {states} |", size.replace('x', "×"));
    let page = std::fs::read_to_string(project("reports/census/README.md")).unwrap();
    assert!(page.contains(&line), "{line}");
}

#[test]
fn the_published_percentages_are_right() {
    ["3x5", "3x6", "4x4", "4x5", "4x6", "5x5", "5x6"]
        .into_iter()
        .for_each(assert_percentages_are_published);
}

#[test]
#[ignore = "analyses 3.5 million boards"]
fn the_published_percentages_of_6x6_are_right() {
    assert_percentages_are_published("6x6");
}
