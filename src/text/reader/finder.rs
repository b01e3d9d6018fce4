//! The state machine. Adjoining rows make a run, and a run joins the block above it or starts one.

use std::{collections::VecDeque, mem};

use super::{
    Aside, Block, COMMA, Contents, Fragment, Kind, MAX_LINE_BYTES, aside::Edge,
    lists::names_a_cell, neighbours::check_neighbours, no_board::NearMisses, rows, shortcut::Clean,
};
use crate::{Error, ErrorKind, board::MAX_SIDE, text::Symbols};

/// It keeps memory bounded. Lists past it belong to no board.
const MAX_LISTS: usize = 10_000;

#[derive(Default)]
pub(super) struct Finder {
    pub symbols: Symbols,
    pub found: VecDeque<Block>,
    /// These three follow one another in the text.
    block: Block,
    gap: Option<Fragment>,
    run: Vec<Fragment>,
    /// The fragment that ended the block's last run, if the block has no size line.
    below: Option<Fragment>,
    aside: Aside,
    /// This is kept up to date until the first board is found.
    near_misses: NearMisses,
    is_double_spaced: bool,
    /// A board that is too tall is refused before its last row, which may never come.
    is_inside_oversized: bool,
    has_found_any: bool,
    is_after_clean: bool,
}

impl Finder {
    pub fn new(symbols: Symbols) -> Self {
        Self { symbols, ..Self::default() }
    }

    pub fn push(&mut self, next: Fragment) {
        self.is_after_clean = false;
        if !self.has_found_any {
            self.near_misses.see(&next, &self.symbols);
        }
        self.is_inside_oversized &= matches!(next.kind, Kind::Row | Kind::Doubtful | Kind::List);
        // Closer joints below show that the first of the run was some other string.
        if matches!(&self.run[..], [_, second] if next.joint < second.joint && next.kind == Kind::Row)
        {
            let rest = self.run.split_off(1);
            self.end_run();
            self.run = rest;
        }
        let height = self.block.rows.len() + self.run.len();
        let size = self.run.first().map(|row| (height, row.cells.width));
        if rows::claim(&self.run, &next, size == self.block.stated_size(&self.run), &self.symbols) {
            self.run.push(next);
        } else if !self.is_inside_oversized {
            let ends_run = !self.run.is_empty();
            self.end_run();
            if ends_run && self.gap.is_none() && self.block.size.is_none() {
                self.below = Some(next.clone());
            }
            self.start(next);
        }
        if self.run.len().max(self.block.rows.len()) > MAX_SIDE {
            self.end_run();
            self.is_inside_oversized = self.end_block();
        }
    }

    /// Whether a layout could be taken for a damaged row.
    pub fn is_among_rows(&self) -> bool {
        !self.run.is_empty()
    }

    pub fn push_clean(&mut self, last_line: u64, clean: Clean) {
        // Most follow another clean board, which leaves nothing to end.
        if !self.is_after_clean {
            self.end_run();
            self.end_block();
        }
        let edge = Edge { width: clean.width, is_closed: true };
        let mut block = Block { clean: Some((last_line, clean)), ..Block::default() };
        self.found.extend(self.aside.reach(&mut block, Some(edge), &self.symbols));
        self.found.push_back(block);
        (self.has_found_any, self.is_after_clean, self.is_inside_oversized) = (true, true, false);
    }

    pub fn end(&mut self) {
        self.end_run();
        self.end_block();
        if !self.has_found_any {
            self.found.push_back(mem::take(&mut self.near_misses).into_error(&self.symbols).into());
        }
    }

    fn start(&mut self, next: Fragment) {
        let Block { rows, lists, .. } = &self.block;
        let is_under = (self.gap.is_none() || self.is_double_spaced) && lists.len() < MAX_LISTS;
        let goes_on =
            is_under && (!lists.is_empty() || (next.kind == Kind::List && !rows.is_empty()));
        match next.kind {
            Kind::List | Kind::ListItems if goes_on => {
                self.gap = None;
                self.block.lists.push(next);
            }
            Kind::List if names_a_cell(next.text()) => self.new_block().lists.push(next),
            Kind::Size(..) | Kind::Side(_) => self.new_block().size = Some(next.into()),
            Kind::TooLong => {
                let cause = format!("this line is past the limit of {} KiB", MAX_LINE_BYTES / 1024);
                let error = Error::new(ErrorKind::TooLarge, cause).at(next.excerpt(next.text()));
                self.new_block().error =
                    Some(error.with_help("a board file has one row on each line"));
                self.end_block();
            }
            Kind::Layout => {
                self.new_block().rows.push(next);
                self.end_block();
            }
            Kind::Row | Kind::Doubtful => {
                self.run.reserve(12);
                self.run.push(next);
                if !self.may_go_on() {
                    self.end_block();
                }
            }
            _ => self.leave_gap(next),
        }
    }

    fn may_go_on(&self) -> bool {
        self.is_double_spaced || (self.block.lists.is_empty() && !self.block.is_closed())
    }

