//! Tests of each measure, on boards small enough to work out on paper and against independent
//! methods.

use rand::RngExt;
use tiltgraph::{
    Analysis, DeadEnd,
    petgraph::{
        algo::{dominators::simple_fast, kosaraju_scc},
        visit::EdgeRef,
    },
};

use crate::{
    analyze, letters,
    support::{
        EXAMPLE, MEDIUM, assorted, assorted_rules, rng,
        simulator::{play, simulate},
    },
};

/// Asserts that `value` is present, and that its relative error is at most `tolerance`.
fn assert_close(value: Option<f64>, expected: f64, tolerance: f64) {
    let value = value.unwrap();
    assert!((value - expected).abs() <= tolerance * expected, "{value} is not near {expected}");
}

/// This is the worked example of `docs/difficulty.md`: R leads to the corner, from which D wins.
#[test]
fn the_corner_example_has_the_documented_figures() {
    let analysis = analyze("R./#O").with_move_limit(4);
    assert_eq!((analysis.states(), analysis.transitions(), analysis.dead_ends()), (2, 3, 0));
    assert_eq!((analysis.components(), analysis.bottlenecks()), (1, Some(1)));
    // A random player reaches the corner on moves 1 and 3, and wins from it half of the time.
    assert_eq!(analysis.random_win(), Some(0.75));
    // Each try takes two moves. In the corner, the winning move has weight 26 and the other 1.
    assert_close(analysis.player_moves(), 2.0 * 27.0 / 26.0, 1e-12);
}

#[test]
fn a_losing_move_restarts_the_model_player() {
    // R drops red and leaves blue at the wall; D drops blue.
    let analysis = analyze("R.O#/###B/###O");
    assert_eq!(
        (analysis.states(), analysis.losing_moves(), analysis.bottlenecks()),
        (1, 1, Some(0))
    );
    assert_eq!(analysis.random_win(), Some(0.5));
    assert_close(analysis.player_moves(), 27.0 / 26.0, 1e-12);
}

#[test]
fn two_separate_routes_have_no_bottleneck() {
    let analysis = analyze("R../.#./..O");
    assert_eq!(letters(&analysis.solution().unwrap()), "DR");
    assert_eq!((analysis.optimal_solutions(), analysis.bottlenecks()), (Some(2), Some(0)));
}

#[test]
fn dead_ends_are_classified_as_stuck_doomed_or_trapped() {
    for (layout, kind) in
        [("R#O/###", DeadEnd::Stuck), ("RBO/###", DeadEnd::Doomed), ("R.#O/####", DeadEnd::Trapped)]
    {
        let analysis = analyze(layout);
        assert_eq!(analysis.dead_end(analysis.graph().start()), Some(kind));
        assert_eq!((analysis.optimal_solutions(), analysis.random_win()), (Some(0), Some(0.0)));
        assert_eq!(
            (analysis.max_distance(), analysis.bottlenecks(), analysis.player_moves()),
            (None, None, None)
        );
    }
    let example = analyze(EXAMPLE);
    assert_eq!((example.dead_ends(), example.trap_moves(), example.losing_moves()), (3, 2, 2));
}

#[test]
fn the_count_of_shortest_solutions_matches_brute_force() {
    for layout in assorted(6).iter().filter(|layout| layout.len() < 300) {
        let analysis = analyze(layout);
        let Some(length @ ..=5) = analysis.optimal_moves() else { continue };
        let mut words = vec![String::new()];
        for _ in 0..length {
            words.retain(|word| play(layout, word).contains('/'));
            words = words
                .iter()
                .flat_map(|word| "DLRU".chars().map(move |next| format!("{word}{next}")))
                .collect();
        }
        words.retain(|word| play(layout, word) == "won");
        assert_eq!(analysis.optimal_solutions(), Some(words.len() as u64), "{layout}");
        assert_eq!(letters(&analysis.solution().unwrap()), words[0]);
    }
}

#[test]
fn components_and_bottlenecks_agree_with_petgraph() {
    for layout in assorted(20).into_iter().chain(assorted_rules(160)).chain([MEDIUM.to_owned()]) {
        let analysis = analyze(&layout);
        let graph = analysis.graph();
        assert_eq!(analysis.components(), kosaraju_scc(graph.petgraph()).len() - 2, "{layout}");
        let dominators = simple_fast(graph.petgraph(), graph.start());
        let gates = dominators.strict_dominators(graph.won()).map(|gates| gates.count() - 1);
        assert_eq!(analysis.bottlenecks(), gates, "{layout}");
    }
}

