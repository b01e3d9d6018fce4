//! What one line can be, judged without its neighbours.

use std::ops::Range;

use super::{
    cells::{Cells, is_space},
    lines::RawLine,
};
use crate::error::Excerpt;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Shape {
    /// Nothing but spaces, separators and comment marks.
    Blank,
    Number(usize),
    TwoNumbers(usize, usize),
    /// A whole board, perhaps damaged, with `/` between its rows.
    Layout,
    TooLong,
    /// A row, a damaged row or prose.
    Text,
}

pub(super) struct Line {
    pub number: u64,
    pub shape: Shape,
    /// A leading `#` or `*` and a space: a comment prefix, or the first of some spaced cells.
    pub mark: Option<char>,
    text: String,
    /// Where the line starts after its indentation and any sure prefix.
    with_mark: usize,
    /// Where it starts after `mark` too.
    without_mark: usize,
}

impl Line {
    pub fn new(raw: RawLine) -> Self {
        let RawLine { number, text, too_long } = raw;
        let body = without_sure_prefixes(&text);
        let (mark, rest) = split_mark(body);
        let shape = if too_long { Shape::TooLong } else { shape_of(rest) };
        let (with_mark, without_mark) = (text.len() - body.len(), text.len() - rest.len());
        Self { number, shape, mark, text, with_mark, without_mark }
    }

    /// The comment mark that this line has when nothing says which to expect.
    pub fn comment_mark(&self) -> Option<char> {
        let mut words = self.text[self.with_mark..].split(|next| is_space(next) && next != '\t');
        self.mark.filter(|_| words.any(|word| word.trim().chars().nth(1).is_some()))
    }

    /// The line as a row of a board whose lines start with `comment`.
    pub fn cells(&self, comment: Option<char>) -> Cells {
        let is_comment = self.mark == comment || self.comment_mark().is_some();
        let start = if is_comment { self.without_mark } else { self.with_mark };
        Cells::read(&self.text, start..self.text.trim_end_matches(is_space).len().max(start))
    }

    pub fn layout_rows(&self) -> impl Iterator<Item = Cells> {
        let layout = unquoted(&self.text[self.without_mark..]);
        let start =
            self.without_mark + usize::from(self.text[self.without_mark..].starts_with('"'));
        layout.split('/').scan(start, |start, row| {
            let span = *start..*start + row.len();
            *start = span.end + 1;
            Some(Cells::read(&self.text, span))
        })
    }

    pub fn excerpt(&self, span: Range<usize>) -> Excerpt {
        Excerpt { line: self.number, text: self.text.clone(), span }
    }

    /// Points at everything after the prefix.
    pub fn into_excerpt(self) -> Excerpt {
        let is_comment = self.shape != Shape::Text || self.comment_mark().is_some();
        let start = if is_comment { self.without_mark } else { self.with_mark };
        let end = self.text.trim_end_matches(is_space).len().max(start);
        Excerpt { line: self.number, text: self.text, span: start..end }
    }

    pub fn has_nul(&self) -> bool {
        self.text.contains('\0')
    }
}

fn without_sure_prefixes(mut text: &str) -> &str {
    loop {
        text = text.trim_start_matches(is_space);
        match text.as_bytes() {
            [b'>', ..] => text = &text[1..],
            [b'/', b'/', ..] => text = text.trim_start_matches('/'),
            _ => return text,
        }
    }
}

fn split_mark(text: &str) -> (Option<char>, &str) {
    let Some(rest) = text.strip_prefix(['#', '*']) else { return (None, text) };
    let is_spaced = rest.chars().next().is_none_or(|next| is_space(next) && next != '\t');
    let rest = rest.trim_start_matches(is_space);
    if is_spaced && !rest.starts_with([',', ';']) {
        (text.chars().next(), rest)
    } else {
        (None, text)
    }
}

fn unquoted(text: &str) -> &str {
    let text = text.trim_end_matches(|next| is_space(next) || matches!(next, ',' | ';'));
    match text.strip_prefix('"') {
        Some(inner) => inner.strip_suffix('"').unwrap_or(inner),
        None => text,
    }
}

fn shape_of(text: &str) -> Shape {
    let is_separator = |next| matches!(next, ',' | ';' | '"') || is_space(next);
    let mut words = text.split(is_separator).filter(|word| !word.is_empty());
    let number = |word: &str| {
        word.bytes().all(|byte| byte.is_ascii_digit()).then(|| word.parse().unwrap_or(usize::MAX))
    };
    // Zeros are holes, so a line of them is left to be a row.
    let shape = match [words.next(), words.next(), words.next()] {
        [None, ..] | [Some("/*" | "/**" | "*/"), None, _] => Some(Shape::Blank),
        [Some(_), None, _] if is_layout(unquoted(text)) => Some(Shape::Layout),
        [Some(only), None, _] => number(only).filter(|&only| only > 0).map(Shape::Number),
        [Some(rows), Some(cols), None] => number(rows)
            .zip(number(cols))
            .filter(|&size| size != (0, 0))
            .map(|(rows, cols)| Shape::TwoNumbers(rows, cols)),
        _ => None,
    };
    shape.unwrap_or(Shape::Text)
}

/// Strict enough to pass over paths and addresses, and loose enough to catch a mistyped layout.
fn is_layout(text: &str) -> bool {
    if !text.contains('/') {
        return false;
    }
    let rows: Vec<Cells> = text.split('/').map(|row| Cells::read(row, 0..row.len())).collect();
    let has_pieces = rows.iter().any(|row| row.has_wall_or_floor)
        && rows.iter().any(|row| row.has_marble || row.has_hole);
    let is_even = rows.iter().all(|row| row.width == rows[0].width && row.resembles_row());
    let (symbols, unknown) =
        rows.iter().fold((0, 0), |sum, row| (sum.0 + row.symbols, sum.1 + row.unknown));
    let is_mostly_symbols = rows.len() > 2 && symbols >= 3 * unknown && !text.starts_with("../");
    has_pieces
        && rows.iter().any(Cells::is_row)
        && (is_even || is_mostly_symbols || rows.iter().all(Cells::is_row))
}
