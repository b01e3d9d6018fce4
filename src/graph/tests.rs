//! The search's rare paths, forced on small boards and compared with the simulator.

use super::request::{Extent, LOST, Request, WON};
use crate::{
    board::Board,
    limits::Budget,
    rules::{with_fastest_packing, with_plain_packing},
    support::{assorted, assorted_rules, simulator::simulate},
};

#[derive(Clone, Copy, Debug)]
enum Choice {
    Fastest,
    Plain,
}

fn assert_matches_simulator(layout: &str, choice: Choice, batch: usize, parallel: bool) {
    let board: Board = layout.parse().unwrap();
    let request = Request {
        roots: &mut [board.position()].into_iter(),
        extent: Extent::EveryState,
        budget: Budget { parallel, ..Budget::new(600) },
        batch,
    };
    let found = match choice {
        Choice::Fastest => with_fastest_packing(&board, request),
        Choice::Plain => with_plain_packing(&board, request),
    };
    let found = found.unwrap();
    let states = found.targets.len();
    let mut moves = Vec::new();
    for (source, targets) in found.targets.iter().enumerate() {
        for (letter, &target) in "DLRU".chars().zip(targets) {
            match target {
                WON => moves.push((source, letter, states)),
                LOST => moves.push((source, letter, states + 1)),
                _ if target as usize == source => {}
                _ => moves.push((source, letter, target as usize)),
            }
        }
    }
    let expected = simulate(layout, 600).unwrap();
    assert!(moves == expected.moves, "moves of {layout}, {choice:?}");
    let layouts =
        (0..states).map(|state| board.with_position(&found.states.position(state)).layout());
    assert!(layouts.eq(expected.nodes[..states].iter().cloned()), "states of {layout}, {choice:?}");
}

#[test]
fn the_plain_packing_runs_any_board() {
    for layout in assorted(3).into_iter().chain(assorted_rules(100)) {
        assert_matches_simulator(&layout, Choice::Plain, 8192, false);
    }
}

#[test]
fn overlapped_batches_number_states_as_one_batch_does() {
    for layout in assorted(3).into_iter().chain(assorted_rules(100)) {
        assert_matches_simulator(&layout, Choice::Fastest, 3, true);
        assert_matches_simulator(&layout, Choice::Fastest, 1, false);
    }
}
