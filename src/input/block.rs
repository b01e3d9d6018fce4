//! The lines of one board, as the finder hands them to the parser.

use super::{
    cells::{Cells, Contents},
    literals::Joint,
    text::Text,
};
use crate::{board::Tile, error::Error};

pub(super) struct Row {
    pub text: Text,
    pub cells: Cells,
}

pub(super) struct SizeLine {
    pub text: Text,
    pub rows: usize,
    pub cols: usize,
}

#[derive(Default)]
pub(super) struct Block {
    pub size: Option<SizeLine>,
    /// The comment mark that its lines start with.
    pub comment: Option<char>,
    /// All the stated rows, if they were taken at once. Then `rows` holds only any that are extra.
    pub clean_tiles: Option<Vec<Tile>>,
    pub rows: Vec<Row>,
    pub lists: Vec<Text>,
    /// Something wrong with how the lines stand in the file.
    pub fault: Option<Error>,
}

impl Block {
    pub fn first_text(&self) -> &Text {
        self.size.as_ref().map_or_else(|| &self.rows[0].text, |size| &size.text)
    }

    pub fn height(&self) -> usize {
        let taken = self.size.as_ref().filter(|_| self.clean_tiles.is_some());
        taken.map_or(0, |size| size.rows) + self.rows.len()
    }

    /// The columns that the size line states, or else those of the first row.
    pub fn width(&self) -> usize {
        self.size.as_ref().map_or_else(|| self.rows[0].cells.width, |size| size.cols)
    }

    /// How many of its stated rows are still to come.
    pub fn missing_rows(&self) -> usize {
        self.size.as_ref().map_or(0, |size| size.rows.saturating_sub(self.height()))
    }

    pub fn contents(&self) -> Contents {
        contents_of(&self.rows)
    }

    /// Whether a text is joined to the last row as closely as the rows are to one another.
    pub fn adjoins(&self, next: &Text) -> bool {
        let usual = self.rows.get(1).map_or(Joint::APART, |row| row.text.joint);
        next.joint != Joint::APART && next.joint.is_within(usual)
    }

    fn has_walled_sides(&self) -> bool {
        self.rows.iter().all(|row| !row.cells.is_row() || row.cells.is_walled_in())
    }

    fn starts_with_wall(&self) -> bool {
        self.rows.first().is_some_and(|row| row.cells.is_wall())
    }

    fn ends_with_wall(&self) -> bool {
        self.rows.len() > 1 && self.rows[self.rows.len() - 1].cells.is_wall()
    }

    /// Whether a size line or an outer wall shows that it is whole.
    pub fn is_closed(&self) -> bool {
        match self.size {
            Some(_) => self.missing_rows() == 0,
            None => {
                self.rows.len() > 2
                    && self.starts_with_wall()
                    && self.ends_with_wall()
                    && self.has_walled_sides()
            }
        }
    }

    /// Whether it has a top wall and side walls that no bottom wall has closed.
    pub fn lacks_bottom(&self) -> bool {
        self.starts_with_wall() && self.has_walled_sides() && !self.is_closed()
    }

    /// Whether it has side walls and a bottom wall, but no top one.
    pub fn lacks_top(&self) -> bool {
        !self.starts_with_wall() && self.has_walled_sides() && self.ends_with_wall()
    }

    /// Whether it has all that a board needs, so that it is no mere part of one.
    pub fn stands_alone(&self) -> bool {
        let contents = self.contents();
        self.rows.len() >= 2 && contents.red && contents.goal
    }
}

pub(super) fn contents_of(rows: &[Row]) -> Contents {
    rows.iter().fold(Contents::default(), |all, row| all.with(row.cells.contents))
}
