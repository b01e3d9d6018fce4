//! A survey by any columns: the ordinary engine, on one board after another.

use super::{
    combinations::Combinations,
    method::Method,
    shard::even_part,
    tally::{Tally, Values},
    terrains::Terrains,
};
use crate::{
    analysis::Value,
    board::{Colour, Marble, Position},
    budget::Budget,
    error::Error,
    family::{Family, PieceCounts},
    support::memory::check_growth,
    table::Table,
};

/// Enough to be worth setting up their terrain.
const BOARDS_A_SLICE: u64 = 256;

pub(super) struct ByBoard<'a> {
    measured: &'a Table,
    makeups: Vec<PieceCounts>,
    terrains: Terrains,
    combinations: Combinations,
}

impl<'a> ByBoard<'a> {
    pub fn new(family: &Family, measured: &'a Table) -> Self {
        Self {
            measured,
            makeups: family.piece_counts().collect(),
            terrains: Terrains::in_slices(family, BOARDS_A_SLICE),
            combinations: Combinations::up_to(
                family.free_cells(),
                family.red.end() + family.blue.end(),
            ),
        }
    }

    fn placements(&self, floor: usize, PieceCounts { red, blue, .. }: PieceCounts) -> u64 {
        self.combinations.count(floor, red + blue) * self.combinations.count(red + blue, red)
    }

    /// A placement's number tells which tiles have marbles, and then which marbles are red.
    fn placement(
        &self,
        floor: &[u16],
        PieceCounts { red, blue, .. }: PieceCounts,
        number: u64,
    ) -> Position {
        let colourings = self.combinations.count(red + blue, red);
        let mut position = Position::default();
        let tiles = self.combinations.numbered(red + blue, number / colourings);
        position
            .marbles
            .extend(tiles.map(|index| Marble { at: floor[index], colour: Colour::Blue }));
        position.marbles.reverse();
        for marble in self.combinations.numbered(red, number % colourings) {
            position.marbles[marble].colour = Colour::Red;
        }
        position
    }
}

impl Method for ByBoard<'_> {
    type Key = Values;
    type Scratch = ();

    fn units(&self) -> usize {
        self.terrains.units()
    }

    fn count(
        &self,
        unit: usize,
        (): &mut (),
        tally: &mut Tally<Values>,
        budget: Budget,
    ) -> Result<(), Error> {
        let grid = self.terrains.grid;
        for terrain in self.terrains.of_unit(unit) {
            let (hole, walls) = (terrain.hole, &terrain.walls);
            let floor: Vec<u16> = grid.floor(hole, walls).map(|cell| grid.tile(cell)).collect();
            for &makeup in self.makeups.iter().filter(|makeup| makeup.walls == walls.len()) {
                let first = grid.first_board(hole, walls, makeup);
                let placements = self.placements(floor.len(), makeup);
                for number in even_part(placements, terrain.slice, self.terrains.slices) {
                    budget.check_cancelled()?;
                    let board = first.with_position(&self.placement(&floor, makeup, number));
                    let row = self.measured.measure(&board, budget)?;
                    if row.failures() == 0 {
                        let mut values = row.into_values();
                        // These print alike, so they are one row.
                        values
                            .iter_mut()
                            .filter(|value| **value == Value::Huge)
                            .for_each(|value| *value = Value::Absent);
                        tally.add(Values(values), terrain.weight, unit, || board);
                        check_growth(tally.0.len())?;
                    }
                }
            }
        }
        Ok(())
    }
}
