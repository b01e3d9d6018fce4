//! Tests of `generate --symmetry`, `--from` and `--covered`, with holes, thin walls, targets and
//! stars.

use std::collections::HashSet;

use itertools::Itertools;
use tiltgraph::{Board, BoardReader, Cell, Tile, solve};

use crate::run;

fn generate(options: &str) -> Vec<Board> {
    let text = run(&format!("generate {options} --seed 1"), "").ok();
    BoardReader::new(text.as_bytes()).map(Result::unwrap).collect()
}

fn lengths(boards: &[Board]) -> Vec<usize> {
    boards.iter().map(|board| solve(board, 100_000).unwrap().unwrap().len()).collect()
}

/// Returns whether a marble of `board` starts on a star, or on a target of its own colour.
fn is_covered(board: &Board) -> bool {
    let marble = |colour| if colour == tiltgraph::Colour::Red { Tile::Red } else { Tile::Blue };
    board.stars().any(|star| board.tile(star) != Some(Tile::Floor))
        || board.targets().any(|(cell, colour)| board.tile(cell) == Some(marble(colour)))
}

#[test]
fn walls_have_the_requested_symmetry_under_every_rule() {
    for (symmetry, rules) in itertools::iproduct!(
        ["mirror", "rotate"],
        [
            "--minimal",
            "--thin-walls 3..6 --stars 2",
            "--thin-walls 2 --targets --red 2",
            "--hole r1c1"
        ]
    ) {
        let boards = generate(&format!(
            "--size 7x8 --walls 2..8 --symmetry {symmetry} {rules} --moves 5..8"
        ));
        assert_eq!(lengths(&boards), [5, 6, 7, 8]);
        let twin = |cell: Cell| {
            Cell::new(
                if symmetry == "rotate" { 6 - cell.row() } else { cell.row() },
                7 - cell.col(),
            )
        };
        for board in boards {
            assert!(board.cells(Tile::Wall).all(|cell| board.tile(twin(cell)) == Some(Tile::Wall)));
            let sides: HashSet<_> =
                board.thin_walls().flat_map(|(a, b)| [(a, b), (b, a)]).collect();
            assert!(sides.iter().all(|&(a, b)| sides.contains(&(twin(a), twin(b)))), "{board}");
            assert!(!is_covered(&board), "{board}");
        }
    }
    run("generate --size 8x8 --walls 3 --symmetry mirror --random", "").fails(2, "in pairs");
}

#[test]
fn from_keeps_the_given_boards_terrain_under_every_rule() {
    for text in [
        "#R...#/..O.../....O./#B...#",
        "R...B/..#../...../thin walls: r1c2-r1c3/stars: r3c1 r1c4",
        "RR..B/...../#..../red targets: r3c3/blue targets: r2c1",
    ] {
        let frame: Board = text.parse().unwrap();
        let made =
            run("generate --from - --walls 1..2 --thin-walls 1 --moves 4..7 --seed 1", text).ok();
        let boards: Vec<Board> = BoardReader::new(made.as_bytes()).map(Result::unwrap).collect();
        assert_eq!(lengths(&boards), [4, 5, 6, 7]);
        let count = |board: &Board, tile| board.cells(tile).count();
        for board in &boards {
            assert!(frame.cells(Tile::Wall).all(|cell| board.tile(cell) == Some(Tile::Wall)));
            assert!((1..=2).contains(&(count(board, Tile::Wall) - count(&frame, Tile::Wall))));
            assert_eq!(
                board.thin_walls().filter(|side| !frame.thin_walls().contains(side)).count(),
                1
            );
            assert_eq!(board.thin_walls().count(), frame.thin_walls().count() + 1);
            assert!(
                board.cells(Tile::Hole).eq(frame.cells(Tile::Hole))
                    && board.stars().eq(frame.stars())
            );
            assert!(board.targets().eq(frame.targets()) && !is_covered(board));
            assert!(
                [Tile::Red, Tile::Blue]
                    .into_iter()
                    .all(|tile| count(board, tile) == count(&frame, tile))
            );
        }
    }
    run("generate --example --symmetry mirror --random", "").fails(2, "lack that symmetry");
    run("generate --example --size 9x9 --random", "").fails(2, "already decides this");
}

/// Each family has one row of four or five cells, so that its size is easy to work out.
#[test]
fn every_board_of_a_restricted_family_is_equally_likely() {
    for (options, boards) in [
        // The marbles have 12 placements. The blue target has 3 possible cells if the red target
        // lies under blue, and 2 if it lies on either of the two empty cells.
        ("--size 3x6 --walls 0 --targets", 12 * 7),
        ("--size 3x6 --walls 0 --targets --covered", 12 * 11),
        ("--size 3x6 --walls 0 --stars 1", 12 * 2),
        ("--size 3x6 --walls 0 --stars 1 --covered", 12 * 3),
        // The terms count the boards with no wall, with the middle wall, with either of the two
        // symmetric pairs of walls, and with the middle wall and a pair.
        ("--size 3x7 --blue 0 --symmetry mirror", 20 + 12 + 2 * 6 + 2 * 2),
        ("--from #######/#R.O..#/####### --walls 0..1", 4 + 4 * 3),
    ] {
        let counts =
            generate(&format!("{options} --random --count {}", 150 * boards)).into_iter().counts();
        assert_eq!(counts.len(), boards, "{options}");
        assert!(counts.values().all(|count| (100..200).contains(count)), "{options}: {counts:?}");
    }
}

#[test]
fn an_impossible_length_is_reported_and_abandoned_early() {
    let made = run("generate --size 7x7 --moves 1..6 --count 12 --where assists>0 --seed 1", "");
    assert!(
        made.err.contains("found 10 of 12") && made.err.contains("would take 1 move"),
        "{}",
        made.err
    );
    let tried = made.err.split("trying ").nth(1).unwrap().split(' ').next().unwrap();
    assert!(tried.replace(',', "").parse::<u64>().unwrap() < 1_000_000, "{tried}");
}
