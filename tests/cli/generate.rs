//! Tests of `tiltgraph generate`.

use std::collections::HashSet;

use crate::{
    Sandbox, column, rows, run,
    support::{mirrored, rotated},
};

#[test]
fn generated_boards_meet_the_request_on_any_number_of_threads() {
    let request = "generate --size 7x7 --red 2 --blue 2 --moves 15 --count 8 --unique --no-dead-ends --seed 1";
    let boards = run(request, "").ok();
    let figures = run(
        "batch --columns rows,red_marbles,blue_marbles,optimal_moves,optimal_solutions,dead_ends",
        &boards,
    )
    .ok();
    assert_eq!(rows(&figures), [["7", "2", "2", "15", "1", "0"]; 8]);
    let limited =
        |threads| run(&format!("{request} --max-states 400 --threads {threads}"), "").ok();
    assert_eq!(limited(1), limited(6));
}

#[test]
fn no_board_is_a_rotation_or_mirror_image_of_another_even_when_few_exist() {
    let boards = run("generate --size 4x5 --moves 2 --count 500 --effort 30000 --seed 1", "")
        .fails(3, "of 500 boards");
    let layouts = column(&run("batch --columns layout", &boards).ok(), 0);
    let least = |layout: &String| {
        let turns =
            std::iter::successors(Some(layout.clone()), |layout| Some(rotated(layout))).take(4);
        turns.flat_map(|layout| [mirrored(&layout), layout]).min()
    };
    assert!(layouts.len() > 3);
    assert_eq!(layouts.iter().map(least).collect::<HashSet<_>>().len(), layouts.len());
}

#[test]
fn a_run_without_a_seed_prints_the_seed_that_it_picked() {
    let first = run("generate --size 8x8 --moves 6", "");
    let seed = first.err.split_whitespace().last().unwrap();
    assert_eq!(run(&format!("generate --size 8x8 --moves 6 --seed {seed}"), "").ok(), first.out);
}

#[test]
fn test_files_cover_the_range_and_replace_nothing() {
    let sandbox = Sandbox::new();
    let request = "generate --size 8x8 --moves 9..11 --seed 1 --out cases";
    sandbox.run(request, "").ok();
    assert_eq!(sandbox.list("cases"), ["001.in", "002.in", "003.in"]);
    assert_eq!(
        sandbox.run("batch cases --columns optimal_moves", "").ok(),
        "optimal_moves\n9\n10\n11\n"
    );
    sandbox.write("cases/001.in", "mine");
    sandbox.run(request, "").fails(1, "will not replace");
    assert_eq!(sandbox.read("cases/001.in"), "mine");
}

#[test]
fn the_hardest_search_says_that_its_best_is_not_proven() {
    let search = |threads| {
        run(
            &format!("generate --size 8x8 --hardest --effort 40000 --seed 1 --threads {threads}"),
            "",
        )
    };
    let found = search(1);
    let moves: usize = run("solve --judge 15653", &found.out).ok().trim().parse().unwrap();
    assert!(moves >= 30);
    assert!(found.err.contains(&format!(
        "{moves} moves is the best found in 40,000 boards, not a proven maximum"
    )));
    assert_eq!(search(3).ok(), found.out);
}

#[test]
fn impossible_requests_are_refused_at_once() {
    run("generate --size 4x4 --red 2 --blue 2 --moves 3", "").fails(2, "do not fit");
    run("generate --size 4x4 --moves 50", "").fails(3, "more than 1 move");
    run("generate --size 67x9 --moves 5", "").fails(3, "66×66");
    run("generate --size 20x20 --red 32 --moves 5", "").fails(3, "limit for this task is 32");
    run("generate --size 9x9 --moves 5..2", "").fails(2, "smaller number first");
    run("generate --size 9x9", "").fails(2, "--hardest");
}

