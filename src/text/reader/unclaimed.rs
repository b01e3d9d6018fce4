//! Handles the text that belongs to no board. Such text can be the title of the next board, and it
//! gets a warning if it may have been meant as a row or a list.

use super::{
    Block, Contents, Fragment, Kind,
    lists::names_a_cell,
    patterns::{HEADING, LIST_NAME},
};
use crate::{Warning, text::Symbols};

const UNREAD_LIST: &str = "this names a list or a cell, but it is not read as a list";
const UNREAD_ROW: &str = "this may be a row, but it is not read as one";

/// The facts about a board that decide whether the text next to it gets a warning.
#[derive(Clone, Copy)]
pub(super) struct AdjacentBoard {
    /// The number of cells in the board's first row, or the length of its layout.
    pub width: usize,
    pub is_closed: bool,
}

#[derive(Default)]
pub(super) struct UnclaimedText {
    /// The latest fragment that is neither blank nor a fence, and whether it got a warning.
    previous: Option<(Fragment, bool)>,
    /// Whether a blank line has come after `previous`.
    is_past_blank: bool,
    /// Whether a code fence has come after `previous`.
    is_past_fence: bool,
    /// The latest board, until a line of prose follows it.
    latest_board: Option<AdjacentBoard>,
}

impl UnclaimedText {
    /// Records that `next` belongs to no board, and returns a block with its warning if it needs
    /// one.
    pub fn skip(&mut self, next: Fragment, symbols: &Symbols) -> Option<Block> {
        self.is_past_blank |= next.kind == Kind::Blank;
        self.is_past_fence |= next.kind == Kind::Fence;
        if matches!(next.kind, Kind::Blank | Kind::Fence) {
            return None;
        }
        let warning = warning_for(&next, self.latest_board, symbols);
        self.latest_board.take_if(|_| next.kind == Kind::Prose);
        self.previous = Some((next, warning.is_some()));
        (self.is_past_blank, self.is_past_fence) = (false, false);
        warning
    }

    /// Gives `block` its title, and checks the fragment above it again, now that the fragment is
    /// known to be next to `board`. Returns a block with that fragment's warning if it needs a new
    /// one.
    pub fn reach_board(
        &mut self,
        block: &mut Block,
        board: Option<AdjacentBoard>,
        symbols: &Symbols,
    ) -> Option<Block> {
        self.latest_board = board;
        let (previous, is_warned) = self.previous.take()?;
        let warning = warning_for(&previous, self.latest_board, symbols).filter(|_| !is_warned);
        let is_title = !self.is_past_blank || HEADING.is_match(&previous.line.text);
        block.title = is_title.then(|| previous.title()).flatten();
        warning
    }

    /// Returns the latest fragment, unless a blank line or a fence has come after it.
    pub fn touching(&self) -> Option<&Fragment> {
        let (previous, _) = self.previous.as_ref()?;
        Some(previous).filter(|_| !self.is_past_blank && !self.is_past_fence)
    }
}

/// Returns a block with a warning if `fragment` may have been meant as a row or a list. `beside` is
/// the board next to the fragment, if there is one.
fn warning_for(
    fragment: &Fragment,
    beside: Option<AdjacentBoard>,
    symbols: &Symbols,
) -> Option<Block> {
    let text = fragment.text();
    let has_cell = names_a_cell(text);
    let has_name = text.contains([':', '=']) && LIST_NAME.is_match(text);
    let message = match fragment.kind {
        kind if kind == Kind::ListItems || (has_cell && has_name) => UNREAD_LIST,
        _ if (has_cell || has_name) && beside.is_some() => UNREAD_LIST,
        _ if fragment.is_banner(symbols) && beside.is_none_or(|board| board.is_closed) => {
            return None;
        }
        Kind::Row | Kind::PossibleRow | Kind::Variable | Kind::Side(0)
            if may_be_row(fragment, beside) =>
        {
            UNREAD_ROW
        }
        _ => return None,
    };
    let warning = Some(Warning::new(fragment.line.number, message));
    Some(Block { warning, ..Block::default() })
}

fn may_be_row(fragment: &Fragment, beside: Option<AdjacentBoard>) -> bool {
    let cells = fragment.cells;
    let is_word = fragment.is_whole() && fragment.text().contains(char::is_lowercase);
    let is_drawn = cells.has_side_walls || (cells.has(Contents::CAPITAL) && !is_word);
    let is_plain_row = cells.is_row() && cells.width > 2 && cells.has(Contents::FLOOR) && is_drawn;
    // Markdown uses asterisks too, so only `#` counts as a wall here.
    let has_walls = fragment.text().contains('#') && cells.has(Contents::WALL) && cells.width > 3;
    let is_mixed =
        cells.has(Contents::FLOOR) || (cells.has_side_walls && cells.has(Contents::CAPITAL));
    let is_dense = cells.resembles_row() || fragment.text().starts_with('|');
    match beside {
        _ if is_plain_row || (has_walls && is_mixed && is_dense) => true,
        // Nothing shows where an open board ends, so any possible row next to it gets a warning.
        Some(AdjacentBoard { is_closed: false, .. }) => true,
        // A much wider line may be two rows that have run together. It must have an unknown symbol,
        // because a wide line of nothing but symbols is a banner.
        Some(AdjacentBoard { width, .. }) if fragment.is_whole() && cells.resembles_row() => {
            cells.width.abs_diff(width) <= 2 || (cells.width > width && cells.unknown > 0)
        }
        _ => false,
    }
}
