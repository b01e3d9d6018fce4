//! Formatting of lists of cells such as `r2c3 r4c1`, fast enough for tables of millions of rows.

use super::{Board, Colour, Position, TileIndex};

/// The bytes that are stored for a name. The longest is `r2046c2046` and a space.
const NAME_BYTES: usize = 12;

/// A cache of the names of one board's cells, with a buffer for joining names into a list.
pub(crate) struct CellNames<'a> {
    board: &'a Board,
    /// For each tile index, the cell's name, a space and padding. The last byte holds the length
    /// without the padding, and is 0 until the name is first needed.
    names: Vec<[u8; NAME_BYTES]>,
    /// The latest list. Every call reuses this buffer.
    list: Vec<u8>,
}

impl<'a> CellNames<'a> {
    pub fn new(board: &'a Board) -> Self {
        Self {
            board,
            names: vec![[0; NAME_BYTES]; board.terrain().ground().len()],
            list: Vec::new(),
        }
    }

    pub fn marbles(&mut self, position: &Position, colour: Colour) -> &[u8] {
        self.list_of(position.marbles.iter().map(|marble| (marble.at, marble.colour == colour)))
    }

    pub fn stars(&mut self, position: &Position) -> &[u8] {
        self.list_of(self.board.star_indices(&position.stars).map(|at| (at, true)))
    }

    /// Joins the names of the tile indices in `places` that are paired with `true`.
    ///
    /// To avoid a branch, it always copies all the bytes of a name, and then truncates the buffer to
    /// remove the padding, or the whole name if that is not wanted.
    fn list_of(&mut self, places: impl Iterator<Item = (TileIndex, bool)>) -> &[u8] {
        self.list.clear();
        for (at, is_wanted) in places {
            let name = &mut self.names[at as usize];
            if name[NAME_BYTES - 1] == 0 {
                let text = format!("{} ", self.board.terrain().cell(at));
                name[..text.len()].copy_from_slice(text.as_bytes());
                name[NAME_BYTES - 1] = text.len() as u8;
            }
            let end = self.list.len() + usize::from(name[NAME_BYTES - 1]) * usize::from(is_wanted);
            self.list.extend_from_slice(name);
            self.list.truncate(end);
        }
        self.list.trim_ascii_end()
    }
}
