//! The state machine that groups fragments into blocks.
//!
//! Consecutive fragments that look like rows of one board form a *run*. When a run ends, it either
//! joins the current block or starts a new one. The *gap* is the fragment, if any, between the
//! block and the run:
//!
//! ```text
//! 4 5      block: a size line and two rows
//! #####
//! #R.O#
//!          gap: a blank line
//! #...#    run: it joins the block, because the size line promises two more rows
//! #####
//! ```

use std::{collections::VecDeque, mem};

use super::{
    Block, COMMA_SEPARATION, Contents, Fragment, Kind, MAX_LINE_BYTES, UnclaimedText,
    lists::names_a_cell, neighbours::check_neighbours, no_board::NearMisses, rows,
    shortcut::CleanBoard, unclaimed::AdjacentBoard,
};
use crate::{Error, ErrorKind, text::Symbols};

/// The maximum number of lines of lists in one block, which bounds memory. Any further lists belong
/// to no board.
const MAX_LISTS: usize = 10_000;
/// A board is read up to this many rows or cells, which is well past the limit on size, so that the
/// refusal can give the board's own size. An even larger board is refused without waiting for its
/// last row, which may never come.
const MAX_ROWS_READ: usize = 10_000;
const MAX_CELLS_READ: usize = 20_000_000;

#[derive(Default)]
pub(super) struct Finder {
    pub symbols: Symbols,
    /// The finished blocks that the caller has not yet taken.
    pub found: VecDeque<Block>,
    /// The block that is being built. In the text, it is followed by `gap` and then by `run`.
    block: Block,
    gap: Option<Fragment>,
    run: Vec<Fragment>,
    /// The fragment that ended the block's last run, if the block has no size line.
    below: Option<Fragment>,
    unclaimed: UnclaimedText,
    /// The evidence for a "no board found" error. It is updated only until the first board is
    /// found.
    near_misses: NearMisses,
    /// Whether the block has a size line, and its latest rows came after a blank line.
    is_double_spaced: bool,
    /// Whether the remaining rows of a board are being skipped, because it has already been refused.
    is_inside_oversized: bool,
    has_found_any: bool,
    /// Whether the latest input was a clean board.
    is_after_clean: bool,
}

impl Finder {
    pub fn new(symbols: Symbols) -> Self {
        Self { symbols, ..Self::default() }
    }

    /// Takes the `next` fragment of the text, and adds any blocks that it completes to
    /// `self.found`.
    pub fn push(&mut self, next: Fragment) {
        self.is_after_clean = false;
        if !self.has_found_any {
            self.near_misses.see(&next, &self.symbols);
        }
        self.is_inside_oversized &= matches!(next.kind, Kind::Row | Kind::PossibleRow | Kind::List);
        // If the third literal is closer to the second than the second is to the first, then the
        // first was an unrelated string, and the board starts at the second.
        if matches!(&self.run[..], [_, second] if next.separation < second.separation && next.kind == Kind::Row)
        {
            let rest = self.run.split_off(1);
            self.end_run();
            self.run = rest;
        }
        let height = self.block.rows.len() + self.run.len();
        let size = self.run.first().map(|row| (height, row.cells.width));
        if rows::continues_run(
            &self.run,
            &next,
            size == self.block.stated_size(&self.run),
            &self.symbols,
        ) {
            self.run.push(next);
        } else if !self.is_inside_oversized {
            let ends_run = !self.run.is_empty();
            self.end_run();
            if ends_run && self.gap.is_none() && self.block.size.is_none() {
                self.below = Some(next.clone());
            }
            self.start(next);
        }
        let rows =
            if self.run.len() > self.block.rows.len() { &self.run } else { &self.block.rows };
        if rows.len() > MAX_ROWS_READ
            || rows.len() * rows.last().map_or(0, |row| row.cells.width) > MAX_CELLS_READ
        {
            self.end_run();
            self.block.is_cut_off = true;
            self.is_inside_oversized = self.end_block();
        }
    }

    /// Returns whether a run is in progress, in which case a layout could be taken for a damaged
    /// row.
    pub fn is_among_rows(&self) -> bool {
        !self.run.is_empty()
    }

