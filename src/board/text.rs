//! Writing a board in the judge format and as a layout.

use std::fmt::{self, Write};

use super::{Board, Colour};

/// A longer list is written as several, so that no line is too long to be read again.
const MAX_ITEMS_PER_LINE: usize = 100_000;

/// One of the lists that can follow a board's rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum List {
    ThinWalls,
    Targets(Colour),
    Stars,
}

impl List {
    /// Every list, in the order in which they are printed.
    pub const ALL: [Self; 4] =
        [Self::ThinWalls, Self::Targets(Colour::Red), Self::Targets(Colour::Blue), Self::Stars];

    pub fn name(self) -> &'static str {
        match self {
            Self::ThinWalls => "thin walls",
            Self::Targets(Colour::Red) => "red targets",
            Self::Targets(Colour::Blue) => "blue targets",
            Self::Stars => "stars",
        }
    }
}

impl Board {
    /// Returns the board on one line: its rows and then its lists, joined by `/`.
    pub fn layout(&self) -> String {
        self.lines_joined_by(b'/')
    }

    fn lines_joined_by(&self, separator: u8) -> String {
        let cols = self.cols();
        let mut rows = vec![separator; self.rows() * (cols + 1) - 1];
        for (row, ground) in rows.chunks_mut(cols + 1).zip(self.terrain.ground.chunks(cols)) {
            for (symbol, tile) in row.iter_mut().zip(ground) {
                *symbol = tile.symbol() as u8;
            }
        }
        for marble in &self.marbles {
            let at = marble.at as usize;
            rows[at + at / cols] = marble.colour.marble().symbol() as u8;
        }
        let mut text = String::from_utf8(rows).expect("symbols are ASCII");
        if self.has_lists() {
            for list in List::ALL {
                for items in self.items(list).chunks(MAX_ITEMS_PER_LINE) {
                    _ = write!(
                        text,
                        "{}{}: {}",
                        char::from(separator),
                        list.name(),
                        items.join(" ")
                    );
                }
            }
        }
        text
    }

    /// Returns the text of each item of `list`, such as `r1c2`, or `r1c2-r1c3` for a thin wall.
    pub(crate) fn items(&self, list: List) -> Vec<String> {
        match list {
            List::ThinWalls => self.thin_walls().map(|(a, b)| format!("{a}-{b}")).collect(),
            List::Targets(wanted) => {
                let targets = self.targets().filter(|&(_, colour)| colour == wanted);
                targets.map(|(cell, _)| cell.to_string()).collect()
            }
            List::Stars => self.stars().map(|cell| cell.to_string()).collect(),
        }
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{} {}\n{}", self.rows(), self.cols(), self.lines_joined_by(b'\n'))
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Board").field(&self.layout()).finish()
    }
}
