//! The four directions in which a board can be tilted.

use std::fmt::{self, Write};

use super::parse_tilts;
use crate::error::Error;

/// A direction in which to tilt the board. It prints as `D`, `L`, `R` or `U`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Tilt {
    /// A tilt towards the last row.
    Down,
    /// A tilt towards the first column.
    Left,
    /// A tilt towards the last column.
    Right,
    /// A tilt towards the first row.
    Up,
}

impl Tilt {
    /// Every tilt in alphabetical order, which is the order in which a search tries them.
    pub const ALL: [Self; 4] = [Self::Down, Self::Left, Self::Right, Self::Up];

    /// Returns the tilt for `letter`, which is `D`, `L`, `R` or `U` in either case, or else `None`.
    pub fn from_letter(letter: char) -> Option<Self> {
        let letter = letter.to_ascii_uppercase();
        Self::ALL.into_iter().find(|tilt| tilt.letter() == letter)
    }

    /// Parses a sequence of tilts that are written as letters, compass points, words or arrows.
    ///
    /// # Errors
    ///
    /// Returns [`InvalidRequest`](crate::ErrorKind::InvalidRequest) if `text` holds anything else,
    /// or if one word mixes the letters `DLRU` with the compass points `NESW`.
    ///
    /// ```
    /// use tiltgraph::Tilt;
    ///
    /// for text in ["RD", "es", "right, down", "→↓"] {
    ///     assert_eq!(Tilt::sequence(text)?, [Tilt::Right, Tilt::Down]);
    /// }
    /// # Ok::<(), tiltgraph::Error>(())
    /// ```
    pub fn sequence(text: &str) -> Result<Vec<Self>, Error> {
        parse_tilts(text).map_err(Error::invalid_request)
    }

    /// Returns `ALL[index]` without reading the array.
    #[inline]
    pub(crate) fn at(index: usize) -> Self {
        match index {
            0 => Self::Down,
            1 => Self::Left,
            2 => Self::Right,
            _ => Self::Up,
        }
    }

    pub(crate) fn letter(self) -> char {
        match self {
            Self::Down => 'D',
            Self::Left => 'L',
            Self::Right => 'R',
            Self::Up => 'U',
        }
    }

    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::Down => "down",
            Self::Left => "left",
            Self::Right => "right",
            Self::Up => "up",
        }
    }

    /// Returns the change in tile index for one step in this direction, on a board of `cols`
    /// columns.
    pub(crate) fn step(self, cols: usize) -> isize {
        match self {
            Self::Down => cols as isize,
            Self::Left => -1,
            Self::Right => 1,
            Self::Up => -(cols as isize),
        }
    }
}

impl fmt::Display for Tilt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char(self.letter())
    }
}

/// Returns `tilts` as one word, such as `DRUL`.
pub(crate) fn letters(tilts: &[Tilt]) -> String {
    tilts.iter().map(|tilt| tilt.letter()).collect()
}