    /// Ends the current block, and adds a block for the board `clean`, which ends on `last_line`.
    pub fn push_clean(&mut self, last_line: u64, clean: CleanBoard) {
        // Most clean boards follow another one, and then there is no run or block to end.
        if !self.is_after_clean {
            self.end_run();
            self.end_block();
        }
        let board = AdjacentBoard { width: clean.width, is_closed: true };
        let mut block = Block { clean: Some((last_line, clean)), ..Block::default() };
        self.found.extend(self.unclaimed.reach_board(&mut block, Some(board), &self.symbols));
        self.found.push_back(block);
        (self.has_found_any, self.is_after_clean, self.is_inside_oversized) = (true, true, false);
    }

    /// Finishes the text. If it had no board, this adds a block with the "no board found" error.
    pub fn end(&mut self) {
        self.end_run();
        self.end_block();
        if !self.has_found_any {
            self.found.push_back(mem::take(&mut self.near_misses).into_error(&self.symbols).into());
        }
    }

    /// Handles a fragment that does not continue a run.
    fn start(&mut self, next: Fragment) {
        let Block { rows, lists, .. } = &self.block;
        let is_under = (self.gap.is_none() || self.is_double_spaced) && lists.len() < MAX_LISTS;
        let continues =
            is_under && (!lists.is_empty() || (next.kind == Kind::List && !rows.is_empty()));
        match next.kind {
            Kind::List | Kind::ListItems if continues => {
                self.gap = None;
                self.block.lists.push(next);
            }
            Kind::List if names_a_cell(next.text()) => self.new_block().lists.push(next),
            Kind::Size(..) | Kind::Side(_) => self.new_block().size = Some(next.into()),
            Kind::TooLong => {
                let cause = format!("this line is past the limit of {} MiB", MAX_LINE_BYTES >> 20);
                let error = Error::new(ErrorKind::TooLarge, cause).at(next.excerpt(next.text()));
                self.new_block().error =
                    Some(error.with_help("a board file has one row on each line"));
                self.end_block();
            }
            Kind::Layout => {
                self.new_block().rows.push(next);
                self.end_block();
            }
            Kind::Row | Kind::PossibleRow => {
                self.run.reserve(12);
                self.run.push(next);
                if !self.block_may_continue() {
                    self.end_block();
                }
            }
            _ => self.leave_gap(next),
        }
    }

    /// Returns whether more rows may join the current block.
    fn block_may_continue(&self) -> bool {
        self.is_double_spaced || (self.block.lists.is_empty() && !self.block.is_closed())
    }

    /// Handles a fragment that is not part of a board. A block can continue after blank lines, or
    /// after one other line, so `next` either becomes the gap or ends the block.
    fn leave_gap(&mut self, next: Fragment) {
        if self.gap.is_none() && self.block_may_continue() && next.kind != Kind::Fence {
            self.gap = Some(next);
        } else if !(next.kind == Kind::Blank && self.has_blank_gap()) {
            self.end_block();
            self.found.extend(self.unclaimed.skip(next, &self.symbols));
        }
    }

    fn has_blank_gap(&self) -> bool {
        self.gap.as_ref().is_some_and(|gap| gap.kind == Kind::Blank)
    }

    /// Adds the rows of the run to the current block, or ends that block and starts a new one with
    /// them. A run of one uncertain row that does not join the block is treated as a gap.
    fn end_run(&mut self) {
        let mut run = mem::take(&mut self.run);
        match &run[..] {
            [] => return,
            // A blank gap is allowed only under a size line. Any other gap is kept among the rows,
            // so that the parser reports it.
            _ if self.block_continues_with(&run) => {
                self.is_double_spaced = self.block.size.is_some() && self.has_blank_gap();
                self.block.rows.extend(self.gap.take().filter(|_| !self.is_double_spaced));
            }
            [lone] if lone.kind == Kind::PossibleRow => return self.leave_gap(run.remove(0)),
            _ => _ = self.end_block(),
        }
        run.splice(..0, self.block.rows.drain(..));
        (self.block.rows, self.below) = (run, None);
    }

    /// Returns whether `run` belongs to the current block.
    fn block_continues_with(&self, run: &[Fragment]) -> bool {
        match (self.block.stated_size(run), &self.gap) {
            _ if !self.block.lists.is_empty() => false,
            (Some(size), _) => self.fits_stated_size(size, run),
            (None, Some(gap)) => rows::are_one_interrupted_board(&self.block.rows, gap, run),
            (None, None) => false,
        }
    }

