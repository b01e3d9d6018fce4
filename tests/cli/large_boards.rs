//! Tests that the commands stay usable on large boards.

use crate::{
    Sandbox, run,
    support::{random_layout, rng},
};

/// Returns a square board whose one corridor is a staircase, so that every cell or two takes a move.
fn staircase(side: usize) -> String {
    let mut rows = vec![vec!['#'; side]; side];
    let mut end = 1;
    for top in (0..side - 6).step_by(5) {
        let start = end;
        end = side - 1 - start;
        for step in 1..side - 1 {
            let col = if start == 1 { step } else { side - 1 - step };
            [1..4, 1..2, 1..4, 3..4][step % 4].clone().for_each(|row| rows[top + row][col] = '.');
        }
        (3..6).for_each(|row| rows[top + row][end] = '.');
    }
    let last = rows.iter().rposition(|row| row.contains(&'.')).unwrap();
    (rows[1][1], rows[last][end]) = ('R', 'O');
    rows.iter().map(|row| String::from_iter(row) + "\n").collect()
}

#[test]
fn a_wide_board_with_a_long_solution_fits_the_terminal_and_the_page() {
    let sandbox = Sandbox::new();
    let text = sandbox.run("analyze --out report", &staircase(400)).ok();
    assert!(text.contains("too large to show") && text.contains("red: r1c1"), "{text}");
    assert!(
        text.lines().count() < 60 && text.lines().all(|line| line.chars().count() <= 84),
        "{text}"
    );
    let page = sandbox.read("report/report.html");
    assert!(page.len() < 1_000_000 && page.contains("too large to play"), "{}", page.len());
    assert_eq!(sandbox.run("solve report/board.txt", "").ok(), run("solve", &staircase(400)).ok());
}

#[test]
fn a_page_that_cannot_hold_the_solution_says_so() {
    let sandbox = Sandbox::new();
    sandbox.run("analyze --out plain", &staircase(60)).ok();
    assert!(!sandbox.read("plain/report.html").contains("too large to play"));
    // Each of these positions lists hundreds of marbles, all but one of them walled in.
    let stairs = staircase(100);
    let rows: Vec<&str> = stairs.lines().collect();
    let cells = format!("#{}#\n{}\n", "B".repeat(98), "#".repeat(100)).repeat(5);
    let crowded = format!(
        "100 100\n{}\n{}\n{}\n{cells}",
        rows[..85].join("\n"),
        rows[85].replace('.', "O"),
        [rows[0]; 4].join("\n")
    );
    sandbox.run("analyze --out crowded", &crowded).ok();
    let page = sandbox.read("crowded/report.html");
    assert!(page.len() < 5_000_000 && page.contains("too many positions"));
}

#[test]
fn work_that_is_too_large_is_refused_with_its_size() {
    let rink = random_layout(&mut rng(1), (1000, 1000, 0.02, 1, 1, 1));
    run("what-if", &rink).fails(3, "would try 996,001 edits");
    run("starts", &rink).fails(3, "placements");
    run("batch --columns idle_pieces", &rink).fails(3, "counting idle pieces would try");
    run("pack --out pack", &rink).fails(3, "1000×1000");
    run("graph --view board", &rink).fails(3, "SVG");
    assert!(run("graph --view board --format svg", &rink).ok().contains(r#"width="30000""#));
}

#[test]
fn a_board_past_the_limit_is_refused_with_its_own_size() {
    let tall = |rows: usize| format!("#####\n{}#R.O#\n#####\n", "#...#\n".repeat(rows - 3));
    run("solve", &tall(2048)).ok();
    run("solve", &tall(5000)).fails(3, "the board is 5000×5, and the limit is 2048×2048");
    run("solve", &tall(50_000)).fails(3, "further rows were not counted");
}

#[test]
fn the_default_limit_is_lower_for_large_states() {
    let crowd = random_layout(&mut rng(1), (48, 48, 0.2, 500, 0, 1));
    run("starts", &crowd).fails(3, "the limit is 1,800,000");
    run("starts --max-states 20000000", &crowd).fails(3, "the limit is 20,000,000");
    run("analyze --max-states 500", &crowd).fails(3, "a state takes about 1,090 bytes");
}
