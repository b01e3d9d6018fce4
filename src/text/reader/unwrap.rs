//! Extracts fragments from each line: the line itself, the contents of its literals if it is source
//! code, or the layouts among its words.

use std::mem;

use super::{
    Contents, Fragment, Kind, Line, MAX_LINE_BYTES, MAX_SEPARATION, layouts,
    literals::{self, Literal},
    patterns::{LIST_NAME, NUMBER_LIST, PUNCTUATION, VARIABLE},
    symbols::is_number,
};
use crate::text::Symbols;

/// The keys in this crate's own JSON output whose values can hold a layout that must not be read as
/// another board.
const IGNORED_KEYS: [&str; 3] = ["file:", "error:", "canonical:"];

/// The state that is carried from line to line, since a list of literals can span several lines.
#[derive(Default)]
pub(super) struct Unwrapper {
    /// The fragments that the caller has not yet taken.
    pub fragments: Vec<Fragment>,
    /// The code seen since the latest literal ended. It is `None` outside source code.
    code: Option<String>,
    /// The [`Fragment::separation`] that the next fragment will get.
    separation: u8,
    /// A row that is being collected from literals of one cell each, as in `['R', '.', 'O']`: the
    /// line number of its first cell, and its cells so far, each followed by a comma.
    cells: Option<(u64, String)>,
    /// The latest key of a JSON object or a similar structure, followed by a colon.
    key: String,
    /// The width stated by a size line in a `#` or `*` comment, for as long as the comment lasts.
    commented_width: Option<usize>,
}

impl Unwrapper {
    /// Adds the fragments of `line` to `self.fragments`.
    pub fn push_line(&mut self, line: &Line, symbols: &Symbols) {
        let whole = Fragment::new(line, &line.text, self.commented_width, symbols);
        self.commented_width = match whole.kind.size() {
            Some((_, width)) => Some(width).filter(|_| line.text.contains(['#', '*'])),
            None => self.commented_width.filter(|_| whole.marks > 0 || line.text.is_empty()),
        };
        let text = whole.text();
        if let Some(code) =
            self.code.as_ref().filter(|_| whole.kind != Kind::Row && !text.is_empty())
            && (PUNCTUATION.is_match(text)
                || (VARIABLE.is_match(&format!("{code}{text}")) && !text.contains(' ')))
        {
            return self.push_code(&whole, text, symbols);
        }
        let is_words = matches!(whole.kind, Kind::Prose | Kind::PossibleRow | Kind::List);
        // Pretty-printed JSON has each number of a list on a line of its own.
        let is_lone_number = self.code.is_some() && is_number(text.trim_end_matches(','));
        let has_numbers = symbols.has_numbers() && (is_lone_number || NUMBER_LIST.is_match(text));
        if (is_words || has_numbers)
            && let Some((before, literals)) = as_code(&whole, has_numbers, symbols)
        {
            self.push_code(&whole, before, symbols);
            return literals.iter().for_each(|literal| self.push_literal(&whole, literal, symbols));
        }
        self.end_code(symbols);
        let layouts = if is_words { layouts::among_words(text, symbols) } else { Vec::new() };
        layouts.iter().for_each(|text| self.push(Fragment::new(&whole.line, text, None, symbols)));
        if layouts.is_empty() {
            self.push(whole);
        }
    }

    /// Returns whether earlier lines have no effect on how the next line is read.
    pub fn is_plain(&self) -> bool {
        self.code.is_none() && self.commented_width.is_none() && self.separation == 0
    }

    fn push(&mut self, fragment: Fragment) {
        self.fragments.push(Fragment { separation: mem::take(&mut self.separation), ..fragment });
    }

    /// Handles one `literal` of the line `whole`, which can be a key, a single cell or lines of
    /// text.
    fn push_literal(&mut self, whole: &Fragment, literal: &Literal, symbols: &Symbols) {
        let &Literal { text, opens, closes, code_after, .. } = literal;
        let separation = self
            .code
            .take()
            .filter(|_| closes)
            .map_or(MAX_SEPARATION, |code| literals::separation(&code));
        if opens && self.cells.is_none() {
            self.separation = separation.max(self.separation);
        }
        if code_after.trim_start().starts_with(':') && !holds_board(whole, text, symbols) {
            self.key = format!("{text}:");
        } else if is_cell(literal, symbols) {
            self.cells.get_or_insert((whole.line.number, String::new())).1.extend([text, ","]);
        } else if IGNORED_KEYS.contains(&self.key.as_str()) {
            self.key.clear();
        } else {
            self.end_cells(symbols);
            for part in literals::lines(text, symbols)
                .map(|text| Fragment::new(&whole.line, text, None, symbols))
            {
                // Cell names under a key that does not name a list are ordinary data. They are
                // dropped so that they cause no warning.
                if part.kind != Kind::ListItems
                    || self.key.is_empty()
                    || LIST_NAME.is_match(&self.key)
                {
                    self.push(Fragment { marks: whole.marks, is_in_literal: true, ..part });
                }
            }
        }
        self.code = closes.then(String::new);
        self.push_code(whole, code_after, symbols);
        if !opens {
            self.end_code(symbols);
        }
    }

