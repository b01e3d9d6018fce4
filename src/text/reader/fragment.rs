//! A fragment: a line, or one line of a literal, without its indentation and comment marks.

use std::ops::Range;

use itertools::Itertools;

use super::{CellSummary, Contents, Kind, Line, classify::classify, is_space, span};
use crate::{
    error::{Error, Excerpt},
    text::Symbols,
};

/// The [`Fragment::separation`] between two items of a list in source code.
pub(super) const COMMA_SEPARATION: u8 = 1;
/// The [`Fragment::separation`] between a literal and text that is not in a literal. No board
/// continues across it.
pub(super) const MAX_SEPARATION: u8 = u8::MAX;

#[derive(Clone)]
pub(super) struct Fragment {
    pub line: Line,
    /// The byte range of the fragment in `line.text`.
    pub span: Range<usize>,
    /// The byte range in `line.text` of the part that is most like a row. It lies within `span`,
    /// and is the part that `cells` describes.
    pub row: Range<usize>,
    pub kind: Kind,
    pub cells: CellSummary,
    /// How strongly source code separates this fragment from the previous one, as scored by
    /// [`literals::separation`](super::literals::separation). It is 0 between lines of plain text.
    pub separation: u8,
    /// The number of comment marks that were removed from the start.
    pub marks: u8,
    pub is_in_literal: bool,
}

impl Fragment {
    /// Removes the indentation and comment marks from `text`, which is a slice of `line`, and
    /// classifies the rest.
    ///
    /// A leading `#` or `*` before spaced cells, as in `# R . #`, is read as a wall. The exception
    /// is a board in a comment: if the size line had such a mark too, `commented_width` is the
    /// width that it states, and the mark is removed from a row that has that many cells without
    /// it.
    pub fn new(line: &Line, text: &str, commented_width: Option<usize>, symbols: &Symbols) -> Self {
        let (untrimmed, text) = (text, text.trim_matches(is_space));
        let mut body = without_unambiguous_marks(text, symbols);
        let with_spaces = row_with_spaces(untrimmed, body, symbols);
        if with_spaces.is_none()
            && let Some(rest) = body.strip_prefix(['#', '*'])
            && rest.chars().next().is_none_or(|next| is_space(next) && next != '\t')
        {
            let rest = rest.trim_start_matches(is_space);
            let (kind, row, cells) = classify(rest, symbols);
            let is_spaced = matches!(kind, Kind::Row | Kind::PossibleRow | Kind::Side(0))
                && row
                    .split(|next| is_space(next) && next != '\t')
                    .all(|word| word.chars().count() <= 1);
            if !(is_spaced || rest.starts_with([',', ';'])) || commented_width == Some(cells.width)
            {
                body = rest;
            }
        }
        let marks = text[..text.len() - body.len()].split_whitespace().filter(|&mark| mark != "/*");
        let body = with_spaces.unwrap_or(body);
        let (kind, row, cells) = classify(body, symbols);
        let kind = match kind {
            _ if line.is_overlong => Kind::TooLong,
            // Bytes of another encoding count as spaces. Beside a single number, they are the words
            // of a title such as "Level 3".
            Kind::Side(_) if line.text.contains(char::REPLACEMENT_CHARACTER) => Kind::Prose,
            kind => kind,
        };
        Self {
            line: line.clone(),
            span: span(&line.text, body),
            row: span(&line.text, row),
            kind,
            cells,
            separation: 0,
            marks: marks.count() as u8,
            is_in_literal: false,
        }
    }

    pub fn text(&self) -> &str {
        &self.line.text[self.span.clone()]
    }

    /// Returns the text without any remark at its end.
    pub fn row(&self) -> &str {
        let end = if self.row.start == self.span.start { self.row.end } else { self.span.end };
        &self.line.text[self.span.start..end]
    }

    /// Returns an invalid-board error that points to this fragment.
    pub fn refuse<T>(
        &self,
        cause: &str,
        help: impl Into<crate::options::Advice>,
    ) -> Result<T, Error> {
        Err(Error::invalid(cause).with_help(help).at(self.excerpt(self.row())))
    }

    /// Returns whether the possible row is the whole fragment, with no remark or other words.
    pub fn is_whole(&self) -> bool {
        self.row == self.span
    }

