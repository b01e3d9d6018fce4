//! Finds the literals in one line of source code, using only syntax that most languages share.

use super::{
    MAX_SEPARATION,
    patterns::{CLOSING, TOKEN},
};
use crate::text::Symbols;

/// A literal, or this line's part of one that opens or closes on another line.
#[derive(Default)]
pub(super) struct Literal<'a> {
    /// The text between the quotation marks, with its escapes unchanged.
    pub text: &'a str,
    /// Whether the literal starts on this line.
    pub opens: bool,
    /// Whether the literal ends on this line.
    pub closes: bool,
    /// Whether the literal is a number with no quotation marks.
    pub is_number: bool,
    /// The code that follows the literal, up to the next literal, a comment or the end of the line.
    pub code_after: &'a str,
}

/// Returns the code before the first literal of `line`, and its literals. A line with no literal is
/// returned whole, as the middle of a literal that spans several lines.
///
/// The first quotation mark may close a literal from an earlier line. It is read that way if
/// `is_rows` says that the text before it could be the end of a board. Numbers count as literals if
/// `with_numbers` is set.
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

/// Splits the `text` of a literal at its `\n` escapes, and leaves out empty lines at either end.
pub(super) fn lines<'a>(text: &'a str, symbols: &Symbols) -> impl Iterator<Item = &'a str> {
    let text = text
        .trim_end_matches(|next| next == '\\' || symbols.is_padding(next))
        .trim_start_matches("\\n")
        .trim_end_matches("\\n");
    text.split_terminator("\\n").map(|line| line.trim_end_matches("\\r"))
}

/// Returns a score for how strongly `code` separates the literals on either side of it.
///
/// A comma, a semicolon or a word scores 1, an `=` adds 2, and each level of brackets that closes
/// and opens again adds 4. Unbalanced brackets score [`MAX_SEPARATION`].
///
/// ```text
/// "one" + "two"           0
/// "one", "two"            1
/// a = "one"; b = "two"    3
/// ["one"], ["two"]        5
/// ```
pub(super) fn separation(code: &str) -> u8 {
    let (mut depth, mut lowest) = (0_i32, 0);
    for next in code.chars() {
        depth += i32::from("([{".contains(next)) - i32::from(")]}".contains(next));
        lowest = depth.min(lowest);
    }
    let has_separator = code.contains(|next: char| next.is_alphabetic() || ",;".contains(next));
    let score = i32::from(has_separator) + 2 * i32::from(code.contains('=')) - 4 * lowest;
    u8::try_from(score).ok().filter(|_| depth == 0).unwrap_or(MAX_SEPARATION)
}
