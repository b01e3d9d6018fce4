//! Tests of `tiltgraph audit`: the order of levels, playtesters' results, and the page.

use itertools::Itertools;

use crate::{Sandbox, column, rows, run, support::EXAMPLE};

const HEADER: &str = "level,title,solved,moves,restarts,hints,seconds,layout,losses,undos,play";
/// Red wins with `D`. Tilting right drops blue.
const RISKY: &str = "R../O##/###/BO.";

/// Returns one board for each length in `moves`, in rising order of `player_moves`.
fn rising(moves: &str) -> Vec<String> {
    let boards = run(&format!("generate --size 8x8 --moves {moves} --seed 1"), "").ok();
    column(&run("batch --sort player_moves --columns layout", &boards).ok(), 0)
}

/// Returns a playtester's file with a row for each layout, win, time and play in `attempts`.
fn results(attempts: &[(&str, bool, u64, &str)]) -> String {
    let row = |(layout, is_won, seconds, play): &(&str, bool, u64, &str)| {
        format!("1,,{is_won},,0,0,{seconds},{layout},0,0,{play}\n")
    };
    format!("{HEADER}\n{}", attempts.iter().map(row).join(""))
}

#[test]
fn a_level_is_out_of_place_by_at_least_two_and_over_a_fifth() {
    let placed = |count: usize, distance: usize| {
        let mut levels = rising("2..16")[..count].to_vec();
        levels.swap(0, distance);
        let table = run("audit --columns rank,placed", &levels.join("\n")).ok();
        [0, distance].map(|index| rows(&table)[index].join(" "))
    };
    assert_eq!(placed(3, 1), ["2 ", "1 "]);
    assert_eq!(placed(9, 2), ["3 early", "1 late"]);
    assert_eq!(placed(10, 2), ["3 ", "1 "]);
    assert_eq!(placed(10, 3), ["4 early", "1 late"]);
}

#[test]
fn each_file_and_each_named_tier_is_judged_by_itself() {
    let (sandbox, levels) = (Sandbox::new(), rising("2..7"));
    sandbox.write("Hard.txt", &levels[3..].iter().rev().join("\n"));
    sandbox.write("Easy.txt", &levels[..3].join("\n"));
    let ranks = |paths: &str| {
        let table = sandbox.run(&format!("audit {paths} --columns level,rank"), "").ok();
        rows(&table).iter().map(|row| row.join(">")).join(" ")
    };
    assert_eq!(ranks("Hard.txt Easy.txt Easy.txt"), "1>3 2>2 3>1 1>1 2>2 3>3 1>1 2>2 3>3");
    sandbox.run("pack Hard.txt Easy.txt --keep-order --tiers file --out named", "").ok();
    assert_eq!(ranks("named"), "1>3 2>2 3>1 4>4 5>5 6>6");
    sandbox.run("pack Hard.txt Easy.txt --keep-order --tiers 2 --out plain", "").ok();
    assert_eq!(ranks("plain Easy.txt"), "1>6 2>5 3>4 4>1 5>2 6>3 1>1 2>2 3>3");
}

#[test]
fn a_level_that_is_unsolvable_or_damaged_gets_a_row_without_a_rank() {
    let levels = format!("R#O/###\nR?./..O\n{EXAMPLE}\nR.O/...");
    let table = run("audit --columns level,solvable,rank,error", &levels).fails(1, "<stdin>:2");
    let rows = rows(&table);
    assert_eq!(
        rows.iter().map(|row| row[..3].join(",")).join(" "),
        "1,false, 2,, 3,true,4 4,true,3"
    );
    assert!(rows[1][3].contains(":2: "));
    run("audit --max-states 5", EXAMPLE).fails(3, "more than 5 states");
}

