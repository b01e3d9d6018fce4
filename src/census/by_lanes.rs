//! Counting by length for boards of up to 8 marbles, without searching their placements.
//!
//! A tilt to the left or right packs the marbles of each *lane*, which is a stretch of floor in one
//! row. The result depends only on how many marbles each lane holds (the *occupancy*) and on the
//! sequence of their colours (the *colouring*). These three placements agree in both, so a tilt to
//! the left takes them all to the same position, and so does a tilt to the right:
//!
//! ```text
//! . R B     R . B     R B .     left     R B .
//! . # .     . # .     . # .    ----->    . # .
//! R . O     . R O     . R O              R . O
//! ```
//!
//! The same holds for the columns, with tilts up and down. There are far fewer pairs of an
//! occupancy and a colouring than there are placements, so each terrain is counted in two steps:
//!
//! - `lane_search` finds, for each such pair along each axis, the fewest moves that win if the
//!   first tilt is along that axis.
//! - This module then visits every placement. Its length is the lesser of two look-ups: one for its
//!   pair along the rows, and one for its pair along the columns.
//!
//! For some placements, the first tilt that a look-up assumes moves nothing. That wastes a move, so
//! the look-up along the other axis is lower and the result is still exact.

use std::collections::BTreeMap;

use super::{
    colourings::{Colourings, MAX_MARBLES},
    lane_search::{Distance, LaneSearch, Scratch, refill},
    method::Method,
    placement::Placement,
    tally::{LengthKey, Tally},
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
    /// Returns whether this method can count `family`.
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

    /// Fills `scratch.counts` with the number of placements of each colouring and length. `no_win`
    /// is greater than every real length, and stands for the placements that cannot win.
    fn count_placements(&self, no_win: usize, scratch: &mut Scratch) {
        let Scratch { axes, distances, counts, .. } = scratch;
        for (counts, colourings) in counts.iter_mut().zip(&self.search.colourings) {
            refill(counts, colourings.len() * (no_win + 1), 0);
        }
        // Clamp the distances of the pairs that cannot win, so that any distance can index the
        // counts.
        for distance in distances.iter_mut().flatten().flatten() {
            *distance = (*distance).min(no_win as Distance);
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
                first += no_win + 1;
            }
        });
    }

    /// Returns the piece counts of `terrain` with `marbles` marbles, of which `mask` marks the red.
    fn piece_counts(&self, terrain: &WeightedTerrain, marbles: usize, mask: u8) -> PieceCounts {
        let red = mask.count_ones() as usize;
        PieceCounts { walls: terrain.walls.len(), red, blue: marbles - red }
    }

    /// Adds the counts of one terrain to `tally`, and finds an example for each new row. Colourings
    /// with fewer red marbles than the family allows occur only during play, and are left out.
    fn add_to_tally(
        &self,
        terrain: &WeightedTerrain,
        unit: usize,
        no_win: usize,
        scratch: &Scratch,
        tally: &mut Tally<LengthKey>,
    ) {
        let mut rows: BTreeMap<PieceCounts, Vec<u64>> = BTreeMap::new();
        for (marbles, colourings) in self.search.colourings.iter().enumerate() {
            for (&mask, counts) in
                colourings.masks.iter().zip(scratch.counts[marbles].chunks(no_win + 1))
            {
                let pieces = self.piece_counts(terrain, marbles, mask);
                if self.family.red.contains(&pieces.red) {
                    let sums = rows.entry(pieces).or_insert_with(|| vec![0; no_win + 1]);
                    sums.iter_mut().zip(counts).for_each(|(sum, count)| *sum += count);
                }
            }
        }
        let filled = rows.iter().flat_map(|(&pieces, counts)| {
            let by_moves = counts.iter().enumerate().filter(|&(_, &count)| count > 0);
            by_moves.map(move |(moves, &count)| {
                (pieces, Some(moves).filter(|&moves| moves != no_win), count)
            })
        });
        let new_rows =
            filled.clone().filter(|&(pieces, moves, _)| !tally.0.contains_key(&(pieces, moves)));
        let examples = self.first_placements(
            terrain,
            new_rows.map(|(pieces, moves, _)| (pieces, moves)),
            no_win,
            scratch,
        );
        for (pieces, moves, count) in filled {
            tally.add((pieces, moves), count * terrain.weight, unit, || {
                let (placement, mask) = examples[&(pieces, moves)];
                let tile =
                    |marble: usize| if mask >> marble & 1 == 1 { Tile::Red } else { Tile::Blue };
                let marbles = placement.cells(&scratch.axes[1]).into_iter().zip((0..).map(tile));
                self.terrains.grid.board(terrain.hole, &terrain.walls, marbles)
            });
        }
    }

    /// Returns the first placement that belongs to each of `rows`, with the mask of its colouring.
    fn first_placements(
        &self,
        terrain: &WeightedTerrain,
        rows: impl Iterator<Item = LengthKey>,
        no_win: usize,
        scratch: &Scratch,
    ) -> BTreeMap<LengthKey, (Placement, u8)> {
        // `wanted[marbles][red]` lists the lengths that still need an example.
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
                let moves = Some(usize::from(distance)).filter(|&moves| moves != no_win);
                if let Some(index) = wanted.iter().position(|&other| other == moves) {
                    wanted.swap_remove(index);
                    firsts.insert(
                        (self.piece_counts(terrain, placement.marbles, mask), moves),
                        (*placement, mask),
                    );
                }
            }
        });
        firsts
    }
}

impl Method for ByLanes<'_> {
    type Key = LengthKey;
    type Scratch = Scratch;

    fn units(&self) -> usize {
        self.terrains.units()
    }

    fn count(
        &self,
        unit: usize,
        scratch: &mut Scratch,
        tally: &mut Tally<LengthKey>,
        budget: Budget,
    ) -> Result<(), Error> {
        for terrain in self.terrains.of_unit(unit) {
            budget.check_cancelled()?;
            let no_win = self.search.find_distances(&terrain, scratch, budget)?;
            self.count_placements(no_win, scratch);
            self.add_to_tally(&terrain, unit, no_win, scratch, tally);
        }
        Ok(())
    }
}
