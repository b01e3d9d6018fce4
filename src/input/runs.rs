//! Which adjoining lines are the rows of one block.
//!
//! A damaged line must stay with its board, or the rest would be read as a smaller one. The less
//! that a block shows where it ends, the less a line must look like a row to be taken for one.

use std::io::Read;

use itertools::Itertools;

use super::{
    block::{Block, Row},
    cells::Cells,
    shape::Shape,
    text::Text,
    window::Window,
};
use crate::board::MAX_SIDE;

impl<R: Read> Window<R> {
    /// The block without a size line that starts `offset` places on. Nothing is consumed.
    pub fn run_at(&mut self, offset: usize) -> Option<Block> {
        let (comment, first) = self.first_row(offset)?;
        let mut block = Block { comment, rows: vec![first], ..Block::default() };
        while block.rows.len() <= MAX_SIDE
            && let Some(row) = self.next_row(offset + block.rows.len(), &block)
        {
            block.rows.push(row);
        }
        Some(block)
    }

    /// The undamaged rows from `offset` on.
    pub fn clean_run(&mut self, offset: usize, comment: Option<char>) -> Option<Block> {
        let mut block = Block::default();
        while block.rows.len() <= MAX_SIDE
            && let Some((text, whole)) = self.candidate(offset + block.rows.len(), comment)
            && (block.rows.is_empty() || block.adjoins(&text))
            && let Some(cells) = self
                .without_remark(&text, whole, comment)
                .or_else(|| self.remarked_bottom(&text, &block, comment))
        {
            block.rows.push(Row { text, cells });
        }
        if block.rows.is_empty() { None } else { Some(block) }
    }

    fn without_remark(&self, text: &Text, whole: Cells, comment: Option<char>) -> Option<Cells> {
        if whole.is_row() {
            return Some(whole);
        }
        let remarked = text.remarked(None, comment, &self.symbols)?;
        if remarked.may_be_prose { None } else { Some(remarked.cells) }
    }

    /// A bottom wall whose remark makes it look like a heading.
    fn remarked_bottom(&self, text: &Text, above: &Block, comment: Option<char>) -> Option<Cells> {
        let last = &above.rows.last()?.cells;
        let cells = text.remarked(Some(last.width), comment, &self.symbols)?.cells;
        if last.is_walled_in() && !last.is_wall() && cells.is_wall() { Some(cells) } else { None }
    }

    fn first_row(&mut self, offset: usize) -> Option<(Option<char>, Row)> {
        let text = self
            .peek(offset)
            .filter(|text| matches!(text.shape, Shape::Other | Shape::Layout))?
            .clone();
        let comment = text.comment_mark(&self.symbols);
        let whole = text.cells(comment, &self.symbols);
        if whole.known == 0 {
            return None;
        }
        let row = |cells| Some((comment, Row { text: text.clone(), cells }));
        if whole.is_row() && whole.contents.has_ground() {
            let is_other_string = text.is_literal
                && !whole.is_walled_in()
                && self.clean_run(offset + 1, comment).is_some_and(|below| {
                    let is_joined_alike = || below.rows[0].text.joint == below.rows[1].text.joint;
                    below.is_closed() && (below.width() != whole.width || !is_joined_alike())
                });
            return if is_other_string { None } else { row(whole) };
        }
        // A layout is answered at once, unless it is so short that it may be a row with a slip.
        if text.shape == Shape::Layout && whole.unknown.len() > 1 {
            return None;
        }

        let Some(below) = self.clean_run(offset + 1, comment) else {
            let is_like =
                |(_, next): (Text, Cells)| next.resembles_row() && next.width == whole.width;
            if whole.resembles_row() && self.candidate(offset + 1, comment).is_some_and(is_like) {
                return row(whole);
            }
            return row(self.without_remark(&text, whole, comment)?);
        };
        let width = below.width();
        if let Some(remarked) = text.remarked(Some(width), comment, &self.symbols) {
            let is_row = below.lacks_top() || !(remarked.may_be_prose || below.is_closed());
            return if is_row { row(remarked.cells) } else { None };
        }
        if !below.lacks_top() && self.is_heading(&text, comment) {
            return None;
        }
        let is_damaged = (whole.width == width && (whole.is_row() || whole.resembles_row()))
            || (!below.is_closed() && self.may_be_damaged_row(&text, &whole, width))
            || (below.lacks_top() && whole.has_side_wall && whole.width.abs_diff(width) <= 2);
        if is_damaged { row(whole) } else { None }
    }

