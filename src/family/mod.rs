//! Families of boards. A family is the set of all boards with a given size and given numbers of
//! walls, marbles and other pieces.
//!
//! Two terms are used throughout this folder. A *frame* is a board that a family is built around:
//! every board of the family keeps all of it but the positions of its marbles. A *side* is the
//! boundary between two adjoining inner cells, where a thin wall can stand.

mod chooser;
mod draw;
mod membership;
mod options;
mod ways;

use std::{fmt, ops::RangeInclusive};

pub(crate) use draw::Drawer;
use itertools::iproduct;

use crate::{
    board::{Board, BoardLimits, Cell, Tile, WallSymmetry},
    error::Error,
    support::wording::counted,
};

/// The set of all boards of one size whose numbers of walls and marbles lie in given ranges. Each
/// board has one hole, unless the family has stars or targets or is built [`around`](Self::around)
/// a board.
///
/// ```
/// use tiltgraph::Family;
///
/// assert_eq!(Family::new(5, 5).boards(), Some(32_256));
/// assert_eq!(Family::new(5, 5).walls(0..=0).blue(0..=0).boards(), Some(9 * 8));
/// assert!(Family::thinkfun().size(4, 4).check().is_err());
/// assert!(Family::thinkfun().size(4, 4).any_hole().check().is_ok());
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Family {
    pub(crate) rows: usize,
    pub(crate) cols: usize,
    pub(crate) red: RangeInclusive<usize>,
    pub(crate) blue: RangeInclusive<usize>,
    pub(crate) walls: RangeInclusive<usize>,
    pub(crate) hole: Option<Cell>,
    pub(crate) thin_walls: RangeInclusive<usize>,
    pub(crate) stars: usize,
    pub(crate) has_targets: bool,
    pub(crate) symmetry: Option<WallSymmetry>,
    /// The board that the family is built around. Every board of the family has the frame's walls,
    /// thin walls, holes and goals, and the other fields count only what is added to those.
    pub(crate) frame: Option<Board>,
    /// Whether a marble may start on a target of its colour, and a blue marble on a star.
    pub(crate) may_cover: bool,
}

/// The numbers of inner walls, red marbles and blue marbles on one board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct PieceCounts {
    pub walls: usize,
    pub red: usize,
    pub blue: usize,
}

impl Family {
    /// Creates the family of boards with `rows` rows and `cols` columns, outer wall included. They
    /// have one marble of each colour and any number of walls.
    pub fn new(rows: usize, cols: usize) -> Self {
        Self {
            rows,
            cols,
            red: 1..=1,
            blue: 1..=1,
            walls: 0..=usize::MAX,
            hole: None,
            thin_walls: 0..=0,
            stars: 0,
            has_targets: false,
            symmetry: None,
            frame: None,
            may_cover: false,
        }
    }

    /// Creates the family of boards that keep the size, walls, thin walls, holes, targets, stars
    /// and numbers of marbles of `frame`. [`walls`](Self::walls) and
    /// [`thin_walls`](Self::thin_walls) then count only what is added to `frame`. Such a family can
    /// be generated from, but not counted.
    ///
    /// ```
    /// use tiltgraph::{Budget, Family, Generator, WallSymmetry, Wanted};
    ///
    /// let frame = "R..../..O../.....".parse()?;
    /// let family = Family::around(&frame).walls(2..=2).symmetry(WallSymmetry::Mirror).covered();
    /// let generated = Generator::new(family, 1).run(&Wanted::Moves(3..=3), 1, Budget::default())?;
    /// let board = &generated.boards[0];
    /// assert_eq!(board.layout().find('O'), frame.layout().find('O'));
    /// # Ok::<(), tiltgraph::Error>(())
    /// ```
    pub fn around(frame: &Board) -> Self {
        let [red, blue] = [Tile::Red, Tile::Blue].map(|tile| frame.count(tile));
        let family = Self::new(frame.rows(), frame.cols()).red(red..=red).blue(blue..=blue);
        Self { frame: Some(frame.clone()), ..family }
    }

    /// Creates the family of boards that can be set up with the box of ThinkFun's Tilt.
    pub fn thinkfun() -> Self {
        Self::new(7, 7).hole(Cell::new(3, 3)).walls(0..=6).red(1..=2).blue(0..=4)
    }

    /// Sets the numbers of rows and columns, outer wall included.
    #[must_use]
    pub fn size(self, rows: usize, cols: usize) -> Self {
        Self { rows, cols, ..self }
    }

    /// Sets the range for the number of red marbles.
    #[must_use]
    pub fn red(self, red: RangeInclusive<usize>) -> Self {
        Self { red, ..self }
    }

    /// Sets the range for the number of blue marbles.
    #[must_use]
    pub fn blue(self, blue: RangeInclusive<usize>) -> Self {
        Self { blue, ..self }
    }

    /// Sets the range for the number of inner walls.
    #[must_use]
    pub fn walls(self, walls: RangeInclusive<usize>) -> Self {
        Self { walls, ..self }
    }

