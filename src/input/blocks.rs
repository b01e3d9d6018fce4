//! Gathers the lines of a file into boards, and passes over the rest.

use std::io::Read;

use super::{
    Entry,
    draft::{Draft, line_too_long},
    line::{Line, Shape},
    lookahead::Lookahead,
};
use crate::{
    board::MAX_SIDE,
    error::{Error, ErrorKind, Excerpt},
};

pub(super) struct Blocks<R> {
    lines: Lookahead<R>,
    /// A board that was refused before its last row.
    refused: Option<Draft>,
    /// What to point at if the text turns out to hold no board.
    first_row: Option<Excerpt>,
    first_prose: Option<Excerpt>,
    has_nul: bool,
}

impl<R: Read> Blocks<R> {
    pub fn new(source: R) -> Self {
        let lines = Lookahead::new(source);
        Self { lines, refused: None, first_row: None, first_prose: None, has_nul: false }
    }

    pub fn next_entry(&mut self) -> Option<Entry> {
        let entry = self.find_board();
        // Whatever a failed read cut short is not to be trusted.
        match self.lines.failure.take() {
            Some(failure) => Some(Entry::failed(1, Error::unreadable(&failure))),
            None => entry,
        }
    }

    /// The error for a text that has ended without a board.
    pub fn no_board(&mut self) -> Error {
        let help = match (&self.first_row, &self.first_prose) {
            _ if self.has_nul => {
                "save the file as plain text: UTF-8, or UTF-16 with a byte order mark"
            }
            (Some(_), _) => {
                "a board is two or more adjoining rows with a hole `O` and a red marble `R`"
            }
            (None, Some(_)) => {
                "a board is rows of `#` wall, `.` floor, `O` hole, `R` red and `B` blue"
            }
            (None, None) => "the input is empty",
        };
        let nothing = Excerpt { line: 1, text: String::new(), span: 0..0 };
        let excerpt = self.first_row.take().or(self.first_prose.take()).unwrap_or(nothing);
        Error::new(ErrorKind::NoBoard, "no board found").with_help(help).at(excerpt)
    }

    fn find_board(&mut self) -> Option<Entry> {
        if let Some(mut refused) = self.refused.take() {
            while self.extend(&mut refused) {}
        }
        loop {
            let line = self.lines.pop()?;
            let mut draft = match line.shape {
                Shape::Blank => continue,
                Shape::TooLong => return Some(Entry::failed(line.number, line_too_long(&line))),
                Shape::Layout => return Some(read_layout(&line)),
                _ => match self.begin(line) {
                    Some(draft) => draft,
                    None => continue,
                },
            };
            while self.extend(&mut draft) {
                if draft.is_oversized() {
                    let entry = draft.take_fault();
                    self.refused = Some(draft);
                    return entry;
                }
            }
            if draft.is_board() {
                return Some(draft.finish());
            }
        }
    }

    /// Starts a board if `line` is a size line or a first row.
    fn begin(&mut self, line: Line) -> Option<Draft> {
        match line.shape {
            Shape::TwoNumbers(rows, cols) => {
                let fits =
                    line.mark.is_none() && (1..=MAX_SIDE).contains(&rows) && cols <= MAX_SIDE;
                if let Some(tiles) = fits.then(|| self.lines.take_clean_rows(rows, cols)).flatten()
                {
                    return Some(Draft::sized(line, rows, cols).with_all_rows(tiles));
                }
                if self.lines.rows_follow(rows, cols, line.mark) {
                    return Some(Draft::sized(line, rows, cols));
                }
            }
            Shape::Number(side) => {
                if self.lines.cells(0, line.mark).is_some_and(|next| next.width == side)
                    && self.lines.rows_follow(side, side, line.mark)
                {
                    return Some(Draft::sized(line, side, side));
                }
            }
            _ => {
                let cells = line.cells(None);
                if cells.is_row() && self.first_row.is_none() {
                    self.first_row = Some(line.excerpt(cells.span.clone()));
                }
                if self.lines.is_first_row(&line, &cells) {
                    let mut draft = Draft::without_size(&line, &cells);
                    draft.add_row(&line, &cells);
                    return Some(draft);
                }
            }
        }
        self.has_nul |= line.has_nul();
        self.first_prose.get_or_insert_with(|| line.into_excerpt());
        None
    }

    /// Adds the next line to the draft if it belongs there.
    fn extend(&mut self, draft: &mut Draft) -> bool {
        let after_blank = self.lines.shape(0) == Some(Shape::Blank);
        let belongs = match (draft.rows, after_blank) {
            // The next line is what made the numbers a size line.
            (0, _) => true,
            (_, true) => self.lines.goes_on_after_blank(draft),
            (_, false) => self.lines.goes_on(draft),
        };
        if belongs {
            draft.is_double_spaced = after_blank && draft.rows > 0;
            if after_blank {
                self.lines.pop();
            }
            match self.lines.pop() {
                Some(line) if line.shape == Shape::TooLong => draft.add_long_row(&line),
                Some(line) if after_blank && draft.stated_rows.is_none() => {
                    draft.add_parted_row(&line)
                }
                Some(line) => draft.add_row(&line, &line.cells(draft.comment)),
                None => return false,
            }
        }
        belongs
    }
}

fn read_layout(line: &Line) -> Entry {
    let mut rows = line.layout_rows().peekable();
    let mut draft = Draft::without_size(line, rows.peek().expect("a split gives one part or more"));
    rows.for_each(|row| draft.add_row(line, &row));
    draft.finish()
}
