//! Decides what kind of line a piece of text is, without looking at the lines around it.

use itertools::Itertools;

use super::{
    CellSummary, Contents,
    layouts::is_layout,
    lists,
    patterns::{COMMON_TEXT, FENCE, ONLY_CELLS},
    span,
    symbols::is_number,
};
use crate::text::Symbols;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Blank,
    /// A line that opens or closes a Markdown code block.
    Fence,
    /// One number, which may be the side of a square board.
    Side(usize),
    /// Two numbers, which may be the rows and columns of a board.
    Size(usize, usize),
    /// A row of nothing but symbols, which a remark may follow.
    Row,
    /// A whole board on one line, with `/` between its rows.
    Layout,
    /// A list such as `stars: r1c2`, possibly with a typo.
    List,
    /// Nothing but names of cells, which may continue a list from the line above.
    ListItems,
    /// A variable among the strings of a list in source code, which may stand for a row.
    Variable,
    /// Text that could be either a damaged row or prose.
    PossibleRow,
    Prose,
    /// A line that exceeds the limit on length.
    TooLong,
}

impl Kind {
    /// Returns the rows and columns that the text states, if it could be a size line.
    pub fn size(self) -> Option<(usize, usize)> {
        match self {
            Self::Size(rows, cols) => Some((rows, cols)),
            Self::Side(side) => Some((side, side)),
            _ => None,
        }
    }
}

/// Returns the kind of `text`, the part of `text` that is most like a row, and a summary of that
/// part's cells.
pub(super) fn classify<'a>(text: &'a str, symbols: &Symbols) -> (Kind, &'a str, CellSummary) {
    let cells = CellSummary::of(text, symbols);
    let kind = if cells.width == 0 || matches!(text, "/*" | "/**" | "*/") {
        Kind::Blank
    } else if let Some(numbers) = as_numbers(text, cells, symbols) {
        numbers
    } else if cells.is_row() {
        Kind::Row
    } else if text.starts_with(['`', '~']) && FENCE.is_match(text) {
        Kind::Fence
    } else if is_layout(text, symbols) {
        Kind::Layout
    } else if lists::is_list(text) {
        Kind::List
    } else if lists::names_a_cell(text) && ONLY_CELLS.is_match(text) {
        Kind::ListItems
    } else if let Some((kind, row)) = before_remark(text, symbols) {
        return (kind, row, CellSummary::of(row, symbols));
    } else if let Some(row) = row_among_words(text, symbols).filter(|_| cells.unknown > 2) {
        return (Kind::PossibleRow, row, CellSummary::of(row, symbols));
    } else if is_possible_row(text, cells, symbols) {
        Kind::PossibleRow
    } else {
        Kind::Prose
    };
    (kind, text, cells)
}

fn words<'a>(text: &'a str, symbols: &Symbols) -> impl Iterator<Item = &'a str> + Clone {
    text.split(|next| symbols.is_separator(next)).filter(|word| !word.is_empty())
}

fn is_one_character(word: &str) -> bool {
    word.chars().count() == 1
}

/// Returns [`Kind::Side`] or [`Kind::Size`] if `text` is one or two numbers. Digits that are
/// symbols are left to be read as a row: `0 0`, or `0110` if the user gave both digits as symbols.
fn as_numbers(text: &str, cells: CellSummary, symbols: &Symbols) -> Option<Kind> {
    text.chars().next().filter(|first| matches!(first, '0'..='9' | '"'))?;
    let words = text.split(|next| next == ' ' || symbols.is_separator(next));
    let words = words.map(|word| word.trim_matches('"'));
    let mut numbers = words.filter(|word| !word.is_empty()).map(str::parse::<u128>);
    let limited = |number| usize::try_from(number).unwrap_or(usize::MAX);
    match (numbers.next()?.ok().map(limited)?, numbers.next(), numbers.next()) {
        (side, None, _) if !cells.is_row() => Some(Kind::Side(side)),
        (rows, Some(Ok(cols)), None) if !cells.is_row() || cells.width > 2 => {
            Some(Kind::Size(rows, limited(cols)))
        }
        _ => None,
    }
}

/// Returns the row at the start of `text` and its kind, if the rest of `text` is a remark. The row
/// is either the first word or a sequence of separated cells.
///
/// If more cells follow the row, this returns all of `text` as [`Kind::PossibleRow`].
fn before_remark<'a>(text: &'a str, symbols: &Symbols) -> Option<(Kind, &'a str)> {
    let first = words(text, symbols).next()?;
    let is_cell = |word: &&str| symbols.get(word).is_some();
    let may_be_cell = |word: &str| {
        is_one_character(word) || is_cell(&word) || (symbols.has_numbers() && is_number(word))
    };
    let is_spaced = is_one_character(first) || is_cell(&first);
    let last = if is_spaced { words(text, symbols).take_while(is_cell).last()? } else { first };
    let (row, remark) = text.split_at(span(text, last).end);
    let (cells, rest) = (CellSummary::of(row, symbols), CellSummary::of(remark, symbols));

    // Further cells are not a remark. They may be another board, or the rest of a damaged row.
    let has_more_cells = (is_spaced && words(remark, symbols).all(may_be_cell))
        || (rest.has(Contents::GROUND)
            && rest.unknown <= 4
            && rest.width - rest.unknown >= cells.width.max(3))
        || row_among_words(remark, symbols).is_some_and(|more| more.contains('#'));
    if !cells.is_row() || has_more_cells {
        return cells.is_row().then_some((Kind::PossibleRow, text));
    }
    // Prose can start with symbols too, as in `Go on`, `### Notes` and `... and so on`.
    let opens_a_sentence = (!is_spaced && cells.is_wall() || row == "...")
        && words(remark, symbols).next()?.starts_with(char::is_alphanumeric);
    let is_word =
        !cells.has(Contents::GROUND) && (row.contains(char::is_lowercase) || remark.contains('='));
    Some((if opens_a_sentence || is_word { Kind::PossibleRow } else { Kind::Row }, row))
}

/// Returns whether `text` may be a damaged row, because it is mostly symbols or has the shape of a
/// row in other symbols. This is the only lenient test in the classification.
fn is_possible_row(text: &str, cells: CellSummary, symbols: &Symbols) -> bool {
    let is_shaped = words(text, symbols).all(is_one_character) || !text.contains(' ');
    let letters = text.chars().filter(|&next| next.is_alphabetic() && !symbols.has(next));
    let has_other_symbols = is_shaped && letters.unique().count() <= 2;
    let known = cells.width - cells.unknown;
    let has_cells = cells.has(Contents::GROUND) && known > 2 && cells.unknown <= known + 4;
    (has_other_symbols || has_cells || cells.resembles_row()) && !COMMON_TEXT.is_match(text)
}

/// Returns the best sequence of three or more symbols in `text` that has a wall or floor and is not
/// part of a word. A sequence that contains `.` is preferred, and then the longest.
fn row_among_words<'a>(text: &'a str, symbols: &Symbols) -> Option<&'a str> {
    let is_row = |word: &&str| {
        let cells = CellSummary::of(word, symbols);
        cells.width > 2 && cells.is_row() && cells.has(Contents::GROUND)
    };
    let words = text.split(|next: char| !symbols.has(next) && !next.is_alphanumeric());
    words.filter(is_row).max_by_key(|word| (word.contains('.'), word.len()))
}