#[test]
fn boards_stay_in_their_family() {
    let cards = run(
        "generate --family thinkfun --moves 4..15 --unique --minimal --where states>20 --seed 2",
        "",
    )
    .ok();
    let table = rows(&run("batch --columns layout,optimal_moves,idle_pieces,optimal_solutions,states,red_marbles,blue_marbles", &cards).ok());
    for (moves, row) in (4..=15).zip(&table) {
        let [states, red, blue] = [4, 5, 6].map(|column| row[column].parse::<usize>().unwrap());
        assert_eq!(row[1..4], [moves.to_string(), "0".to_owned(), "1".to_owned()]);
        assert!(
            row[0].find('O') == Some(27)
                && row[0].matches('#').count() <= 30
                && states > 20
                && red <= 2
                && blue <= 4,
            "{row:?}"
        );
    }
    let mazes = run("generate --size 6x6 --walls 0 --thin-walls 3..5 --stars 2 --targets --moves 9 --count 3 --seed 1", "").ok();
    let figures = run("batch --columns optimal_moves,holes,stars,targets --where thin_walls>2 --where thin_walls<6", &mazes).ok();
    assert_eq!(rows(&figures), [["9", "0", "2", "2"]; 3]);
}

#[test]
fn random_boards_are_drawn_evenly() {
    let boards = run("generate --size 3x6 --blue 0..1 --random --count 19200 --seed 1", "").ok();
    let counts = itertools::Itertools::counts(boards.lines().filter(|line| line.contains('O')));
    // There are 48 boards without blue and 48 with it, so each should appear 200 times, with a
    // standard deviation of 14.
    assert_eq!(counts.len(), 96);
    assert!(counts.values().all(|count| (140..260).contains(count)), "{counts:?}");
}

#[test]
fn a_small_family_has_a_proven_maximum() {
    let found = run("generate --size 6x6 --hardest --seed 1", "");
    assert!(found.err.contains("17 moves is the proven maximum"), "{}", found.err);
    assert!(run("solve", &found.out).ok().starts_with("17 "));
    run("generate --size 6x6 --moves 18 --seed 1", "").fails(3, "more than 17 moves");
}

#[test]
fn a_small_family_that_has_no_census_is_proven_board_by_board() {
    let frame = "R...#/.#B../...O.";
    let best = |boards: &str| -> Vec<usize> {
        let moves = crate::rows(&run("batch --columns optimal_moves", boards).ok());
        moves.iter().filter_map(|row| row[0].parse().ok()).collect()
    };
    for family in
        [&format!("--from {frame} --walls 0..1"), "--size 5x5 --symmetry mirror --walls 0..2"]
    {
        let found = run(&format!("generate {family} --hardest --count 3 --seed 1"), "");
        assert!(found.err.contains("is the proven maximum"), "{}", found.err);
        let drawn = run(&format!("generate {family} --random --count 40000 --seed 1"), "").ok();
        let found = best(&found.out);
        assert!(found.len() == 3 && found.is_sorted_by(|a, b| a >= b), "{found:?}");
        assert_eq!(Some(found[0]), best(&drawn).into_iter().max());
    }
    run(&format!("generate --from {frame} --hardest --where optimal_moves>90 --seed 1"), "")
        .fails(3, "no board of this family meets the demands");
    let few = "generate --size 4x5 --stars 2 --hardest --where idle_pieces<=3 --seed 1 --count";
    assert_eq!(best(&run(&format!("{few} 40"), "").ok()).len(), 40);
    run(&format!("{few} 400"), "").fails(3, "no other puzzle");
    let limited = run(&format!("generate --from {frame} --hardest --max-states 9 --seed 1"), "");
    assert!(!limited.err.contains("is the proven maximum"), "{}", limited.err);
}

#[test]
fn a_shortfall_names_its_cause() {
    run("generate --size 4x4 --moves 1 --count 1000 --seed 1", "")
        .fails(3, "the same puzzles again");
    run("generate --size 9x9 --red 3 --moves 30 --max-states 20 --effort 2000 --seed 1", "")
        .fails(3, "raise --max-states");
    let crowded = format!("{}O/{}", "R".repeat(12), vec![".".repeat(13); 12].join("/"));
    run("starts", &crowded)
        .fails(3, "help: that is above the highest possible limit: use fewer marbles");
}
