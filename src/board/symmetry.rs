//! The eight ways to turn and flip a board.

use super::{Board, BoardBuilder, Cell, Tilt};

/// Flips first, and then perhaps a swap of rows for columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Symmetry {
    flips_rows: bool,
    flips_cols: bool,
    transposes: bool,
}

impl Symmetry {
    /// The first changes nothing.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        let either = [false, true];
        itertools::iproduct!(either, either, either)
            .map(|(transposes, flips_rows, flips_cols)| Self { flips_rows, flips_cols, transposes })
    }

    /// The rows and columns afterwards.
    pub fn size(self, (rows, cols): (usize, usize)) -> (usize, usize) {
        if self.transposes { (cols, rows) } else { (rows, cols) }
    }

    /// Where a cell of a board of that size goes.
    pub fn cell(self, cell: Cell, (rows, cols): (usize, usize)) -> Cell {
        let row = if self.flips_rows { rows - 1 - cell.row() } else { cell.row() };
        let col = if self.flips_cols { cols - 1 - cell.col() } else { cell.col() };
        if self.transposes { Cell::new(col, row) } else { Cell::new(row, col) }
    }

    /// What a tilt becomes.
    pub fn tilt(self, tilt: Tilt) -> Tilt {
        let (is_upright, is_forward) = match tilt {
            Tilt::Down => (true, !self.flips_rows),
            Tilt::Up => (true, self.flips_rows),
            Tilt::Right => (false, !self.flips_cols),
            Tilt::Left => (false, self.flips_cols),
        };
        match (is_upright != self.transposes, is_forward) {
            (true, true) => Tilt::Down,
            (true, false) => Tilt::Up,
            (false, true) => Tilt::Right,
            (false, false) => Tilt::Left,
        }
    }

    pub fn board(self, board: &Board) -> Board {
        let size = (board.rows(), board.cols());
        let turn = |cell| self.cell(cell, size);
        let (rows, cols) = self.size(size);
        let mut turned = BoardBuilder::new(rows, cols);
        for (index, tile) in board.tiles().into_iter().enumerate() {
            turned.set(turn(board.terrain.cell(index)), tile);
        }
        for (first, second) in board.thin_walls() {
            turned.add_thin_wall(turn(first), turn(second));
        }
        for (cell, colour) in board.targets() {
            turned.add_target(turn(cell), colour);
        }
        for cell in board.stars() {
            turned.add_star(turn(cell));
        }
        turned.build().expect("turning a board breaks no rule")
    }
}

/// How the walls and thin walls of a [`Family`](crate::Family) repeat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum WallSymmetry {
    /// They are the same from left to right.
    Mirror,
    /// They are the same after a half turn.
    Rotate,
}

impl WallSymmetry {
    pub(crate) fn turn(self) -> Symmetry {
        Symmetry { flips_rows: self == Self::Rotate, flips_cols: true, transposes: false }
    }
}

impl Board {
    /// The least layout among the board's rotations and mirror images.
    pub(crate) fn canonical(&self) -> String {
        Symmetry::all().map(|symmetry| symmetry.board(self).layout()).min().unwrap_or_default()
    }
}