    /// A block can go on past blank lines, or past one other line.
    fn leave_gap(&mut self, next: Fragment) {
        if self.gap.is_none() && self.may_go_on() && next.kind != Kind::Fence {
            self.gap = Some(next);
        } else if !(next.kind == Kind::Blank && self.has_blank_gap()) {
            self.end_block();
            self.found.extend(self.aside.pass(next, &self.symbols));
        }
    }

    fn has_blank_gap(&self) -> bool {
        self.gap.as_ref().is_some_and(|gap| gap.kind == Kind::Blank)
    }

    fn end_run(&mut self) {
        let mut run = mem::take(&mut self.run);
        match &run[..] {
            [] => return,
            // Only a size line can pass over a blank line. Any other gap is left for the parser.
            _ if self.goes_on_with(&run) => {
                self.is_double_spaced = self.block.size.is_some() && self.has_blank_gap();
                self.block.rows.extend(self.gap.take().filter(|_| !self.is_double_spaced));
            }
            [lone] if lone.kind == Kind::Doubtful => return self.leave_gap(run.remove(0)),
            _ => _ = self.end_block(),
        }
        run.splice(..0, self.block.rows.drain(..));
        (self.block.rows, self.below) = (run, None);
    }

    fn goes_on_with(&self, run: &[Fragment]) -> bool {
        match (self.block.stated_size(run), &self.gap) {
            _ if !self.block.lists.is_empty() => false,
            (Some(size), _) => self.fills_size(size, run),
            (None, Some(gap)) => rows::are_parted(&self.block.rows, gap, run),
            (None, None) => false,
        }
    }

    /// A size line says where its board ends, but one cut short must not swallow the next.
    fn fills_size(&self, (height, width): (usize, usize), run: &[Fragment]) -> bool {
        let (first, is_start) = (&run[0], self.block.rows.is_empty());
        let missing = height.saturating_sub(self.block.rows.len());
        let is_as_wide = first.cells.width == width;
        // Numbers above zeros, or above a word of another width, are prose.
        let evidence = if is_as_wide { !Contents::GOAL } else { Contents::GROUND };
        let has_rows = run.iter().any(|row| row.kind == Kind::Row && row.cells.has(evidence));
        let is_one_number = self.block.size.iter().any(|size| size.kind == Kind::Side(width));
        let gap = self.gap.as_ref().map(|gap| gap.kind);
        match gap {
            _ if is_start && is_one_number => {
                gap.is_none() && is_as_wide && has_rows && first.joint <= COMMA
            }
            Some(Kind::Prose) if rows::is_walled_in(run) => false,
            // The gap is a row that is past recognition, if the run leaves room for it.
            Some(kind) if kind != Kind::Blank => is_as_wide && has_rows && run.len() < missing,
            _ if is_start => has_rows,
            // Among double-spaced rows, one more lone row is one too many.
            _ if missing == 0 => is_as_wide && run.len() == 1 && rows::is_bare_row(first),
            _ if run.len() == 1 => first.cells.is_row() || first.cells.width.abs_diff(width) <= 1,
            _ => gap.is_none() || !rows::stand_alone(run) || (is_as_wide && run.len() <= missing),
        }
    }

    fn new_block(&mut self) -> &mut Block {
        self.end_block();
        &mut self.block
    }

    /// Gives the block or passes over it, and tells which.
    fn end_block(&mut self) -> bool {
        let mut block = mem::take(&mut self.block);
        // A heading such as `#### Notes` is a row only if it closes the frame, and a row with a
        // remark is none if the frame has closed.
        let is_open = block.size.is_none() && block.rows.len() > 1 && !block.is_closed();
        let is_heading =
            |row: &mut Fragment| is_open && row.kind == Kind::Doubtful && row.cells.is_wall();
        let is_past_frame = matches!(&block.rows[..], [rest @ .., last] if !last.is_whole() && rows::is_walled_in(rest));
        let below = block.rows.pop_if(|last| is_heading(last) || (is_open && is_past_frame));
        let above = block.rows.extract_if(..usize::from(is_open), is_heading).next();
        self.found.extend(above.and_then(|heading| self.aside.pass(heading, &self.symbols)));
        let is_board = match &block.rows[..] {
            [] => block.error.is_some() || !block.lists.is_empty(),
            [one] if one.kind == Kind::Layout => true,
            rows => {
                block.size.is_some()
                    || !block.lists.is_empty()
                    || rows::are_plainly_a_board(rows, &self.symbols)
            }
        };
        if is_board {
            let is_closed = block.is_closed();
            if !is_closed && block.size.is_none() {
                let below = below.as_ref().or(self.below.as_ref());
                block.ambiguity =
                    check_neighbours(&block.rows, self.aside.touching(), below, &self.symbols)
                        .err();
            }
            let edge = block.rows.first().map(|row| Edge { width: row.cells.width, is_closed });
            self.found.extend(self.aside.reach(&mut block, edge, &self.symbols));
            self.found.push_back(mem::take(&mut block));
        }
        let size = block.size.map(|size| *size);
        let passed = itertools::chain!(size, block.rows, below, self.gap.take());
        self.found.extend(passed.filter_map(|fragment| self.aside.pass(fragment, &self.symbols)));
        (self.is_double_spaced, self.below) = (false, None);
        self.has_found_any |= is_board;
        is_board
    }
}
