//! Listing every region up to symmetry, and dividing the regions into units.
//!
//! A *region* is the hole and the floor that is connected to it. Walls that do not touch a region
//! change nothing inside it, so one region stands for many terrains: a grid of 5×5 inner cells has
//! about 2 million regions, but 33 million patterns of walls.
//!
//! A region is grown from the hole. The first undecided cell that touches the region is made floor
//! in one branch and a wall in the other, until no undecided cell touches it. Each region is one
//! leaf of this binary tree, of which a part is shown:
//!
//! ```text
//! O ? ?  --floor-->  O . ?  --floor-->  O . .
//! ? ? ?              ? ? ?              ? ? ?   and so on
//!   |                  |
//!  wall               wall
//!   v                  v
//! O # ?              O . #
//! ? ? ?              ? ? ?   and so on
//!   |
//!  wall
//!   v
//! O # ?   a leaf: no undecided cell touches the region
//! # ? ?
//! ```
//!
//! A unit of work is one subtree. A set of cells is a `u64` with one bit for each inner cell.

use itertools::Itertools;

use super::{
    grid::{Grid, HolePlace},
    scatter::Scatter,
};
use crate::{
    family::{Family, choose},
    support::bit_set::members,
};

/// A subtree that is estimated to have more regions than this is divided into smaller ones.
const LARGEST_UNIT: u128 = 1 << 20;
/// No more subtrees are divided once there are this many.
const MAX_SUBTREES: usize = 1 << 19;

#[derive(Clone, Copy)]
pub(super) struct Region {
    /// The hole and the floor cells that are connected to it.
    pub open: u64,
    /// The cells that touch `open` and are walls.
    pub border: u64,
}

/// One unit of work: all the regions that can be grown from a partly decided region.
#[derive(Clone, Copy)]
struct Subtree {
    /// The index of the hole in `Regions::holes`.
    hole: usize,
    region: Region,
}

pub(super) struct Regions {
    pub grid: Grid,
    holes: Vec<HolePlace>,
    /// `images[hole][symmetry][byte][value]` is the image of the cells in one byte of a set. The
    /// image of a whole set is the union of eight such look-ups.
    images: Vec<Vec<[[u64; 256]; 8]>>,
    /// The cells that have a neighbour to their left.
    not_first_column: u64,
    /// The cells that have a neighbour to their right.
    not_last_column: u64,
    /// The largest border that the family's greatest number of walls allows.
    max_walls: u32,
    /// The largest region that leaves enough cells for the family's least number of walls.
    max_open: u32,
    /// The subtree of each unit.
    subtrees: Vec<Subtree>,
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
            max_walls: grid.cells().min(*family.walls.end()) as u32,
            max_open: (grid.cells() - family.walls.start()) as u32,
            holes,
            subtrees: Vec::new(),
        };
        // Cut the tree deep enough to make many units, but shallow enough that each unit has
        // thousands of regions.
        let decisions = grid.cells().saturating_sub(16).clamp(4, 16);
        let mut subtrees = Vec::new();
        for (hole, place) in regions.holes.iter().enumerate() {
            let bare = Region { open: 1 << place.cell, border: 0 };
            regions.grow(bare, decisions, &mut |region| subtrees.push(Subtree { hole, region }));
        }
        regions.divide_large(&mut subtrees);
        // A subtree with more undecided neighbours and more floor has more regions. Sorting by
        // those and then scattering spreads the large subtrees evenly among the units.
        let subtrees = subtrees
            .into_iter()
            .sorted_by_key(|subtree| {
                (
                    regions.undecided_neighbours(subtree.region).count_ones(),
                    subtree.region.open.count_ones(),
                )
            })
            .collect_vec();
        let scatter = Scatter::new(subtrees.len());
        regions.subtrees = (0..subtrees.len()).map(|unit| subtrees[scatter.of(unit)]).collect();
        regions
    }

    /// Divides the subtrees that may have more than [`LARGEST_UNIT`] regions. Progress is shown and
    /// saved in whole units, so no unit should take long.
    fn divide_large(&self, subtrees: &mut Vec<Subtree>) {
        let cells = self.grid.cells();
        // `ways[undecided][walls]` is the number of ways to make at most `walls` of the undecided
        // cells into walls.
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
            let by_walls = ways[undecided][(self.max_walls - border.count_ones()) as usize];
            // Each further floor cell multiplies the number of possible shapes by about four.
            let by_floor = 4_u128.pow(self.max_open - open.count_ones());
            if self.undecided_neighbours(region) == 0 { 1 } else { by_walls.min(by_floor) }
        };
        while subtrees.len() < MAX_SUBTREES {
            let largest = subtrees.iter().map(|subtree| size(subtree.region)).max().unwrap_or(0);
            if largest <= LARGEST_UNIT {
                return;
            }
            for Subtree { hole, region } in std::mem::take(subtrees) {
                let decisions = usize::from(size(region) > LARGEST_UNIT.max(largest / 4));
                self.grow(region, decisions, &mut |region| subtrees.push(Subtree { hole, region }));
            }
        }
    }

    pub fn units(&self) -> usize {
        self.subtrees.len()
    }

    /// Returns the cell of the hole in the regions of `unit`.
    pub fn hole_of(&self, unit: usize) -> usize {
        self.holes[self.subtrees[unit].hole].cell
    }

    /// Calls `visit` with each region of `unit` and its weight, which is the number of regions that
    /// it stands for. Skips a region if one of its rotations or mirror images is counted instead.
    pub fn visit(&self, unit: usize, mut visit: impl FnMut(Region, u64)) {
        let Subtree { hole, region } = self.subtrees[unit];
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

    /// Walks the tree below `region`, trying floor before wall. Calls `visit` for each region that
    /// is complete or has had `decisions` more cells decided.
    fn grow(&self, region: Region, decisions: usize, visit: &mut impl FnMut(Region)) {
        let undecided = self.undecided_neighbours(region);
        if undecided == 0 || decisions == 0 {
            return visit(region);
        }
        let cell = 1 << undecided.trailing_zeros();
        if region.open.count_ones() < self.max_open {
            self.grow(Region { open: region.open | cell, ..region }, decisions - 1, visit);
        }
        if region.border.count_ones() < self.max_walls {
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

/// Builds the look-up tables that apply a symmetry to a set of cells, one byte at a time. `images`
/// maps each cell to its image.
fn byte_images(images: &[usize]) -> [[u64; 256]; 8] {
    let image = |cells: u64| {
        members(cells).filter_map(|cell| images.get(cell)).map(|&image| 1 << image).sum()
    };
    std::array::from_fn(|byte| std::array::from_fn(|value| image((value as u64) << (8 * byte))))
}
