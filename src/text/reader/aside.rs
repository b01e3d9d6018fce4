//! The text that no board claims: its titles, and what is doubtful enough for a warning.

use super::{
    Block, Contents, Fragment, Kind,
    lists::names_a_cell,
    patterns::{HEADING, LIST_NAME},
};
use crate::{Warning, text::Symbols};

const NO_LIST: &str = "this names a list or a cell, but it is not read as a list";
const NO_ROW: &str = "this may be a row, but it is not read as one";

/// What matters of a board to the text beside it.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub width: usize,
    pub is_closed: bool,
}

#[derive(Default)]
pub(super) struct Aside {
    /// The latest fragment that is neither blank nor a fence, and whether it got a warning.
    previous: Option<(Fragment, bool)>,
    is_past_blank: bool,
    is_past_fence: bool,
    /// Until prose comes.
    board_above: Option<Edge>,
}

impl Aside {
    pub fn pass(&mut self, next: Fragment, symbols: &Symbols) -> Option<Block> {
        self.is_past_blank |= next.kind == Kind::Blank;
        self.is_past_fence |= next.kind == Kind::Fence;
        if matches!(next.kind, Kind::Blank | Kind::Fence) {
            return None;
        }
        let warning = doubt(&next, self.board_above, symbols);
        self.board_above.take_if(|_| next.kind == Kind::Prose);
        self.previous = Some((next, warning.is_some()));
        (self.is_past_blank, self.is_past_fence) = (false, false);
        warning
    }

    /// Gives the block its title, and looks again at the text above it.
    pub fn reach(
        &mut self,
        block: &mut Block,
        edge: Option<Edge>,
        symbols: &Symbols,
    ) -> Option<Block> {
        self.board_above = edge;
        let (previous, is_warned) = self.previous.take()?;
        let warning = doubt(&previous, self.board_above, symbols).filter(|_| !is_warned);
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

/// A block that holds the warning, if the fragment deserves one.
fn doubt(fragment: &Fragment, beside: Option<Edge>, symbols: &Symbols) -> Option<Block> {
    let text = fragment.text();
    let has_cell = names_a_cell(text);
    let has_name = text.contains([':', '=']) && LIST_NAME.is_match(text);
    let message = match fragment.kind {
        kind if kind == Kind::ListItems || (has_cell && has_name) => NO_LIST,
        _ if (has_cell || has_name) && beside.is_some() => NO_LIST,
        _ if fragment.is_banner(symbols) && beside.is_none_or(|edge| edge.is_closed) => {
            return None;
        }
        Kind::Row | Kind::Doubtful | Kind::Variable | Kind::Side(0)
            if may_be_row(fragment, beside) =>
        {
            NO_ROW
        }
        _ => return None,
    };
    let warning = Some(Warning::new(fragment.line.number, message));
    Some(Block { warning, ..Block::default() })
}

fn may_be_row(fragment: &Fragment, beside: Option<Edge>) -> bool {
    let cells = fragment.cells;
    let is_word = fragment.is_whole() && fragment.text().contains(char::is_lowercase);
    let is_drawn = cells.has_sides || (cells.has(Contents::CAPITAL) && !is_word);
    let is_clean = cells.is_row() && cells.width > 2 && cells.has(Contents::FLOOR) && is_drawn;
    // Stars are also Markdown's, so only `#` counts as a wall here.
    let has_walls = fragment.text().contains('#') && cells.has(Contents::WALL) && cells.width > 3;
    let is_mixed = cells.has(Contents::FLOOR) || (cells.has_sides && cells.has(Contents::CAPITAL));
    let is_dense = cells.resembles_row() || fragment.text().starts_with('|');
    match beside {
        _ if is_clean || (has_walls && is_mixed && is_dense) => true,
        // Nothing shows where an open board ends.
        Some(Edge { is_closed: false, .. }) => true,
        // Two rows that have run together are wider, and so is a banner, which has no flaw.
        Some(Edge { width, .. }) if fragment.is_whole() && cells.resembles_row() => {
            cells.width.abs_diff(width) <= 2 || (cells.width > width && cells.unknown > 0)
        }
        _ => false,
    }
}
