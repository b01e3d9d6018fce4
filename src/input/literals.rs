//! One line of source code as literals, and the code around them. It knows no language, only what
//! most have in common.

use std::ops::Range;

use super::symbols::{Symbols, is_space};

#[derive(Clone)]
pub(super) enum Token {
    Code(Range<usize>),
    /// What is between two quotes.
    Literal(Range<usize>),
    /// The start of a literal that goes on in the next line.
    Opening(Range<usize>),
    /// The end of one that began in an earlier line.
    Closing(Range<usize>),
}

/// `ends_a_board` tells whether the text before the first quote is inside a literal.
pub(super) fn tokens(
    line: &str,
    span: Range<usize>,
    symbols: &Symbols,
    ends_a_board: impl Fn(Range<usize>) -> bool,
) -> Vec<Token> {
    let mut tokens = Vec::new();
    let mut at = span.start;
    while let Some((start, quote)) = next_quote(line, at..span.end, symbols) {
        let before = &line[at..start];
        let inside = start + quote.len();
        // C++ has `R"(` and `)"` around a raw string.
        let end_of_raw = at..at + before.trim_end_matches(')').len();
        if tokens.is_empty()
            && !before.ends_with(is_space)
            && !is_prefix(before)
            && ends_a_board(end_of_raw.clone())
        {
            tokens.push(Token::Closing(end_of_raw));
            at = inside;
            continue;
        }
        if !tokens.is_empty() && comment_start(before).is_some() {
            break;
        }
        tokens.push(Token::Code(at..start));
        let is_raw = before.ends_with('R') && line[inside..].starts_with('(');
        let Some(length) = closing_quote(&line[inside..span.end], quote) else {
            tokens.push(Token::Opening(inside + usize::from(is_raw)..span.end));
            return tokens;
        };
        let trim = usize::from(is_raw && line[..inside + length].ends_with(')'));
        tokens.push(Token::Literal(inside + trim..inside + length - trim));
        at = inside + length + quote.len();
    }
    let code = &line[at..span.end];
    tokens.push(Token::Code(at..at + comment_start(code).unwrap_or(code.len())));
    merge_cells(line, tokens)
}

/// Such as Python's `rb` and Rust's `r#`.
fn is_prefix(text: &str) -> bool {
    matches!(text.trim_end_matches('#'), "r" | "b" | "rb" | "br" | "f" | "u" | "L" | "R")
}

fn comment_start(code: &str) -> Option<usize> {
    ["//", " #", "/*"].into_iter().filter_map(|mark| code.find(mark)).min()
}

fn next_quote<'a>(
    line: &'a str,
    span: Range<usize>,
    symbols: &Symbols,
) -> Option<(usize, &'a str)> {
    let text = &line[span.clone()];
    let (offset, _) = text.char_indices().find(|&(offset, character)| {
        let is_apostrophe = character == '\''
            && text[..offset].ends_with(char::is_alphanumeric)
            && text[offset + 1..].starts_with(char::is_alphabetic)
            && !is_prefix(
                text[..offset].rsplit(|next: char| !next.is_alphanumeric()).next().unwrap_or(""),
            );
        symbols.is_quote(character) && !is_apostrophe
    })?;
    let rest = &text[offset..];
    let is_triple = rest.as_bytes().starts_with(&[rest.as_bytes()[0]; 3]);
    Some((span.start + offset, &rest[..if is_triple { 3 } else { 1 }]))
}

fn closing_quote(text: &str, quote: &str) -> Option<usize> {
    let mut is_escaped = false;
    for (offset, character) in text.char_indices() {
        if !is_escaped && text[offset..].starts_with(quote) {
            return Some(offset);
        }
        is_escaped = !is_escaped && character == '\\';
    }
    None
}

/// Joins a run such as `'#', '.', 'R'` into one literal, quotes and all.
fn merge_cells(line: &str, tokens: Vec<Token>) -> Vec<Token> {
    let mut merged: Vec<Token> = Vec::with_capacity(tokens.len());
    // Where the run so far starts, if the latest literal was one cell.
    let mut run_start = None;
    for token in tokens {
        if let Token::Literal(cell) = &token {
            let is_cell = line[cell.clone()].chars().count() == 1
                && !line[cell.clone()].starts_with(is_space);
            if let (true, Some(start), [.., Token::Literal(run), Token::Code(gap)]) =
                (is_cell, run_start, &mut merged[..])
                && line[gap.clone()].chars().all(|next| is_space(next) || matches!(next, ',' | ';'))
            {
                *run = start..cell.end + 1;
                merged.pop();
                continue;
            }
            run_start = if is_cell { Some(cell.start - 1) } else { None };
        }
        merged.push(token);
    }
    merged
}

/// The lines of a literal, which `\n` escapes part. Empty ones at either end are left out.
pub(super) fn literal_lines(line: &str, span: Range<usize>) -> Vec<Range<usize>> {
    let mut lines = Vec::new();
    let mut start = span.start;
    for part in line[span].split("\\n") {
        lines.push(start..start + part.trim_end_matches("\\r").trim_end_matches('\\').len());
        start += part.len() + 2;
    }
    let is_filled = |part: &Range<usize>| !line[part.clone()].chars().all(is_space);
    lines.truncate(lines.iter().rposition(is_filled).map_or(0, |last| last + 1));
    lines.split_off(lines.iter().position(is_filled).unwrap_or(0))
}

/// How far the code between two literals sets them apart. The rows of one board are all joined
/// alike, so a wider joint ends the board.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Joint {
    /// Brackets around the earlier literal that close before the later one.
    closed: u8,
    /// Brackets that open between them and are still open at the later one.
    opened: u8,
    /// Whether there is more than `+` or the like between them.
    is_parted: bool,
    /// Whether the later one is given a name or a place of its own.
    is_assigned: bool,
}

impl Joint {
    /// Between a literal and text that is none.
    pub const APART: Self = Self { closed: u8::MAX, opened: 0, is_parted: true, is_assigned: true };
    pub const COMMA: Self = Self { closed: 0, opened: 0, is_parted: true, is_assigned: false };

    /// Whether it is in no way wider than another.
    pub fn is_within(self, other: Self) -> bool {
        self.closed <= other.closed
            && (other.is_parted || !self.is_parted)
            && (other.is_assigned || !self.is_assigned)
    }
}

/// Follows the code since the latest literal.
#[derive(Default)]
pub(super) struct JointMeter {
    joint: Joint,
    opened: u8,
}

impl JointMeter {
    pub fn pass(&mut self, code: &str) {
        for character in code.chars() {
            match character {
                '(' | '[' | '{' => self.opened = self.opened.saturating_add(1),
                ')' | ']' | '}' if self.opened > 0 => self.opened -= 1,
                ')' | ']' | '}' => self.joint.closed = self.joint.closed.saturating_add(1),
                ',' | ';' => self.joint.is_parted = true,
                '=' => {
                    self.joint.is_parted = true;
                    self.joint.is_assigned = true;
                }
                _ => self.joint.is_parted |= character.is_alphabetic(),
            }
        }
    }

    pub fn is_idle(&self) -> bool {
        self.joint == Joint::default()
    }

    pub fn set_apart(&mut self) {
        self.joint = Joint::APART;
    }

    pub fn take(&mut self) -> Joint {
        let Self { joint, opened } = std::mem::take(self);
        if joint == Joint::APART { joint } else { Joint { opened, ..joint } }
    }
}

/// Whether some code has nothing but brackets and the signs that join literals.
pub(super) fn is_punctuation(code: &str) -> bool {
    code.chars().all(|next| is_space(next) || "()[]{},;:+".contains(next))
}
