//! Boards on one line, with `/` between their rows.

use itertools::Itertools;

use super::{Cells, Contents, Fragment, patterns::WORD};
use crate::text::Symbols;

/// The rows, and then the lists, which start at the first part with a colon.
fn split<'a>(layout: &'a str, symbols: &Symbols) -> (&'a str, Option<&'a str>) {
    let layout = layout.trim_end_matches(|next| symbols.is_separator(next));
    let colon = if symbols.has(':') { layout.find("s:") } else { layout.find(':') };
    let end = colon.and_then(|colon| layout[..colon].rfind('/'));
    (&layout[..end.unwrap_or(layout.len())], end.map(|end| &layout[end + 1..]))
}

/// A fragment for each row, and one for each list.
pub(super) fn parts(layout: &Fragment, symbols: &Symbols) -> (Vec<Fragment>, Vec<Fragment>) {
    let part = |text| layout.as_row(text, symbols);
    let (rows, lists) = split(layout.text(), symbols);
    (
        rows.split('/').map(part).collect(),
        lists.iter().flat_map(|all| all.split('/')).map(part).collect(),
    )
}

/// Strict enough to pass over paths and addresses, and loose enough to catch a mistyped layout.
pub(super) fn is_layout(text: &str, symbols: &Symbols) -> bool {
    let (rows, _) = split(text, symbols);
    let slashes = rows.matches('/').count();
    let cells = if slashes > 0 { Cells::of(rows, symbols) } else { return false };
    let is_even = || {
        rows.split('/')
            .map(|row| row.chars().count())
            .all_equal_value()
            .is_ok_and(|width| width > 1)
    };
    cells.width == rows.chars().count()
        && cells.has(Contents::GROUND)
        && cells.has(Contents::PIECE)
        && 4 * (cells.unknown - slashes) <= cells.width - slashes
        && !rows.contains(|next| symbols.is_quote(next))
        && (cells.has(Contents::WALL | Contents::CAPITAL) && !text.starts_with("../") || is_even())
}

/// The layouts among the words of some prose, or in the cells of a table.
pub(super) fn among_words<'a>(text: &'a str, symbols: &Symbols) -> Vec<&'a str> {
    let is_sure =
        |word: &str| word.starts_with("###") || "RO.".chars().all(|one| word.contains(one));
    let words = text
        .contains('/')
        .then(|| WORD.find_iter(text))
        .into_iter()
        .flatten()
        .map(|word| word.as_str());
    words.filter(|word| is_sure(word) && is_layout(word, symbols)).collect()
}
