//! The text that no board claims: its titles, and what is doubtful enough for a warning.

use super::{
    Block, Contents, Fragment, Kind, SYMBOL_HELP,
    lists::names_a_cell,
    patterns::{HEADING, LIST_NAME},
};
use crate::{Error, ErrorKind, Warning, error::Excerpt};

#[derive(Default)]
pub(super) struct Aside {
    /// The latest fragment that is neither blank nor a fence, and whether it got a warning.
    previous: Option<(Fragment, bool)>,
    is_past_blank: bool,
    /// The width of the board above, until prose comes, and whether it is closed.
    board_above: Option<(usize, bool)>,
    /// The share of symbols in the fragment that has had the most, and where that is.
    nearest: Option<(usize, Excerpt)>,
}

impl Aside {
    pub fn pass(&mut self, next: Fragment) -> Option<Block> {
        self.is_past_blank |= next.kind == Kind::Blank;
        if matches!(next.kind, Kind::Blank | Kind::Fence) {
            return None;
        }
        let share = 100 * (next.cells.width - next.cells.unknown) / next.cells.width.max(4);
        if self.nearest.as_ref().is_none_or(|nearest| share > nearest.0) {
            self.nearest = Some((share, next.excerpt(next.text())));
        }
        let warning = doubt(&next, self.board_above);
        self.board_above.take_if(|_| next.kind == Kind::Prose);
        (self.previous, self.is_past_blank) = (Some((next, warning.is_some())), false);
        warning
    }

    /// Gives the block its title, and looks again at the text above it.
    pub fn reach(&mut self, block: &mut Block, edge: Option<(usize, bool)>) -> Option<Block> {
        self.board_above = edge;
        let (previous, is_warned) = self.previous.take()?;
        let warning = doubt(&previous, self.board_above).filter(|_| !is_warned);
        let is_title = !self.is_past_blank || HEADING.is_match(&previous.line.text);
        block.title = is_title.then(|| previous.title()).flatten();
        warning
    }

    pub fn no_board(&mut self) -> Error {
        let hint = "this line comes nearest. A board is two or more adjoining rows";
        let (help, place) = match self.nearest.take() {
            Some((_, place)) => (format!("{hint}: {SYMBOL_HELP}"), place),
            None => ("the input is empty".into(), Excerpt { line: 1, ..Excerpt::default() }),
        };
        Error::new(ErrorKind::NoBoard, "no board found").with_help(help).at(place)
    }
}

fn doubt(fragment: &Fragment, board_beside: Option<(usize, bool)>) -> Option<Block> {
    let (text, cells) = (fragment.text(), fragment.cells);
    let warning = |doubt| Some(Warning::new(fragment.line.number, doubt));
    let warning = |doubt| Block { warning: warning(doubt), ..Block::default() };
    let (cell, list) = (names_a_cell(text), text.contains([':', '=']) && LIST_NAME.is_match(text));
    if fragment.kind == Kind::ListItems
        || (cell && list)
        || ((cell || list) && board_beside.is_some())
    {
        return Some(warning("this names a list or a cell, but it is not read as a list"));
    }
    let is_striking = cells.is_row()
        && cells.width > 2
        && cells.has(Contents::FLOOR)
        && (cells.has_sides
            || (cells.has(Contents::CAPITAL)
                && !(fragment.is_whole() && text.contains(char::is_lowercase))));
    // Nothing shows where an open board ends, so anything doubtful beside it may be a row.
    let may_be_row = board_beside.is_some_and(|(width, is_closed)| {
        !is_closed
            || (fragment.is_whole()
                && cells.resembles_row()
                && cells.width + 2 >= width
                && (cells.unknown > 0 || cells.width <= width + 2))
    });
    let is_doubtful = matches!(fragment.kind, Kind::Row | Kind::Doubtful | Kind::Side(0))
        && (is_striking || may_be_row);
    is_doubtful.then(|| warning("this may be a row, but it is not read as one"))
}
