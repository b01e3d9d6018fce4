//! Every region of floor that can be connected to the hole, up to symmetry. A set of cells is a
//! `u64`.
//!
//! Walls that do not touch the region change nothing inside it, so one region stands for many
//! terrains: a 5×5 grid has some 2 million regions, and 33 million patterns of walls.

use itertools::Itertools;

use super::{
    grid::{Grid, HolePlace},
    scatter::Scatter,
};
use crate::{
    family::{Family, choose},
    support::bit_set::members,
};

/// A seed that may have more regions than this is split, as long as the seeds stay so few.
const LARGEST_UNIT: u128 = 1 << 20;
const MOST_SEEDS: usize = 1 << 19;

#[derive(Clone, Copy)]
pub(super) struct Region {
    /// The hole and the floor that is connected to it.
    pub open: u64,
    /// The cells that must be walls for that.
    pub border: u64,
}

/// A region whose first few border cells are decided: one unit of work.
#[derive(Clone, Copy)]
struct Seed {
    hole: usize,
    region: Region,
}

pub(super) struct Regions {
    pub grid: Grid,
    holes: Vec<HolePlace>,
    /// By hole, symmetry, byte of a set and value of that byte: its image.
    images: Vec<Vec<[[u64; 256]; 8]>>,
    /// The cells with a neighbour to their left, and to their right.
    not_first_column: u64,
    not_last_column: u64,
    most_walls: u32,
    most_open: u32,
    seeds: Vec<Seed>,
}

impl Regions {
    pub fn new(family: &Family) -> Self {
        let grid = Grid::of(family);
        let holes = grid.hole_places(family);
        let cells_where = |wanted: &dyn Fn(usize) -> bool| {
            (0..grid.cells()).filter(|&cell| wanted(cell)).map(|cell| 1 << cell).sum()
        };
        let mut regions = Self {
            grid,
            images: holes
                .iter()
                .map(|hole| hole.symmetries.iter().map(|images| byte_images(images)).collect())
                .collect(),
            not_first_column: cells_where(&|cell| cell % grid.width != 0),
            not_last_column: cells_where(&|cell| cell % grid.width != grid.width - 1),
            most_walls: grid.cells().min(*family.walls.end()) as u32,
            most_open: (grid.cells() - family.walls.start()) as u32,
            holes,
            seeds: Vec::new(),
        };
        // Deep enough for many units, and shallow enough that each has thousands of regions.
        let decisions = grid.cells().saturating_sub(16).clamp(4, 16);
        let mut seeds = Vec::new();
        for (hole, place) in regions.holes.iter().enumerate() {
            let bare = Region { open: 1 << place.cell, border: 0 };
            regions.grow(bare, decisions, &mut |region| seeds.push(Seed { hole, region }));
        }
        regions.split_large(&mut seeds);
        // The more open a seed, the more regions it has. `Scatter` then deals them out evenly.
        let seeds = seeds
            .into_iter()
            .sorted_by_key(|seed| {
                (
                    regions.undecided_neighbours(seed.region).count_ones(),
                    seed.region.open.count_ones(),
                )
            })
            .collect_vec();
        let scatter = Scatter::new(seeds.len());
        regions.seeds = (0..seeds.len()).map(|unit| seeds[scatter.of(unit)]).collect();
        regions
    }

    /// Progress is shown and kept by whole units, so none should take long.
    fn split_large(&self, seeds: &mut Vec<Seed>) {
        let cells = self.grid.cells();
        // By undecided cells and walls to spare: the ways to decide them.
        let ways: Vec<Vec<u128>> = (0..=cells)
            .map(|undecided| {
                let with_walls =
                    (0..=cells).map(|walls| choose(undecided, walls).unwrap_or_default());
                with_walls
                    .scan(0, |sum, ways| {
                        *sum += ways;
                        Some(*sum)
                    })
                    .collect()
            })
            .collect();
        let size = |region @ Region { open, border }| {
            let undecided = cells - (open | border).count_ones() as usize;
            let by_walls = ways[undecided][(self.most_walls - border.count_ones()) as usize];
            // Each more cell of floor gives a shape about four times as many forms.
            let by_floor = 4_u128.pow(self.most_open - open.count_ones());
            if self.undecided_neighbours(region) == 0 { 1 } else { by_walls.min(by_floor) }
        };
        while seeds.len() < MOST_SEEDS {
            let largest = seeds.iter().map(|seed| size(seed.region)).max().unwrap_or(0);
            if largest <= LARGEST_UNIT {
                return;
            }
            for Seed { hole, region } in std::mem::take(seeds) {
                let decisions = usize::from(size(region) > LARGEST_UNIT.max(largest / 4));
                self.grow(region, decisions, &mut |region| seeds.push(Seed { hole, region }));
            }
        }
    }

    pub fn units(&self) -> usize {
        self.seeds.len()
    }

    pub fn hole_of(&self, unit: usize) -> usize {
        self.holes[self.seeds[unit].hole].cell
    }

    /// Visits each region of a unit, with how many it stands for.
    pub fn visit(&self, unit: usize, mut visit: impl FnMut(Region, u64)) {
        let Seed { hole, region } = self.seeds[unit];
        self.grow(region, usize::MAX, &mut |region| {
            let bytes = region.open.to_le_bytes();
            let image = |tables: &[[u64; 256]; 8]| {
                (0..8).fold(0, |image, byte| image | tables[byte][usize::from(bytes[byte])])
            };
            let images = self.images[hole].iter().map(|tables| image(tables).cmp(&region.open));
            if let Some(weight) = self.holes[hole].weight_of(images) {
                visit(region, weight);
            }
        });
    }

    /// Makes each neighbour of the region floor and then wall, for up to so many decisions.
    fn grow(&self, region: Region, decisions: usize, visit: &mut impl FnMut(Region)) {
        let undecided = self.undecided_neighbours(region);
        if undecided == 0 || decisions == 0 {
            return visit(region);
        }
        let cell = 1 << undecided.trailing_zeros();
        if region.open.count_ones() < self.most_open {
            self.grow(Region { open: region.open | cell, ..region }, decisions - 1, visit);
        }
        if region.border.count_ones() < self.most_walls {
            self.grow(Region { border: region.border | cell, ..region }, decisions - 1, visit);
        }
    }

    fn undecided_neighbours(&self, Region { open, border }: Region) -> u64 {
        let width = self.grid.width as u32;
        let sideways = (open & self.not_first_column) >> 1 | (open & self.not_last_column) << 1;
        let neighbours = sideways | open.unbounded_shl(width) | open.unbounded_shr(width);
        neighbours & self.all_cells() & !open & !border
    }

    pub fn all_cells(&self) -> u64 {
        u64::MAX >> (64 - self.grid.cells())
    }
}

fn byte_images(images: &[usize]) -> [[u64; 256]; 8] {
    let image = |cells: u64| {
        members(cells).filter_map(|cell| images.get(cell)).map(|&image| 1 << image).sum()
    };
    std::array::from_fn(|byte| std::array::from_fn(|value| image((value as u64) << (8 * byte))))
}
