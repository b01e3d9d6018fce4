//! Counting by length with the ordinary engine, which works for any number of marbles.
//!
//! A tilt turns one placement into another placement on the same terrain, so the graphs of the
//! placements overlap. [`Starts`] builds a single graph that has every placement as a state, and
//! one backward search from the win finds all their lengths. Here, solving the first board also
//! solves the other two:
//!
//! ```text
//! O # R   down    O # .   left    O # .    up
//! . . .  ----->   . . R  ----->   R . .  ----->  win
//!
//! 3 moves         2 moves         1 move
//! ```
//!
//! The method builds one such graph for each terrain and each pair of red and blue counts. It is
//! the slowest of the methods that count by length, and the tests use it as their reference.

use std::collections::BTreeMap;

use super::{
    method::Method,
    tally::{LengthKey, Tally},
    terrains::Terrains,
};
use crate::{budget::Budget, error::Error, family::Family, levels::Starts};

pub(super) struct Plain<'a> {
    family: &'a Family,
    terrains: Terrains,
}

impl<'a> Plain<'a> {
    pub fn new(family: &'a Family) -> Self {
        Self { family, terrains: Terrains::new(family) }
    }
}

impl Method for Plain<'_> {
    type Key = LengthKey;
    type Scratch = ();

    fn units(&self) -> usize {
        self.terrains.units()
    }

    fn count(
        &self,
        unit: usize,
        (): &mut (),
        tally: &mut Tally<LengthKey>,
        budget: Budget,
    ) -> Result<(), Error> {
        for terrain in self.terrains.of_unit(unit) {
            for pieces in
                self.family.piece_counts().filter(|pieces| pieces.walls == terrain.walls.len())
            {
                let first = self.terrains.grid.first_board(terrain.hole, &terrain.walls, pieces);
                let starts = Starts::new(&first, budget)?;
                // Maps each length to its first placement and its number of boards.
                let mut counts = BTreeMap::new();
                for (placement, moves) in starts.optimal_moves().enumerate() {
                    counts.entry(moves).or_insert((placement, 0)).1 += terrain.weight;
                }
                for (moves, (first, boards)) in counts {
                    tally.add((pieces, moves), boards, unit, || starts.board(first));
                }
            }
        }
        Ok(())
    }
}
