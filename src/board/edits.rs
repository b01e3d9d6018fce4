//! Every small change to a board.

use std::fmt;

use super::{Board, Cell, Tile};

/// A kind of small change to a board. It prints as its name in the `edit` column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum EditKind {
    /// On empty floor.
    AddWall,
    /// Any but the outer one.
    RemoveWall,
    /// To empty floor.
    MoveWall,
    /// To empty floor.
    MoveHole,
    /// To empty floor.
    MoveMarble,
    /// Any but the last red one.
    RemoveMarble,
    /// Between two cells that are not walls.
    AddThinWall,
    /// Any of them.
    RemoveThinWall,
    /// To floor, with or without a marble.
    MoveTarget,
    /// To floor, with or without a blue marble.
    MoveStar,
}

impl EditKind {
    /// Every kind, in the order that [`what_if`] gives them.
    pub const ALL: &[Self] = &[
        Self::AddWall,
        Self::RemoveWall,
        Self::MoveWall,
        Self::MoveHole,
        Self::MoveMarble,
        Self::RemoveMarble,
        Self::AddThinWall,
        Self::RemoveThinWall,
        Self::MoveTarget,
        Self::MoveStar,
    ];

    /// Such as `add_wall`.
    pub fn name(self) -> &'static str {
        match self {
            Self::AddWall => "add_wall",
            Self::RemoveWall => "remove_wall",
            Self::MoveWall => "move_wall",
            Self::MoveHole => "move_hole",
            Self::MoveMarble => "move_marble",
            Self::RemoveMarble => "remove_marble",
            Self::AddThinWall => "add_thin_wall",
            Self::RemoveThinWall => "remove_thin_wall",
            Self::MoveTarget => "move_target",
            Self::MoveStar => "move_star",
        }
    }

    /// Walls come and go, and so do thin walls on a board that has some.
    pub fn usual_for(board: &Board) -> Vec<Self> {
        let mut kinds = vec![Self::AddWall, Self::RemoveWall];
        if board.thin_walls().next().is_some() {
            kinds.extend([Self::AddThinWall, Self::RemoveThinWall]);
        }
        kinds
    }

    /// Every kind, but no thin walls for a board of only walls, marbles and holes.
    pub fn all_for(board: &Board) -> Vec<Self> {
        let suits = |kind: &Self| board.has_lists() || *kind != Self::AddThinWall;
        Self::ALL.iter().copied().filter(suits).collect()
    }

    /// The cells that it can start from, in reading order.
    fn sources(self, board: &Board) -> Vec<Cell> {
        let mut cells: Vec<Cell> = match self {
            Self::AddWall => board.cells(Tile::Floor).collect(),
            Self::RemoveWall | Self::MoveWall => board.inner_walls().collect(),
            Self::MoveHole => board.cells(Tile::Hole).collect(),
            Self::MoveMarble | Self::RemoveMarble => {
                board.cells(Tile::Red).chain(board.cells(Tile::Blue)).collect()
            }
            Self::AddThinWall => floor(board).chain(board.cells(Tile::Hole)).collect(),
            Self::RemoveThinWall => board.thin_walls().map(|(first, _)| first).collect(),
            Self::MoveTarget => board.targets().map(|(cell, _)| cell).collect(),
            Self::MoveStar => board.stars().collect(),
        };
        cells.sort();
        cells.dedup();
        cells
    }

    /// The second cell of each edit from `source`.
    fn destinations(self, board: &Board, source: Cell) -> Vec<Option<Cell>> {
        let has_thin_wall = |other: &Cell| board.thin_walls().any(|wall| wall == (source, *other));
        let beyond =
            [Cell::new(source.row(), source.col() + 1), Cell::new(source.row() + 1, source.col())]
                .into_iter();
        match self {
            Self::AddWall | Self::RemoveWall | Self::RemoveMarble => vec![None],
            Self::MoveWall | Self::MoveHole | Self::MoveMarble => {
                board.cells(Tile::Floor).map(Some).collect()
            }
            Self::AddThinWall => beyond
                .filter(|other| board.tile(*other) != Some(Tile::Wall) && !has_thin_wall(other))
                .map(Some)
                .collect(),
            Self::RemoveThinWall => beyond.filter(has_thin_wall).map(Some).collect(),
            Self::MoveTarget => floor(board).filter(|&cell| cell != source).map(Some).collect(),
            Self::MoveStar => floor(board)
                .filter(|&cell| board.stars().all(|star| star != cell))
                .map(Some)
                .collect(),
        }
    }
}

