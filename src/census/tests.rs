//! Tests that compare the other methods with `plain`, and their totals with [`Family::boards`].

use std::collections::BTreeMap;

use itertools::Itertools;

use super::{
    method::Method,
    tally::{LengthKey, Values},
    *,
};
use crate::{Board, BoardBuilder, Budget, Cell, Family, Table, Tile, Value, solve};

fn count(family: &Family, method: &impl Method<Key = LengthKey>) -> Counts {
    let survey = Survey::new(family.clone());
    let values = |length: &LengthKey, example: &Board| survey.values_by_length(length.1, example);
    survey.run(method, &values, None, Budget::new(1_000_000), None).unwrap()
}

fn figures(counts: &Counts) -> Vec<(&[Value], u64)> {
    counts.rows.iter().map(|row| (&row.values[..], row.boards)).collect()
}

/// Asserts that `counts` matches the plain method, covers the whole family, and has an example in
/// each row that really has the row's values.
fn assert_agrees(family: &Family, counts: &Counts) {
    assert_eq!(figures(counts), figures(&count(family, &plain::Plain::new(family))), "{family}");
    let boards: u128 = counts.rows.iter().map(|row| u128::from(row.boards)).sum();
    assert_eq!(Some(boards), family.boards(), "{family}");
    let table = Table::of(counts.by.clone());
    for row in &counts.rows {
        assert_eq!(table.measure(&row.example, Budget::default()).unwrap().values(), row.values);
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
        assert_agrees(&family, &count(&family, &sliced::Sliced::new(&family)));
        assert_agrees(&family, &count(&family, &by_lanes::ByLanes::new(&family)));
    }
}

#[test]
fn narrow_vectors_count_the_same() {
    let family = Family::new(5, 6).blue(0..=1);
    let census = || count(&family, &sliced::Sliced::new(&family)).rows;
    assert_eq!(crate::support::vectors::with_narrow_vectors(census), census());
}

#[test]
fn lanes_count_several_marbles() {
    for family in [
        Family::new(5, 5).red(1..=3).blue(0..=5),
        Family::new(5, 6).walls(1..=2).red(2..=3).blue(2..=2),
        Family::thinkfun().walls(0..=1).blue(0..=1),
        Family::new(12, 11).walls(0..=0).red(2..=2).blue(0..=0),
    ] {
        assert_agrees(&family, &count(&family, &by_lanes::ByLanes::new(&family)));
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
    let survey =
        Survey::new(Family::new(5, 6).walls(0..=0).red(8..=8)).by("optimal_moves").unwrap();
    let rows = survey.count(Budget::default()).unwrap().rows;
    let moves = |row: &CountedRow| row.values[0].as_number().map(|moves| moves as usize);
    let counted: BTreeMap<_, u64> = rows.iter().map(|row| (moves(row), row.boards)).collect();
    assert_eq!(counted, expected);
    assert!(expected.len() > 3, "{expected:?}");
}

#[test]
fn one_board_after_another_gives_the_same_lengths() {
    for family in [
        Family::new(5, 5).blue(0..=1),
        Family::new(4, 6).red(1..=3).blue(0..=2),
        Family::thinkfun().walls(0..=0).blue(0..=2),
    ] {
        let survey = Survey::new(family.clone());
        let method = by_board::ByBoard::new(&family, &survey.measured);
        let values = |values: &Values, _: &Board| Some(values.clone());
        assert_agrees(
            &family,
            &survey.run(&method, &values, None, Budget::default(), None).unwrap(),
        );
    }
}

#[test]
fn units_stay_short_in_a_large_family_and_still_cover_it() {
    let regions = |family: &Family| regions::Regions::new(family);
    let family = Family::new(10, 10).walls(0..=5).blue(0..=0).hole(Cell::new(4, 4));
    let divided = regions(&family);
    let size = |unit| {
        let mut size = 0;
        divided.visit(unit, |_, _| size += 1);
        size
    };
    assert!((0..divided.units()).map(size).max() <= Some(1 << 20));
    let counts = Survey::new(family.clone()).count(Budget::default()).unwrap();
    assert_eq!(Some(counts.rows.iter().map(|row| u128::from(row.boards)).sum()), family.boards());

    let terrains = terrains::Terrains::new(&Family::thinkfun().walls(0..=7));
    assert!(terrains.units() > 400_000);
    let weights =
        (0..terrains.units()).flat_map(|unit| terrains.of_unit(unit)).map(|one| one.weight);
    assert_eq!(
        weights.sum::<u64>(),
        [1, 24, 276, 2024, 10_626, 42_504, 134_596, 346_104].iter().sum::<u64>()
    );
}

/// The counts of the first shard are also the progress of the whole survey up to the end of that
/// shard, which lets the test resume from a known point.
#[test]
fn a_survey_goes_on_from_any_point_to_the_same_rows() {
    let budget = Budget::default();
    let by_lanes = Survey::new(Family::new(5, 5).red(1..=2));
    let units = terrains::Terrains::new(&by_lanes.family).units();
    let whole = by_lanes.count(budget).unwrap();
    for shards in [2, 7, 100] {
        let first = by_lanes.clone().shard(1, shards).unwrap().count(budget).unwrap();
        let done = units / shards as usize;
        let so_far = Counts { units: Some((done, units)), rows: first.rows, ..whole.clone() };
        let mut file = Vec::new();
        so_far.write(&mut file).unwrap();
        let read = Counts::read(&file[..]).unwrap();
        assert!(read == so_far && by_lanes.can_resume(&read));
        assert_eq!(by_lanes.resume(Some(read), budget, |_| ()).unwrap(), whole);

        let emptied = Counts { rows: Vec::new(), ..so_far.clone() };
        assert_ne!(by_lanes.resume(Some(emptied), budget, |_| ()).unwrap(), whole);
        for other in [by_lanes.clone().move_limit(3), by_lanes.clone().filter("walls<9").unwrap()] {
            assert!(!other.can_resume(&so_far));
        }
    }
}
