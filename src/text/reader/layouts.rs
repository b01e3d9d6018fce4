//! Layouts, which are boards on one line with `/` between their rows.

use itertools::Itertools;

use super::{CellSummary, Contents, Fragment, patterns::WORD};
use crate::text::Symbols;

/// Splits `layout` into its rows and its lists. The lists start at the first part that has a colon.
fn split<'a>(layout: &'a str, symbols: &Symbols) -> (&'a str, Option<&'a str>) {
    let layout = layout.trim_end_matches(|next| symbols.is_separator(next));
    let colon = if symbols.has(':') { layout.find("s:") } else { layout.find(':') };
    let end = colon.and_then(|colon| layout[..colon].rfind('/'));
    (&layout[..end.unwrap_or(layout.len())], end.map(|end| &layout[end + 1..]))
}

/// Returns a fragment for each row of `layout`, and a fragment for each of its lists.
pub(super) fn parts(layout: &Fragment, symbols: &Symbols) -> (Vec<Fragment>, Vec<Fragment>) {
    let part = |text| layout.as_row(text, symbols);
    let (rows, lists) = split(layout.text(), symbols);
    (
        rows.split('/').map(part).collect(),
        lists.iter().flat_map(|all| all.split('/')).map(part).collect(),
    )
}

/// Returns whether `text` looks like a layout. The test is strict enough to reject paths and URLs,
/// and loose enough to accept a mistyped layout, so that the parser can report the typo.
pub(super) fn is_layout(text: &str, symbols: &Symbols) -> bool {
    let (rows, _) = split(text, symbols);
    let slashes = rows.matches('/').count();
    let cells = if slashes > 0 { CellSummary::of(rows, symbols) } else { return false };
    let has_equal_rows = || {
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
        && (cells.has(Contents::WALL | Contents::CAPITAL) && !text.starts_with("../")
            || has_equal_rows())
}

/// Returns the layouts among the words of `text`, which may be prose or a row of a table.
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
