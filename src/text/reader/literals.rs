//! The literals in one line of source code. It knows no language, only what most have in common.

use super::{
    APART,
    patterns::{CLOSING, TOKEN},
};
use crate::text::Symbols;

/// A literal, or this line's part of one that opens or closes on another line.
#[derive(Default)]
pub(super) struct Literal<'a> {
    pub text: &'a str,
    pub opens: bool,
    pub closes: bool,
    /// Whether it is a number with no quotation marks.
    pub is_number: bool,
    /// Up to the next literal, or any comment.
    pub code_after: &'a str,
}

/// The code before the first literal, and the literals. `is_rows` tells whether the text before
/// the first quote is the end of a board. Numbers count as literals if `with_numbers` is set.
pub(super) fn split(
    line: &str,
    with_numbers: bool,
    is_rows: impl Fn(&str) -> bool,
) -> (&str, Vec<Literal<'_>>) {
    let (mut before, mut literals, mut start) = ("", Vec::new(), 0);
    let is_prefix = |text: &str| matches!(text.trim_end_matches('#'), "r" | "b" | "rb" | "br");
    if let Some((all, [text, _])) = CLOSING.captures(line).map(|found| found.extract())
        && is_rows(text)
        && !is_prefix(text)
    {
        literals.push(Literal {
            text,
            closes: true,
            code_after: &line[all.len()..],
            ..Literal::default()
        });
        start = all.len();
    }
    let rest = &line[start..];
    start = 0;
    for token in TOKEN.captures_iter(rest) {
        let mut parts = token.iter().flatten();
        let (Some(all), Some(text), closing) = (parts.next(), parts.next(), parts.next()) else {
            continue;
        };
        let is_number = token.name("number").is_some();
        if is_number && !with_numbers {
            continue;
        }
        *literals.last_mut().map_or(&mut before, |last| &mut last.code_after) =
            &rest[start..all.start()];
        if is_number || closing.is_some() {
            let (text, code_after) = (text.as_str(), &rest[all.end()..]);
            let closes = closing.is_none_or(|quote| !quote.is_empty());
            literals.push(Literal { text, opens: true, closes, is_number, code_after });
            start = all.end();
        } else if !literals.is_empty() {
            // The rest of the line is a comment.
            break;
        }
    }
    if literals.is_empty() {
        return ("", vec![Literal { text: line, ..Literal::default() }]);
    }
    (before, literals)
}

/// The lines of a literal, which `\n` escapes part. Empty ones at either end are left out.
pub(super) fn lines<'a>(text: &'a str, symbols: &Symbols) -> impl Iterator<Item = &'a str> {
    let text = text
        .trim_end_matches(|next| next == '\\' || symbols.is_padding(next))
        .trim_start_matches("\\n")
        .trim_end_matches("\\n");
    text.split_terminator("\\n").map(|line| line.trim_end_matches("\\r"))
}

/// How far the code between two literals sets them apart: by a comma or a word, by an assignment,
/// and most by each bracket that closes and opens again.
pub(super) fn joint(code: &str) -> u8 {
    let (mut depth, mut lowest) = (0_i32, 0);
    for next in code.chars() {
        depth += i32::from("([{".contains(next)) - i32::from(")]}".contains(next));
        lowest = depth.min(lowest);
    }
    let is_parted = code.contains(|next: char| next.is_alphabetic() || ",;".contains(next));
    let width = i32::from(is_parted) + 2 * i32::from(code.contains('=')) - 4 * lowest;
    u8::try_from(width).ok().filter(|_| depth == 0).unwrap_or(APART)
}
