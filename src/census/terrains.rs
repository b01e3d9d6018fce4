//! Every set of walls of a family, up to symmetry.

use itertools::Itertools;

use super::{
    combinations::Combinations,
    grid::{Grid, HolePlace},
    scatter::Scatter,
    shard::even_part,
};
use crate::family::Family;

/// A prime, so that a strand follows no pattern of the numbering.
const MOST_STRANDS: u64 = 100_003;
/// With these, the units still fit 32 bits.
const MOST_UNITS_A_STRAND: u64 = 10_000;

pub(super) struct WeightedTerrain {
    pub hole: usize,
    /// Sorted.
    pub walls: Vec<usize>,
    /// How many terrains of the family it stands for.
    pub weight: u64,
    /// Which slice of its boards is meant.
    pub slice: u64,
}

/// Numbers them by hole, by the number of walls, by which, and by slice. A *strand* is every
/// so-manyth, so that it has terrains of every kind, and a unit is a short stretch of one.
pub(super) struct Terrains {
    pub grid: Grid,
    /// Into how many the boards of each terrain are cut.
    pub slices: u64,
    holes: Vec<HolePlace>,
    wall_counts: Vec<usize>,
    combinations: Combinations,
    for_each_hole: u64,
    strands: u64,
    scatter: Scatter,
}

impl Terrains {
    pub fn new(family: &Family) -> Self {
        Self::in_slices(family, u64::MAX)
    }

    /// A slice has about so many boards, on average.
    pub fn in_slices(family: &Family, boards_a_slice: u64) -> Self {
        let (grid, room) = (Grid::of(family), family.free_cells());
        let wall_counts: Vec<usize> =
            family.piece_counts().map(|makeup| makeup.walls).dedup().collect();
        let chosen = || wall_counts.iter().map(|&walls| walls.min(room - walls));
        let combinations = Combinations::up_to(room, chosen().max().unwrap_or(0));
        let for_each_hole: u64 = chosen().map(|chosen| combinations.count(room, chosen)).sum();
        let holes = grid.hole_places(family);
        let all_terrains = for_each_hole * holes.iter().map(|hole| hole.weight).sum::<u64>();
        let slices =
            (family.boards().unwrap_or_default() as u64 / all_terrains).div_ceil(boards_a_slice);
        let strands = (for_each_hole * holes.len() as u64 * slices).min(MOST_STRANDS);
        let scatter = Scatter::new(strands as usize);
        Self { grid, slices, holes, wall_counts, combinations, for_each_hole, strands, scatter }
    }

    fn total(&self) -> u64 {
        self.for_each_hole * self.holes.len() as u64 * self.slices
    }

    fn units_a_strand(&self) -> u64 {
        (self.total() / self.strands).min(MOST_UNITS_A_STRAND)
    }

    pub fn units(&self) -> usize {
        (self.strands * self.units_a_strand()) as usize
    }

    pub fn of_unit(&self, unit: usize) -> impl Iterator<Item = WeightedTerrain> + '_ {
        let parts = self.units_a_strand();
        let first = self.scatter.of(unit / parts as usize) as u64;
        let stretch =
            even_part((self.total() - first).div_ceil(self.strands), unit as u64 % parts, parts);
        stretch.filter_map(move |step| self.terrain(first + step * self.strands))
    }

    fn terrain(&self, number: u64) -> Option<WeightedTerrain> {
        let (number, slice) = (number / self.slices, number % self.slices);
        let hole = &self.holes[(number / self.for_each_hole) as usize];
        let skip_hole = |cell: usize| cell + usize::from(cell >= hole.cell);
        let walls: Vec<usize> =
            self.walls(number % self.for_each_hole).into_iter().map(skip_hole).collect();
        let compare = |images: &Vec<usize>| {
            walls.iter().map(|&wall| images[wall]).sorted_unstable().cmp(walls.iter().copied())
        };
        let weight = hole.weight_of(hole.symmetries.iter().map(compare))?;
        Some(WeightedTerrain { hole: hole.cell, walls, weight, slice })
    }

    fn walls(&self, mut number: u64) -> Vec<usize> {
        let room = self.grid.cells() - 1;
        for &walls in &self.wall_counts {
            let chosen = walls.min(room - walls);
            if let Some(later) = number.checked_sub(self.combinations.count(room, chosen)) {
                number = later;
                continue;
            }
            let mut cells: Vec<usize> = self.combinations.numbered(chosen, number).collect();
            cells.reverse();
            return if chosen == walls {
                cells
            } else {
                (0..room).filter(|cell| !cells.contains(cell)).collect()
            };
        }
        unreachable!("the number is less than the total")
    }
}
