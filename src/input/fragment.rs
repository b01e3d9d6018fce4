//! A line, or one line of a literal, without its indentation and comment marks.

use std::ops::Range;

use super::{Cells, Kind, Line, Symbols, classify::classify, is_space, span};
use crate::error::{Error, Excerpt};

/// The joint between the items of a list.
pub(super) const COMMA: u8 = 1;
/// The joint between a literal and text that is none. No board goes on past it.
pub(super) const APART: u8 = u8::MAX;

#[derive(Clone)]
pub(super) struct Fragment {
    pub line: Line,
    pub span: Range<usize>,
    /// The part of `span` that `cells` describes.
    pub row: Range<usize>,
    pub kind: Kind,
    pub cells: Cells,
    /// How far any code sets it apart from the fragment before it.
    pub joint: u8,
    /// How many comment marks were dropped.
    pub marks: u8,
    pub is_in_literal: bool,
}

impl Fragment {
    /// `text` is a slice of `line`. A `#` or `*` before spaced cells is a wall, unless a size line
    /// has had the same mark and states `commented_width` cells without it.
    pub fn new(line: &Line, text: &str, commented_width: Option<usize>, symbols: &Symbols) -> Self {
        let text = text.trim_matches(is_space);
        let mut body = without_sure_marks(text, symbols);
        if let Some(rest) = body.strip_prefix(['#', '*'])
            && rest.chars().next().is_none_or(|next| is_space(next) && next != '\t')
        {
            let rest = rest.trim_start_matches(is_space);
            let (kind, row, cells) = classify(rest, symbols);
            let is_spaced = matches!(kind, Kind::Row | Kind::Doubtful | Kind::Side(0))
                && row
                    .split(|next| is_space(next) && next != '\t')
                    .all(|word| word.chars().count() <= 1);
            if !(is_spaced || rest.starts_with([',', ';'])) || commented_width == Some(cells.width)
            {
                body = rest;
            }
        }
        let marks = text[..text.len() - body.len()].split_whitespace().filter(|&mark| mark != "/*");
        let (kind, row, cells) = classify(body, symbols);
        let kind = match kind {
            _ if line.is_overlong => Kind::TooLong,
            // Bytes of another encoding count as spaces, but beside one number they are a title.
            Kind::Side(_) if line.text.contains(char::REPLACEMENT_CHARACTER) => Kind::Prose,
            kind => kind,
        };
        Self {
            line: line.clone(),
            span: span(&line.text, body),
            row: span(&line.text, row),
            kind,
            cells,
            joint: 0,
            marks: marks.count() as u8,
            is_in_literal: false,
        }
    }

    pub fn text(&self) -> &str {
        &self.line.text[self.span.clone()]
    }

    /// All of it but a remark at the end.
    pub fn row(&self) -> &str {
        let end = if self.row.start == self.span.start { self.row.end } else { self.span.end };
        &self.line.text[self.span.start..end]
    }

    pub fn refuse<T>(&self, cause: &str, help: &str) -> Result<T, Error> {
        Err(Error::invalid(cause).with_help(help).at(self.excerpt(self.row())))
    }

    /// Whether `cells` describes all of it.
    pub fn is_whole(&self) -> bool {
        self.row == self.span
    }

    /// Points at a slice of its text.
    pub fn excerpt(&self, slice: &str) -> Excerpt {
        let Line { number, text, .. } = &self.line;
        Excerpt { line: *number, text: text.to_string(), span: span(text, slice) }
    }

    /// The words without comment or heading marks, if there is a letter among them.
    pub fn title(&self) -> Option<String> {
        let text = Some(self.text()).filter(|text| text.contains(char::is_alphabetic))?;
        if self.is_in_literal {
            return serde_json::from_str(&format!("\"{text}\"")).ok().or(Some(text.to_owned()));
        }
        let text = text.trim_start_matches("<!--").trim_start_matches(['#', '*', '/', ' ']);
        let text = text.trim_end_matches("-->").trim_end_matches("*/").trim_end_matches("**");
        let text = text.trim_end_matches([',', ';', ' ', '\t']);
        // A heading may close with marks too, but `C#` is a word.
        Some(text.trim_end_matches('#').strip_suffix(' ').unwrap_or(text).to_owned())
    }
}

fn without_sure_marks<'a>(mut text: &'a str, symbols: &Symbols) -> &'a str {
    loop {
        let rest = match text.as_bytes() {
            [b'>', ..] if !symbols.has('>') => &text[1..],
            [b'/', b'/', ..] => text.trim_start_matches('/'),
            [b'/', b'*', b' ', ..] => &text[2..],
            [b'-', b'-', b' ', ..] if !symbols.has('-') => &text[2..],
            // The margin of Kotlin's and Scala's long strings.
            [b'|', rest @ ..] if !symbols.has('|') && !rest.contains(&b'|') => &text[1..],
            _ => return text,
        };
        text = rest.trim_start_matches(is_space);
    }
}
