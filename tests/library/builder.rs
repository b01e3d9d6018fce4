//! Tests of `BoardBuilder`, which makes a board without reading any text.

use tiltgraph::{BoardBuilder, Cell, ErrorKind, Tile};

#[test]
fn a_builder_refuses_an_invalid_board_without_panicking() {
    let kind = |rows, cols, cell| {
        BoardBuilder::new(rows, cols)
            .set(cell, Tile::Red)
            .add_star(Cell::new(1, 2))
            .build()
            .unwrap_err()
            .kind()
    };
    for (rows, cols, cell) in
        [(0, 0, (0, 0)), (1, 9, (0, 1)), (5, 5, (0, 1)), (5, 5, (usize::MAX, 1)), (5, 5, (1, 2))]
    {
        assert_eq!(kind(rows, cols, Cell::new(cell.0, cell.1)), ErrorKind::InvalidBoard);
    }
    assert_eq!(kind(usize::MAX, usize::MAX, Cell::new(1, 1)), ErrorKind::TooLarge);
}

#[test]
fn editing_nothing_changes_nothing() {
    for layout in crate::support::assorted_rules(64) {
        let board: tiltgraph::Board = layout.parse().unwrap();
        assert_eq!(board.edit().build().unwrap().layout(), layout);
    }
}