    /// The text `offset` places on as the block's next row, whole or damaged.
    pub fn next_row(&mut self, offset: usize, block: &Block) -> Option<Row> {
        let text = self.peek(offset)?.clone();
        if !matches!(text.shape, Shape::Other | Shape::Layout)
            || !(block.adjoins(&text) || block.missing_rows() > 0)
        {
            return None;
        }
        let width = block.width();
        let whole = text.cells(block.comment, &self.symbols);
        let row = |cells| Some(Row { text: text.clone(), cells });
        if text.shape == Shape::Layout {
            return if whole.is_one_slip_from(width) || whole.width == width {
                row(whole)
            } else {
                None
            };
        }
        if whole.is_row() {
            // `GO` under a whole board is a word, and `0 0` ends many a judge's input.
            let is_word = !whole.contents.has_ground() && (block.is_closed() || is_zeros(&text));
            let is_other_string = text.is_literal && block.is_closed() && !whole.is_walled_in();
            return if (is_word || is_other_string) && whole.width != width {
                None
            } else {
                row(whole)
            };
        }

        let needs_more = block.missing_rows() > 0 || (block.size.is_none() && block.lacks_bottom());
        let rows_go_on = block.size.is_none() && self.rows_go_on(offset + 1, block);
        if let Some(remarked) = text.remarked(Some(width), block.comment, &self.symbols) {
            let is_row = needs_more || rows_go_on || !(remarked.may_be_prose || block.is_closed());
            return if is_row { row(remarked.cells) } else { None };
        }
        if !needs_more && !rows_go_on && self.is_heading(&text, block.comment) {
            return None;
        }
        let is_words = !whole.contents.has_ground() && text.as_str().contains(char::is_lowercase);
        let is_damaged = (whole.resembles_row() && whole.width == width)
            || (!block.is_closed() && self.may_be_damaged_row(&text, &whole, width))
            || (block.missing_rows() > 0
                && (whole.resembles_row() || (whole.width == width && !is_words)))
            || (block.size.is_none() && needs_more && (whole.has_side_wall || rows_go_on))
            || (rows_go_on && whole.resembles_row() && whole.width.abs_diff(width) <= 2);
        if is_damaged { row(whole) } else { None }
    }

    /// Whether it is like `### Notes`.
    fn is_heading(&self, text: &Text, comment: Option<char>) -> bool {
        let remarked = text.remarked(None, comment, &self.symbols);
        remarked.is_some_and(|row| row.may_be_prose && row.cells.is_wall())
    }

    /// Whether rows of the block's width stand at `offset`, and do not open a board of their own.
    fn rows_go_on(&mut self, offset: usize, block: &Block) -> bool {
        self.clean_run(offset, block.comment).is_some_and(|next| {
            let first = &next.rows[0].cells;
            let fits_frame = !block.lacks_bottom() || block.rows.len() > 1 || first.is_walled_in();
            next.width() == block.width()
                && fits_frame
                && (next.rows.len() == 1 || !first.is_wall())
        })
    }

    /// Whether it has nearly all the cells of a row of that width and little else, or starts with
    /// them. A line break in the wrong place can also leave one cell alone.
    fn may_be_damaged_row(&self, text: &Text, whole: &Cells, width: usize) -> bool {
        let written = &text.line[whole.span.clone()];
        let letters = written.chars().filter(|next| next.is_alphabetic()).count();
        let other_letters = whole.unknown.iter().filter(|other| other.is_alphabetic()).count();
        let is_spaced = written.contains([',', '\t'])
            || written.split(' ').filter(|word| word.len() == 1).count() > 1;
        let is_lower_case = written.contains(char::is_lowercase)
            && !written.chars().skip(1).any(char::is_uppercase);
        let is_word =
            other_letters > 1 || (!is_spaced && is_lower_case && 2 * letters >= whole.width);
        let head = written.split(|next| !self.symbols.has(next)).next().unwrap_or("");
        let head = Cells::read(head, 0..head.len(), &self.symbols);
        let is_mixed = head.contents.has_ground() && !head.symbols.iter().all_equal();

        let has_row = whole.known >= width.max(3)
            && (whole.unknown.len() + other_letters <= 2
                || text.as_str().starts_with(|first: char| first.is_ascii_digit()));
        let has_stuck_remark = is_mixed && head.width > 2 && head.width + 1 >= width;
        let is_one_cell = whole.width == 1 && whole.contents.floor;
        (!is_word
            && !is_zeros(text)
            && (whole.is_one_slip_from(width) || (has_row && whole.contents.has_ground())))
            || has_stuck_remark
            || is_one_cell
    }
}

fn is_zeros(text: &Text) -> bool {
    text.as_str().chars().all(|next| next == '0' || next.is_whitespace())
}
