//! Tests of `census --by`, and of a census that resumes after an interruption.

use std::collections::BTreeMap;

use itertools::Itertools;

use crate::{Sandbox, rows, run};

pub const FAMILY: &str = "--size 4x6 --walls 1 --red 1..2";

/// Returns every board of [`FAMILY`], with one layout on each line.
pub fn every_board() -> String {
    let inner = ["O#RB....", "O#RRB..."]
        .into_iter()
        .flat_map(|cells| cells.chars().permutations(8).unique());
    let layout = |cells: Vec<char>| {
        let (top, bottom) = (String::from_iter(&cells[..4]), String::from_iter(&cells[4..]));
        format!("######/#{top}#/#{bottom}#/######\n")
    };
    inner.map(layout).collect()
}

pub fn batch(options: &str, boards: &str) -> Vec<Vec<String>> {
    rows(&run(&format!("batch {options}"), boards).ok())
}

#[test]
fn the_counts_match_batch_on_every_board_of_the_family() {
    let boards = every_board();
    for (by, condition) in [
        ("states,dead_ends,trap_moves", ""),
        ("assists,splits,risky_steps,pattern", ""),
        ("idle_pieces,components,bottlenecks", "--where solvable=true"),
        ("random_win", "--where red_marbles=2 --move-limit 3"),
        ("solvable", "--where dead_ends>0"),
        ("within_limit,red_marbles,holes", "--where optimal_moves>1 --move-limit 2"),
    ] {
        let expected = batch(&format!("--columns {by} {condition}"), &boards).into_iter().counts();
        let table = rows(&run(&format!("census {FAMILY} --by {by} {condition}"), "").ok());
        let values = |row: &Vec<String>| row[..row.len() - 2].to_vec();
        let counted = table.iter().map(|row| (values(row), row[row.len() - 2].parse().unwrap()));
        assert_eq!(counted.collect::<BTreeMap<_, usize>>(), expected.into_iter().collect(), "{by}");
        let examples = table.iter().map(|row| &row[row.len() - 1]).join("\n");
        let measured = batch(&format!("--columns {by} {condition}"), &examples);
        assert_eq!(measured, table.iter().map(values).collect_vec(), "{by}");
    }
}

#[test]
fn rows_are_in_order_and_the_table_options_apply() {
    let column = |options: &str| -> Vec<String> {
        let table = rows(&run(&format!("census --size 5x5 {options}"), "").ok());
        table.into_iter().map(|row| row[0].clone()).collect()
    };
    assert_eq!(column("--by max_distance"), ["1", "2", "3", "4", "5", "6", "7", ""]);
    assert_eq!(column("--by states --where boards>1e9"), [""; 0]);
    assert_eq!(
        column("--by solvable --columns boards --sort boards --reverse"),
        ["19680", "12576"]
    );
    assert!(run("census --size 5x5 --hardest --where assists=0", "").err.contains("proven"));
}

#[test]
fn shards_merge_only_with_shards_of_the_same_census() {
    let sandbox = Sandbox::new();
    let survey = format!("census {FAMILY} --by player_moves,solvable,pattern --where states>2");
    for shard in 1..=3 {
        sandbox.run(&format!("{survey} --shard {shard}/3 --out {shard}"), "").ok();
    }
    assert_eq!(
        sandbox.run("census --merge 3 1 2", "").ok(),
        run(&format!("{survey} --threads 3"), "").ok()
    );
    sandbox.run("census --merge 3 1 2 --hardest", "").fails(2, "optimal_moves");
    sandbox.run(&format!("{survey} --where walls=1 --shard 3/3 --out 3"), "").ok();
    sandbox.run("census --merge 1 2 3", "").fails(1, "not of one census");
}

#[test]
fn unsupported_or_too_slow_requests_are_refused_at_once() {
    for option in ["--by solution", "--by states,rows", "--where layout=R"] {
        run(&format!("census --size 5x5 {option}"), "").fails(2, "when a board is turned");
    }
    run("census --size 5x5 --by stats", "").fails(2, "the columns are red_marbles");
    run("census --size 5x5 --where boards>1 --shard 1/2", "").fails(2, "merged");
    let refusal = run("census --family thinkfun --by player_moves --threads 2", "")
        .fails(3, " days on 2 threads");
    assert_eq!(refusal, "");
}

#[cfg(unix)]
#[test]
fn a_census_resumes_after_a_signal_or_a_kill() {
    const SURVEY: &str = "census --size 6x7 --walls 0..3 --by states";
    let sandbox = Sandbox::new();
    let progress = || std::fs::read_to_string(sandbox.path("a.csv.tiltgraph-progress")).ok();
    for signal in ["TERM", "KILL"] {
        let before = progress();
        let mut child = sandbox.start(&format!("{SURVEY} --threads 1 --out a.csv"));
        while progress() == before {
            assert!(child.try_wait().unwrap().is_none(), "it ended too soon");
            std::thread::sleep(std::time::Duration::from_millis(5));
        }
        sandbox.shell(&format!("kill -{signal} {}", child.id())).ok();
        child.wait().unwrap();
    }
    let kept = progress().unwrap();
    sandbox.run("census --merge a.csv.tiltgraph-progress", "").fails(1, "has not ended");
    assert!(sandbox.run(&format!("{SURVEY} --out a.csv"), "").err.contains("resuming from"));
    assert_eq!(sandbox.read("a.csv"), run(SURVEY, "").ok());
    assert_eq!(std::fs::read_dir(sandbox.path("")).unwrap().count(), 1);

    let small = "census --size 6x7 --walls 0..1 --by states";
    let as_small = kept.replace("[0,3]", "[0,1]");
    let other_method = as_small.replace(r#"method"":1"#, r#"method"":0"#);
    for foreign in [&kept, &other_method, &as_small[..as_small.len() / 2]] {
        sandbox.write("a.csv.tiltgraph-progress", foreign);
        sandbox
            .run(&format!("{small} --out a.csv"), "")
            .fails(1, "delete that file to start again");
        assert_eq!(progress().unwrap(), foreign);
    }
}