/// Returns boards that need at least three moves, and that random play wins often enough to sample.
fn boards_to_play() -> Vec<(String, Analysis)> {
    let analysed = assorted(12)
        .into_iter()
        .chain([EXAMPLE.to_owned()])
        .map(|layout| (layout.clone(), analyze(&layout)));
    let boards: Vec<_> = analysed
        .filter(|(_, a)| a.random_win() > Some(0.02) && a.optimal_moves() > Some(2))
        .collect();
    assert!(boards.len() >= 8);
    boards
}

#[test]
fn random_win_agrees_with_seeded_play() {
    const GAMES: usize = 40_000;
    let mut rng = rng(2);
    for (layout, analysis) in boards_to_play() {
        let simulation = simulate(&layout, 600).unwrap();
        let mut targets = vec![Vec::new(); simulation.nodes.len()];
        simulation.moves.iter().for_each(|&(source, _, target)| targets[source].push(target));
        let mut step = |node: usize, _| match targets[node].len() {
            0 => node,
            moves => targets[node][rng.random_range(0..moves)],
        };
        let wins = (0..GAMES).filter(|_| (0..10).fold(0, &mut step) == analysis.states()).count();
        let chance = analysis.random_win().unwrap();
        let deviation = (chance * (1.0 - chance) / GAMES as f64).sqrt();
        assert!((wins as f64 / GAMES as f64 - chance).abs() <= 4.5 * deviation, "{layout}");
    }
}

#[test]
fn player_moves_agrees_with_seeded_play() {
    const GAMES: usize = 20_000;
    let mut rng = rng(3);
    for (_, analysis) in boards_to_play() {
        let graph = analysis.graph();
        let mut total = 0;
        for _ in 0..GAMES {
            let mut node = graph.start();
            while let Some(distance @ 1..) = analysis.distance(node) {
                let weight = |target| {
                    distance + if analysis.distance(target) == Some(distance - 1) { 25 } else { 0 }
                };
                let targets = || graph.petgraph().edges(node).map(|edge| edge.target());
                let mut draw = rng.random_range(0..targets().map(weight).sum::<usize>()) as isize;
                let picked = targets().find(|&target| {
                    draw -= weight(target) as isize;
                    draw < 0
                });
                node = picked
                    .filter(|&target| analysis.distance(target).is_some())
                    .unwrap_or(graph.start());
                total += 1;
            }
        }
        assert_close(analysis.player_moves(), f64::from(total) / GAMES as f64, 0.02);
    }
}

/// Returns the layout of a corridor that turns at every tilt, and takes `moves` tilts to win.
fn staircase(moves: usize) -> String {
    let mut grid = vec![vec!['#'; moves / 2 + 2]; moves / 2 + 2];
    for step in 0..=moves {
        grid[step / 2][step.div_ceil(2)] = if step == 0 {
            'R'
        } else if step == moves {
            'O'
        } else {
            '.'
        };
    }
    grid.iter().map(String::from_iter).collect::<Vec<_>>().join("/")
}

#[test]
fn player_moves_matches_the_recurrence_for_a_long_corridor() {
    // The expected number of moves from distance d to distance d - 1 is t(d) = (1 + back × t(d +
    // 1)) / forward, where `forward` and `back` are the probabilities of the two moves.
    let (mut step, mut total) = (1.0, 1.0);
    for distance in (1..120).rev().map(f64::from) {
        let forward = (distance + 25.0) / (2.0 * distance + 25.0);
        step = (1.0 + (1.0 - forward) * step) / forward;
        total += step;
    }
    assert_close(analyze(&staircase(120)).player_moves(), total, 1e-9);
}

#[test]
fn player_moves_is_found_on_a_large_graph_unless_past_its_budget() {
    let analysis = analyze(MEDIUM);
    assert_close(analysis.player_moves(), 20.0541, 3e-6);
    assert_eq!(analysis.with_player_budget(0).player_moves(), None);
}

#[test]
fn random_win_converges_with_the_largest_move_limit() {
    assert_close(analyze("R./#O").with_move_limit(usize::MAX).random_win(), 1.0, 1e-12);
    let long = analyze(EXAMPLE).with_move_limit(5000).random_win();
    assert_eq!(analyze(EXAMPLE).with_move_limit(usize::MAX).random_win(), long);
}