#[test]
fn times_are_compared_with_a_fitted_line() {
    let (sandbox, levels) = (Sandbox::new(), rising("3..8"));
    sandbox.write("levels.txt", &levels.join("\n"));
    let effort = column(&sandbox.run("batch levels.txt --columns player_moves", "").ok(), 0);
    let surprises = |played: usize| {
        // These times lie on a line in logarithms, so nothing is surprising.
        let time = |effort: &String| (1000.0 * effort.parse::<f64>().unwrap().sqrt()) as u64;
        let attempts =
            levels.iter().zip(&effort).map(|(level, effort)| (&level[..], true, time(effort), ""));
        sandbox.write("ann.csv", &results(&attempts.take(played).collect_vec()));
        column(
            &sandbox.run("audit levels.txt --results ann.csv --columns surprise,level", "").ok(),
            0,
        )
    };
    assert_eq!(surprises(4), [""; 6]);
    let fitted = surprises(5);
    assert!(fitted[..5].iter().all(|cell| (cell.parse::<f64>().unwrap() - 1.0).abs() < 0.001));
    assert_eq!(fitted[5], "");
}

#[test]
fn a_wrong_turn_counts_each_player_once_and_can_be_replayed() {
    let sandbox = Sandbox::new();
    let plays = ["RURDNRURDZZZZRULDRDL", "RUZ?URD", "UDNR", ""];
    for (player, play) in plays.into_iter().enumerate() {
        let attempt = (EXAMPLE, player == 0, 10 * player as u64, play);
        let attempt = if play.is_empty() { (EXAMPLE, false, 0, "") } else { attempt };
        sandbox.write(&format!("results/{player}/book-results.CSV"), &results(&[attempt]));
    }
    let columns = "players,solved,seconds,wrong_turn,wrong_turn_players";
    let table =
        sandbox.run(&format!("audit --example --results results --columns {columns}"), "").ok();
    assert_eq!(rows(&table), [["3", "0.333333", "10", "RURD", "2"]]);
    assert!(sandbox.run("replay --example --moves RURD", "").ok().contains("since tilt 4"));
}

#[test]
fn a_file_that_a_spreadsheet_saved_gives_the_same_audit() {
    let sandbox = Sandbox::new();
    sandbox.write("levels.txt", &format!("{EXAMPLE}\n{RISKY}\nR.O/..."));
    let clean = results(&[
        (EXAMPLE, true, 31, "RULDRDL"),
        (RISKY, false, 7, "R"),
        ("R.O/...", false, 4, ""),
    ]);
    let audit = |bytes: &[u8]| {
        std::fs::write(sandbox.path("ann.csv"), bytes).unwrap();
        let run = sandbox.run("audit levels.txt --results ann.csv -q", "");
        assert_eq!(run.err, "");
        run.ok()
    };
    let expected = audit(clean.as_bytes());
    assert_eq!(column(&expected, 10), ["31", "7", "4"]);
    for saved in [
        format!(
            "\u{FEFF}{}",
            clean.replace(',', ";").replace("true", "TRUE").replace('\n', "\r\n")
        ),
        clean.replace(',', ";").replace(";31;", ";31,0;") + ";;;;;;;;;;\n",
        clean.lines().map(|line| format!("\"{}\"\n", line.replace(',', "\",\""))).collect(),
        clean.replace(",\n", "\n").replace('\n', "\r"),
        clean.replace('\n', ",,\n"),
        format!("sep=,\nAnn's results\n{clean}"),
    ] {
        assert_eq!(audit(saved.as_bytes()), expected, "{saved}");
    }
    let unicode_text = format!("\u{FEFF}{}", clean.replace(',', "\t"));
    assert_eq!(
        audit(&unicode_text.encode_utf16().flat_map(u16::to_le_bytes).collect_vec()),
        expected
    );
}

