//! The columns that each table can have, and those that it has by default.

use super::Column;

/// What a [`Table`](super::Table) has a row for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TableKind {
    /// Each of some boards, as `batch` prints.
    Boards,
    /// Each small edit of a board. See [`WhatIf`](crate::WhatIf).
    Edits,
    /// Each placement of a board's marbles. See [`Starts`](crate::Starts).
    Starts,
}

impl TableKind {
    /// The columns of a new table, with commas between them.
    pub fn default_columns(self) -> &'static str {
        match self {
            Self::Boards => {
                "file,board,layout,error,solvable,optimal_moves,solution,optimal_solutions,states,dead_ends,trap_moves,player_moves"
            }
            Self::Edits => {
                "edit,cell,to_cell,layout,change,solvable,optimal_moves,optimal_solutions,states,dead_ends,player_moves"
            }
            Self::Starts => "red,blue,optimal_moves",
        }
    }

    /// Every column that it can have.
    pub fn column_names(self) -> Vec<&'static str> {
        self.columns().into_iter().map(Column::name).collect()
    }

    pub(crate) fn columns(self) -> Vec<Column> {
        let moves = Column::field("optimal_moves");
        match self {
            Self::Boards => Column::of_packs(),
            Self::Edits => {
                let edit = vec![Column::Edit, Column::Cell, Column::ToCell, Column::Change];
                [edit, Column::of_boards()].concat()
            }
            Self::Starts => vec![Column::Red, Column::Blue, moves, Column::Layout],
        }
    }
}
