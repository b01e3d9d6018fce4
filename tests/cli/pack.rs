//! Tests of `tiltgraph pack`: which levels it picks, its tiers and its hints.

use itertools::Itertools;

use crate::{
    Sandbox, project, rows, run,
    support::{assorted_rules, mirrored},
};

fn drafts() -> String {
    run("generate --size 8x8 --moves 2..25 --count 72 --seed 1", "").ok()
}

#[test]
fn pack_says_which_boards_it_left_out_and_why() {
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
fn picked_levels_get_harder_by_equal_ratios() {
    let sandbox = Sandbox::new();
    sandbox.run("pack --sort optimal_moves --pick 5 --out book", &drafts()).ok();
    // The lengths rise from 2 to 25 in four steps, so each step multiplies by the fourth root of
    // 25/2.
    let moves: Vec<String> =
        rows(&sandbox.read("book/pack.csv")).into_iter().map(|row| row[4].clone()).collect();
    assert_eq!(moves, ["2", "4", "7", "13", "25"]);
}

#[test]
fn a_pick_avoids_two_levels_that_are_solved_alike() {
    let sandbox = Sandbox::new();
    let boards =
        ["RO../....", "R.../..#O", "R.../.##O", "..O./..../R.#.", "R.#./#.../###O"].join("\n");
    let patterns = |count: usize| {
        let made =
            sandbox.run(&format!("pack --sort optimal_moves --pick {count} --out book"), &boards);
        let patterns = rows(&sandbox.run("batch book/pack.txt --columns pattern", "").ok());
        (patterns.into_iter().unique().count(), made.err.contains("with the solution of another"))
    };
    assert_eq!([patterns(3), patterns(4)], [(3, false), (3, true)]);
}

#[test]
fn each_path_can_be_a_tier() {
    let sandbox = Sandbox::new();
    let generate = |options| {
        run(&format!("generate --size 7x7 --moves 3..9 --count 42 --seed 1 {options}"), "").ok()
    };
    sandbox.write("b/Late.v2.txt", &generate("--stars 2"));
    sandbox.write("None.txt", "R#O/###");
    sandbox.write("a.world/one.txt", &generate(""));
    let made =
        sandbox.run("pack b/Late.v2.txt None.txt a.world --tiers file --pick 8 --out book", "");
    assert!(made.err.contains("the tier None has no level"), "{}", made.err);
    let levels = rows(&sandbox.read("book/pack.csv"));
    let tiers =
        levels.iter().map(|row| (&row[1][..], &row[11][..])).dedup_with_count().collect_vec();
    assert_eq!(tiers, [(8, ("1", "Late.v2")), (8, ("2", "a.world"))]);
    assert!(levels.iter().map(|row| (&row[1], row[10].parse::<f64>().unwrap())).is_sorted());
    assert!(sandbox.read("book/index.html").contains("easiest first in each"));
}

fn layouts(sandbox: &Sandbox, book: &str) -> Vec<String> {
    crate::column(&sandbox.read(&format!("{book}/pack.csv")), 3)
}

#[test]
fn a_tier_picks_the_same_levels_whatever_the_other_tiers_are() {
    let sandbox = Sandbox::new();
    let world =
        |seed| run(&format!("generate --size 7x7 --moves 3..9 --count 35 --seed {seed}"), "").ok();
    sandbox.write("A.txt", &world(1));
    // The second world repeats some of the first world's drafts.
    sandbox.write("B.txt", &(world(2) + &world(1).lines().take(80).join("\n")));
    let picked = |worlds: &str| {
        sandbox.run(&format!("pack {worlds} --tiers file --pick 6 --out book"), "").ok();
        layouts(&sandbox, "book")
    };
    let alone =
        [picked("A.txt"), picked("B.txt")].concat().into_iter().sorted().dedup().collect_vec();
    for worlds in ["A.txt B.txt", "B.txt A.txt"] {
        assert_eq!(picked(worlds).into_iter().sorted().collect_vec(), alone);
    }
}

#[test]
fn preferred_levels_stay_and_a_note_names_those_that_go() {
    let (sandbox, drafts) = (Sandbox::new(), drafts());
    let pack = |options: &str| {
        let made = sandbox.run(&format!("pack {options} --out book"), &drafts);
        assert_eq!(made.status, 0, "{}", made.err);
        (layouts(&sandbox, "book"), made.err)
    };
    let (first, _) = pack("--pick 10");
    assert_eq!(pack("--pick 10 --prefer book").0, first);
    let (more, notes) = pack("--pick 13 --prefer book/pack.txt");
    assert!(
        more.len() == 13
            && first.iter().all(|level| more.contains(level))
            && !notes.contains("gone")
    );
    let (fewer, notes) = pack("--pick 12 --prefer book/pack.txt");
    let gone = more.iter().positions(|level| !fewer.contains(level)).exactly_one().unwrap() + 1;
    assert!(notes.contains(&format!("level {gone} of the earlier pack has gone")), "{notes}");

    sandbox
        .run("pack --pick 5 --prefer missing.txt --out book", &drafts)
        .fails(1, "left as it was");
    assert!(pack("--pick 5 --prefer R.O/...").1.contains("nothing from --prefer R.O/..."));
    assert!(pack("--pick 4").1.contains("have gone; --prefer"));
}

#[test]
fn the_given_order_can_be_kept_and_the_curve_still_shows_difficulty() {
    let sandbox = Sandbox::new();
    let hardest_first = run("batch --sort player_moves --reverse --format boards", &drafts()).ok();
    sandbox.run("pack --pick 9 --out rising", &hardest_first).ok();
    for order in ["--keep-order", "--sort board"] {
        let made = sandbox.run(&format!("pack {order} --pick 9 --bom --out book"), &hardest_first);
        assert!(!made.err.contains("leave out"), "{}", made.err);
        assert!(layouts(&sandbox, "book").iter().eq(layouts(&sandbox, "rising").iter().rev()));
        assert!(sandbox.read("book/index.html").contains("The height is <code>player_moves"));
        assert!(sandbox.read("book/pack.csv").starts_with("\u{FEFF}level,"));
    }
}

#[test]
fn a_jump_in_difficulty_is_reported_with_a_condition_that_removes_it() {
    let sandbox = Sandbox::new();
    let boards = ["5..12", "30"]
        .map(|moves| run(&format!("generate --size 9x9 --moves {moves} --seed 1"), "").ok());
    let pack = |options: &str| {
        sandbox
            .run(&format!("pack --sort optimal_moves {options} --out book"), &boards.concat())
            .err
    };
    assert!(pack("").contains(r#"leave out level 9 with --where "optimal_moves != 30""#));
    assert!(!pack("--where optimal_moves!=30").contains("grows"));
    assert!(sandbox.read("book/index.html").contains("shortest first"));
}

#[test]
fn the_hints_in_game_json_match_the_best_moves_in_a_report() {
    let sandbox = Sandbox::new();
    let made = sandbox.run("pack --game --out book", &assorted_rules(16).join("\n"));
    let game: Vec<serde_json::Value> =
        serde_json::from_str(&sandbox.read("book/game.json")).unwrap();
    let mut hints = 0;
    for level in &game {
        let words =
            |key: &str| level[key].as_array().unwrap().iter().map(|word| word.as_str().unwrap());
        let lists = ["thin_walls", "red_targets", "blue_targets", "stars"].into_iter();
        let lists = lists.filter(|&key| words(key).next().is_some());
        let lists =
            lists.map(|key| format!("\n{}: {}", key.replace('_', " "), words(key).join(" ")));
        sandbox
            .run("analyze --out report", &(words("rows").join("\n") + &lists.collect::<String>()))
            .ok();
        let states = rows(&sandbox.read("report/optimal_moves.csv"));
        let expected = states
            .iter()
            .map(|row| (format!("{};{};{}", row[1], row[2], row[8]), row[6].clone().into()));
        assert_eq!(level["hints"], serde_json::Value::Object(expected.collect()));
        assert_eq!(level["par"].to_string(), states[0][5]);
        hints += states.len();
    }
    assert!(
        game.len() > 3 && made.err.replace(',', "").contains(&format!("will have {hints} hints"))
    );

    sandbox.run("pack --example --out book", "").ok();
    assert!(!sandbox.path("book/game.json").exists(), "its hints would be stale");
    let large = std::fs::read_to_string(project("benches/boards/maze.txt")).unwrap();
    sandbox.run("pack --game --player-budget 0 --out large", &large).fails(3, "states <= 100000");
}
