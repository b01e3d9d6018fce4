//! The fast methods beside the plain one, and all of them beside the closed form.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::*;
use crate::{BoardBuilder, Cell, board::Tile, solve};

fn count(method: &impl Method) -> Census {
    run(method, Share::WHOLE, Budget::new(1_000_000)).unwrap()
}

fn assert_agrees(family: &Family, census: &Census) {
    let figures = |census: &Census| -> Vec<_> {
        census.rows.iter().map(|row| (row.makeup(), row.optimal_moves, row.boards)).collect()
    };
    assert_eq!(figures(census), figures(&count(&plain::Plain::new(family))), "{family}");
    let boards: u128 = census.rows.iter().map(|row| u128::from(row.boards)).sum();
    assert_eq!(Some(boards), family.boards(), "{family}");
    for row in &census.rows {
        let board = &row.example;
        let makeup = Makeup {
            walls: board.inner_walls().count(),
            red: board.count(Tile::Red),
            blue: board.count(Tile::Blue),
        };
        let moves = solve(board, 100_000).unwrap().map(|tilts| tilts.len());
        assert_eq!((makeup, moves), (row.makeup(), row.optimal_moves), "{board:?}");
    }
}

#[test]
fn both_methods_count_one_or_two_marbles() {
    for family in [
        Family::new(5, 5),
        Family::new(3, 9).blue(0..=1),
        Family::new(8, 3),
        Family::new(5, 6).walls(3..=5).blue(0..=1),
        Family::new(6, 6).hole(Cell::new(1, 2)).walls(11..=40),
        Family::new(10, 10).walls(0..=1).hole(Cell::new(8, 8)),
        Family::new(3, 66).walls(0..=1).blue(0..=0),
    ] {
        assert_agrees(&family, &count(&sliced::Sliced::new(&family)));
        assert_agrees(&family, &count(&by_lanes::ByLanes::new(&family)));
    }
}

#[test]
fn narrow_vectors_count_the_same() {
    let family = Family::new(5, 6).blue(0..=1);
    let census = || count(&sliced::Sliced::new(&family)).rows;
    assert_eq!(crate::vectors::with_narrow_vectors(census), census());
}

#[test]
fn lanes_count_several_marbles() {
    for family in [
        Family::new(5, 5).red(1..=3).blue(0..=5),
        Family::new(5, 6).walls(1..=2).red(2..=3).blue(2..=2),
        Family::thinkfun().walls(0..=1).blue(0..=1),
        Family::new(12, 11).walls(0..=0).red(2..=2).blue(0..=0),
    ] {
        assert_agrees(&family, &count(&by_lanes::ByLanes::new(&family)));
    }
}

#[test]
fn nine_marbles_are_counted_as_solving_every_board_does() {
    let cells = || itertools::iproduct!(1..4, 1..5).map(|(row, col)| Cell::new(row, col));
    let mut expected = BTreeMap::new();
    for (hole, blue) in itertools::iproduct!(cells(), cells()).filter(|(hole, blue)| hole != blue) {
        for floor in cells().filter(|&cell| cell != hole && cell != blue).combinations(2) {
            let mut board = BoardBuilder::new(5, 6);
            for cell in cells().filter(|cell| !floor.contains(cell)) {
                board.set(cell, Tile::Red);
            }
            let board = board.set(hole, Tile::Hole).set(blue, Tile::Blue).build().unwrap();
            *expected
                .entry(solve(&board, 100_000).unwrap().map(|tilts| tilts.len()))
                .or_default() += 1;
        }
    }
    let census = Census::count(&Family::new(5, 6).walls(0..=0).red(8..=8), &Cancel::new()).unwrap();
    let counted: BTreeMap<_, u64> =
        census.rows.iter().map(|row| (row.optimal_moves, row.boards)).collect();
    assert_eq!(counted, expected);
    assert!(expected.len() > 3, "{expected:?}");
}
