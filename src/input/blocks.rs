//! Where boards begin and end among the lines of a file. `docs/board-files.md` has the grammar.
//!
//! The hard part is damage. A damaged line must stay with its board, or the rest would be read as
//! a smaller board; and a board that is cut short must not swallow the next one.

use std::io::Read;

use super::{
    Entry,
    cells::Cells,
    draft::{Draft, line_too_long},
    line::{Line, Shape},
    lookahead::Lookahead,
};
use crate::{
    board::{self, MAX_SIDE, Tile},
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

/// Adjoining rows somewhere ahead.
#[derive(Default)]
struct Run {
    rows: usize,
    width: usize,
    top_is_wall: bool,
    has_marble: bool,
    has_hole: bool,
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
                if self.rows_follow(rows, cols, line.mark) {
                    return Some(Draft::sized(line, rows, cols));
                }
            }
            Shape::Number(side) => {
                if self.cells(0, line.mark).is_some_and(|next| next.width == side)
                    && self.rows_follow(side, side, line.mark)
                {
                    return Some(Draft::sized(line, side, side));
                }
            }
            _ => {
                let cells = line.cells(None);
                if cells.is_row() && self.first_row.is_none() {
                    self.first_row = Some(line.excerpt(cells.span.clone()));
                }
                if self.is_first_row(&line, &cells) {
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

    /// Whether the lines ahead make a size line of the numbers just read.
    fn rows_follow(&mut self, rows: usize, cols: usize, comment: Option<char>) -> bool {
        let first = usize::from(self.lines.shape(0) == Some(Shape::Blank));
        if self.lines.shape(first) == Some(Shape::TooLong) {
            return cols > MAX_SIDE;
        }
        if self.is_row_with_slash(first, cols, comment) {
            return true;
        }
        if self
            .cells(first, comment)
            .is_some_and(|cells| cells.is_row() || (cells.resembles_row() && cells.width == cols))
        {
            return true;
        }
        // The first row is past recognition, but the lines still have the stated shape.
        if !(2..=MAX_SIDE).contains(&rows) {
            return false;
        }
        let block: Vec<Cells> =
            (first..first + rows).map_while(|at| self.cells(at, comment)).collect();
        let fitting =
            block.iter().filter(|cells| cells.width == cols && cells.has_wall_or_floor).count();
        block.len() == rows
            && 2 * fitting >= rows
            && block.iter().any(Cells::resembles_row)
            && !self.cells(first + rows, comment).is_some_and(|cells| cells.is_row())
    }

    fn is_first_row(&mut self, line: &Line, cells: &Cells) -> bool {
        if !cells.is_row() && !cells.has_wall_or_floor {
            return false;
        }
        let comment = line.comment_mark();
        let Some(next) = self.cells(0, comment) else { return false };
        if cells.is_row() {
            return !is_zeros(cells) || next.width == cells.width;
        }
        if cells.resembles_row() && next.width == cells.width {
            return next.is_row() || next.resembles_row();
        }
        // The top wall is too damaged to know, but the rest of the frame stands below it.
        cells.has_side_wall
            && cells.width.abs_diff(next.width) <= 2
            && self.is_topless_frame(comment)
    }

    fn is_topless_frame(&mut self, comment: Option<char>) -> bool {
        let rows: Vec<Cells> =
            (0..MAX_SIDE).map_while(|at| self.cells(at, comment).filter(Cells::is_row)).collect();
        let is_sided =
            |row: &Cells| row.tiles[0] == Tile::Wall && row.tiles.last() == Some(&Tile::Wall);
        matches!(&rows[..], [first, .., last] if !board::is_wall(&first.tiles) && board::is_wall(&last.tiles))
            && rows.iter().all(is_sided)
    }

    /// Adds the next line to the draft if it belongs there.
    fn extend(&mut self, draft: &mut Draft) -> bool {
        let after_blank = self.lines.shape(0) == Some(Shape::Blank);
        let belongs = match (draft.rows, after_blank) {
            // The next line is what made the numbers a size line.
            (0, _) => true,
            (_, true) => self.goes_on_after_blank(draft),
            (_, false) => self.goes_on(draft),
        };
        if belongs {
            draft.is_double_spaced = after_blank && draft.rows > 0;
            if after_blank {
                self.lines.pop();
            }
            match self.lines.pop() {
                Some(line) if line.shape == Shape::TooLong => draft.add_long_row(&line),
                Some(line) => draft.add_row(&line, &line.cells(draft.comment)),
                None => return false,
            }
        }
        belongs
    }

    /// Whether the line that adjoins the draft is a row of it, whole or damaged.
    fn goes_on(&mut self, draft: &Draft) -> bool {
        let missing = draft.missing_rows();
        if self.lines.shape(0) == Some(Shape::TooLong) {
            return missing > 0;
        }
        if self.is_row_with_slash(0, draft.cols, draft.comment) {
            return true;
        }
        let Some(cells) = self.cells(0, draft.comment) else {
            // A row that lost all but one cell, or became digits, looks like something else.
            return missing > 1
                && self.is_stray_number(draft)
                && self.completes(draft, 1, missing - 1);
        };
        let has_width = cells.width == draft.cols;
        if cells.is_row() {
            // `GO` under a whole board is a word, and `0 0` ends many a judge's input.
            let is_whole = draft.stated_rows.is_some() && missing == 0;
            let is_word =
                (is_whole && !cells.has_wall_or_floor) || (missing == 0 && is_zeros(&cells));
            return has_width || !is_word;
        }
        if cells.resembles_row() && has_width {
            return true;
        }
        match draft.stated_rows {
            Some(_) if missing == 0 => false,
            Some(_) => {
                let is_mangled = cells.resembles_row() || has_width && cells.has_wall_or_floor;
                is_mangled || (missing > 1 && self.completes(draft, 1, missing - 1))
            }
            None if draft.is_open_frame() => cells.has_side_wall || self.resumes_frame(draft),
            None => {
                let next = self.run(1, draft);
                let is_between_rows = next.width == draft.cols && !next.top_is_wall;
                is_between_rows && cells.resembles_row() && cells.width.abs_diff(draft.cols) <= 2
            }
        }
    }

    fn goes_on_after_blank(&mut self, draft: &Draft) -> bool {
        let missing = draft.missing_rows();
        if missing == 0 {
            // Among double-spaced rows, one more lone row is one too many.
            return draft.is_double_spaced && {
                let next = self.run(1, draft);
                next.rows == 1 && next.width == draft.cols
            };
        }

        let next = self.run(1, draft);
        let is_another_board = next.rows >= 2
            && next.has_marble
            && next.has_hole
            && (next.width != draft.cols
                || (next.rows > missing && next.top_is_wall == draft.top_is_wall));
        let is_damaged = self.cells(1, draft.comment).is_some_and(|cells| cells.resembles_row());
        (next.rows > 0 || is_damaged) && !is_another_board
    }

    /// Whether a line that looks like a layout has just the width of a row.
    fn is_row_with_slash(&mut self, offset: usize, cols: usize, comment: Option<char>) -> bool {
        self.lines
            .peek(offset)
            .is_some_and(|line| line.shape == Shape::Layout && line.cells(comment).width == cols)
    }

    fn is_stray_number(&mut self, draft: &Draft) -> bool {
        matches!(self.lines.shape(0), Some(Shape::Number(number)) if number != draft.cols)
    }

    /// Whether the rows from `offset` on could be the last `rows` of the draft.
    fn completes(&mut self, draft: &Draft, offset: usize, rows: usize) -> bool {
        let lines = offset..offset + rows.min(MAX_SIDE);
        let Some(at) = lines
            .map_while(|at| Some((at, self.cells(at, draft.comment)?)))
            .find_map(|(at, cells)| cells.is_row().then_some(at))
        else {
            return false;
        };
        let run = self.run(at, draft);
        run.width == draft.cols && at - offset + run.rows <= rows
    }

    /// Whether the rows after the next line lack a top wall, and so belong to the draft's frame.
    fn resumes_frame(&mut self, draft: &Draft) -> bool {
        let next = self.run(1, draft);
        next.width == draft.cols && (next.rows == 1 || !next.top_is_wall)
    }

    fn run(&mut self, offset: usize, draft: &Draft) -> Run {
        let mut run = Run::default();
        while run.rows <= MAX_SIDE
            && let Some(cells) = self.cells(offset + run.rows, draft.comment).filter(Cells::is_row)
        {
            if run.rows == 0 {
                (run.width, run.top_is_wall) = (cells.width, board::is_wall(&cells.tiles));
            }
            run.rows += 1;
            run.has_marble |= cells.has_marble;
            run.has_hole |= cells.has_hole;
        }
        run
    }

    /// The cells of a line ahead, unless it is blank, numbers or a layout.
    fn cells(&mut self, offset: usize, comment: Option<char>) -> Option<Cells> {
        let line = self.lines.peek(offset)?;
        (line.shape == Shape::Text).then(|| line.cells(comment))
    }
}

/// Whether a row is nothing but holes, as a line of zeros is.
fn is_zeros(cells: &Cells) -> bool {
    cells.tiles.iter().all(|&tile| tile == Tile::Hole)
}

fn read_layout(line: &Line) -> Entry {
    let mut rows = line.layout_rows().peekable();
    let mut draft = Draft::without_size(line, rows.peek().expect("a split gives one part or more"));
    rows.for_each(|row| draft.add_row(line, &row));
    draft.finish()
}
