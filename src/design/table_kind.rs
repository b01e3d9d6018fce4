//! The columns that each table can have, and those that it has by default.

use super::Column;

pub(crate) trait TableKind: 'static {
    const DEFAULT: &'static str;

    fn columns() -> Vec<Column>;
}

/// A row for each board of some files.
pub(crate) enum OfPacks {}

impl TableKind for OfPacks {
    const DEFAULT: &'static str = "file,board,layout,error,solvable,optimal_moves,solution,optimal_solutions,states,dead_ends,trap_moves,player_moves";

    fn columns() -> Vec<Column> {
        Column::of_packs()
    }
}

/// A row for each small edit of a board.
pub(crate) enum OfEdits {}

impl TableKind for OfEdits {
    const DEFAULT: &'static str = "edit,cell,to_cell,layout,change,solvable,optimal_moves,optimal_solutions,states,dead_ends,player_moves";

    fn columns() -> Vec<Column> {
        [vec![Column::Edit, Column::Cell, Column::ToCell, Column::Change], Column::of_boards()]
            .concat()
    }
}

/// A row for each placement of a board's marbles.
pub(crate) enum OfStarts {}

impl TableKind for OfStarts {
    const DEFAULT: &'static str = "red,blue,optimal_moves";

    fn columns() -> Vec<Column> {
        vec![Column::Red, Column::Blue, Column::field("optimal_moves"), Column::Layout]
    }
}

/// A row for each makeup and length of solution in a family.
pub(crate) enum OfCensus {}

impl TableKind for OfCensus {
    const DEFAULT: &'static str = "walls,red_marbles,blue_marbles,optimal_moves,boards,example";

    fn columns() -> Vec<Column> {
        let [red, blue, moves] =
            ["red_marbles", "blue_marbles", "optimal_moves"].map(Column::field);
        vec![Column::Walls, red, blue, moves, Column::Boards, Column::Example]
    }
}
