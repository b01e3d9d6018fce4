//! The literals in one line of source code. It knows no language, only what most have in common.

use super::{
    APART,
    patterns::{CLOSING, TOKEN},
};

/// A literal, or this line's share of one that opens or closes on another.
pub(super) struct Literal<'a> {
    pub text: &'a str,
    pub opens: bool,
    pub closes: bool,
    /// Up to the next literal, or any comment.
    pub code_after: &'a str,
}

/// The code before the first literal, and the literals. `is_rows` tells whether the text before
/// the first quote is the end of a board.
pub(super) fn split(line: &str, is_rows: impl Fn(&str) -> bool) -> (&str, Vec<Literal<'_>>) {
    let (mut before, mut literals, mut start) = ("", Vec::new(), 0);
    let is_prefix = |text: &str| matches!(text.trim_end_matches('#'), "r" | "b" | "rb" | "br");
    if let Some((all, [text, _])) = CLOSING.captures(line).map(|found| found.extract())
        && is_rows(text)
        && !is_prefix(text)
    {
        literals.push(Literal { text, opens: false, closes: true, code_after: &line[all.len()..] });
        start = all.len();
    }
    let rest = &line[start..];
    start = 0;
    for token in TOKEN.captures_iter(rest) {
        let mut parts = token.iter().flatten();
        let (Some(all), Some(text), closing) = (parts.next(), parts.next(), parts.next()) else {
            continue;
        };
        *literals.last_mut().map_or(&mut before, |last| &mut last.code_after) =
            &rest[start..all.start()];
        match closing {
            Some(quote) => {
                let (text, code_after) = (text.as_str(), &rest[all.end()..]);
                literals.push(Literal { text, opens: true, closes: !quote.is_empty(), code_after });
                start = all.end();
            }
            None if literals.is_empty() => {}
            None => break,
        }
    }
    if literals.is_empty() {
        return ("", vec![Literal { text: line, opens: false, closes: false, code_after: "" }]);
    }
    (before, literals)
}

/// The lines of a literal, which `\n` escapes part. Empty ones at either end are left out.
pub(super) fn lines(text: &str) -> impl Iterator<Item = &str> {
    let text = text.trim_end_matches(['\\', ' ']).trim_start_matches("\\n").trim_end_matches("\\n");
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
