//! Tests that the engine agrees with the simulator, and that every graph has the properties that it
//! must.

use tiltgraph::{
    Board, ErrorKind, Outcome, ReportFile, StateGraph, Tilt,
    petgraph::{
        algo::dijkstra,
        visit::{EdgeRef, Reversed},
    },
    solve,
};

use crate::{
    analyze, export, letters,
    support::{
        EXAMPLE, MEDIUM, assorted, assorted_rules, mirrored, rotated,
        simulator::{play, simulate, tilt},
    },
};

pub fn assert_matches_simulator(layout: &str) {
    let expected = simulate(layout, 200_000).unwrap();
    let graph = StateGraph::explore(&layout.parse().unwrap(), 200_000).unwrap();
    let name = |node| match graph.board(node) {
        Some(board) => board.layout(),
        None if node == graph.won() => "won".to_owned(),
        None => "lost".to_owned(),
    };
    assert!(graph.petgraph().node_indices().map(name).eq(expected.nodes), "states of {layout}");
    let edges = graph.petgraph().edge_references();
    let letter = |tilt: &Tilt| tilt.to_string().remove(0);
    let mut moves: Vec<_> = edges
        .map(|edge| (edge.source().index(), letter(edge.weight()), edge.target().index()))
        .collect();
    moves.sort_unstable();
    assert!(moves == expected.moves, "moves of {layout}");
}

#[test]
fn every_packing_builds_the_simulators_graph() {
    assorted(8)
        .iter()
        .chain(&assorted_rules(320))
        .for_each(|layout| assert_matches_simulator(layout));
}

#[test]
fn a_graph_built_on_many_threads_matches_the_simulator() {
    assert_matches_simulator(&MEDIUM.parse::<Board>().unwrap().layout());
}

#[test]
fn large_graphs_of_multi_word_states_match_the_simulator() {
    let mut rng = crate::support::rng(5);
    for shape in [
        (6, 7, 0.1, 6, 4, 1),
        (8, 8, 0.15, 28, 4, 1),
        (66, 5, 0.2, 12, 6, 1),
        (66, 66, 0.72, 22, 10, 2),
    ] {
        let layouts = std::iter::repeat_with(|| crate::support::random_layout(&mut rng, shape));
        // The engine is used only to choose a board. The simulator finds the states independently.
        let is_sizeable = |layout: &String| {
            let graph = StateGraph::explore(&layout.parse().unwrap(), 12_000);
            graph.is_ok_and(|graph| graph.state_count() > 2000)
        };
        assert_matches_simulator(
            &layouts.take(400).find(is_sizeable).unwrap_or_else(|| panic!("{shape:?}")),
        );
    }
}

#[test]
fn boards_with_stars_and_many_marbles_match_the_simulator() {
    // The states of these boards take two, four and nine words. All but two marbles are walled in.
    for (side, marbles) in [(9, 5), (20, 14), (66, 32)] {
        let mut rows = vec!["#".repeat(side); side];
        rows[1].replace_range(1..marbles - 1, &"B".repeat(marbles - 2));
        for (row, cells) in [(side - 5, "R..#."), (side - 4, "..B.."), (side - 3, ".#...")] {
            rows[row].replace_range(1..6, cells);
        }
        let stars = format!("stars: r{}c5 r{}c2 r{}c4", side - 5, side - 4, side - 3);
        assert_matches_simulator(&format!("{}/{stars}", rows.join("/")));
    }
}

#[test]
fn a_column_of_32_marbles_on_the_largest_small_board_matches_the_simulator() {
    for (first, last) in [('O', '.'), ('.', 'O'), ('.', '.')] {
        let mut rows = vec!["#".repeat(66); 66];
        for (row, text) in rows.iter_mut().enumerate().take(65).skip(1) {
            let cell = [first, '.', 'R', last]
                [usize::from(row > 1) + usize::from(row > 20) + usize::from(row == 64)];
            text.replace_range(
                64..65,
                &if (53..64).contains(&row) { '.' } else { cell }.to_string(),
            );
        }
        rows[1].replace_range(1..2, "O");
        assert_matches_simulator(&rows.join("/"));
    }
}

#[test]
fn one_tilt_matches_the_simulator() {
    for layout in assorted(20).into_iter().chain(assorted_rules(160)) {
        for (direction, letter) in Tilt::ALL.into_iter().zip("DLRU".chars()) {
            let outcome = match layout.parse::<Board>().unwrap().tilt(direction) {
                Outcome::Playing(board) => board.layout(),
                Outcome::Won => "won".to_owned(),
                Outcome::Lost => "lost".to_owned(),
            };
            assert_eq!(outcome, tilt(&layout, letter), "{letter} on {layout}");
        }
    }
}

