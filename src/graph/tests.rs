//! Tests that force the search's rare code paths on small boards, and compare the results with the
//! simulator.

use super::{
    explore::search,
    request::{Extent, LOST, Request, WON},
};
use crate::{
    board::Board,
    budget::Budget,
    rules::Sorted,
    test_support::{assorted, assorted_rules, simulator::simulate},
};

fn assert_matches_simulator(layout: &str, chunk_len: usize, parallel: bool) {
    let board: Board = layout.parse().unwrap();
    let request = Request {
        roots: &mut [board.position()].into_iter(),
        extent: Extent::EveryState,
        budget: Budget { parallel, ..Budget::new(600) },
    };
    let found = search(&Sorted::new(&board), request, chunk_len).unwrap();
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
    assert!(moves == expected.moves, "moves of {layout}, in chunks of {chunk_len}");
    let layouts =
        (0..states).map(|state| board.with_position(&found.states.position(state)).layout());
    assert!(
        layouts.eq(expected.nodes[..states].iter().cloned()),
        "states of {layout}, in chunks of {chunk_len}"
    );
}

#[test]
fn overlapped_batches_number_states_as_one_batch_does() {
    for layout in assorted(3).into_iter().chain(assorted_rules(100)) {
        assert_matches_simulator(&layout, 1, true);
        assert_matches_simulator(&layout, 3, false);
    }
}
