//! The block that a size line opens. The size says where it ends, so it can cross blank lines and
//! lines that are past recognition; but one that is cut short must not swallow the next board.

use std::io::Read;

use super::{
    block::{Block, Row, SizeLine},
    cells::Cells,
    literals::Joint,
    shape::Shape,
    stray::line_too_long,
    text::Text,
    window::Window,
};
use crate::board::MAX_SIDE;

impl<R: Read> Window<R> {
    /// Takes the rows that follow some numbers, or nothing if the numbers are prose.
    pub fn sized_block(&mut self, numbers: &Text) -> Option<Block> {
        let comment = numbers.mark;
        let (rows, cols) = match numbers.shape {
            Shape::Size(rows, cols) => (rows, cols),
            Shape::Side(side) if self.is_side_line(numbers, side) => (side, side),
            _ => return None,
        };
        let size = Some(SizeLine { text: numbers.clone(), rows, cols });
        let mut block = Block { size, comment, ..Block::default() };
        if comment.is_none() && (1..=MAX_SIDE).contains(&rows) && cols <= MAX_SIDE {
            block.clean_tiles = self.take_clean_rows(rows, cols);
        }
        if block.clean_tiles.is_none() {
            let first = usize::from(self.shape(0) == Some(Shape::Blank));
            if !self.rows_follow(first, rows, &block) {
                return None;
            }
            self.skip(first);
            self.take_as_row(&mut block);
        }
        self.take_rest(&mut block);
        Some(block)
    }

    fn is_side_line(&mut self, number: &Text, side: usize) -> bool {
        // Bytes of another encoding count as spaces, but beside one number they are a title.
        !number.line.contains(char::REPLACEMENT_CHARACTER)
            && self.candidate(0, number.mark).is_some_and(|(text, cells)| {
                cells.width == side && text.joint.is_within(Joint::COMMA)
            })
    }

    fn rows_follow(&mut self, first: usize, rows: usize, block: &Block) -> bool {
        let (cols, comment) = (block.width(), block.comment);
        if self.shape(first) == Some(Shape::TooLong) {
            return cols > MAX_SIDE;
        }
        let Some(text) = self.peek(first).cloned() else { return false };
        let cells = text.cells(comment, &self.symbols);
        let starts_well = match text.shape {
            Shape::Layout => cells.width == cols,
            Shape::Other => {
                cells.is_row()
                    || (cells.resembles_row() && cells.width == cols)
                    || text.remarked(Some(cols), comment, &self.symbols).is_some_and(|row| {
                        !row.may_be_prose
                            || self
                                .clean_run(first + 1, comment)
                                .is_some_and(|rest| rest.rows.len() < rows)
                    })
            }
            _ => false,
        };
        if starts_well || !(2..=MAX_SIDE).contains(&rows) {
            return starts_well;
        }
        // The first row is past recognition, but the lines still have the stated shape.
        let lines: Vec<Cells> =
            (first..first + rows).map_while(|at| Some(self.candidate(at, comment)?.1)).collect();
        let fitting = lines.iter().filter(|cells| cells.width == cols && cells.known > 0).count();
        lines.len() == rows
            && 2 * fitting >= rows
            && lines.iter().any(Cells::resembles_row)
            && !self.candidate(first + rows, comment).is_some_and(|(_, cells)| cells.is_row())
    }

    fn take_rest(&mut self, block: &mut Block) {
        let mut is_double_spaced = false;
        while block.height() <= MAX_SIDE {
            let missing = block.missing_rows();
            match self.shape(0) {
                Some(Shape::Blank)
                    if (missing > 0 || is_double_spaced) && self.goes_on_after_blank(block) =>
                {
                    self.skip(1);
                    is_double_spaced = true;
                }
                Some(Shape::Blank) if is_double_spaced && self.shape(1) == Some(Shape::List) => {
                    return self.take_spaced_lists(block);
                }
                Some(Shape::TooLong) if missing > 0 => {}
                Some(Shape::Other | Shape::Layout) if self.next_row(0, block).is_some() => {
                    is_double_spaced = false
                }
                // A row that has become digits looks like a number.
                Some(Shape::Side(side))
                    if side != block.width() && self.stands_in_for_a_row(block) => {}
                Some(Shape::Other) if self.stands_in_for_a_row(block) => {}
                _ => return,
            }
            self.take_as_row(block);
        }
    }

    fn take_spaced_lists(&mut self, block: &mut Block) {
        while self.shape(0) == Some(Shape::Blank) && self.shape(1) == Some(Shape::List) {
            self.skip(1);
            block.lists.extend(self.pop());
        }
    }

    fn take_as_row(&mut self, block: &mut Block) {
        let Some(text) = self.pop() else { return };
        if text.shape == Shape::TooLong {
            block.fault.get_or_insert_with(|| line_too_long(&text));
        }
        let whole = text.cells(block.comment, &self.symbols);
        let remarked = if whole.is_row() {
            None
        } else {
            text.remarked(Some(block.width()), block.comment, &self.symbols)
        };
        block.rows.push(Row { cells: remarked.map_or(whole, |row| row.cells), text });
    }

    /// Whether the rows after the next line, or after a few, are just those still missing.
    fn stands_in_for_a_row(&mut self, block: &Block) -> bool {
        let missing = block.missing_rows().min(MAX_SIDE);
        for offset in 1..missing {
            if self.shape(offset) != Some(Shape::Other) {
                return false;
            }
            if let Some(rest) = self.clean_run(offset, block.comment) {
                return rest.width() == block.width() && offset + rest.rows.len() <= missing;
            }
        }
        false
    }

    fn goes_on_after_blank(&mut self, block: &Block) -> bool {
        let missing = block.missing_rows();
        let Some(next) = self.clean_run(1, block.comment) else {
            return missing > 0
                && self
                    .candidate(1, block.comment)
                    .is_some_and(|(_, cells)| cells.resembles_row());
        };
        if missing == 0 {
            // Among double-spaced rows, one more lone row is one too many.
            return next.rows.len() == 1
                && next.width() == block.width()
                && block.adjoins(&next.rows[0].text);
        }
        let starts_alike = next.rows[0].cells.is_wall() == block.rows[0].cells.is_wall();
        let is_another_board =
            next.width() != block.width() || (next.rows.len() > missing && starts_alike);
        !(next.stands_alone() && is_another_board)
    }
}
