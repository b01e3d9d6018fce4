//! The census of boards with several marbles.
//!
//! What a tilt does depends only on the occupancy along its axis and on the colouring, and there are
//! far fewer of those than placements. So `lane_search` finds, for each, the fewest moves that win if the
//! first is along that axis. A placement then takes the lesser of its two axes: two look-ups.

use std::collections::BTreeMap;

use super::{
    colourings::{Colourings, MAX_MARBLES},
    lane_search::{Distance, LaneSearch, Scratch, refill},
    method::Method,
    placement::Placement,
    tally::{Length, Tally},
    terrains::{Terrains, WeightedTerrain},
};
use crate::{
    board::Tile,
    budget::Budget,
    error::Error,
    family::{Family, PieceCounts},
};

pub(super) struct ByLanes<'a> {
    family: &'a Family,
    terrains: Terrains,
    search: LaneSearch,
}

impl<'a> ByLanes<'a> {
    pub fn fits(family: &Family) -> bool {
        family.red.end() + family.blue.end() <= MAX_MARBLES
    }

    pub fn new(family: &'a Family) -> Self {
        let terrains = Terrains::new(family);
        let (height, width) = (terrains.grid.height, terrains.grid.width);
        let rows =
            (0..height).map(|row| (0..width).map(|col| row * width + col).collect()).collect();
        let cols =
            (0..width).map(|col| (0..height).map(|row| row * width + col).collect()).collect();
        let search = LaneSearch { colourings: Colourings::all(family), lines: [rows, cols] };
        Self { family, terrains, search }
    }

    fn count_placements(&self, never: usize, scratch: &mut Scratch) {
        let Scratch { axes, distances, counts, .. } = scratch;
        for (counts, colourings) in counts.iter_mut().zip(&self.search.colourings) {
            refill(counts, colourings.len() * (never + 1), 0);
        }
        // A distance indexes a row of counts, whose last entry is for boards with no win.
        for distance in distances.iter_mut().flatten().flatten() {
            *distance = (*distance).min(never as Distance);
        }
        Placement::default().extend(axes, 0, self.search.colourings.len() - 1, &mut |placement| {
            let colourings = &self.search.colourings[placement.marbles];
            let [by_rows, by_cols] = &distances[placement.marbles];
            let by_rows = &by_rows[placement.occupancy * colourings.len()..][..colourings.len()];
            let by_cols =
                &by_cols[placement.other_occupancy * colourings.len()..][..colourings.len()];
            let counts = &mut counts[placement.marbles];
            let mut first = 0;
            for (&along, &across) in by_rows.iter().zip(colourings.reordered(placement.order)) {
                counts[first + usize::from(along.min(by_cols[usize::from(across)]))] += 1;
                first += never + 1;
            }
        });
    }

    fn makeup(&self, terrain: &WeightedTerrain, marbles: usize, mask: u8) -> PieceCounts {
        let red = mask.count_ones() as usize;
        PieceCounts { walls: terrain.walls.len(), red, blue: marbles - red }
    }

    fn add_to_tally(
        &self,
        terrain: &WeightedTerrain,
        unit: usize,
        never: usize,
        scratch: &Scratch,
        tally: &mut Tally<Length>,
    ) {
        let mut rows: BTreeMap<PieceCounts, Vec<u64>> = BTreeMap::new();
        for (marbles, colourings) in self.search.colourings.iter().enumerate() {
            for (&mask, counts) in
                colourings.masks.iter().zip(scratch.counts[marbles].chunks(never + 1))
            {
                let makeup = self.makeup(terrain, marbles, mask);
                if self.family.red.contains(&makeup.red) {
                    let sums = rows.entry(makeup).or_insert_with(|| vec![0; never + 1]);
                    sums.iter_mut().zip(counts).for_each(|(sum, count)| *sum += count);
                }
            }
        }
        let filled = rows.iter().flat_map(|(&makeup, counts)| {
            let by_moves = counts.iter().enumerate().filter(|&(_, &count)| count > 0);
            by_moves.map(move |(moves, &count)| {
                (makeup, Some(moves).filter(|&moves| moves != never), count)
            })
        });
        let new_rows =
            filled.clone().filter(|&(makeup, moves, _)| !tally.0.contains_key(&(makeup, moves)));
        let examples = self.first_placements(
            terrain,
            new_rows.map(|(makeup, moves, _)| (makeup, moves)),
            never,
            scratch,
        );
        for (makeup, moves, count) in filled {
            tally.add((makeup, moves), count * terrain.weight, unit, || {
                let (placement, mask) = examples[&(makeup, moves)];
                let tile =
                    |marble: usize| if mask >> marble & 1 == 1 { Tile::Red } else { Tile::Blue };
                let marbles = placement.cells(&scratch.axes[1]).into_iter().zip((0..).map(tile));
                self.terrains.grid.board(terrain.hole, &terrain.walls, marbles)
            });
        }
    }

    /// The first placement of each of some rows, with its colouring.
    fn first_placements(
        &self,
        terrain: &WeightedTerrain,
        rows: impl Iterator<Item = Length>,
        never: usize,
        scratch: &Scratch,
    ) -> BTreeMap<Length, (Placement, u8)> {
        // By marbles and red ones: the moves that are still to be found.
        let mut wanted: [[Vec<Option<usize>>; MAX_MARBLES + 1]; MAX_MARBLES + 1] =
            Default::default();
        let mut most_marbles = 0;
        for (PieceCounts { red, blue, .. }, moves) in rows {
            wanted[red + blue][red].push(moves);
            most_marbles = most_marbles.max(red + blue);
        }
        let mut firsts = BTreeMap::new();
        if most_marbles == 0 {
            return firsts;
        }
        Placement::default().extend(&scratch.axes, 0, most_marbles, &mut |placement| {
            for (colouring, &mask) in
                self.search.colourings[placement.marbles].masks.iter().enumerate()
            {
                let wanted = &mut wanted[placement.marbles][mask.count_ones() as usize];
                if wanted.is_empty() {
                    continue;
                }
                let distance = self.search.distance(
                    &scratch.distances[placement.marbles],
                    0,
                    placement,
                    colouring,
                );
                let moves = Some(usize::from(distance)).filter(|&moves| moves != never);
                if let Some(index) = wanted.iter().position(|&other| other == moves) {
                    wanted.swap_remove(index);
                    firsts.insert(
                        (self.makeup(terrain, placement.marbles, mask), moves),
                        (*placement, mask),
                    );
                }
            }
        });
        firsts
    }
}

impl Method for ByLanes<'_> {
    type Key = Length;
    type Scratch = Scratch;

    fn units(&self) -> usize {
        self.terrains.units()
    }

    fn count(
        &self,
        unit: usize,
        scratch: &mut Scratch,
        tally: &mut Tally<Length>,
        budget: Budget,
    ) -> Result<(), Error> {
        for terrain in self.terrains.of_unit(unit) {
            budget.check_cancelled()?;
            let never = self.search.find_distances(&terrain, scratch, budget)?;
            self.count_placements(never, scratch);
            self.add_to_tally(&terrain, unit, never, scratch, tally);
        }
        Ok(())
    }
}