#[test]
fn every_row_that_is_left_out_is_reported_with_its_line() {
    let sandbox = Sandbox::new();
    for (row, status, cause) in [
        (format!("1,,maybe,,0,0,5,{RISKY},0,0,D"), 1, "`solved` must be true or false"),
        (format!("1,,true,1,0,0,1.000,{RISKY},0,0,D"), 1, "`seconds` must be a number"),
        ("1,,true,1,0,0,5".to_owned(), 1, "the row has 7 cells"),
        ("1,,true,1,0,0,5,#NAME?,0,0,D".to_owned(), 1, "`layout` is not a board"),
        (format!("1,,false,,0,0,5,{RISKY},0,0,U"), 1, "letter 1 of `play`, 'U', moves nothing"),
        (format!("1,,false,,0,0,5,{RISKY},0,0,RL"), 1, "after the game has ended"),
        (format!("1,,false,,0,0,5,{RISKY},0,0,RNZ"), 1, "has no move to undo"),
        (format!("1,,false,,0,0,5,{RISKY},0,0,X"), 1, "is not one of"),
        (format!("1,,true,1,0,0,5,{RISKY},0,0,R"), 1, "does not end in a win"),
        ("1,,true,1,0,0,5,R.O/...,0,0,R".to_owned(), 0, "its board is not among the levels"),
    ] {
        for line_end in ["\n", "\r\n"] {
            let good = format!("1,\"Two\nlines\",true,1,0,0,9,{RISKY},0,0,D");
            sandbox
                .write("ann.csv", &format!("{HEADER}\n{good}\n\n{row}\n").replace('\n', line_end));
            let run = sandbox.run("audit --results ann.csv --columns players,seconds", RISKY);
            assert!(run.err.contains("ann.csv:5"), "{}", run.err);
            assert_eq!(run.fails(status, cause), "players,seconds\n1,9\n");
        }
    }
}

#[test]
fn a_copy_counts_once_and_other_files_are_not_taken_for_results() {
    let sandbox = Sandbox::new();
    let ann = results(&[(RISKY, true, 9, "D")]);
    sandbox.write("results/ann.csv", &ann);
    sandbox.write("results/copy.csv", &ann.replace(',', ";"));
    sandbox
        .write("results/joined.csv", &(ann.replace(",9,", ",20,") + &ann.replace(",9,", ",30,")));
    sandbox.write("results/other/pack.csv", "level,tier\n1,1\n");
    let audit = |options: &str| sandbox.run(&format!("audit --columns players {options}"), RISKY);
    let run = audit("--results results --results results/ann.csv");
    for place in ["copy.csv:2: these results", "ann.csv:2: these results", "pack.csv:1"] {
        assert!(run.err.replace('\\', "/").contains(place), "{}", run.err);
    }
    assert_eq!(run.ok(), "players\n3\n");
    audit("--results results/other/pack.csv").fails(1, "does not hold a playtester's results");
    audit("--results results/other").fails(1, "no .csv file in it");
    audit("--results missing.csv").fails(1, "missing.csv: cannot read it");
    audit("--results results --out results/ann.csv").fails(1, "is an input");
}

#[test]
fn only_a_players_latest_download_counts() {
    let (sandbox, levels) = (Sandbox::new(), rising("2..5"));
    sandbox.write("levels.txt", &levels.join("\n"));
    let mut attempts = levels.iter().map(|level| (&level[..], true, 20, "")).collect_vec();
    sandbox.write("later.csv", &results(&attempts));
    attempts[3] = (&levels[3], false, 5, "");
    sandbox.write("earlier.csv", &results(&attempts));
    // A shell's `*.csv` puts several files after one `--results`.
    for files in ["earlier.csv later.csv", "later.csv earlier.csv"] {
        let run = sandbox
            .run(&format!("audit levels.txt --results {files} --columns players,seconds"), "");
        assert_eq!(rows(&run.fails(0, "earlier.csv:2: these results")), [["1", "20"]; 4]);
    }
}

#[test]
fn a_pack_is_not_overwritten_and_a_change_to_it_is_reported() {
    let sandbox = Sandbox::new();
    sandbox.run("pack --example --out book", "").ok();
    sandbox.run("audit book --out book/index.html", "").fails(1, "is an input");
    assert_eq!(sandbox.run("audit book", "").err, "");
    sandbox.write("book/pack.txt", RISKY);
    sandbox.run("audit book", "").fails(0, "have changed since they were packed");
    sandbox.run("audit book/pack.txt", "").fails(0, "give the pack's folder");
    sandbox.run("audit book --sort surprise", "").fails(2, "add --results");
}

