//! The columns that each table can have, and those that it has by default.

use super::Column;

/// What each row of a [`Table`](super::Table) describes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TableKind {
    /// Each row describes one board, as in the output of `batch`.
    Boards,
    /// Each row describes one small edit of a board. See [`WhatIf`](crate::WhatIf).
    Edits,
    /// Each row describes one placement of a board's marbles. See [`Starts`](crate::Starts).
    Starts,
    /// Each row describes one level of an [`Audit`](crate::Audit).
    Audit,
    /// Each row describes one level of an [`Audit`](crate::Audit), with its playtesters' results.
    Playtest,
}

impl TableKind {
    /// Returns the names of the columns that a new table shows, separated by commas.
    pub fn default_columns(self) -> &'static str {
        match self {
            Self::Boards => {
                "file,board,layout,error,solvable,optimal_moves,solution,optimal_solutions,states,dead_ends,trap_moves,player_moves"
            }
            Self::Edits => {
                "edit,cell,to_cell,layout,change,solvable,optimal_moves,optimal_solutions,states,dead_ends,player_moves"
            }
            Self::Starts => "red,blue,optimal_moves",
            Self::Audit => "file,level,title,trick,optimal_moves,player_moves,rank,placed",
            Self::Playtest => {
                "file,level,title,trick,optimal_moves,player_moves,rank,placed,players,solved,seconds,surprise,wrong_turn,wrong_turn_players"
            }
        }
    }

    /// Returns the name of every column that a table of this kind can have.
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
            Self::Audit => {
                [Column::of_packs(), vec![Column::Level, Column::Rank, Column::Placed]].concat()
            }
            Self::Playtest => {
                let results = [Column::Players, Column::Solved, Column::Seconds, Column::Surprise];
                let turn = [Column::WrongTurn, Column::WrongTurnPlayers];
                itertools::chain!(Self::Audit.columns(), results, turn).collect()
            }
        }
    }
}
