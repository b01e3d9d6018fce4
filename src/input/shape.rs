//! What a stretch of text can be, judged without its neighbours.

use std::ops::Range;

use super::{
    cells::Cells,
    lists,
    symbols::{Symbols, is_space},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shape {
    /// Nothing but spaces, separators and comment marks.
    Blank,
    /// Markdown's, around code.
    Fence,
    /// One number, which may be the side of a square board.
    Side(usize),
    /// Two numbers, which may be a size line.
    Size(usize, usize),
    /// A whole board, perhaps damaged, with `/` between its lines.
    Layout,
    /// Such as `stars: r1c2`, perhaps misspelt.
    List,
    TooLong,
    /// A row, a damaged row or prose.
    Other,
}

impl Shape {
    pub fn of(text: &str, symbols: &Symbols) -> Self {
        // Most lines that a clean pack gets here are size lines.
        if let Some((rows, cols)) = text.split_once(' ')
            && let (Ok(rows @ 2..), Ok(cols)) = (rows.parse(), cols.parse())
            && symbols.are_usual()
            && !text.contains('+')
        {
            return Self::Size(rows, cols);
        }
        let is_gap = |next| symbols.is_separator(next) || (next == '"' && symbols.is_quote(next));
        let mut words = text.split(is_gap).filter(|word| !word.is_empty());
        match [words.next(), words.next(), words.next()] {
            [None, ..] | [Some("/*" | "/**" | "*/"), None, _] => return Self::Blank,
            [Some(side), None, _] => {
                if let Some(side) =
                    number(side).filter(|_| !side.chars().all(|digit| symbols.has(digit)))
                {
                    return Self::Side(side);
                }
            }
            // Zeros are holes, so a line of them is left to be a row.
            [Some(rows), Some(cols), None] => {
                let is_cell =
                    |word: &str| word.len() == 1 && word.starts_with(|digit| symbols.has(digit));
                if let Some(size) = number(rows).zip(number(cols))
                    && size != (0, 0)
                    && !(is_cell(rows) && is_cell(cols))
                {
                    return Self::Size(size.0, size.1);
                }
            }
            _ => {}
        }
        if is_fence(text) && !text.starts_with(|first| symbols.has(first)) {
            Self::Fence
        } else if is_layout(text, symbols) {
            Self::Layout
        } else if lists::is_list(text) {
            Self::List
        } else {
            Self::Other
        }
    }
}

fn number(word: &str) -> Option<usize> {
    let is_number = word.bytes().all(|byte| byte.is_ascii_digit());
    if is_number { Some(word.parse().unwrap_or(usize::MAX)) } else { None }
}

fn is_fence(text: &str) -> bool {
    let language = text.strip_prefix("```").or(text.strip_prefix("~~~"));
    language.is_some_and(|language| !language.trim_start_matches('`').contains(['`', '#', '/']))
}

/// The rows of a layout, and then its lists.
pub(super) fn layout_parts(
    line: &str,
    span: Range<usize>,
) -> (Vec<Range<usize>>, Vec<Range<usize>>) {
    let mut rows = parts(line, span, |next| next == '/');
    let first_list = rows.iter().skip(1).position(|part| lists::has_list_form(&line[part.clone()]));
    let lists = rows.split_off(first_list.map_or(rows.len(), |index| index + 1));
    (rows, lists)
}

/// Where the parts of a stretch lie, empty ones included.
pub(super) fn parts(
    line: &str,
    span: Range<usize>,
    is_gap: impl Fn(char) -> bool,
) -> Vec<Range<usize>> {
    let mut parts = Vec::new();
    let mut start = span.start;
    for (offset, gap) in line[span.clone()].match_indices(is_gap) {
        parts.push(start..span.start + offset);
        start = span.start + offset + gap.len();
    }
    parts.push(start..span.end);
    parts
}

pub(super) fn words(
    line: &str,
    span: Range<usize>,
    is_gap: impl Fn(char) -> bool,
) -> Vec<Range<usize>> {
    let mut words = parts(line, span, is_gap);
    words.retain(|word| !word.is_empty());
    words
}

/// Strict enough to pass over paths and addresses, and loose enough to catch a mistyped layout.
fn is_layout(text: &str, symbols: &Symbols) -> bool {
    if !text.contains('/') {
        return false;
    }
    let text = text.trim_end_matches(|next| symbols.is_separator(next));
    let (rows, lists) = layout_parts(text, 0..text.len());
    if text[..rows[rows.len() - 1].end]
        .contains(|next| symbols.is_separator(next) || symbols.is_quote(next))
    {
        return false;
    }
    let rows: Vec<Cells> = rows.into_iter().map(|row| Cells::read(text, row, symbols)).collect();
    let has_pieces = rows.iter().any(|row| row.contents.has_ground())
        && rows.iter().any(|row| row.contents.has_piece());
    let is_even = rows.iter().all(|row| row.width == rows[0].width && row.resembles_row());
    let known: usize = rows.iter().map(|row| row.known).sum();
    let unknown: usize = rows.iter().map(|row| row.unknown.len()).sum();
    let is_mostly_symbols =
        rows.len() + lists.len() > 2 && known >= 3 * unknown && !text.starts_with("../");
    has_pieces
        && rows.iter().any(Cells::is_row)
        && (is_even || is_mostly_symbols || rows.iter().all(Cells::is_row))
}

/// The layouts among the words of some prose, or in the cells of a table.
pub(super) fn layouts_within(
    line: &str,
    span: Range<usize>,
    symbols: &Symbols,
) -> Vec<Range<usize>> {
    let is_gap = |next| is_space(next) || (",;|=()[]{}<>\"'`".contains(next) && !symbols.has(next));
    let mut layouts: Vec<Range<usize>> = Vec::new();
    for word in words(line, span, is_gap) {
        if let Some(layout) = layouts.last_mut()
            && &line[layout.end..word.start] == " "
            && lists::goes_on(&line[layout.clone()], &line[word.clone()])
        {
            layout.end = word.end;
            continue;
        }
        let text = &line[word.clone()];
        let is_sure = text.starts_with("###")
            || (text.contains('R') && text.contains('O') && text.contains('.'));
        // A list's name may be cut off here, so only the rows are judged.
        let rows =
            text.trim_end_matches("/thin").trim_end_matches("/red").trim_end_matches("/blue");
        if is_sure && is_layout(rows, symbols) {
            layouts.push(word);
        }
    }
    layouts
}
