//! Marbles as `r2c3 r4c1`, fast enough for millions of rows.

use crate::board::{Board, Marble};

pub(crate) struct CellNames {
    /// For each tile: its name and a space, padded, and the length of those.
    names: Vec<([u8; 8], usize)>,
    list: Vec<u8>,
}

impl CellNames {
    pub fn new(board: &Board) -> Self {
        let name = |index| {
            let name = format!("{} ", board.cell(index));
            let mut padded = [0; 8];
            padded[..name.len()].copy_from_slice(name.as_bytes());
            (padded, name.len())
        };
        Self { names: (0..board.tiles().len()).map(name).collect(), list: Vec::new() }
    }

    /// The cells of the red marbles, or else of the blue ones.
    pub fn list(&mut self, position: &[Marble], red: bool) -> &[u8] {
        self.list.clear();
        for marble in position {
            let (name, length) = &self.names[usize::from(marble.at)];
            let end = self.list.len() + length * usize::from(marble.red == red);
            self.list.extend_from_slice(name);
            self.list.truncate(end);
        }
        self.list.trim_ascii_end()
    }
}
