//! Finds the blocks of a file, and passes over the prose between them.

use std::io::Read;

use super::{
    block::{Block, Row},
    cells::Cells,
    parse::SYMBOL_HELP,
    shape::{Shape, layout_parts},
    stray,
    symbols::Symbols,
    text::Text,
    window::Window,
};
use crate::{
    board::MAX_SIDE,
    error::{Error, ErrorKind, Excerpt},
};

pub(super) struct Finder<R> {
    pub window: Window<R>,
    /// The prose directly above the next text, or above its code fence.
    above: Option<Text>,
    /// A block that was refused before its last row, which may never come.
    is_inside_oversized: bool,
    /// The prose so far that is most like a board, and how much so.
    nearest: Option<(usize, Text)>,
    previous_width: usize,
}

impl<R: Read> Finder<R> {
    pub fn new(source: R, symbols: Symbols) -> Self {
        let window = Window::new(source, symbols);
        Self { window, above: None, is_inside_oversized: false, nearest: None, previous_width: 0 }
    }

    /// The next block with its title, or an error for text that looks like part of one.
    pub fn next_block(&mut self) -> Option<Result<(Block, Option<String>), Error>> {
        if std::mem::take(&mut self.is_inside_oversized) {
            while self
                .window
                .candidate(0, None)
                .is_some_and(|(_, cells)| cells.resembles_row() || cells.is_row())
                || self.window.shape(0) == Some(Shape::List)
            {
                self.window.skip(1);
            }
        }
        loop {
            let found = match self.window.shape(0)? {
                Shape::Size(..) | Shape::Side(_) => self.after_numbers(),
                Shape::Other | Shape::Layout => self.without_size(),
                _ => self.after_no_row(),
            };
            if let Some(found) = found {
                let title = self.above.take().and_then(|text| text.as_title());
                return Some(found.map(|block| (block, title)));
            }
        }
    }

    fn after_numbers(&mut self) -> Option<Result<Block, Error>> {
        let numbers = self.window.pop()?;
        let Some(block) = self.window.sized_block(&numbers) else {
            self.pass_over(numbers);
            return None;
        };
        Some(Ok(self.with_lists(block)))
    }

    fn after_no_row(&mut self) -> Option<Result<Block, Error>> {
        let text = self.window.pop()?;
        match text.shape {
            Shape::TooLong => return Some(Err(stray::line_too_long(&text))),
            Shape::List => {
                while self.window.shape(0) == Some(Shape::List) {
                    self.window.skip(1);
                }
                return Some(Err(stray::lone_list(&text)));
            }
            Shape::Blank => self.above = None,
            _ => {}
        }
        None
    }

    fn without_size(&mut self) -> Option<Result<Block, Error>> {
        let is_layout = self.window.shape(0) == Some(Shape::Layout);
        let run = self.window.run_at(0).filter(|run| !is_layout || run.rows.len() > 1);
        if is_layout && run.is_none() {
            let text = self.window.pop()?;
            return Some(Ok(self.layout_block(&text)));
        }
        if let Some(block) = self.window.other_alphabet()
            && run.as_ref().is_none_or(|run| run.rows.len() <= block.rows.len())
        {
            self.window.skip(block.rows.len());
            return Some(Ok(self.with_lists(block)));
        }
        let Some(mut block) = run else {
            if let Some(error) = self.window.rows_among_words() {
                return Some(Err(error));
            }
            let prose = self.window.pop()?;
            self.pass_over(prose);
            return None;
        };

        self.window.skip(block.rows.len());
        while self.join_parted_rows(&mut block) {}
        let block = self.with_lists(block);
        if block.lists.is_empty() && !stray::looks_like_cells(&block) {
            self.is_inside_oversized = false;
            block.rows.into_iter().for_each(|row| self.pass_over(row.text));
            return None;
        }
        match &block.rows[..] {
            [row] if block.lists.is_empty() => Some(Err(stray::lone_row(row))),
            _ => Some(Ok(block)),
        }
    }

    /// Adds the rows beyond a blank line if they and the block are two parts of one board. That is
    /// an error, since nothing shows whether the line was meant to part them.
    fn join_parted_rows(&mut self, block: &mut Block) -> bool {
        if block.is_closed()
            || block.rows.len() > MAX_SIDE
            || self.window.shape(0) != Some(Shape::Blank)
        {
            return false;
        }
        let Some(next) = self.window.run_at(1) else { return false };
        let has_lists = self.window.shape(1 + next.rows.len()) == Some(Shape::List);
        if !stray::are_parts_of_one(block, &next, has_lists) {
            return false;
        }
        let Row { text, cells } = &next.rows[0];
        let error = Error::invalid("a blank line parts this row from the rest of its board");
        let error = error.with_help("remove it, or give the board a size line");
        block.fault.get_or_insert(error.at(text.excerpt(cells.span.clone())));
        self.window.skip(1 + next.rows.len());
        block.rows.extend(next.rows);
        true
    }

    fn with_lists(&mut self, mut block: Block) -> Block {
        self.is_inside_oversized = block.height() > MAX_SIDE;
        // The limit keeps memory bounded. Lists past it belong to no board, which is an error.
        while !self.is_inside_oversized
            && block.lists.len() < 10_000
            && self.window.shape(0) == Some(Shape::List)
        {
            block.lists.extend(self.window.pop());
        }
        block
    }

    fn layout_block(&self, layout: &Text) -> Block {
        let symbols = &self.window.symbols;
        let length = layout.as_str().trim_end_matches(|next| symbols.is_separator(next)).len();
        let (rows, lists) =
            layout_parts(&layout.line, layout.span.start..layout.span.start + length);
        let row =
            |span| Row { text: layout.clone(), cells: Cells::read(&layout.line, span, symbols) };
        Block {
            rows: rows.into_iter().take(MAX_SIDE + 1).map(row).collect(),
            lists: lists.into_iter().map(|span| layout.part(span)).collect(),
            ..Block::default()
        }
    }

    fn pass_over(&mut self, prose: Text) {
        let cells = prose.cells(None, &self.window.symbols);
        let is_even = std::mem::replace(&mut self.previous_width, cells.width) == cells.width;
        let is_one_word = !prose.as_str().contains(' ');
        let likeness =
            100 * cells.known / cells.width.max(4) + 60 * usize::from(is_even && is_one_word);
        if self.nearest.as_ref().is_none_or(|&(best, _)| likeness > best) {
            self.nearest = Some((likeness, prose.clone()));
        }
        self.above = Some(prose);
    }

    /// The error for a text that has ended without a board.
    pub fn no_board(&self) -> Error {
        let error = Error::new(ErrorKind::NoBoard, "no board found");
        match &self.nearest {
            Some((_, text)) => {
                let help = format!(
                    "this line comes nearest. A board is two or more adjoining rows: {SYMBOL_HELP}"
                );
                error.with_help(help).at(text.whole_excerpt())
            }
            None => error.with_help("the input is empty").at(Excerpt {
                line: 1,
                text: String::new(),
                span: 0..0,
            }),
        }
    }
}
