//! Tests of the options that several commands share, such as `--columns`, `--sort` and `--board`.

use crate::{
    Sandbox, run,
    support::{EXAMPLE, judge_text},
};

/// One command line for each command that prints a table.
const TABLES: [&str; 4] =
    ["batch pack.txt", "what-if --example", "starts --example", "census --size 5x5"];

fn with_pack() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox
        .write("pack.txt", &format!("####/#RO#/####\n{}Stars: 3\nR.#/#.O\n", judge_text(EXAMPLE)));
    sandbox
}

#[test]
fn every_table_can_be_filtered_sorted_and_saved() {
    let sandbox = with_pack();
    for command in TABLES {
        let column = sandbox.run(&format!("{command} --columns optimal_moves"), "").ok();
        let mut lengths: Vec<u64> = column.lines().filter_map(|cell| cell.parse().ok()).collect();
        lengths.retain(|&moves| moves > 1);
        lengths.sort_by(|a, b| b.cmp(a));
        assert!(lengths.first() > lengths.last(), "{command}: {lengths:?}");

        let shaped = format!("{command} --where optimal_moves>1 --sort optimal_moves --reverse");
        sandbox.run(&format!("{shaped} --json --out rows"), "").ok();
        let rows: Vec<serde_json::Value> = serde_json::from_str(&sandbox.read("rows")).unwrap();
        assert_eq!(
            Vec::from_iter(rows.iter().map(|row| row["optimal_moves"].as_u64().unwrap())),
            lengths
        );
        assert_eq!(sandbox.run(&format!("{shaped} --format json"), "").ok(), sandbox.read("rows"));

        let boards = sandbox.run(&format!("{shaped} --format boards"), "").ok();
        let solutions = run("solve", &boards).ok();
        let solved =
            solutions.lines().map(|line| line.split(' ').next().unwrap().parse::<u64>().unwrap());
        assert_eq!(Vec::from_iter(solved), lengths, "{command}");
        assert!(sandbox.run(&format!("{command} --bom"), "").ok().starts_with('\u{FEFF}'));
    }
}

#[test]
fn all_can_be_combined_with_other_columns() {
    let header = |columns: &str| {
        let table = run(&format!("starts --example --columns {columns}"), "").ok();
        table.lines().next().unwrap().to_owned()
    };
    assert_eq!(header("all"), "red,blue,optimal_moves,layout");
    assert_eq!(header("optimal_moves,all"), "optimal_moves,red,blue,layout");
}

#[test]
fn output_that_is_not_a_table_refuses_the_table_options() {
    run("starts --example --hardest --sort red", "").fails(2, "cannot be used with");
    run("census --size 5x5 --shard 1/2 --json", "").fails(2, "cannot be used with");
    let sandbox = Sandbox::new();
    sandbox.run("census --size 4x4 --shard 1/2 --out table.json", "").fails(2, "is a CSV file");
    sandbox.run("census --size 4x4 --out table.json", "").ok();
    assert!(sandbox.read("table.json").starts_with("[\n{\"walls\":"));
}

#[test]
fn any_command_can_pick_a_board_or_use_the_example() {
    let sandbox = with_pack();
    for command in
        ["solve", "batch --columns layout,states", "what-if", "starts", "analyze --format json"]
    {
        let picked = sandbox.run(&format!("{command} pack.txt --board 2"), "");
        assert!(picked.err.contains("warning: pack.txt:10:"), "{}", picked.err);
        assert_eq!(picked.ok(), run(&format!("{command} --example"), "").ok());
        sandbox.run(&format!("{command} pack.txt --board 4"), "").fails(1, "there is no board 4");
        sandbox.run(&format!("{command} missing.txt --board 2"), "").fails(1, "cannot read");
    }
    assert_eq!(sandbox.run("batch pack.txt --board 3 --columns board", "").ok(), "board\n3\n");
}

#[test]
fn a_count_can_have_a_decimal_point_if_its_value_is_whole() {
    run("solve --example --max-states 1.50e1", "").ok();
    run("analyze --example --max-states 1.4e1", "").fails(3, "more than 14 states");
    run("solve --example --max-states 1.25e1", "").fails(2, "whole number");
}

#[test]
fn an_output_extension_of_another_format_is_refused() {
    let sandbox = Sandbox::new();
    for command in [
        "batch --example",
        "what-if --example",
        "starts --example",
        "census --size 4x4",
        "graph --example --format svg",
    ] {
        for name in ["out.xlsx", "out.PDF", "out.csv.gz"] {
            sandbox.run(&format!("{command} --out {name}"), "").fails(2, "cannot ");
        }
    }
    sandbox.run("graph --example --out graph.csv", "").fails(2, "cannot write .csv files");
    sandbox.run("batch --example --out levels.v2", "").ok();
    assert_eq!(sandbox.list(""), ["levels.v2"]);
}
