//! The summary's fields: one table that JSON, CSV, text and HTML all read.

use super::{Analysis, Value, player::Unsolved};
use crate::board::{Board, Tile, letters};

pub(crate) struct Field {
    pub name: &'static str,
    pub source: Source,
}

/// What a field needs in order to be computed.
pub(crate) enum Source {
    Board(fn(&Board) -> usize),
    MoveLimit,
    Graph(fn(&Analysis) -> Value),
}

const fn of_board(name: &'static str, get: fn(&Board) -> usize) -> Field {
    Field { name, source: Source::Board(get) }
}

const fn of_graph(name: &'static str, get: fn(&Analysis) -> Value) -> Field {
    Field { name, source: Source::Graph(get) }
}

/// Names and order are promised to users. New fields go at the end.
pub(crate) static FIELDS: [Field; 22] = [
    of_board("rows", Board::rows),
    of_board("cols", Board::cols),
    of_board("red_marbles", |board| board.count(Tile::Red)),
    of_board("blue_marbles", |board| board.count(Tile::Blue)),
    of_board("holes", |board| board.count(Tile::Hole)),
    of_graph("solvable", |a| a.solvable().into()),
    of_graph("optimal_moves", |a| a.optimal_moves().into()),
    of_graph("solution", |a| a.solution().map(|tilts| letters(&tilts)).into()),
    of_graph("optimal_solutions", |a| a.optimal_solutions().into()),
    of_graph("states", |a| a.states().into()),
    of_graph("transitions", |a| a.transitions().into()),
    of_graph("dead_ends", |a| a.dead_ends().into()),
    of_graph("trap_moves", |a| a.trap_moves().into()),
    of_graph("losing_moves", |a| a.losing_moves().into()),
    of_graph("max_depth", |a| a.max_depth().into()),
    of_graph("max_distance", |a| a.max_distance().into()),
    Field { name: "move_limit", source: Source::MoveLimit },
    of_graph("within_limit", |a| a.within_limit().into()),
    of_graph("components", |a| a.components().into()),
    of_graph("bottlenecks", |a| a.bottlenecks().into()),
    of_graph("random_win", |a| a.random_win().into()),
    of_graph("player_moves", |a| a.player_moves().into()),
];

impl Field {
    pub fn named(name: &str) -> Option<&'static Self> {
        FIELDS.iter().find(|field| field.name == name)
    }

    pub fn value(&self, analysis: &Analysis) -> Value {
        match self.source {
            Source::Board(get) => get(analysis.graph().start_board()).into(),
            Source::MoveLimit => analysis.move_limit().into(),
            Source::Graph(get) => get(analysis),
        }
    }
}

impl Analysis {
    /// Computes the slow measures side by side. Asking for them one by one gives the same values.
    pub(crate) fn measure_all(&self) {
        rayon::scope(|scope| {
            scope.spawn(|_| _ = self.components());
            scope.spawn(|_| _ = self.optimal_solutions());
            scope.spawn(|_| _ = self.bottlenecks());
            scope.spawn(|_| _ = self.player_moves());
            scope.spawn(|_| _ = self.trap_moves());
        });
        self.random_win();
    }

    /// Why any figure that has been asked for so far is absent although it exists.
    pub(crate) fn omissions(&self) -> Vec<&'static str> {
        let mut notes = Vec::new();
        if self.solution_counts.get().is_some() && self.optimal_solutions().is_none() {
            notes.push("optimal_solutions is absent: the count is past 2^64-1");
        }
        if self.random_win.get() == Some(&None) {
            notes.push("random_win is absent: the chance is too small for a 64-bit float");
        }
        match self.player_moves.get() {
            Some(Err(Unsolved::PastBudget)) => {
                notes
                    .push("player_moves is absent: the graph is too large to solve for it exactly");
            }
            Some(Err(Unsolved::PastRange)) => {
                notes.push("player_moves is absent: the value is too large for a 64-bit float");
            }
            _ => {}
        }
        notes
    }
}
