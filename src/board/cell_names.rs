//! Formatting of lists of cells such as `r2c3 r4c1`, fast enough for tables of millions of rows.

use super::{Board, Colour, Position};

/// The precomputed name of every cell of one board, with a buffer for joining names into a list.
pub(crate) struct CellNames<'a> {
    board: &'a Board,
    /// For each tile index, the cell's name and a space, padded to 8 bytes, and the length in bytes
    /// without the padding.
    names: Vec<([u8; 8], usize)>,
    /// The latest list. Every call reuses this buffer.
    list: Vec<u8>,
}

impl<'a> CellNames<'a> {
    pub fn new(board: &'a Board) -> Self {
        let name = |index: usize| {
            let name = format!("{} ", board.terrain().cell(index));
            let mut padded = [0; 8];
            padded[..name.len()].copy_from_slice(name.as_bytes());
            (padded, name.len())
        };
        Self {
            board,
            names: (0..board.terrain().ground().len()).map(name).collect(),
            list: Vec::new(),
        }
    }

    pub fn marbles(&mut self, position: &Position, colour: Colour) -> &[u8] {
        self.list_of(position.marbles.iter().map(|marble| (marble.at, marble.colour == colour)))
    }

    pub fn stars(&mut self, position: &Position) -> &[u8] {
        self.list_of(self.board.star_indices(position.stars).map(|at| (at, true)))
    }

    /// Joins the names of the tile indices in `places` that are paired with `true`.
    ///
    /// To avoid a branch, it always copies all 8 bytes of a name, and then truncates the buffer to
    /// remove the padding, or the whole name if that is not wanted.
    fn list_of(&mut self, places: impl Iterator<Item = (u16, bool)>) -> &[u8] {
        self.list.clear();
        for (at, is_wanted) in places {
            let (name, length) = &self.names[usize::from(at)];
            let end = self.list.len() + length * usize::from(is_wanted);
            self.list.extend_from_slice(name);
            self.list.truncate(end);
        }
        self.list.trim_ascii_end()
    }
}
