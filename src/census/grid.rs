//! The inner cells of a family's boards, numbered in reading order, and their symmetries.
//!
//! Symmetry is removed in two steps. First, the hole is put only on cells that no symmetry maps to
//! a lower number. On a 3×3 grid these are cells 0, 1 and 4:
//!
//! ```text
//! cell numbers     weight of the hole
//!    0 1 2               4 4 .
//!    3 4 5               . 1 .
//!    6 7 8               . . .
//! ```
//!
//! Second, the symmetries that leave the hole in place are applied to the rest of the terrain, and
//! a terrain is counted only if none of its images sorts before it. With the hole on cell 0, the
//! one such symmetry is the flip about the diagonal:
//!
//! ```text
//!   O # .        O . .        O . .
//!   . . .        # . .        . # .
//!   . . .        . . .        . . .
//!
//! weight 8      skipped      weight 4
//! ```

use crate::{
    board::{Board, BoardBuilder, Cell, Symmetry, Tile, TileIndex},
    family::{Family, PieceCounts},
};

/// The size of a board without its outer wall.
#[derive(Clone, Copy)]
pub(super) struct Grid {
    pub height: usize,
    pub width: usize,
}

/// A cell for the hole, which stands for every cell that a symmetry maps it to.
pub(super) struct HolePlace {
    pub cell: usize,
    /// The number of cells that `cell` stands for, itself included.
    pub weight: u64,
    /// The symmetries that leave `cell` in place, apart from the identity. Each is a table from a
    /// cell to its image.
    pub symmetries: Vec<Vec<usize>>,
}

impl HolePlace {
    /// Returns the number of terrains that a terrain with this hole stands for, or `None` if one of
    /// its images sorts before it and is counted instead. `images` says, for each of `symmetries`,
    /// how the image compares with the terrain.
    pub fn weight_of(&self, images: impl Iterator<Item = std::cmp::Ordering>) -> Option<u64> {
        let mut unchanged = 1;
        for image in images {
            if image.is_lt() {
                return None;
            }
            unchanged += u64::from(image.is_eq());
        }
        Some(self.weight * (self.symmetries.len() as u64 + 1) / unchanged)
    }
}

impl Grid {
    pub fn of(family: &Family) -> Self {
        Self { height: family.rows - 2, width: family.cols - 2 }
    }

    pub fn cells(self) -> usize {
        self.height * self.width
    }

    fn cell(self, index: usize) -> Cell {
        Cell::new(index / self.width + 1, index % self.width + 1)
    }

    fn index(self, cell: Cell) -> usize {
        (cell.row() - 1) * self.width + cell.col() - 1
    }

    /// Returns one cell for the hole from each set of symmetric cells. If `family` fixes the hole,
    /// returns only that cell, with a weight of 1.
    pub fn hole_places(self, family: &Family) -> Vec<HolePlace> {
        let size = (family.rows, family.cols);
        let images = |symmetry: Symmetry| {
            family.cells().map(|cell| self.index(symmetry.cell(cell, size))).collect()
        };
        let symmetries: Vec<Vec<usize>> = Symmetry::all()
            .skip(1)
            .filter(|symmetry| symmetry.size(size) == size)
            .map(images)
            .collect();
        let place = |cell: usize| {
            let fixing: Vec<Vec<usize>> =
                symmetries.iter().filter(|images| images[cell] == cell).cloned().collect();
            let orbit = (symmetries.len() + 1) / (fixing.len() + 1);
            HolePlace { cell, weight: orbit as u64, symmetries: fixing }
        };
        match family.hole {
            Some(hole) => vec![HolePlace { weight: 1, ..place(self.index(hole)) }],
            None => (0..self.cells())
                .filter(|&cell| symmetries.iter().all(|images| images[cell] >= cell))
                .map(place)
                .collect(),
        }
    }

    /// Returns roughly how many terrains each counted terrain stands for.
    pub fn symmetry_gain(self, family: &Family) -> f64 {
        let hole = &self.hole_places(family)[0];
        hole.weight as f64 * (hole.symmetries.len() + 1) as f64
    }

    /// Converts the `index` of an inner cell to its index among all tiles, outer wall included.
    pub fn tile(self, index: usize) -> TileIndex {
        let cell = self.cell(index);
        (cell.row() * (self.width + 2) + cell.col()) as TileIndex
    }

    pub fn board(
        self,
        hole: usize,
        walls: &[usize],
        marbles: impl IntoIterator<Item = (usize, Tile)>,
    ) -> Board {
        let mut board = BoardBuilder::new(self.height + 2, self.width + 2);
        let walls = walls.iter().map(|&wall| (wall, Tile::Wall));
        for (index, tile) in walls.chain(marbles).chain([(hole, Tile::Hole)]) {
            board.set(self.cell(index), tile);
        }
        board.build().expect("a family's boards are valid")
    }

    /// Returns the cells that are left for marbles, in reading order. `walls` must be sorted.
    pub fn floor(self, hole: usize, walls: &[usize]) -> impl Iterator<Item = usize> {
        (0..self.cells()).filter(move |cell| *cell != hole && walls.binary_search(cell).is_err())
    }

    /// Returns a board of the terrain with the marbles of `pieces` on its first floor cells.
    pub fn first_board(self, hole: usize, walls: &[usize], pieces: PieceCounts) -> Board {
        let marbles = std::iter::repeat_n(Tile::Red, pieces.red)
            .chain(std::iter::repeat_n(Tile::Blue, pieces.blue));
        self.board(hole, walls, self.floor(hole, walls).zip(marbles))
    }
}