    /// Records `more`, which is code outside the literals of the line `whole`. Anything other than
    /// a separator ends the row that is being collected from single cells.
    fn push_code(&mut self, whole: &Fragment, more: &str, symbols: &Symbols) {
        let is_within_limit = |text: &String| text.len() < MAX_LINE_BYTES;
        if !(matches!(more.trim(), "" | "," | ";")
            && self.cells.iter().all(|row| is_within_limit(&row.1)))
        {
            self.end_cells(symbols);
        }
        self.code = self.code.take().filter(is_within_limit).map(|code| code + more);
        // A variable among the literals of a list may stand for a row.
        if VARIABLE.is_match(self.code.as_deref().unwrap_or(more)) {
            self.fragments.push(Fragment {
                kind: Kind::Variable,
                separation: MAX_SEPARATION,
                ..whole.clone()
            });
            self.code = None;
        }
    }

    /// Emits the collected cells as one row, on a synthetic line that holds nothing else.
    fn end_cells(&mut self, symbols: &Symbols) {
        let Some((number, text)) = self.cells.take() else { return };
        let line = Line { number, text: text.trim_end_matches(',').into(), is_overlong: false };
        let row = Fragment::new(&line, &line.text, None, symbols);
        // A pair of numbers in source code is far more often a position than the board's size.
        let kind = if matches!(row.kind, Kind::Size(..)) { Kind::Prose } else { row.kind };
        self.push(Fragment { kind, is_in_literal: true, ..row });
    }

    /// Ends a stretch of source code, so that no board continues from its literals into later text.
    pub fn end_code(&mut self, symbols: &Symbols) {
        if self.code.take().is_some() {
            self.end_cells(symbols);
            (self.separation, self.key) = (MAX_SEPARATION, String::new());
        }
    }
}

/// Splits the line `whole` into the code before its first literal and its literals, or returns
/// `None` if the line is not source code.
///
/// A line is code if one of its literals could be part of a board, or if it has nothing but
/// literals and punctuation. `has_numbers` says that it holds a list of numbers, which may be
/// cells.
fn as_code<'a>(
    whole: &'a Fragment,
    has_numbers: bool,
    symbols: &Symbols,
) -> Option<(&'a str, Vec<Literal<'a>>)> {
    let (text, is_quote) = (whole.text(), |next| symbols.is_quote(next));
    // A single quotation mark inside a line with no other sign of code is a typo in a row.
    let may_be_typo = text.trim_matches(is_quote) == text
        && !text.contains(['=', '(', ')'])
        && !text.ends_with([',', ';']);
    if text.matches(is_quote).count() <= usize::from(may_be_typo)
        && !text.contains("\\n")
        && !has_numbers
    {
        return None;
    }
    let (before, all) =
        literals::split(text, has_numbers, |text| holds_board(whole, text, symbols));
    let is_bare = |one: &Literal| one.opens && one.closes && PUNCTUATION.is_match(one.code_after);
    let is_code = all.iter().any(|one| one.is_number || holds_board(whole, one.text, symbols))
        || all
            .windows(2)
            .any(|pair| is_bare(&pair[0]) && pair.iter().all(|one| is_cell(one, symbols)))
        || (all.iter().all(is_bare) && PUNCTUATION.is_match(before));
    is_code.then_some((before, all))
}

fn is_cell(literal: &Literal, symbols: &Symbols) -> bool {
    let &Literal { text, opens, closes, is_number, .. } = literal;
    opens && closes && (is_number || text.chars().count() == 1 || symbols.get(text).is_some())
}

/// Returns whether any line of `literal`, which is a slice of `whole`, could be part of a board.
fn holds_board(whole: &Fragment, literal: &str, symbols: &Symbols) -> bool {
    let evidence = Contents::GROUND | Contents::CAPITAL;
    let mut parts = literals::lines(literal, symbols)
        .map(|text| Fragment::new(&whole.line, text, None, symbols));
    parts.any(|part| match part.kind {
        Kind::PossibleRow => part.is_whole() && part.cells.width > 2 && part.cells.has(evidence),
        kind => !matches!(kind, Kind::Blank | Kind::Fence | Kind::Side(_) | Kind::Prose),
    })
}
