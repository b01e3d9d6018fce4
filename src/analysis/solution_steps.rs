//! Measures of the shortest solutions: their assists, splits and risky steps, and their pattern.

use std::collections::BTreeMap;

use super::{Analysis, Prospects, events::splits};
use crate::{
    board::{Symmetry, Tilt},
    graph::{MoveId, Node, START},
    rules::slide,
};

impl Analysis {
    /// Returns the fewest assists in any shortest solution. An assist is a tilt on which one marble
    /// stops another, and so brings within its reach a goal that it could not have reached alone.
    ///
    /// The result is `None` for an unsolvable board and for a [`Game`](crate::Game).
    pub fn assists(&self) -> Option<usize> {
        let board = self.board_if_any().filter(|_| self.solvable())?;
        let prospects = Prospects::new(board);
        self.fewest(&|state, id| {
            prospects.is_assist(&slide(board, &self.graph.position(state), id.tilt()))
        })
    }

    /// Returns the fewest splits in any shortest solution. A split is a tilt that separates two
    /// marbles on adjoining cells, without dropping either.
    ///
    /// The result is `None` for an unsolvable board and for a [`Game`](crate::Game).
    pub fn splits(&self) -> Option<usize> {
        let board = self.board_if_any()?;
        self.fewest(&|state, id| {
            splits(board, &slide(board, &self.graph.position(state), id.tilt())).next().is_some()
        })
    }

    /// Returns the fewest risky steps in any shortest solution, or `None` if the game cannot be
    /// won. A step is risky if some move from its state loses or enters a dead end.
    pub fn risky_steps(&self) -> Option<usize> {
        self.fewest(&|state, _| self.is_risky(state))
    }

    /// Returns whether some move from `state` loses or enters a dead end.
    pub(super) fn is_risky(&self, state: Node) -> bool {
        self.graph.moves(state).any(|(_, to)| self.to_win(to).is_none())
    }

    /// Considers the shortest solutions of all the board's rotations and mirror images, and returns
    /// the one that is alphabetically first. Returns `None` if the game cannot be won, or if its
    /// moves are not tilts.
    pub fn pattern(&self) -> Option<Vec<Tilt>> {
        self.optimal_moves().filter(|_| self.graph.has_tilts())?;
        let first_when = |turned: Symmetry| {
            let first_best =
                |state| self.best(state).map(|(id, to)| (turned.tilt(id.tilt()), to)).min();
            let line = std::iter::successors(first_best(START), |&(_, node)| {
                if self.graph.is_state(node) { first_best(node) } else { None }
            });
            line.map(|(tilt, _)| tilt).collect()
        };
        Symmetry::all().map(first_when).min()
    }

    /// Returns the minimum, over all shortest solutions, of the number of moves for which `counts`
    /// returns `true`. It calls `counts` at most once for each move on those solutions.
    fn fewest(&self, counts: &dyn Fn(Node, MoveId) -> bool) -> Option<usize> {
        let mut layer = BTreeMap::from([(START, 0)]);
        for _ in 0..self.optimal_moves()? {
            for (state, so_far) in std::mem::take(&mut layer) {
                for (id, to) in self.best(state) {
                    let fewest = layer.entry(to).or_insert(usize::MAX);
                    if so_far < *fewest {
                        *fewest = so_far + usize::from(counts(state, id));
                    }
                }
            }
        }
        layer.get(&self.graph.won_node()).copied()
    }
}