    /// Returns whether `run` belongs to the current block, whose size line states `height` and
    /// `width`. The size line says where its board ends, but a board with too few rows must not
    /// swallow the next board.
    fn fits_stated_size(&self, (height, width): (usize, usize), run: &[Fragment]) -> bool {
        let (first, is_start) = (&run[0], self.block.rows.is_empty());
        let missing = height.saturating_sub(self.block.rows.len());
        let is_same_width = first.cells.width == width;
        // Numbers are not a size line if they are above a row of zeros, or above a word of another
        // width.
        let evidence = if is_same_width { !Contents::GOAL } else { Contents::GROUND };
        let has_rows = run.iter().any(|row| row.kind == Kind::Row && row.cells.has(evidence));
        let is_one_number = self.block.size.iter().any(|size| size.kind == Kind::Side(width));
        let gap = self.gap.as_ref().map(|gap| gap.kind);
        match gap {
            _ if is_start && is_one_number => {
                gap.is_none() && is_same_width && has_rows && first.separation <= COMMA_SEPARATION
            }
            Some(Kind::Prose) if rows::is_walled_in(run) => false,
            // The gap is a row that is damaged beyond recognition, if the block is still a row
            // short after the run.
            Some(kind) if kind != Kind::Blank => is_same_width && has_rows && run.len() < missing,
            _ if is_start => has_rows,
            // The block is full. A further single row is a surplus row of a double-spaced board,
            // and joins the block so that the parser reports it.
            _ if missing == 0 => is_same_width && run.len() == 1 && rows::is_bare_row(first),
            _ if run.len() == 1 => first.cells.is_row() || first.cells.width.abs_diff(width) <= 1,
            _ => {
                gap.is_none()
                    || !rows::could_be_whole_board(run)
                    || (is_same_width && run.len() <= missing)
            }
        }
    }

    fn new_block(&mut self) -> &mut Block {
        self.end_block();
        &mut self.block
    }

    /// Ends the current block, and returns whether it is a board. A board is added to `self.found`,
    /// and the fragments of any other block are skipped as unclaimed text.
    fn end_block(&mut self) -> bool {
        let mut block = mem::take(&mut self.block);
        // Remove a first or last line that only resembles a row. A heading such as `#### Notes` is
        // a row only if it completes the outer wall. A last row with a remark is not a row if the
        // outer wall is complete without it.
        let is_open = block.size.is_none() && block.rows.len() > 1 && !block.is_closed();
        let is_heading =
            |row: &mut Fragment| is_open && row.kind == Kind::PossibleRow && row.cells.is_wall();
        let is_past_outer_wall = matches!(&block.rows[..], [rest @ .., last] if !last.is_whole() && rows::is_walled_in(rest));
        let below = block.rows.pop_if(|last| is_heading(last) || (is_open && is_past_outer_wall));
        let above = block.rows.extract_if(..usize::from(is_open), is_heading).next();
        self.found.extend(above.and_then(|heading| self.unclaimed.skip(heading, &self.symbols)));
        let is_board = match &block.rows[..] {
            [] => block.error.is_some() || !block.lists.is_empty(),
            [one] if one.kind == Kind::Layout => true,
            [top, ..] if block.is_cut_off && top.cells.is_wall() => true,
            rows => {
                block.size.is_some()
                    || !block.lists.is_empty()
                    || rows::look_like_board(rows, &self.symbols)
            }
        };
        if is_board {
            let is_closed = block.is_closed();
            if !is_closed && block.size.is_none() {
                let below = below.as_ref().or(self.below.as_ref());
                block.ambiguity =
                    check_neighbours(&block.rows, self.unclaimed.touching(), below, &self.symbols)
                        .err();
            }
            let board =
                block.rows.first().map(|row| AdjacentBoard { width: row.cells.width, is_closed });
            self.found.extend(self.unclaimed.reach_board(&mut block, board, &self.symbols));
            self.found.push_back(mem::take(&mut block));
        }
        let size = block.size.map(|size| *size);
        let skipped = itertools::chain!(size, block.rows, below, self.gap.take());
        self.found
            .extend(skipped.filter_map(|fragment| self.unclaimed.skip(fragment, &self.symbols)));
        (self.is_double_spaced, self.below) = (false, None);
        self.has_found_any |= is_board;
        is_board
    }
}
