//! A stretch of one line that may be part of a board.

use std::{ops::Range, sync::Arc};

use super::{
    cells::Cells,
    literals::Joint,
    shape::{Shape, words},
    symbols::{Symbols, is_space},
};
use crate::error::Excerpt;

/// A whole line, or one line of a literal, without its indentation and comment marks.
#[derive(Clone)]
pub(super) struct Text {
    pub number: u64,
    pub line: Arc<str>,
    pub shape: Shape,
    /// A leading `#` or `*` and a space: a comment mark, or the first of some spaced cells.
    pub mark: Option<char>,
    /// Where it starts if `mark` is a cell.
    pub with_mark: usize,
    pub span: Range<usize>,
    /// How it is joined to the text before it.
    pub joint: Joint,
    pub is_literal: bool,
}

/// A row with a remark after it.
pub(super) struct Remarked {
    pub cells: Cells,
    /// Whether it reads as well as a Markdown heading, or as words after `...`.
    pub may_be_prose: bool,
}

impl Text {
    pub fn new(number: u64, line: &Arc<str>, span: Range<usize>, symbols: &Symbols) -> Self {
        let trimmed = line[span.clone()].trim_end_matches(is_space);
        let end = span.start + trimmed.len();
        let body = without_sure_prefixes(trimmed, symbols);
        let (mark, rest) = split_mark(body);
        Self {
            number,
            line: Arc::clone(line),
            shape: Shape::of(rest, symbols),
            mark,
            with_mark: end - body.len(),
            span: end - rest.len()..end,
            joint: Joint::default(),
            is_literal: false,
        }
    }

    pub fn as_str(&self) -> &str {
        &self.line[self.span.clone()]
    }

    pub fn part(&self, span: Range<usize>) -> Self {
        Self { mark: None, with_mark: span.start, span, ..self.clone() }
    }

    /// The comment mark that it has when nothing says which to expect.
    pub fn comment_mark(&self, symbols: &Symbols) -> Option<char> {
        let mark = self.mark?;
        let mut words = self.as_str().split(|next| is_space(next) && next != '\t');
        let is_one_cell = |word: &str| word.trim().chars().count() <= 1;
        // Spaced cells may end in a remark.
        let cells = words
            .clone()
            .take_while(|word| is_one_cell(word) && word.chars().all(|cell| symbols.has(cell)));
        if cells.count() >= 2 || words.all(is_one_cell) { None } else { Some(mark) }
    }

    fn span_as_row(&self, comment: Option<char>, symbols: &Symbols) -> Range<usize> {
        let is_comment = self.mark == comment || self.comment_mark(symbols).is_some();
        if is_comment { self.span.clone() } else { self.with_mark..self.span.end }
    }

    /// All of it as a row of a board whose lines start with `comment`.
    pub fn cells(&self, comment: Option<char>, symbols: &Symbols) -> Cells {
        Cells::read(&self.line, self.span_as_row(comment, symbols), symbols)
    }

    /// Its start as a row, if the rest is a remark. The row has `width` cells, or else is the first
    /// word or the leading single cells.
    pub fn remarked(
        &self,
        width: Option<usize>,
        comment: Option<char>,
        symbols: &Symbols,
    ) -> Option<Remarked> {
        let span = self.span_as_row(comment, symbols);
        let words = words(&self.line, span.clone(), |next| symbols.is_separator(next));
        let length = |word: &Range<usize>| self.line[word.clone()].chars().count();
        let is_cells =
            |word: &&Range<usize>| self.line[(*word).clone()].chars().all(|cell| symbols.has(cell));
        let is_spaced = length(words.first()?) == 1;
        let mut cells = 0;
        let is_wanted = |word: &&Range<usize>| {
            let is_wanted = match width {
                Some(width) => cells < width,
                None => cells == 0 || (is_spaced && length(word) == 1),
            };
            cells += length(word);
            is_wanted
        };
        let taken = words.iter().take_while(is_cells).take_while(is_wanted).count();
        let (row, remark) = words.split_at(taken);
        let cells = Cells::read(&self.line, span.start..row.last()?.end, symbols);
        let rest = Cells::read(&self.line, remark.first()?.start..span.end, symbols);

        // More cells are no remark: they may be another board, or the rest of a damaged row.
        let is_more_cells = |word: &Range<usize>| {
            let more = Cells::read(&self.line, word.clone(), symbols);
            let is_walls = more.is_row() && more.width > 2 && self.line[word.clone()].contains('#');
            is_walls
                || (more.contents.has_ground()
                    && more.unknown.len() <= 2
                    && more.known >= cells.width.max(3))
        };
        let single_cells = remark.iter().filter(|word| length(word) == 1 && is_cells(word)).count();
        let is_spaced_cells = is_spaced && remark.iter().all(|word| length(word) == 1);
        let is_remark = !rest.unknown.is_empty()
            && !remark.iter().any(is_more_cells)
            && single_cells < (cells.width - 1).clamp(1, 3) + usize::from(!is_spaced)
            && !is_spaced_cells;
        if !is_remark || !cells.is_row() || width.is_some_and(|width| width != cells.width) {
            return None;
        }
        let opens_prose =
            (cells.is_wall() && !is_spaced) || &self.line[cells.span.clone()] == "...";
        let is_word = !cells.contents.has_ground()
            && self.line[cells.span.clone()].contains(char::is_lowercase);
        let may_be_prose =
            is_word || (opens_prose && self.line[rest.span].starts_with(char::is_alphanumeric));
        Some(Remarked { cells, may_be_prose })
    }

    pub fn excerpt(&self, span: Range<usize>) -> Excerpt {
        Excerpt { line: self.number, text: self.line.to_string(), span }
    }

    pub fn whole_excerpt(&self) -> Excerpt {
        self.excerpt(self.span.clone())
    }

    /// The words without comment or heading marks, if there is a letter among them.
    pub fn as_title(&self) -> Option<String> {
        let mut title = self.as_str();
        if !self.is_literal {
            let is_mark = |next| matches!(next, '#' | '*' | '/') || is_space(next);
            title = title
                .trim_start_matches("<!--")
                .trim_start_matches("-- ")
                .trim_start_matches(is_mark);
            title = title.trim_end_matches("-->").trim_end_matches("*/").trim_end_matches("**");
            title = title.trim_end_matches(|next| matches!(next, ',' | ';') || is_space(next));
            // A heading may close with marks too, but `C#` is a word.
            title = title.trim_end_matches('#').strip_suffix(' ').unwrap_or(title);
        }
        if !title.contains(char::is_alphabetic) {
            return None;
        }
        let unescaped =
            if self.is_literal { serde_json::from_str(&format!("\"{title}\"")).ok() } else { None };
        Some(unescaped.unwrap_or_else(|| title.to_owned()))
    }
}

fn without_sure_prefixes<'a>(mut text: &'a str, symbols: &Symbols) -> &'a str {
    loop {
        text = text.trim_start_matches(is_space);
        match text.as_bytes() {
            [b'>', ..] if !symbols.has('>') => text = &text[1..],
            [b'/', b'/', ..] => text = text.trim_start_matches('/'),
            [b'/', b'*', b' ', ..] => text = &text[2..],
            [b'-', b'-', b' ', ..] if !symbols.has('-') => text = &text[2..],
            // The margin of Kotlin's and Scala's long strings.
            [b'|', rest @ ..] if !symbols.has('|') && !rest.contains(&b'|') => text = &text[1..],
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