fn floor(board: &Board) -> impl Iterator<Item = Cell> + '_ {
    board.terrain().indices(Tile::Floor).map(|index| board.terrain().cell(index))
}

impl fmt::Display for EditKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// One small change to a board. It prints as `move_wall r1c2 to r3c3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Edit {
    kind: EditKind,
    cell: Cell,
    to_cell: Option<Cell>,
}

impl fmt::Display for Edit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.kind, self.cell)?;
        self.to_cell.map_or(Ok(()), |cell| write!(f, " to {cell}"))
    }
}

impl Edit {
    /// What it does.
    pub fn kind(self) -> EditKind {
        self.kind
    }

    /// Where it does it.
    pub fn cell(self) -> Cell {
        self.cell
    }

    /// Where the thing goes, or the cell on the other side of a thin wall.
    pub fn to_cell(self) -> Option<Cell> {
        self.to_cell
    }

    /// The edited board, unless that would be no valid one.
    fn apply(self, board: &Board) -> Option<Board> {
        let Self { kind, cell, to_cell } = self;
        let mut edited = board.edit();
        match kind {
            EditKind::AddWall => edited.set(cell, Tile::Wall),
            EditKind::RemoveWall | EditKind::RemoveMarble => edited.set(cell, Tile::Floor),
            EditKind::MoveWall | EditKind::MoveHole | EditKind::MoveMarble => {
                edited.set(cell, Tile::Floor).set(to_cell?, board.tile(cell)?)
            }
            EditKind::AddThinWall => edited.add_thin_wall(cell, to_cell?),
            EditKind::RemoveThinWall => edited.remove_thin_wall(cell, to_cell?),
            EditKind::MoveTarget => {
                let (_, colour) = board.targets().find(|&(target, _)| target == cell)?;
                edited.remove_target(cell).add_target(to_cell?, colour)
            }
            EditKind::MoveStar => edited.remove_star(cell).add_star(to_cell?),
        };
        edited.finish().ok()
    }
}

/// Every edit of the given kinds that leaves a valid board, with that board: by kind, then by cell,
/// then by destination.
///
/// ```
/// use tiltgraph::{EditKind, solve, what_if};
///
/// let board = "R..\n..O".parse()?;
/// let blocks = |(_, edited): &(_, _)| solve(edited, 100).unwrap().is_none();
/// assert_eq!(what_if(&board, &[EditKind::AddWall]).filter(blocks).count(), 0);
/// assert_eq!(what_if(&board, &[EditKind::AddWall]).count(), 4);
/// # Ok::<(), tiltgraph::Error>(())
/// ```
pub fn what_if<'a>(
    board: &'a Board,
    kinds: &'a [EditKind],
) -> impl Iterator<Item = (Edit, Board)> + Send + 'a {
    edits(board, kinds).filter_map(|edit| Some((edit, edit.apply(board)?)))
}

/// Those of [`what_if`], and the few that leave no valid board.
pub(crate) fn edits<'a>(
    board: &'a Board,
    kinds: &'a [EditKind],
) -> impl Iterator<Item = Edit> + Send + 'a {
    EditKind::ALL.iter().filter(|kind| kinds.contains(kind)).flat_map(move |&kind| {
        kind.sources(board).into_iter().flat_map(move |cell| {
            kind.destinations(board, cell).into_iter().map(move |to_cell| Edit {
                kind,
                cell,
                to_cell,
            })
        })
    })
}
