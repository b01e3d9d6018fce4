//! Every small change to a board.

use crate::board::{Board, Tile};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum EditKind {
    AddWall,
    RemoveWall,
    MoveWall,
    MoveHole,
    MoveMarble,
    RemoveMarble,
}

impl EditKind {
    pub const ALL: [Self; 6] = [
        Self::AddWall,
        Self::RemoveWall,
        Self::MoveWall,
        Self::MoveHole,
        Self::MoveMarble,
        Self::RemoveMarble,
    ];

    pub fn name(self) -> &'static str {
        ["add_wall", "remove_wall", "move_wall", "move_hole", "move_marble", "remove_marble"]
            [self as usize]
    }

    /// Whether it can start from a tile. The outer wall and the last red marble stay.
    fn applies(self, board: &Board, index: usize) -> bool {
        let tile = board.tiles()[index];
        match self {
            Self::AddWall => tile == Tile::Floor,
            Self::RemoveWall | Self::MoveWall => tile == Tile::Wall && board.is_inner(index),
            Self::MoveHole => tile == Tile::Hole,
            Self::MoveMarble => tile.is_marble(),
            Self::RemoveMarble => {
                tile == Tile::Blue || (tile == Tile::Red && board.count(Tile::Red) > 1)
            }
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Edit {
    pub kind: EditKind,
    /// Indices of tiles.
    pub at: usize,
    pub to: Option<usize>,
}

impl Edit {
    pub fn apply(self, board: &Board) -> Board {
        let mut tiles = board.tiles().to_vec();
        match self.to {
            Some(to) => tiles.swap(self.at, to),
            None if self.kind == EditKind::AddWall => tiles[self.at] = Tile::Wall,
            None => tiles[self.at] = Tile::Floor,
        }
        Board::new(tiles, board.cols())
            .expect("an edit keeps the outer wall, a hole and a red marble")
    }
}

/// The edits of the given kinds: by kind, then by cell, then by destination.
pub(crate) fn edits<'a>(
    board: &'a Board,
    kinds: &'a [EditKind],
) -> impl Iterator<Item = Edit> + Send + 'a {
    EditKind::ALL.into_iter().filter(|kind| kinds.contains(kind)).flat_map(move |kind| {
        let destinations: Vec<Option<usize>> = match kind {
            EditKind::MoveWall | EditKind::MoveHole | EditKind::MoveMarble => {
                board.indices(Tile::Floor).map(Some).collect()
            }
            _ => vec![None],
        };
        let sources = (0..board.tiles().len()).filter(move |&at| kind.applies(board, at));
        sources.flat_map(move |at| {
            destinations.clone().into_iter().map(move |to| Edit { kind, at, to })
        })
    })
}
