//! Listing the terrains of a family up to symmetry, and dividing them into units.
//!
//! The terrains are numbered by hole, then by the number of walls, then by the combination of wall
//! cells. If the boards of each terrain are divided into *chunks*, each chunk has its own number. A
//! number is skipped if a rotation or mirror image of its terrain is counted instead.
//!
//! Neighbouring numbers are similar terrains, so ranges of numbers would differ widely in cost. The
//! numbers are therefore grouped by their residue modulo `modulus`, which gives each group terrains
//! of every kind. A unit is a short stretch of one group, and [`Scatter`] shuffles the groups. With
//! 30 numbers, a modulus of 5 and two units for each residue, the units would be:
//!
//! ```text
//! residue 0:  [0  5 10] [15 20 25]
//! residue 1:  [1  6 11] [16 21 26]
//! ...
//! residue 4:  [4  9 14] [19 24 29]
//! ```

use itertools::Itertools;

use super::{
    combinations::Combinations,
    grid::{Grid, HolePlace},
    scatter::Scatter,
    shard::even_part,
};
use crate::family::Family;

/// The modulus of any large family. It is prime, so that the numbers with one residue do not follow
/// a pattern in the numbering.
const MAX_MODULUS: u64 = 100_003;
/// This limit keeps the total number of units within 32 bits.
const MAX_UNITS_PER_RESIDUE: u64 = 10_000;

pub(super) struct WeightedTerrain {
    pub hole: usize,
    /// The cells of the inner walls, in rising order.
    pub walls: Vec<usize>,
    /// The number of the family's terrains that this terrain stands for, itself included.
    pub weight: u64,
    /// The index of the chunk of this terrain's boards that is to be counted.
    pub chunk: u64,
}

/// The numbered terrains of one family.
pub(super) struct Terrains {
    pub grid: Grid,
    /// The number of chunks that the boards of each terrain are divided into.
    pub chunks: u64,
    holes: Vec<HolePlace>,
    /// Each number of walls that a board of the family can have, in rising order.
    wall_counts: Vec<usize>,
    combinations: Combinations,
    /// The number of sets of walls for one position of the hole.
    sets_per_hole: u64,
    modulus: u64,
    scatter: Scatter,
}

impl Terrains {
    /// Numbers the terrains of `family`, with all the boards of a terrain in one chunk.
    pub fn new(family: &Family) -> Self {
        Self::in_chunks(family, u64::MAX)
    }

    /// Numbers the terrains of `family`, in chunks of about `boards_per_chunk` boards on average.
    pub fn in_chunks(family: &Family, boards_per_chunk: u64) -> Self {
        let (grid, free_cells) = (Grid::of(family), family.free_cells());
        let wall_counts: Vec<usize> =
            family.piece_counts().map(|pieces| pieces.walls).dedup().collect();
        let chosen = || wall_counts.iter().map(|&walls| walls.min(free_cells - walls));
        let combinations = Combinations::up_to(free_cells, chosen().max().unwrap_or(0));
        let sets_per_hole: u64 =
            chosen().map(|chosen| combinations.count(free_cells, chosen)).sum();
        let holes = grid.hole_places(family);
        let all_terrains = sets_per_hole * holes.iter().map(|hole| hole.weight).sum::<u64>();
        let chunks =
            (family.boards().unwrap_or_default() as u64 / all_terrains).div_ceil(boards_per_chunk);
        let modulus = (sets_per_hole * holes.len() as u64 * chunks).min(MAX_MODULUS);
        let scatter = Scatter::new(modulus as usize);
        Self { grid, chunks, holes, wall_counts, combinations, sets_per_hole, modulus, scatter }
    }

    /// Returns how many numbers there are, including those that symmetry skips.
    fn total(&self) -> u64 {
        self.sets_per_hole * self.holes.len() as u64 * self.chunks
    }

    fn units_per_residue(&self) -> u64 {
        (self.total() / self.modulus).min(MAX_UNITS_PER_RESIDUE)
    }

    pub fn units(&self) -> usize {
        (self.modulus * self.units_per_residue()) as usize
    }

    /// Returns the terrains that `unit` counts.
    pub fn of_unit(&self, unit: usize) -> impl Iterator<Item = WeightedTerrain> + '_ {
        let parts = self.units_per_residue();
        let first = self.scatter.of(unit / parts as usize) as u64;
        let stretch =
            even_part((self.total() - first).div_ceil(self.modulus), unit as u64 % parts, parts);
        stretch.filter_map(move |step| self.terrain(first + step * self.modulus))
    }

    /// Returns the terrain and chunk that have `number`, or `None` if symmetry skips the terrain.
    fn terrain(&self, number: u64) -> Option<WeightedTerrain> {
        let (number, chunk) = (number / self.chunks, number % self.chunks);
        let hole = &self.holes[(number / self.sets_per_hole) as usize];
        let skip_hole = |cell: usize| cell + usize::from(cell >= hole.cell);
        let walls: Vec<usize> =
            self.walls(number % self.sets_per_hole).into_iter().map(skip_hole).collect();
        let compare = |images: &Vec<usize>| {
            walls.iter().map(|&wall| images[wall]).sorted_unstable().cmp(walls.iter().copied())
        };
        let weight = hole.weight_of(hole.symmetries.iter().map(compare))?;
        Some(WeightedTerrain { hole: hole.cell, walls, weight, chunk })
    }

    /// Returns the set of walls that has `number`, as sorted indices among the cells other than the
    /// hole. If most of those cells are walls, the number selects the floor cells instead, which
    /// keeps the table of binomials small.
    fn walls(&self, mut number: u64) -> Vec<usize> {
        let free_cells = self.grid.cells() - 1;
        for &walls in &self.wall_counts {
            let chosen = walls.min(free_cells - walls);
            if let Some(later) = number.checked_sub(self.combinations.count(free_cells, chosen)) {
                number = later;
                continue;
            }
            let mut cells: Vec<usize> = self.combinations.numbered(chosen, number).collect();
            cells.reverse();
            return if chosen == walls {
                cells
            } else {
                (0..free_cells).filter(|cell| !cells.contains(cell)).collect()
            };
        }
        unreachable!("the number is less than the total")
    }
}