    /// Returns whether the fragment is words between or after a run of `#` or `*`, such as
    /// `#### B` or `##Level 2##`. Those marks are also walls, so a banner can resemble a row.
    pub fn is_banner(&self, symbols: &Symbols) -> bool {
        let text = self.text();
        let words = text.trim_matches(['#', '*']);
        let is_heading = text.len() - text.trim_start_matches(['#', '*']).len() > 1
            && words.starts_with(|next| symbols.is_padding(next))
            && words.contains(char::is_alphanumeric)
            && !(self.cells.is_row() && self.cells.has(Contents::FLOOR));
        let is_unknown_letter = |next: char| next.is_alphabetic() && !symbols.has(next);
        let has_word = || {
            let mut words = words.split(|next: char| !next.is_alphabetic());
            words.any(|word| !word.matches(is_unknown_letter).all_equal())
        };
        is_heading || (self.is_whole() && self.cells.has_side_walls && has_word())
    }

    /// Returns the fragment with `text`, a slice of its line, read as one whole row.
    pub fn as_row(&self, text: &str, symbols: &Symbols) -> Self {
        let (span, cells) = (span(&self.line.text, text), CellSummary::of(text, symbols));
        Self { row: span.clone(), span, kind: Kind::Row, cells, ..self.clone() }
    }

    /// Returns an excerpt that points to `slice`, which must be borrowed from the fragment's line.
    pub fn excerpt(&self, slice: &str) -> Excerpt {
        let Line { number, text, .. } = &self.line;
        Excerpt { line: *number, text: text.to_string(), span: span(text, slice) }
    }

    /// Returns the text without comment or heading marks, or `None` if it has no letter.
    pub fn title(&self) -> Option<String> {
        let text = Some(self.text()).filter(|text| text.contains(char::is_alphabetic))?;
        if self.is_in_literal {
            return serde_json::from_str(&format!("\"{text}\"")).ok().or(Some(text.to_owned()));
        }
        let text = text.trim_start_matches("<!--").trim_start_matches(['#', '*', '/', ' ']);
        let text = text.trim_end_matches("-->").trim_end_matches("*/").trim_end_matches("**");
        let text = text.trim_end_matches([',', ';', ' ', '\t']);
        // A heading may end with `#` marks after a space, but the `#` of `C#` is part of a word.
        Some(text.trim_end_matches('#').strip_suffix(' ').unwrap_or(text).to_owned())
    }
}

/// Returns `body` with the spaces around it in `line`, if the space is a symbol and the result
/// looks like a row. One space after a comment mark belongs to the mark.
fn row_with_spaces<'a>(line: &'a str, body: &str, symbols: &Symbols) -> Option<&'a str> {
    if !symbols.has(' ') {
        return None;
    }
    let marks = line[..span(line, body).start].trim_end_matches(' ');
    let row = line[marks.len()..].trim_end_matches(|next| symbols.is_padding(next));
    let row = row.strip_prefix(' ').filter(|_| !marks.trim().is_empty()).unwrap_or(row);
    let (cells, visible) = (CellSummary::of(row, symbols), CellSummary::of(body, symbols));
    let is_damaged = visible.has_side_walls && visible.resembles_row();
    (cells.is_row() || is_damaged).then_some(row)
}

/// Removes the comment marks at the start of `text` that cannot be cells, such as `//` and `>`. It
/// keeps `#` and `*`, which may be walls.
fn without_unambiguous_marks<'a>(mut text: &'a str, symbols: &Symbols) -> &'a str {
    loop {
        let rest = match text.as_bytes() {
            [b'>', ..] if !symbols.has('>') => &text[1..],
            [b'/', b'/', ..] => text.trim_start_matches('/'),
            [b'/', b'*', b' ', ..] => &text[2..],
            [b'-', b'-', b' ', ..] if !symbols.has('-') => &text[2..],
            // Kotlin and Scala start each line of a multi-line string with `|`.
            [b'|', rest @ ..] if !symbols.has('|') && !rest.contains(&b'|') => &text[1..],
            _ => return text,
        };
        text = rest.trim_start_matches(is_space);
    }
}
