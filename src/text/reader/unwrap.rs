//! From lines to fragments: the line itself, its literals, or the layouts among its words.

use std::mem;

use super::{
    APART, Contents, Fragment, Kind, Line, MAX_LINE_BYTES, layouts,
    literals::{self, Literal},
    patterns::{LIST_NAME, NUMBER_LIST, PUNCTUATION, VARIABLE},
    symbols::is_number,
};
use crate::text::Symbols;

/// Keys of this tool's own JSON whose values can hold a layout that is not one more board.
const ECHOING_KEYS: [&str; 3] = ["file:", "error:", "canonical:"];

#[derive(Default)]
pub(super) struct Unwrapper {
    pub fragments: Vec<Fragment>,
    /// Since the latest literal, while there is nothing but code and literals.
    code: Option<String>,
    /// That of the next fragment.
    joint: u8,
    /// Literals of one character each, which make a row together, and the line of the first.
    cells: Option<(u64, String)>,
    /// The latest key of a JSON object or the like, with a colon.
    key: String,
    /// The width that a size line in a comment states, while its rows go on.
    commented_width: Option<usize>,
}

impl Unwrapper {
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
            return self.pass_code(&whole, text, symbols);
        }
        let is_words = matches!(whole.kind, Kind::Prose | Kind::Doubtful | Kind::List);
        // Pretty-printed JSON has each number of a list on a line of its own.
        let is_lone_number = self.code.is_some() && is_number(text.trim_end_matches(','));
        let has_numbers = symbols.has_numbers() && (is_lone_number || NUMBER_LIST.is_match(text));
        if (is_words || has_numbers)
            && let Some((before, literals)) = as_code(&whole, has_numbers, symbols)
        {
            self.pass_code(&whole, before, symbols);
            return literals.iter().for_each(|literal| self.push_literal(&whole, literal, symbols));
        }
        self.end_code(symbols);
        let layouts = if is_words { layouts::among_words(text, symbols) } else { Vec::new() };
        layouts.iter().for_each(|text| self.push(Fragment::new(&whole.line, text, None, symbols)));
        if layouts.is_empty() {
            self.push(whole);
        }
    }

    pub fn is_plain(&self) -> bool {
        self.code.is_none() && self.commented_width.is_none() && self.joint == 0
    }

    fn push(&mut self, fragment: Fragment) {
        self.fragments.push(Fragment { joint: mem::take(&mut self.joint), ..fragment });
    }

    fn push_literal(&mut self, whole: &Fragment, literal: &Literal, symbols: &Symbols) {
        let &Literal { text, opens, closes, code_after, .. } = literal;
        let joint =
            self.code.take().filter(|_| closes).map_or(APART, |code| literals::joint(&code));
        if opens && self.cells.is_none() {
            self.joint = joint.max(self.joint);
        }
        if code_after.trim_start().starts_with(':') && !holds_board(whole, text, symbols) {
            self.key = format!("{text}:");
        } else if is_cell(literal, symbols) {
            self.cells.get_or_insert((whole.line.number, String::new())).1.extend([text, ","]);
        } else if ECHOING_KEYS.contains(&self.key.as_str()) {
            self.key.clear();
        } else {
            self.end_cells(symbols);
            for part in literals::lines(text, symbols)
                .map(|text| Fragment::new(&whole.line, text, None, symbols))
            {
                // Under any key but a list's, a cell's name is no cause for doubt.
                if part.kind != Kind::ListItems
                    || self.key.is_empty()
                    || LIST_NAME.is_match(&self.key)
                {
                    self.push(Fragment { marks: whole.marks, is_in_literal: true, ..part });
                }
            }
        }
        self.code = closes.then(String::new);
        self.pass_code(whole, code_after, symbols);
        if !opens {
            self.end_code(symbols);
        }
    }

    fn pass_code(&mut self, whole: &Fragment, more: &str, symbols: &Symbols) {
        let has_room = |text: &String| text.len() < MAX_LINE_BYTES;
        if !(matches!(more.trim(), "" | "," | ";") && self.cells.iter().all(|row| has_room(&row.1)))
        {
            self.end_cells(symbols);
        }
        self.code = self.code.take().filter(has_room).map(|code| code + more);
        // A variable among a list's literals may be a row.
        if VARIABLE.is_match(self.code.as_deref().unwrap_or(more)) {
            self.fragments.push(Fragment { kind: Kind::Variable, joint: APART, ..whole.clone() });
            self.code = None;
        }
    }

    /// Gives the gathered cells as one row, on a line that has nothing else.
    fn end_cells(&mut self, symbols: &Symbols) {
        let Some((number, text)) = self.cells.take() else { return };
        let line = Line { number, text: text.trim_end_matches(',').into(), is_overlong: false };
        let row = Fragment::new(&line, &line.text, None, symbols);
        // A pair of numbers in source code is far more often a position than the board's size.
        let kind = if matches!(row.kind, Kind::Size(..)) { Kind::Prose } else { row.kind };
        self.push(Fragment { kind, is_in_literal: true, ..row });
    }

    pub fn end_code(&mut self, symbols: &Symbols) {
        if self.code.take().is_some() {
            self.end_cells(symbols);
            (self.joint, self.key) = (APART, String::new());
        }
    }
}

/// A line is code if a literal in it could be part of a board, or if it has nothing but literals
/// and punctuation. `has_numbers` says that it holds a list of numbers, which may be cells.
fn as_code<'a>(
    whole: &'a Fragment,
    has_numbers: bool,
    symbols: &Symbols,
) -> Option<(&'a str, Vec<Literal<'a>>)> {
    let (text, is_quote) = (whole.text(), |next| symbols.is_quote(next));
    // One quote inside a line that has no other code is a slip in a row.
    let may_slip = text.trim_matches(is_quote) == text
        && !text.contains(['=', '(', ')'])
        && !text.ends_with([',', ';']);
    if text.matches(is_quote).count() <= usize::from(may_slip)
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

fn holds_board(whole: &Fragment, literal: &str, symbols: &Symbols) -> bool {
    let firm = Contents::GROUND | Contents::CAPITAL;
    let mut parts = literals::lines(literal, symbols)
        .map(|text| Fragment::new(&whole.line, text, None, symbols));
    parts.any(|part| match part.kind {
        Kind::Doubtful => part.is_whole() && part.cells.width > 2 && part.cells.has(firm),
        kind => !matches!(kind, Kind::Blank | Kind::Fence | Kind::Side(_) | Kind::Prose),
    })
}