#[test]
fn results_without_layouts_are_matched_by_number_unless_that_is_ambiguous() {
    let sandbox = Sandbox::new();
    sandbox.write("levels.txt", &format!("{EXAMPLE}\n{RISKY}"));
    sandbox.write(
        "old.csv",
        "level,title,solved,moves,restarts,hints,seconds\n1,,false,,0,0,0\n2,,true,1,0,0,31\n",
    );
    let audit = |paths: &str| {
        sandbox.run(&format!("audit {paths} --results old.csv --columns players"), "")
    };
    assert_eq!(audit("levels.txt").fails(0, "matched by `level`"), "players\n0\n1\n");
    assert_eq!(audit("levels.txt levels.txt").fails(0, "old.csv:3"), "players\n0\n0\n0\n0\n");
}

#[test]
fn the_page_shows_the_findings_and_keeps_titles_as_text() {
    let (sandbox, levels) = (Sandbox::new(), rising("2..5"));
    sandbox.write(
        "secret/levels.txt",
        &format!("<i>Hard\n{EXAMPLE}\n{}\nR#O/###", levels[..3].join("\n")),
    );
    for (player, seconds) in [("ann", 5), ("bob", 6)] {
        sandbox.write(
            &format!("results/{player}.csv"),
            &results(&[(EXAMPLE, false, seconds, "RURD")]),
        );
    }
    sandbox.run("audit secret --results results --title <u>Mine --out audit.html", "").ok();
    let page = sandbox.read("audit.html");
    for words in [
        "Level 5 cannot be won.",
        "Level 1 comes too early",
        "2 players played 1 level. That is too little",
        "2 of 2 players tilted down in this position.",
        "The shortest way to this position is right, up, right.",
    ] {
        assert!(page.contains(words), "{words}");
    }
    assert!(["<i>", "<u>", "secret", "<script"].iter().all(|text| !page.contains(text)));

    sandbox
        .run("audit secret --where rank>1 --out audit.html", "")
        .fails(2, "--where applies to a table");
    sandbox.run("audit secret --title Mine", "").fails(2, "applies to the page");
    sandbox.run("audit secret missing.txt --out audit.html", "").fails(1, "left as it was");
    sandbox.run("audit --out audit.html", "").fails(1, "left as it was");
    sandbox.run("audit --out audit.html", &"R.O/...\n".repeat(10_001)).fails(3, "10,001 levels");
    assert_eq!(sandbox.read("audit.html"), page);
}

#[test]
fn levels_that_cannot_be_won_put_no_other_level_out_of_place() {
    let levels = format!("{}{}", "R#O/###\n".repeat(3), rising("2..7").join("\n"));
    let table = run("audit --columns rank,placed", &levels).ok();
    assert_eq!(column(&table, 0), ["", "", "", "4", "5", "6", "7", "8", "9"]);
    assert_eq!(column(&table, 1).concat(), "");
}

#[test]
fn the_names_of_the_files_do_not_change_an_audit() {
    let levels = rising("2..4");
    let player = |seconds| {
        results(&levels.iter().map(|level| (&level[..], true, seconds, "")).collect_vec())
    };
    for (joined, damaged) in [("a", "aa"), ("z", "zz")] {
        let sandbox = Sandbox::new();
        sandbox.write("levels.txt", &levels.join("\n"));
        for seconds in 1..=3 {
            sandbox.write(&format!("results/m{seconds}.csv"), &player(seconds));
        }
        sandbox.write(&format!("results/{joined}.csv"), &(1..=3).map(player).join(""));
        sandbox.write(&format!("results/{damaged}.csv"), &(player(1) + "damaged\n"));
        // The second run finds the first one's table among the results.
        for _ in 0..2 {
            sandbox
                .run("audit levels.txt --results results --out results/audit.csv", "")
                .fails(0, "only once");
            assert_eq!(column(&sandbox.read("results/audit.csv"), 8), ["3", "3", "3"]);
        }
    }
}
