//! Small changes to a board, such as adding one wall, and the enumeration of all of them.

use std::fmt;

use super::{Board, BoardLimits, Cell, Tile};
use crate::{
    error::{Error, ErrorKind},
    support::wording::{counted, grouped},
};

/// The most cells that all the edited copies of a large board may have together. Merely building
/// that many takes some seconds.
const MAX_EDITED_CELLS: usize = 2_000_000_000;

/// A kind of small change to a board. It prints as its name in the `edit` column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum EditKind {
    /// Adds a wall on empty floor.
    AddWall,
    /// Removes a wall that is not part of the outer wall.
    RemoveWall,
    /// Moves an inner wall to empty floor.
    MoveWall,
    /// Moves a hole to empty floor.
    MoveHole,
    /// Moves a marble to empty floor.
    MoveMarble,
    /// Removes a marble other than the last red one.
    RemoveMarble,
    /// Adds a thin wall between two adjoining cells that are not walls.
    AddThinWall,
    /// Removes a thin wall.
    RemoveThinWall,
    /// Moves a target to another floor cell, which may hold a marble.
    MoveTarget,
    /// Moves a star to another floor cell, which may hold a blue marble.
    MoveStar,
}

impl EditKind {
    /// Every kind, in the order in which [`what_if`] returns edits.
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

    /// Returns the name of the kind, such as `add_wall`.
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

    /// Returns the default kinds for `board`: adding and removing walls, and also adding and
    /// removing thin walls if it has any.
    pub fn usual_for(board: &Board) -> Vec<Self> {
        let mut kinds = vec![Self::AddWall, Self::RemoveWall];
        if board.thin_walls().next().is_some() {
            kinds.extend([Self::AddThinWall, Self::RemoveThinWall]);
        }
        kinds
    }

    /// Returns every kind, but leaves out [`AddThinWall`](Self::AddThinWall) if `board` has no thin
    /// walls, targets or stars.
    pub fn all_for(board: &Board) -> Vec<Self> {
        let suits = |kind: &Self| board.has_lists() || *kind != Self::AddThinWall;
        Self::ALL.iter().copied().filter(suits).collect()
    }

    /// Returns the cells of `board` at which an edit of this kind can start, in reading order.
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

    /// Returns the [`Edit::to_cell`] of each edit of this kind that starts at `source`.
    fn destinations(self, board: &Board, source: Cell) -> Vec<Option<Cell>> {
        let has_thin_wall = |other: &Cell| {
            let index = |cell: Cell| cell.row() * board.cols() + cell.col();
            board.terrain().has_thin_wall(index(source), index(*other))
        };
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
                .filter(|&cell| board.star_at(cell.row() * board.cols() + cell.col()).is_none())
                .map(Some)
                .collect(),
        }
    }
}

/// Returns the floor cells of `board`, including those that hold a marble.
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
    /// Returns the kind of the edit.
    pub fn kind(self) -> EditKind {
        self.kind
    }

    /// Returns the cell at which something is added or removed, or from which it is moved.
    pub fn cell(self) -> Cell {
        self.cell
    }

    /// Returns the destination of a move, or the cell on the other side of a thin wall. Returns
    /// `None` for an edit of a single cell.
    pub fn to_cell(self) -> Option<Cell> {
        self.to_cell
    }

    /// Returns `board` with this edit made, or `None` if the result is not a valid board.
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

/// Returns each edit of the given `kinds` that leaves `board` valid, together with the edited
/// board. The edits are ordered by kind, then by cell, then by destination.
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

/// Returns the number of edits that [`what_if`] tries, in time that is linear in the cells.
pub(crate) fn count_edits(board: &Board, kinds: &[EditKind]) -> usize {
    let count = |&kind: &EditKind| {
        let sources = kind.sources(board);
        let destinations = |&source: &Cell| kind.destinations(board, source).len();
        match kind {
            EditKind::AddThinWall | EditKind::RemoveThinWall => {
                sources.iter().map(destinations).sum()
            }
            // Every source of the other kinds has equally many destinations.
            _ => sources.len().saturating_mul(sources.first().map_or(0, destinations)),
        }
    };
    EditKind::ALL
        .iter()
        .filter(|kind| kinds.contains(kind))
        .map(count)
        .fold(0, usize::saturating_add)
}

/// Refuses the edits of `kinds` if `board` is so large that trying them all would be hopeless.
/// `purpose` names what the edits are for.
pub(crate) fn check_edits(board: &Board, kinds: &[EditKind], purpose: &str) -> Result<(), Error> {
    if BoardLimits::SMALL.admits(board) {
        return Ok(());
    }
    let (edits, limit) =
        (count_edits(board, kinds), MAX_EDITED_CELLS / board.terrain().ground().len());
    if edits <= limit {
        return Ok(());
    }
    let cause = format!(
        "{purpose} would try {}, and the limit for a {}×{} board is {}",
        counted(edits, "edit"),
        board.rows(),
        board.cols(),
        grouped(limit)
    );
    Err(Error::new(ErrorKind::TooLarge, cause))
}

/// Returns the edits that [`what_if`] tries, including the few that would leave an invalid board.
fn edits<'a>(board: &'a Board, kinds: &'a [EditKind]) -> impl Iterator<Item = Edit> + Send + 'a {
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
