//! The inner cells of a family's boards, numbered in reading order, and their symmetries.

use crate::{
    board::{Board, BoardBuilder, Cell, Symmetry, Tile},
    family::{Family, PieceCounts},
};

#[derive(Clone, Copy)]
pub(super) struct Grid {
    pub height: usize,
    pub width: usize,
}

/// One place for the hole, which stands for all that a symmetry takes it to.
pub(super) struct HolePlace {
    pub cell: usize,
    pub weight: u64,
    /// The symmetries that leave it where it is, apart from the identity, as where each cell goes.
    pub symmetries: Vec<Vec<usize>>,
}

impl HolePlace {
    /// The terrains that one stands for, given how it compares with its image under each symmetry;
    /// or `None` if a lesser image stands for it.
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

    /// About how many terrains each one that is counted stands for.
    pub fn symmetry_gain(self, family: &Family) -> f64 {
        let hole = &self.hole_places(family)[0];
        hole.weight as f64 * (hole.symmetries.len() + 1) as f64
    }

    /// Its index among all the tiles of a board.
    pub fn tile(self, index: usize) -> u16 {
        let cell = self.cell(index);
        (cell.row() * (self.width + 2) + cell.col()) as u16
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

    /// The cells that are left for marbles. `walls` is sorted.
    pub fn floor(self, hole: usize, walls: &[usize]) -> impl Iterator<Item = usize> {
        (0..self.cells()).filter(move |cell| *cell != hole && walls.binary_search(cell).is_err())
    }

    /// The terrain with its marbles on the first cells that are free.
    pub fn first_board(self, hole: usize, walls: &[usize], makeup: PieceCounts) -> Board {
        let marbles = std::iter::repeat_n(Tile::Red, makeup.red)
            .chain(std::iter::repeat_n(Tile::Blue, makeup.blue));
        self.board(hole, walls, self.floor(hole, walls).zip(marbles))
    }
}