    /// Fixes the hole at `cell`.
    #[must_use]
    pub fn hole(self, cell: Cell) -> Self {
        Self { hole: Some(cell), ..self }
    }

    /// Lets the hole be in any cell, if the boards have a hole.
    #[must_use]
    pub fn any_hole(self) -> Self {
        Self { hole: None, ..self }
    }

    /// Sets the range for the number of thin walls. A family with thin walls can be generated from,
    /// but not counted.
    #[must_use]
    pub fn thin_walls(self, thin_walls: RangeInclusive<usize>) -> Self {
        Self { thin_walls, ..self }
    }

    /// Sets the number of stars on each board. A family with stars has no hole, and can be
    /// generated from, but not counted.
    #[must_use]
    pub fn stars(self, stars: usize) -> Self {
        Self { stars, ..self }
    }

    /// Gives each board a target for each marble, and no hole. Such a family can be generated from,
    /// but not counted.
    #[must_use]
    pub fn targets(self) -> Self {
        Self { has_targets: true, ..self }
    }

    /// Requires the walls and thin walls to have `symmetry`. Such a family can be generated from,
    /// but not counted.
    #[must_use]
    pub fn symmetry(self, symmetry: WallSymmetry) -> Self {
        Self { symmetry: Some(symmetry), ..self }
    }

    /// Also allows boards on which a marble starts on a target of its colour, or a blue marble
    /// starts on a star.
    #[must_use]
    pub fn covered(self) -> Self {
        Self { may_cover: true, ..self }
    }

    /// Returns the number of boards, with rotations and mirror images counted separately. Returns
    /// `None` if the calculation overflows `u128`, or if the family cannot be counted or fails
    /// [`check`](Self::check).
    pub fn boards(&self) -> Option<u128> {
        if !self.is_countable() || self.check().is_err() {
            return None;
        }
        self.piece_counts()
            .try_fold(0, |sum: u128, pieces| sum.checked_add(self.boards_of(pieces)?))
    }

    /// Returns the number of boards with the given piece counts, or `None` on overflow. The formula
    /// holds only for a family that can be counted.
    pub(crate) fn boards_of(&self, PieceCounts { walls, red, blue }: PieceCounts) -> Option<u128> {
        let holes = if self.hole.is_some() { 1 } else { self.inner_cells() as u128 };
        let placements = placements(self.free_cells() - walls, red, blue)?;
        holes.checked_mul(choose(self.free_cells(), walls)?)?.checked_mul(placements)
    }

    /// Returns whether the family adds a hole to each board. The holes of a frame do not count.
    pub(crate) fn has_hole(&self) -> bool {
        self.stars == 0 && !self.has_targets && self.frame.is_none()
    }

    /// Returns whether a census can count the family, which rules out a frame, stars, targets, thin
    /// walls and a symmetry.
    pub(crate) fn is_countable(&self) -> bool {
        self.has_hole() && *self.thin_walls.end() == 0 && self.symmetry.is_none()
    }

    pub(crate) fn inner_cells(&self) -> usize {
        (self.rows - 2) * (self.cols - 2)
    }

