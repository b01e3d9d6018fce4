//! Decides whether a line that touches an open board may be one of its rows.
//!
//! An open board has no size line and no outer wall, so nothing shows where it ends. Reading it
//! without one of its rows would give a wrong answer, so such a line causes an error and not a
//! warning.

use itertools::Itertools;

use super::{COMMA_SEPARATION, CellSummary, Contents, Fragment, Kind};
use crate::{Error, text::Symbols};

/// Returns an error if the line `above` or `below` the open board in `rows` may be one more row, or
/// if one of `rows` may be a banner.
pub(super) fn check_neighbours(
    rows: &[Fragment],
    above: Option<&Fragment>,
    below: Option<&Fragment>,
    symbols: &Symbols,
) -> Result<(), Error> {
    let [first, second, ..] = rows else { return Ok(()) };
    // In source code, `separation` tells whether a neighbour is in the same list or string as the
    // rows.
    let may_be_row = |line: &Fragment, separation: u8| match line.kind {
        Kind::Variable => second.separation == COMMA_SEPARATION,
        Kind::Row | Kind::PossibleRow | Kind::Prose | Kind::Side(_) | Kind::Size(..) => {
            separation <= second.separation && holds_row(line, first.cells.width, symbols)
        }
        _ => false,
    };
    let above = above.filter(|line| may_be_row(line, first.separation));
    let below = below.filter(|line| may_be_row(line, line.separation));
    let heading = rows.iter().find(|row| row.is_whole() && row.is_banner(symbols));
    match above.or(below).or(heading.filter(|row| row.kind == Kind::Row)) {
        Some(line) => line.refuse(
            "it is not clear whether this line holds a row of the board that it touches",
            "if it does, write the row like the others, on a line of its own; if it does not, \
             put a blank line between them or give the board a size line",
        ),
        None => Ok(()),
    }
}

/// Returns whether all or part of `line` could be a row of `width` cells.
fn holds_row(line: &Fragment, width: usize, symbols: &Symbols) -> bool {
    if line.is_banner(symbols) {
        return false;
    }
    let is_row = |part: &str| {
        let cells = CellSummary::of(part, symbols);
        // Asterisks and spaces are common decoration, so they are not evidence of a row.
        let has_ground =
            CellSummary::of(&part.replace(['*', ' '], ""), symbols).has(Contents::GROUND);
        let is_capitals =
            cells.has(Contents::CAPITAL) && !part.contains(|c: char| c.is_lowercase() || c == '*');
        cells.width == width && (has_ground || is_capitals)
    };
    is_row_in_other_symbols(line, width, symbols)
        || runs_of_symbols(line.text(), symbols).any(is_row)
}

/// Returns whether the whole of `line` is as wide as a row, and is more like a row than a title.
fn is_row_in_other_symbols(line: &Fragment, width: usize, symbols: &Symbols) -> bool {
    let text = line.text();
    let cells = CellSummary::of(text, symbols);
    let is_unknown = |&next: &char| !symbols.has(next) && !symbols.is_separator(next);
    let unknown = || text.chars().filter(is_unknown);
    let is_word = text.starts_with(char::is_uppercase) && text.contains(char::is_lowercase);
    let is_drawn = match line.kind {
        Kind::Prose => cells.has(Contents::GROUND) && unknown().unique().count() <= 3,
        Kind::Side(_) | Kind::Size(..) => cells.has(Contents::GROUND),
        _ => cells.has(Contents::GROUND) || cells.unknown == 0 || !unknown().all_unique(),
    };
    // The cells of a row either run together or all stand apart.
    let words =
        text.split(|next| symbols.is_separator(next)).filter(|word| !word.is_empty()).count();
    let is_shaped = words == 1 || words == cells.width;
    // A spreadsheet's row can have a word such as `NaN` in one of its fields.
    let fields = || text.split([',', ';', '\t']).map(str::trim);
    let known_fields = fields().filter(|field| symbols.get(field).is_some()).count();
    let is_record = fields().count() == width && 2 * known_fields > width;
    is_record
        || (cells.width == width && is_shaped && is_drawn && (cells.resembles_row() || !is_word))
}

/// Returns the parts of `text` that are made of symbols and separators, and are not the beginning
/// or the end of a longer word or path. In `<pre>R . .` that is `R . .`.
fn runs_of_symbols<'a>(text: &'a str, symbols: &'a Symbols) -> impl Iterator<Item = &'a str> {
    let is_separator = |next| symbols.is_separator(next);
    let is_symbol = |next| symbols.has(next);
    let is_in_word = |next: char| next.is_alphanumeric() || next == '/';
    text.split(move |next| !is_symbol(next) && !is_separator(next)).map(move |mut run| {
        let span = super::span(text, run);
        if text[..span.start].ends_with(is_in_word) {
            run = run.trim_start_matches(is_symbol);
        }
        if text[span.end..].starts_with(is_in_word) {
            run = run.trim_end_matches(is_symbol);
        }
        run.trim_matches(is_separator)
    })
}