#[test]
fn solutions_and_paths_replay() {
    for layout in assorted(8).into_iter().chain(assorted_rules(160)) {
        let analysis = analyze(&layout);
        assert_eq!(solve(&layout.parse().unwrap(), 600).unwrap(), analysis.solution(), "{layout}");
        if let Some(solution) = analysis.solution() {
            assert_eq!(play(&layout, &letters(&solution)), "won");
            assert_eq!(Some(solution.len()), analysis.optimal_moves());
        }
        let last = (analysis.states() as u32 - 1).into();
        let path = analysis.path_to(last).unwrap();
        assert_eq!(play(&layout, &letters(&path)), analysis.graph().board(last).unwrap().layout());
        assert_eq!(path.len(), analysis.max_depth());
    }
}

#[test]
fn each_distance_is_one_more_than_its_best_successors() {
    for layout in assorted(8).into_iter().chain(assorted_rules(80)).chain([MEDIUM.to_owned()]) {
        let analysis = analyze(&layout);
        let graph = analysis.graph().petgraph();
        let by_dijkstra = dijkstra(Reversed(graph), analysis.graph().won(), None, |_| 1);
        for node in graph.node_indices().take(analysis.states()) {
            let nearest = graph.neighbors(node).filter_map(|next| analysis.distance(next)).min();
            assert_eq!(analysis.distance(node), nearest.map(|distance| distance + 1));
            assert_eq!(analysis.distance(node), by_dijkstra.get(&node).copied());
            let best = graph
                .edges(node)
                .filter(|edge| nearest.is_some() && analysis.distance(edge.target()) == nearest);
            let mut best: Vec<Tilt> = best.map(|edge| *edge.weight()).collect();
            best.sort();
            assert_eq!(analysis.best_moves(node), best);
        }
    }
}

#[test]
fn rotating_or_mirroring_changes_no_count() {
    let counts = |layout: &str| {
        let summary = export(&analyze(layout), ReportFile::Summary);
        let turns_too = |line: &&str| {
            ["\"rows\"", "\"cols\"", "\"solution\"", "\"random_win\"", "\"player_moves\""]
                .iter()
                .any(|key| line.contains(key))
        };
        summary.lines().filter(|line| !turns_too(line)).collect::<String>()
    };
    for layout in assorted(6) {
        assert_eq!(counts(&rotated(&layout)), counts(&layout), "{layout}");
        assert_eq!(counts(&mirrored(&layout)), counts(&layout), "{layout}");
    }
}

#[test]
fn the_limit_fails_exactly_when_there_are_more_states() {
    for (text, states) in [(EXAMPLE, 15), (MEDIUM, 98_045)] {
        let board = text.parse().unwrap();
        assert_eq!(StateGraph::explore(&board, states).unwrap().state_count(), states);
        assert_eq!(
            StateGraph::explore(&board, states - 1).unwrap_err().kind(),
            ErrorKind::TooManyStates
        );
    }
}

#[test]
fn solve_counts_only_the_states_before_its_answer() {
    for layout in assorted(4) {
        let simulation = simulate(&layout, 600).unwrap();
        let won = simulation.nodes.len() - 2;
        let winner = simulation
            .moves
            .iter()
            .find(|&&(_, _, target)| target == won)
            .map_or(won, |found| found.0);
        let before =
            simulation.moves.iter().filter(|&&(source, _, target)| source < winner && target < won);
        let needed = before.map(|&(_, _, target)| target + 1).max().unwrap_or(1);
        let board = layout.parse().unwrap();
        assert!(solve(&board, needed).is_ok(), "{layout}");
        assert!(solve(&board, needed - 1).is_err(), "{layout}");
    }
}

#[test]
fn nothing_recurses_on_the_size_of_the_graph() {
    let pool =
        rayon::ThreadPoolBuilder::new().num_threads(2).stack_size(256 << 10).build().unwrap();
    let sizes = pool.install(|| {
        let analysis = analyze(MEDIUM);
        ReportFile::ALL.iter().map(|&file| export(&analysis, file).len()).collect::<Vec<_>>()
    });
    assert!(sizes.iter().all(|&size| size > 0));
    assert!(sizes[sizes.len() - 1] < 5_000_000, "the page is bounded");
}