    /// Returns the inner cells in reading order.
    pub(crate) fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        iproduct!(1..self.rows - 1, 1..self.cols - 1).map(|(row, col)| Cell::new(row, col))
    }

    /// Returns every pair of adjoining inner cells, in reading order.
    pub(crate) fn sides(&self) -> Vec<(Cell, Cell)> {
        let beyond = |cell: Cell| {
            [Cell::new(cell.row(), cell.col() + 1), Cell::new(cell.row() + 1, cell.col())]
        };
        let sides = self.cells().flat_map(|cell| beyond(cell).map(|other| (cell, other)));
        sides
            .filter(|(_, other)| other.row() < self.rows - 1 && other.col() < self.cols - 1)
            .collect()
    }

    /// Returns the number of cells that are available for added walls and for marbles.
    pub(crate) fn free_cells(&self) -> usize {
        match &self.frame {
            Some(frame) => frame.terrain().count(Tile::Floor),
            None => self.inner_cells() - usize::from(self.has_hole()),
        }
    }

    /// Returns the fewest floor cells that can hold `red` and `blue` marbles and the family's
    /// goals. A star cannot lie under a red marble, and targets need one spare cell so that the
    /// start is not already won.
    fn floor_needed(&self, red: usize, blue: usize) -> usize {
        (red + blue + usize::from(self.has_targets)).max(red + self.stars)
    }

    /// Returns every combination of the family's numbers of walls and marbles that fits on a board,
    /// sorted by walls, then red, then blue.
    pub(crate) fn piece_counts(&self) -> impl Iterator<Item = PieceCounts> + '_ {
        let walls = *self.walls.start()..=self.free_cells().min(*self.walls.end());
        iproduct!(walls, self.red.clone(), self.blue.clone())
            .map(|(walls, red, blue)| PieceCounts { walls, red, blue })
            .filter(|pieces| {
                pieces.walls + self.floor_needed(pieces.red, pieces.blue) <= self.free_cells()
            })
    }

    /// Checks that the family is valid, without counting or generating anything.
    ///
    /// # Errors
    ///
    /// Returns [`InvalidRequest`](crate::ErrorKind::InvalidRequest) if the settings contradict each
    /// other or allow no board, and [`TooLarge`](crate::ErrorKind::TooLarge) if the boards would be
    /// past the limit on size, marbles or stars.
    pub fn check(&self) -> Result<(), Error> {
        let Self { rows, cols, .. } = *self;
        let refuse = |cause: String| {
            Err(Error::invalid_request(cause).with_help("the size includes the outer wall"))
        };
        BoardLimits::SMALL.check_size(rows, cols)?;
        if rows < 3 || cols < 3 {
            return refuse("each side of a board is at least 3".to_owned());
        }
        let ranges = [&self.red, &self.blue, &self.walls, &self.thin_walls];
        if *self.red.start() == 0 || ranges.into_iter().any(RangeInclusive::is_empty) {
            return Err(Error::invalid_request(
                "a range is empty, or allows a board with no red marble",
            ));
        }
        match self.hole {
            Some(_) if !self.has_hole() => {
                return Err(Error::invalid_request(
                    "a board with stars or targets has no hole to place",
                ));
            }
            Some(hole) if !self.cells().any(|cell| cell == hole) => {
                return refuse(format!("{hole} is not inside a {rows}x{cols} board"));
            }
            _ => {}
        }
        self.check_frame()?;
        BoardLimits::SMALL.check_stars(self.stars)?;
        let (marbles, walls) =
            (self.red.start().saturating_add(*self.blue.start()), *self.walls.start());
        let is_crowded = marbles > self.free_cells() || walls > self.free_cells();
        if is_crowded
            || walls + self.floor_needed(*self.red.start(), *self.blue.start()) > self.free_cells()
        {
            let walls =
                if walls > 0 { format!(", {}", counted(walls, "wall")) } else { String::new() };
            let goal = if self.has_hole() { "a hole" } else { "their goals" };
            let (marbles, cells) =
                (counted(marbles, "marble"), counted(self.inner_cells(), "cell"));
            return refuse(format!(
                "{marbles}{walls} and {goal} do not fit in the {cells} inside a {rows}x{cols} board"
            ));
        }
        if *self.thin_walls.start() > self.sides().len() {
            return refuse(format!(
                "a {rows}x{cols} board has room for {}",
                counted(self.sides().len(), "thin wall")
            ));
        }
        BoardLimits::SMALL.check_marbles(self.red.end().saturating_add(*self.blue.end()))
    }
}

/// Describes the family in words, whether or not it has any boards.
///
/// ```
/// use tiltgraph::Family;
///
/// let family = Family::new(0, 5).walls(2..=4).stars(3);
/// assert_eq!(family.to_string(), "0x5 boards with 1 red, 1 blue, 2..4 walls, 3 stars");
/// ```
impl fmt::Display for Family {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let range = |range: &RangeInclusive<usize>| match (*range.start(), *range.end()) {
            (least, usize::MAX) => format!("{least} or more"),
            (least, most) if least == most => least.to_string(),
            (least, most) => format!("{least}..{most}"),
        };
        let [red, blue, walls] = [&self.red, &self.blue, &self.walls].map(range);
        write!(f, "{}x{} boards with {red} red, {blue} blue, {walls} walls", self.rows, self.cols)?;
        let options = [
            self.hole.map(|hole| format!("the hole at {hole}")),
            (*self.thin_walls.end() > 0).then(|| format!("{} thin walls", range(&self.thin_walls))),
            (self.stars > 0).then(|| counted(self.stars, "star")),
            self.has_targets.then(|| "targets".to_owned()),
            self.may_cover.then(|| "goals that may start covered".to_owned()),
            self.symmetry.map(|symmetry| match symmetry {
                WallSymmetry::Mirror => "mirror symmetry".to_owned(),
                WallSymmetry::Rotate => "half-turn symmetry".to_owned(),
            }),
            self.frame.as_ref().map(|frame| format!("built on {}", frame.layout())),
        ];
        options.into_iter().flatten().try_for_each(|option| write!(f, ", {option}"))
    }
}

/// Returns the number of ways to put `red` and `blue` marbles on `floor` cells, or `None` if the
/// calculation overflows `u128`.
pub(crate) fn placements(floor: usize, red: usize, blue: usize) -> Option<u128> {
    choose(floor, red)?.checked_mul(choose(floor.saturating_sub(red), blue)?)
}

/// Returns the number of ways to choose `count` of `from` items, or `None` if the calculation
/// overflows `u128`. That can happen for a result somewhat below `u128::MAX`.
pub(crate) fn choose(from: usize, count: usize) -> Option<u128> {
    if count > from {
        return Some(0);
    }
    let mut ways: u128 = 1;
    for taken in 0..count.min(from - count) {
        ways = ways.checked_mul((from - taken) as u128)? / (taken as u128 + 1);
    }
    Some(ways)
}
