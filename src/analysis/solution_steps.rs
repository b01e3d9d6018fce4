//! What every shortest solution has: assists, splits and risky steps; and its pattern.

use std::collections::BTreeMap;

use super::{Analysis, Prospects, events::splits};
use crate::{
    board::{Symmetry, Tilt},
    graph::{Node, START},
    rules::slide,
};

impl Analysis {
    /// The fewest tilts in any shortest solution that give a marble a goal that it could not have
    /// reached alone. It is `None` if the board is unsolvable, and in a [`Game`](crate::Game).
    pub fn assists(&self) -> Option<usize> {
        let board = self.board_if_any().filter(|_| self.solvable())?;
        let prospects = Prospects::new(board);
        self.fewest(&|state, tilt| {
            prospects.is_assist(&slide(board, &self.graph.position(state), tilt))
        })
    }

    /// The fewest tilts in any shortest solution that part two marbles on adjoining cells. It is
    /// `None` where [`assists`](Self::assists) is.
    pub fn splits(&self) -> Option<usize> {
        let board = self.board_if_any()?;
        self.fewest(&|state, tilt| {
            splits(board, &slide(board, &self.graph.position(state), tilt)).next().is_some()
        })
    }

    /// The fewest steps in any shortest solution at which some move loses or enters a dead end.
    pub fn risky_steps(&self) -> Option<usize> {
        self.fewest(&|state, _| self.is_risky(state))
    }

    /// Returns whether some move from `state` loses or enters a dead end.
    pub(super) fn is_risky(&self, state: Node) -> bool {
        self.graph.moves(state).any(|(_, to)| self.to_win(to).is_none())
    }

    /// The alphabetically first shortest solution among the board's rotations and mirror images.
    pub fn pattern(&self) -> Option<Vec<Tilt>> {
        self.optimal_moves()?;
        let first_when = |turned: Symmetry| {
            let first_best =
                |state| self.best(state).map(|(tilt, to)| (turned.tilt(tilt), to)).min();
            let line = std::iter::successors(first_best(START), |&(_, node)| {
                if self.graph.is_state(node) { first_best(node) } else { None }
            });
            line.map(|(tilt, _)| tilt).collect()
        };
        Symmetry::all().map(first_when).min()
    }

    /// The fewest moves that count in any shortest solution. It looks once at each of their moves.
    fn fewest(&self, counts: &dyn Fn(Node, Tilt) -> bool) -> Option<usize> {
        let mut level = BTreeMap::from([(START, 0)]);
        for _ in 0..self.optimal_moves()? {
            for (state, so_far) in std::mem::take(&mut level) {
                for (tilt, to) in self.best(state) {
                    let fewest = level.entry(to).or_insert(usize::MAX);
                    if so_far < *fewest {
                        *fewest = so_far + usize::from(counts(state, tilt));
                    }
                }
            }
        }
        level.get(&self.graph.won_node()).copied()
    }
}
