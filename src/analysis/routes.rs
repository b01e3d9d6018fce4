//! The solution, the best moves and the path to a state, either as tilts or by name.
//!
//! Where several routes are equally short, the *first* is the one whose moves the search tried
//! first. For tilts, that is the alphabetically first.

use petgraph::graph::NodeIndex;

use super::Analysis;
use crate::{
    board::Tilt,
    graph::{MoveId, START},
};

impl Analysis {
    /// Returns the alphabetically first of the shortest solutions, or `None` if the game cannot be
    /// won. For a [`Puzzle`](crate::Puzzle), whose moves are not tilts, it is always `None`: use
    /// [`named_solution`](Self::named_solution).
    pub fn solution(&self) -> Option<Vec<Tilt>> {
        self.as_tilts(self.solution_moves()?)
    }

    /// Returns every tilt from `node` that gets closer to a win, in alphabetical order. For a
    /// [`Puzzle`](crate::Puzzle), use [`named_best_moves`](Self::named_best_moves).
    pub fn best_moves(&self, node: NodeIndex) -> Vec<Tilt> {
        self.as_tilts(self.best_moves_from(node)).unwrap_or_default()
    }

    /// Returns the alphabetically first of the shortest paths from the start to `node`, or `None`
    /// if `node` is not a state. For a [`Puzzle`](crate::Puzzle), use
    /// [`named_path_to`](Self::named_path_to).
    pub fn path_to(&self, node: NodeIndex) -> Option<Vec<Tilt>> {
        self.as_tilts(self.ways_in().path(self.graph.state(node)?))
    }

    /// Returns the names of the moves of the first shortest solution, or `None` if the game cannot
    /// be won. The names of tilts are `D`, `L`, `R` and `U`.
    pub fn named_solution(&self) -> Option<Vec<&str>> {
        Some(self.as_names(self.solution_moves()?))
    }

    /// Returns the name of every move from `node` that gets closer to a win.
    pub fn named_best_moves(&self, node: NodeIndex) -> Vec<&str> {
        self.as_names(self.best_moves_from(node))
    }

    /// Returns the names of the moves of the first shortest path from the start to `node`, or `None`
    /// if `node` is not a state.
    pub fn named_path_to(&self, node: NodeIndex) -> Option<Vec<&str>> {
        Some(self.as_names(self.ways_in().path(self.graph.state(node)?)))
    }

    pub(crate) fn solution_moves(&self) -> Option<Vec<MoveId>> {
        self.solvable().then(|| self.best_line(START).map(|(id, _)| id).collect())
    }

    fn best_moves_from(&self, node: NodeIndex) -> Vec<MoveId> {
        let state = self.graph.state(node);
        state.into_iter().flat_map(|state| self.best(state)).map(|(id, _)| id).collect()
    }

    fn as_tilts(&self, moves: Vec<MoveId>) -> Option<Vec<Tilt>> {
        self.graph.has_tilts().then(|| moves.into_iter().map(MoveId::tilt).collect())
    }

    fn as_names(&self, moves: Vec<MoveId>) -> Vec<&str> {
        moves.into_iter().map(|id| self.graph.move_name(id)).collect()
    }
}
