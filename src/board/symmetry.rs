//! The eight rotations and reflections of a board.

use super::{Board, BoardBuilder, Cell, Tilt};

/// A rotation or reflection. It first reverses the order of the rows, the columns, both or neither,
/// and then optionally transposes the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Symmetry {
    flips_rows: bool,
    flips_cols: bool,
    transposes: bool,
}

impl Symmetry {
    /// Returns all eight symmetries, starting with the identity.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        let either = [false, true];
        itertools::iproduct!(either, either, either)
            .map(|(transposes, flips_rows, flips_cols)| Self { flips_rows, flips_cols, transposes })
    }

    /// Returns the size that a board of `rows` by `cols` cells has after the transformation.
    pub fn size(self, (rows, cols): (usize, usize)) -> (usize, usize) {
        if self.transposes { (cols, rows) } else { (rows, cols) }
    }

    /// Returns the cell to which the transformation moves `cell`, on a board of `rows` by `cols`
    /// cells.
    pub fn cell(self, cell: Cell, (rows, cols): (usize, usize)) -> Cell {
        let row = if self.flips_rows { rows - 1 - cell.row() } else { cell.row() };
        let col = if self.flips_cols { cols - 1 - cell.col() } else { cell.col() };
        if self.transposes { Cell::new(col, row) } else { Cell::new(row, col) }
    }

    /// Returns the tilt of the transformed board that corresponds to `tilt`.
    pub fn tilt(self, tilt: Tilt) -> Tilt {
        let (is_vertical, is_forward) = match tilt {
            Tilt::Down => (true, !self.flips_rows),
            Tilt::Up => (true, self.flips_rows),
            Tilt::Right => (false, !self.flips_cols),
            Tilt::Left => (false, self.flips_cols),
        };
        match (is_vertical != self.transposes, is_forward) {
            (true, true) => Tilt::Down,
            (true, false) => Tilt::Up,
            (false, true) => Tilt::Right,
            (false, false) => Tilt::Left,
        }
    }

    /// Returns the transformed copy of `board`.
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

/// A symmetry that the walls and thin walls of every board in a [`Family`](crate::Family) have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum WallSymmetry {
    /// The left half is the mirror image of the right half.
    Mirror,
    /// The walls are the same after a half turn.
    Rotate,
}

impl WallSymmetry {
    /// Returns the transformation that leaves walls with this symmetry unchanged.
    pub(crate) fn turn(self) -> Symmetry {
        Symmetry { flips_rows: self == Self::Rotate, flips_cols: true, transposes: false }
    }
}

impl Board {
    /// Returns the lexicographically smallest layout among the board's rotations and mirror images.
    pub(crate) fn canonical(&self) -> String {
        Symmetry::all().map(|symmetry| symmetry.board(self).layout()).min().unwrap_or_default()
    }
}
