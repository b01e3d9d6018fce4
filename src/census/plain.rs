//! The census by the ordinary engine: one shared graph for each terrain and makeup.

use std::collections::BTreeMap;

use super::{
    method::Method,
    tally::{Length, Tally},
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
    type Key = Length;
    type Scratch = ();

    fn units(&self) -> usize {
        self.terrains.units()
    }

    fn count(
        &self,
        unit: usize,
        (): &mut (),
        tally: &mut Tally<Length>,
        budget: Budget,
    ) -> Result<(), Error> {
        for terrain in self.terrains.of_unit(unit) {
            for makeup in
                self.family.piece_counts().filter(|makeup| makeup.walls == terrain.walls.len())
            {
                let first = self.terrains.grid.first_board(terrain.hole, &terrain.walls, makeup);
                let starts = Starts::new(&first, budget)?;
                // By optimal moves: the first placement, and how many boards.
                let mut counts = BTreeMap::new();
                for (placement, moves) in starts.optimal_moves().enumerate() {
                    counts.entry(moves).or_insert((placement, 0)).1 += terrain.weight;
                }
                for (moves, (first, boards)) in counts {
                    tally.add((makeup, moves), boards, unit, || starts.board(first));
                }
            }
        }
        Ok(())
    }
}
