//! Where a board begins and ends, judged from the lines ahead. `docs/board-files.md` has the grammar.
//!
//! The hard part is damage. A damaged line must stay with its board, or the rest would be read as
//! a smaller board; and a board that is cut short must not swallow the next one.

use std::io::Read;

use super::{
    cells::Cells,
    draft::Draft,
    line::{Line, Shape},
    lookahead::Lookahead,
};
use crate::board::{MAX_SIDE, Tile};

/// Adjoining rows somewhere ahead.
#[derive(Default)]
struct Run {
    rows: usize,
    width: usize,
    top_is_wall: bool,
    bottom_is_wall: bool,
    has_marble: bool,
    has_hole: bool,
}

impl<R: Read> Lookahead<R> {
    /// Whether the lines ahead make a size line of the numbers just read.
    pub fn rows_follow(&mut self, rows: usize, cols: usize, comment: Option<char>) -> bool {
        let first = usize::from(self.shape(0) == Some(Shape::Blank));
        if self.shape(first) == Some(Shape::TooLong) {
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

    pub fn is_first_row(&mut self, line: &Line, cells: &Cells) -> bool {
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
        matches!(&rows[..], [first, .., last] if !first.is_wall() && last.is_wall())
            && rows.iter().all(Cells::is_walled_in)
    }

    /// Whether the line that adjoins the draft is a row of it, whole or damaged.
    pub fn goes_on(&mut self, draft: &Draft) -> bool {
        let missing = draft.missing_rows();
        if self.shape(0) == Some(Shape::TooLong) {
            return missing > 0;
        }
        if self.is_row_with_slash(0, draft.cols, draft.comment) {
            return true;
        }
        let Some(cells) = self.cells(0, draft.comment) else {
            // A row that has become digits looks like a number.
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

    pub fn goes_on_after_blank(&mut self, draft: &Draft) -> bool {
        if draft.stated_rows.is_none() {
            // The rest of a frame, which would be nothing by itself.
            return draft.is_open_frame() && {
                let next = self.run(1, draft);
                next.width == draft.cols
                    && next.bottom_is_wall
                    && !(next.has_marble && next.has_hole)
            };
        }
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
        self.peek(offset)
            .is_some_and(|line| line.shape == Shape::Layout && line.cells(comment).width == cols)
    }

    fn is_stray_number(&mut self, draft: &Draft) -> bool {
        matches!(self.shape(0), Some(Shape::Number(number)) if number != draft.cols)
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
                (run.width, run.top_is_wall) = (cells.width, cells.is_wall());
            }
            run.rows += 1;
            run.bottom_is_wall = cells.is_wall();
            run.has_marble |= cells.has_marble;
            run.has_hole |= cells.has_hole;
        }
        run
    }

    /// The cells of a line ahead, unless it is blank, numbers or a layout.
    pub fn cells(&mut self, offset: usize, comment: Option<char>) -> Option<Cells> {
        let line = self.peek(offset)?;
        (line.shape == Shape::Text).then(|| line.cells(comment))
    }
}

/// Whether a row is nothing but holes, as a line of zeros is.
fn is_zeros(cells: &Cells) -> bool {
    cells.tiles.iter().all(|&tile| tile == Tile::Hole)
}
