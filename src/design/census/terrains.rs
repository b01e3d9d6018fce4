//! Every set of walls of a family, up to symmetry.

use itertools::Itertools;

use super::grid::{Grid, HolePlace};
use crate::board::Family;

/// A prime, so that a unit's terrains follow no pattern of the numbering.
const MOST_UNITS: u64 = 100_003;

pub(super) struct WeightedTerrain {
    pub hole: usize,
    /// Sorted.
    pub walls: Vec<usize>,
    /// How many terrains of the family it stands for.
    pub weight: u64,
}

/// Numbers them by hole, then by the number of walls, then by which. A unit is every so-manyth.
pub(super) struct Terrains {
    pub grid: Grid,
    holes: Vec<HolePlace>,
    wall_counts: Vec<usize>,
    /// By `k` and then `n`: the ways to choose `k` of `n`, or `u64::MAX` if they are more.
    binomials: Vec<Vec<u64>>,
    for_each_hole: u64,
}

impl Terrains {
    pub fn new(family: &Family) -> Self {
        let grid = Grid::of(family);
        let room = family.room();
        let wall_counts: Vec<usize> = family.makeups().map(|makeup| makeup.walls).dedup().collect();
        let most_chosen =
            wall_counts.iter().map(|&walls| walls.min(room - walls)).max().unwrap_or(0);
        let mut binomials = vec![vec![1_u64; room + 1]];
        for k in 1..=most_chosen {
            let mut ways = vec![0_u64; room + 1];
            for n in 1..=room {
                ways[n] = ways[n - 1].saturating_add(binomials[k - 1][n - 1]);
            }
            binomials.push(ways);
        }
        let for_each_hole =
            wall_counts.iter().map(|&walls| binomials[walls.min(room - walls)][room]).sum();
        Self { grid, holes: grid.hole_places(family), wall_counts, binomials, for_each_hole }
    }

    fn total(&self) -> u64 {
        self.for_each_hole * self.holes.len() as u64
    }

    pub fn units(&self) -> usize {
        self.total().min(MOST_UNITS) as usize
    }

    pub fn of_unit(&self, unit: usize) -> impl Iterator<Item = WeightedTerrain> + '_ {
        // Neighbouring units start far apart, so that a run of them has terrains of every kind.
        let first = super::regions::scattered(unit, self.units());
        (first as u64..self.total()).step_by(self.units()).filter_map(|number| self.terrain(number))
    }

    fn terrain(&self, number: u64) -> Option<WeightedTerrain> {
        let hole = &self.holes[(number / self.for_each_hole) as usize];
        let skip_hole = |cell: usize| cell + usize::from(cell >= hole.cell);
        let walls: Vec<usize> =
            self.walls(number % self.for_each_hole).into_iter().map(skip_hole).collect();
        let compare = |images: &Vec<usize>| {
            walls.iter().map(|&wall| images[wall]).sorted_unstable().cmp(walls.iter().copied())
        };
        let weight = hole.weight_of(hole.symmetries.iter().map(compare))?;
        Some(WeightedTerrain { hole: hole.cell, walls, weight })
    }

    /// The set with this number, by the combinatorial number system.
    fn walls(&self, mut number: u64) -> Vec<usize> {
        let room = self.grid.cells() - 1;
        for &walls in &self.wall_counts {
            let chosen = walls.min(room - walls);
            if let Some(later) = number.checked_sub(self.binomials[chosen][room]) {
                number = later;
                continue;
            }
            let mut cells = vec![0; chosen];
            for k in (1..=chosen).rev() {
                cells[k - 1] = self.binomials[k].partition_point(|&ways| ways <= number) - 1;
                number -= self.binomials[k][cells[k - 1]];
            }
            return if chosen == walls {
                cells
            } else {
                (0..room).filter(|cell| !cells.contains(cell)).collect()
            };
        }
        unreachable!("the number is less than the total")
    }
}
