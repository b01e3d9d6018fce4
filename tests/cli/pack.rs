use crate::{Sandbox, rows, run, support::mirrored};

fn drafts() -> String {
    run("generate --size 8x8 --moves 2..25 --count 72 --seed 1", "").ok()
}

#[test]
fn it_says_what_it_left_out_and_why() {
    let sandbox = Sandbox::new();
    let easy = "####/#R.#/##O#/####";
    let pack = format!(
        "=Easy <b>\n{easy}\n{}\nR#O/###\n#####/#R.O#/#####\n{}\n",
        mirrored(easy),
        crate::support::EXAMPLE
    );
    let made = sandbox.run("pack --where optimal_moves>1 --tiers 9 --out book", &pack);
    for reason in [
        "1 board that cannot be won (the first at <stdin>:4)",
        "1 board for --where",
        "1 board for repeating",
    ] {
        assert!(made.err.contains(reason), "{}", made.err);
    }
    let levels = rows(&sandbox.read("book/pack.csv"));
    assert_eq!([&levels[0][..3], &levels[1][..3]], [["1", "1", "'=Easy <b>"], ["2", "2", ""]]);
    assert_eq!(
        sandbox.run("batch book/pack.txt --columns title", "").ok(),
        "title\n'=Easy <b>\nLevel 2\n"
    );
    assert!(
        ["index.html", "cards.html"]
            .iter()
            .all(|page| !sandbox.read(&format!("book/{page}")).contains("Easy <b>"))
    );

    sandbox.run("pack book/pack.txt --out book", "").fails(1, "is an input");
    sandbox.run("pack --out none", "R#O/###").fails(1, "no board is left");
    assert_eq!(sandbox.list(""), ["book"]);
}

#[test]
fn a_pick_rises_in_equal_ratios() {
    let sandbox = Sandbox::new();
    sandbox.run("pack --sort optimal_moves --pick 5 --out book", &drafts()).ok();
    // Each step is the fourth root of 25 over 2.
    let moves: Vec<String> =
        rows(&sandbox.read("book/pack.csv")).into_iter().map(|row| row[4].clone()).collect();
    assert_eq!(moves, ["2", "4", "7", "13", "25"]);
}

#[test]
fn a_pick_avoids_near_copies_when_it_can() {
    let sandbox = Sandbox::new();
    let boards =
        ["RO../....", "R.../..#O", "R.../.##O", "R#../O...", "R.../#..O/....", "R.#./#.../###O"];
    let boards = [boards[0], boards[1], boards[2], "..O./..../R.#.", boards[5]].join("\n");
    sandbox.run("pack --sort optimal_moves --pick 4 --out book", &boards).ok();
    let solutions: Vec<String> =
        rows(&sandbox.read("book/pack.csv")).into_iter().map(|row| row[5].clone()).collect();
    assert_eq!(solutions.iter().filter(|solution| *solution == "RD").count(), 1, "{solutions:?}");
}
