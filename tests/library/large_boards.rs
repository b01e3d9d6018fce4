//! Tests of boards that are too large for the fast packings.

use rand::seq::IndexedRandom;
use tiltgraph::{Analysis, Board, Budget, EditKind, ErrorKind, ReportFile, WhatIf, solve, what_if};

use crate::{
    analyze,
    engine::assert_matches_simulator,
    export,
    support::{MEDIUM, assorted, assorted_rules, random_layout, rng, simulator::simulate},
};

/// Returns `layout` with more walls on its right, which makes it large and changes no cell's name.
fn widened(layout: &str, walls: usize) -> String {
    let widen =
        |line: &str| line.to_owned() + &"#".repeat(if line.contains(':') { 0 } else { walls });
    layout.split('/').map(widen).collect::<Vec<_>>().join("/")
}

/// Returns `layout` with a star on each of its empty cells.
fn painted(layout: &str) -> String {
    let stride = layout.find('/').unwrap() + 1;
    let star = |(at, _)| format!(" r{}c{}", at / stride, at % stride);
    format!("{layout}/stars:{}", layout.match_indices('.').map(star).collect::<String>())
}

#[test]
fn the_plain_packing_gives_the_results_of_the_fast_ones() {
    for (index, layout) in assorted(6).iter().chain(&assorted_rules(320)).enumerate() {
        // The wider boards need three bytes for a marble, if they are tall enough.
        let [fast, plain] =
            [0, [70, 1900][index % 2]].map(|walls| analyze(&widened(layout, walls)));
        let figures = |analysis: &Analysis| {
            let mut summary = analysis.summary();
            summary.retain(|(name, _)| !["cols", "walls"].contains(name));
            (summary, analysis.explanation())
        };
        assert_eq!(figures(&plain), figures(&fast), "{layout}");
        for file in [ReportFile::OptimalMoves, ReportFile::Transitions] {
            assert!(export(&plain, file) == export(&fast, file), "{file:?} of {layout}");
        }
    }
}

#[test]
fn a_plain_search_on_many_threads_numbers_states_as_the_fast_one_does() {
    let layout = MEDIUM.parse::<Board>().unwrap().layout();
    let [fast, plain] =
        [0, 70].map(|walls| export(&analyze(&widened(&layout, walls)), ReportFile::Transitions));
    assert!(plain == fast);
}

#[test]
fn every_packing_passes_a_limit_on_states_at_the_same_point() {
    for layout in assorted(2) {
        let boards = [0, 70].map(|walls| widened(&layout, walls).parse::<Board>().unwrap());
        for limit in 1..40 {
            let [fast, plain] = boards.each_ref().map(|board| {
                let graph = Analysis::of(board, Budget::new(limit));
                (solve(board, limit).ok(), graph.is_ok())
            });
            assert_eq!(plain, fast, "{layout} within {limit}");
        }
    }
}

#[test]
fn boards_with_many_stars_or_marbles_match_the_simulator() {
    let mut rng = rng(39);
    let shapes = [(12, 12, 0.25, 1, 0, 0), (20, 20, 0.45, 2, 1, 1), (12, 12, 0.9, 60, 20, 1)];
    let mut checked = 0;
    while checked < 30 {
        let shape = *shapes.choose(&mut rng).unwrap();
        let layout = random_layout(&mut rng, shape);
        let layout = if shape.3 < 3 { painted(&layout) } else { layout };
        if simulate(&layout, 500).is_some_and(|graph| graph.nodes.len() > 10) {
            assert_matches_simulator(&layout);
            checked += 1;
        }
    }
}

#[test]
fn the_last_of_1024_stars_counts() {
    let row = |stars: usize| {
        painted(&format!("{0}/#R{1}#/{0}", "#".repeat(stars + 3), ".".repeat(stars)))
    };
    assert_eq!(analyze(&row(1024)).optimal_moves(), Some(1));
    let blocked = analyze(&row(1024).replace("/stars", "/thin walls: r1c1024-r1c1025/stars"));
    assert!(blocked.why_unsolvable().unwrap().contains("star at r1c1025"));
    let error = row(1500).parse::<Board>().unwrap_err();
    assert_eq!(error.cause(), "the board has 1,500 stars, and the limit is 1,024");
}

#[test]
fn the_count_of_edits_is_known_before_they_are_tried() {
    for layout in assorted_rules(16).into_iter().filter(|layout| layout.len() < 200) {
        let board: Board = layout.parse().unwrap();
        for kind in EditKind::ALL.chunks(1) {
            let counted = WhatIf::new(&board, kind, Budget::default()).unwrap().rows_at_most();
            let valid = what_if(&board, kind).count();
            assert!(counted >= valid, "{kind:?} of {layout}");
            assert!(counted == valid || kind != [EditKind::MoveWall] || layout.contains(':'));
        }
    }
    let rink: Board = random_layout(&mut rng(1), (300, 300, 0.1, 1, 0, 1)).parse().unwrap();
    let refusal = WhatIf::new(&rink, EditKind::ALL, Budget::default()).unwrap_err();
    assert_eq!(refusal.kind(), ErrorKind::TooLarge);
}
