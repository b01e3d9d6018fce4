//! Counting by any columns, by running the ordinary engine on one board after another.
//!
//! A column such as `dead_ends` depends on which states a board's own start can reach, so boards
//! cannot use one search between them. This method builds every placement on each terrain, measures
//! it, and adds the terrain's weight to the row with those values.
//!
//! One terrain can have too many placements for a unit, so the placements are numbered and divided
//! into chunks. The number selects first the cells that hold marbles, and then which of those
//! marbles are red. With one marble of each colour, this terrain has 6 pairs of cells and 2
//! colourings, which makes 12 placements:
//!
//! ```text
//! floor cells     placement 7
//!    O 0 1           O B .       7 / 2 = 3 selects the pair of cells 0 and 3
//!    # 2 3           # . R       7 % 2 = 1 makes the second marble red
//! ```

use super::{
    combinations::Combinations,
    method::Method,
    shard::even_part,
    tally::{Tally, Values},
    terrains::Terrains,
};
use crate::{
    analysis::Value,
    board::{Colour, Marble, Position, TileIndex},
    budget::Budget,
    error::Error,
    family::{Family, PieceCounts},
    support::memory::check_growth,
    table::Table,
};

/// The average size of a chunk, which is large enough to repay the cost of setting up its terrain.
const BOARDS_PER_CHUNK: u64 = 256;

pub(super) struct ByBoard<'a> {
    measured: &'a Table,
    piece_counts: Vec<PieceCounts>,
    terrains: Terrains,
    combinations: Combinations,
}

impl<'a> ByBoard<'a> {
    pub fn new(family: &Family, measured: &'a Table) -> Self {
        Self {
            measured,
            piece_counts: family.piece_counts().collect(),
            terrains: Terrains::in_chunks(family, BOARDS_PER_CHUNK),
            combinations: Combinations::up_to(
                family.free_cells(),
                family.red.end() + family.blue.end(),
            ),
        }
    }

    /// Returns the number of ways to place `red` and `blue` marbles on `floor` cells.
    fn placements(&self, floor: usize, PieceCounts { red, blue, .. }: PieceCounts) -> u64 {
        self.combinations.count(floor, red + blue) * self.combinations.count(red + blue, red)
    }

    /// Returns the placement that has `number`, on the tiles listed in `floor`.
    fn placement(
        &self,
        floor: &[TileIndex],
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
            let floor: Vec<TileIndex> =
                grid.floor(hole, walls).map(|cell| grid.tile(cell)).collect();
            for &pieces in self.piece_counts.iter().filter(|pieces| pieces.walls == walls.len()) {
                let first = grid.first_board(hole, walls, pieces);
                let placements = self.placements(floor.len(), pieces);
                for number in even_part(placements, terrain.chunk, self.terrains.chunks) {
                    budget.check_cancelled()?;
                    let board = first.with_position(&self.placement(&floor, pieces, number));
                    let row = self.measured.measure(&board, budget)?;
                    if row.failures() == 0 {
                        let mut values = row.into_values();
                        // A huge value prints like an absent one, so both must fall in the same
                        // row.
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
