//! What some text is, judged once and without its neighbours.

use itertools::Itertools;

use super::{
    Cells, Contents,
    layouts::is_layout,
    lists,
    patterns::{EVERYDAY, FENCE, ONLY_CELLS},
    span,
    symbols::is_number,
};
use crate::text::Symbols;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Blank,
    /// Markdown's, around code.
    Fence,
    /// One number, which may be the side of a square board.
    Side(usize),
    Size(usize, usize),
    /// Nothing but symbols, up to any remark.
    Row,
    Layout,
    /// Such as `stars: r1c2`, perhaps with a slip.
    List,
    /// Names of cells and nothing else, which go on with a list.
    ListItems,
    /// A variable among the strings of a list in source code, which may stand for a row.
    Variable,
    /// It may be a damaged row, and it may be prose.
    Doubtful,
    Prose,
    TooLong,
}

impl Kind {
    pub fn size(self) -> Option<(usize, usize)> {
        match self {
            Self::Size(rows, cols) => Some((rows, cols)),
            Self::Side(side) => Some((side, side)),
            _ => None,
        }
    }
}

/// The kind, and the part of the text that is most like a row, with its cells.
pub(super) fn classify<'a>(text: &'a str, symbols: &Symbols) -> (Kind, &'a str, Cells) {
    let cells = Cells::of(text, symbols);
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
        return (kind, row, Cells::of(row, symbols));
    } else if let Some(row) = row_among_words(text, symbols).filter(|_| cells.unknown > 2) {
        return (Kind::Doubtful, row, Cells::of(row, symbols));
    } else if is_doubtful(text, cells, symbols) {
        Kind::Doubtful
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

/// Digits that are symbols are left to be a row: `0 0`, or `0110` if both are given.
fn as_numbers(text: &str, cells: Cells, symbols: &Symbols) -> Option<Kind> {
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

/// The first word, or the leading single cells, if they are a row and the rest is a remark.
fn before_remark<'a>(text: &'a str, symbols: &Symbols) -> Option<(Kind, &'a str)> {
    let first = words(text, symbols).next()?;
    let is_cell = |word: &&str| symbols.get(word).is_some();
    let may_be_cell = |word: &str| {
        is_one_character(word) || is_cell(&word) || (symbols.has_numbers() && is_number(word))
    };
    let is_spaced = is_one_character(first) || is_cell(&first);
    let last = if is_spaced { words(text, symbols).take_while(is_cell).last()? } else { first };
    let (row, remark) = text.split_at(span(text, last).end);
    let (cells, rest) = (Cells::of(row, symbols), Cells::of(remark, symbols));

    // More cells are no remark: they may be another board, or the rest of a damaged row.
    let has_more_cells = (is_spaced && words(remark, symbols).all(may_be_cell))
        || (rest.has(Contents::GROUND)
            && rest.unknown <= 4
            && rest.width - rest.unknown >= cells.width.max(3))
        || row_among_words(remark, symbols).is_some_and(|more| more.contains('#'));
    if !cells.is_row() || has_more_cells {
        return cells.is_row().then_some((Kind::Doubtful, text));
    }
    // Such as `Go on`, `### Notes` and `... and so on`.
    let opens_a_sentence = (!is_spaced && cells.is_wall() || row == "...")
        && words(remark, symbols).next()?.starts_with(char::is_alphanumeric);
    let is_word =
        !cells.has(Contents::GROUND) && (row.contains(char::is_lowercase) || remark.contains('='));
    Some((if opens_a_sentence || is_word { Kind::Doubtful } else { Kind::Row }, row))
}

/// The one eager test: it is mostly symbols, or has the shape of a row in another alphabet.
fn is_doubtful(text: &str, cells: Cells, symbols: &Symbols) -> bool {
    let is_shaped = words(text, symbols).all(is_one_character) || !text.contains(' ');
    let letters = text.chars().filter(|&next| next.is_alphabetic() && !symbols.has(next));
    let is_foreign = is_shaped && letters.unique().count() <= 2;
    let known = cells.width - cells.unknown;
    let has_cells = cells.has(Contents::GROUND) && known > 2 && cells.unknown <= known + 4;
    (is_foreign || has_cells || cells.resembles_row()) && !EVERYDAY.is_match(text)
}

/// The longest run of three or more symbols that has a wall or floor, and is not part of a word.
fn row_among_words<'a>(text: &'a str, symbols: &Symbols) -> Option<&'a str> {
    let is_row = |word: &&str| {
        let cells = Cells::of(word, symbols);
        cells.width > 2 && cells.is_row() && cells.has(Contents::GROUND)
    };
    let words = text.split(|next: char| !symbols.has(next) && !next.is_alphanumeric());
    words.filter(is_row).max_by_key(|word| (word.contains('.'), word.len()))
}
