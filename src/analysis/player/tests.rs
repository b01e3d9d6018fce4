//! Tests that the methods agree with one another, and that each gives up when it should.

use super::{Precision::*, *};
use crate::{
    Game, Next, StateGraph, Tilt,
    support::vectors::with_narrow_vectors,
    test_support::{assorted, assorted_rules},
};

fn analyze(text: &str) -> Analysis {
    Analysis::new(StateGraph::explore(&text.parse().unwrap(), 1_000_000).unwrap())
}

fn longest() -> Analysis {
    analyze(include_str!("../../../reports/longest/board.txt"))
}

#[test]
fn the_methods_agree_on_small_boards() {
    let mut compared = 0;
    for layout in assorted(12).into_iter().chain(assorted_rules(100)) {
        let analysis = analyze(&layout);
        if !analysis.solvable() || analysis.solvable_states().len() > dense::MAX_STATES {
            continue;
        }
        let exact = sparse::eliminate(&analysis, u64::MAX).unwrap();
        let dense = dense::eliminate(&Model::new(&analysis));
        assert_eq!(with_narrow_vectors(|| dense::eliminate(&Model::new(&analysis))), dense);
        let iterated = iterate::iterate(&analysis, ITERATION_WORK).unwrap();
        assert!((dense / exact - 1.0).abs() < 1e-12, "{layout}: {dense} and {exact}");
        assert!((iterated / exact - 1.0).abs() < 5e-6, "{layout}: {iterated} and {exact}");
        for chunk_len in [None, Some(2)] {
            let quick = krylov::solve(&analysis, KRYLOV_WORK, chunk_len, SixDigits).unwrap();
            assert!((quick / exact - 1.0).abs() < 5e-6, "{layout}: {quick} and {exact}");
        }
        let shown = krylov::solve(&analysis, KRYLOV_WORK, None, AsShown).unwrap();
        assert_eq!(rounded(six_digits(shown)), rounded(six_digits(exact)), "{layout}");
        compared += 1;
    }
    assert!(compared > 80, "{compared}");
}

/// A game shaped as a tree with three branches at each node. It has far more leaves than fit in one
/// thread's chunk.
struct Tree;

impl Game for Tree {
    type State = u32;

    fn start(&self) -> u32 {
        0
    }

    fn tilt(&self, &node: &u32, tilt: Tilt) -> Next<u32> {
        const FIRST_LEAF: u32 = 9841;
        match tilt {
            Tilt::Up => Next::State(node.saturating_sub(1) / 3),
            _ if node < FIRST_LEAF => Next::State(3 * node + 1 + tilt as u32),
            Tilt::Down if node.is_multiple_of(2) => Next::Won,
            Tilt::Left if node.is_multiple_of(5) => Next::Lost,
            _ => Next::State(node),
        }
    }

    fn label(&self, node: &u32) -> String {
        node.to_string()
    }
}

#[test]
fn the_methods_for_large_graphs_agree() {
    let tree = Analysis::new(StateGraph::explore_game(&Tree, 100_000).unwrap());
    assert!(tree.histogram()[0] > 2 * krylov::CHUNK_LEN);
    for analysis in [
        tree,
        analyze(
            "#########/#..#.#.##/##..#R..#/#R....#.#/#....#O.#/###.B#..#/#...#.###/#.#...B.#/#########",
        ),
    ] {
        let states = analysis.solvable_states().len();
        assert!(states > ALWAYS_SOLVED, "{states}");
        let exact = sparse::eliminate(&analysis, u64::MAX).unwrap();
        let approximations = [
            iterate::iterate(&analysis, u64::MAX),
            krylov::solve(&analysis, u64::MAX, None, SixDigits),
            krylov::solve(&analysis, u64::MAX, Some(krylov::CHUNK_LEN), SixDigits),
            player_moves(&analysis, 1, SixDigits),
        ];
        for moves in approximations.map(Result::unwrap) {
            assert!((moves / exact - 1.0).abs() < 5e-6, "{states} states: {moves} and {exact}");
        }
    }
}

#[test]
fn iteration_returns_nothing_until_its_bounds_meet() {
    let analysis = longest();
    assert_eq!(iterate::iterate(&analysis, 1000), Err(Unsolved::PastBudget));
    assert_eq!(iterate::iterate(&analysis, 4 * 400 * 1000), Err(Unsolved::PastBudget));
}

#[test]
fn the_quick_method_returns_nothing_that_it_cannot_prove() {
    let analysis = Analysis::new(StateGraph::explore_game(&Cliff, 100).unwrap());
    assert!(sparse::eliminate(&analysis, u64::MAX).unwrap() > 1e12);
    assert_eq!(krylov::solve(&analysis, KRYLOV_WORK, None, SixDigits), Err(Unsolved::PastBudget));
}

/// A game that is won by sixty tilts to the right, and lost by any other tilt.
struct Cliff;

impl Game for Cliff {
    type State = u8;

    fn start(&self) -> u8 {
        0
    }

    fn tilt(&self, &step: &u8, tilt: Tilt) -> Next<u8> {
        match (tilt, step) {
            (Tilt::Right, 59) => Next::Won,
            (Tilt::Right, _) => Next::State(step + 1),
            _ => Next::Lost,
        }
    }

    fn label(&self, step: &u8) -> String {
        step.to_string()
    }
}

#[test]
fn elimination_keeps_to_its_budget() {
    let analysis = longest();
    let setup = analysis.solvable_states().len() as u64 * sparse::STATE_CHARGE;
    for too_little in [setup - 1, setup + 10, setup + 1500] {
        assert_eq!(sparse::eliminate(&analysis, too_little), Err(Unsolved::PastBudget));
    }
    assert!(sparse::eliminate(&analysis, 2 * setup).is_ok());
}
