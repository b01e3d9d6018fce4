//! The rule that nothing vanishes: text that looks like cells and belongs to no board is an error.

use std::io::Read;

use itertools::Itertools;

use super::{
    block::{Block, Row},
    cells::Cells,
    lines::MAX_LINE_BYTES,
    shape::{Shape, words},
    symbols::{Symbols, is_space},
    text::Text,
    window::Window,
};
use crate::{
    board::MAX_SIDE,
    error::{Error, ErrorKind},
};

/// With more characters of its own than this, a block of even lines is prose and no other alphabet.
const MOST_OTHER_SYMBOLS: usize = 4;

/// Whether some adjoining rows are more than a word, a number, a rule or a banner.
pub(super) fn looks_like_cells(block: &Block) -> bool {
    let contents = block.contents();
    let texts = || block.rows.iter().map(|row| &row.text.line[row.cells.span.clone()]);
    if texts().all(|text| text.parse::<f64>().is_ok()) {
        return false;
    }
    let [first, rest @ ..] = &block.rows[..] else { return false };
    if rest.is_empty() {
        return looks_like_lone_row(first);
    }
    let has_clean_row = block.rows.iter().any(|row| row.cells.is_row());
    let is_all_letters = !contents.has_ground();
    if is_all_letters {
        return texts().any(|text| text.contains('R')) && texts().any(|text| text.contains('O'));
    }
    (has_clean_row && contents.has_piece())
        || (block.rows.len() > 2 && contents.has_marble() && contents.goal)
        || block.rows.iter().any(looks_like_lone_row)
}

fn looks_like_lone_row(Row { text, cells }: &Row) -> bool {
    let contents = cells.contents;
    let written = &text.line[cells.span.clone()];
    let is_mixed =
        contents.has_ground() && (contents.has_piece() || (contents.wall && contents.floor));
    if !cells.is_row() || cells.width < 3 || !is_mixed || cells.span.end < text.span.end {
        return false;
    }
    if text.is_literal {
        // Code has short strings of symbols, such as "#.ORB" and "#.##".
        return cells.is_walled_in() && cells.width > 4;
    }
    // Such as `Go...`, `**GO**`, `B.O.B.`, `#B00`, `## Bob` and `0.0.0`.
    let word = written.trim_start_matches(['#', '*', ' ']).trim_end_matches(['.', '*']);
    let is_word = !word.contains(['#', '*'])
        && (word.contains(char::is_lowercase)
            || word.chars().all(|next| next == '0' || next == '.')
            || (!word.contains('.') && !written.ends_with("..")));
    !is_word
}

/// Whether the runs above and below a blank line would be one board without it.
pub(super) fn are_parts_of_one(upper: &Block, lower: &Block, lower_has_lists: bool) -> bool {
    let is_lone = |part: &Block| part.rows.len() == 1;
    let is_everyday = |part: &Block| {
        is_lone(part)
            && (part.rows[0].text.as_str() == "..."
                || !(part.contents().has_ground() || looks_like_cells(part)))
    };
    // The line may have taken the place of a cell, or split a row in two.
    let is_as_wide = lower.rows.iter().take(2).any(|row| row.cells.width == upper.width())
        || (upper.width().abs_diff(lower.width()) == 1
            && [upper, lower].into_iter().any(|part| is_lone(part) && !is_everyday(part)))
        || (upper.lacks_bottom() && lower.lacks_top());
    let together = upper.contents().with(lower.contents());
    let are_prose = !looks_like_cells(upper)
        && !looks_like_cells(lower)
        && (!together.has_marble() || (is_lone(upper) && is_lone(lower)));
    if lower.is_closed() || !is_as_wide || are_prose {
        return false;
    }
    let is_scrap = |part: &Block| {
        let contents = part.contents();
        let is_more_than_a_rule =
            contents.floor || contents.has_marble() || (contents.wall && contents.goal);
        let is_word = !contents.has_ground()
            && part.rows[0].text.as_str().chars().skip(1).all(char::is_lowercase);
        is_more_than_a_rule && !is_word && (is_lone(part) || !(contents.red || contents.goal))
    };
    let need_each_other = !upper.stands_alone()
        && !lower.stands_alone()
        && !lower_has_lists
        && together.red
        && together.goal;
    let ends_with_wall = lower.rows[lower.rows.len() - 1].cells.is_wall();
    let closes_frame =
        upper.lacks_bottom() && (lower.lacks_top() || (ends_with_wall && !lower.stands_alone()));
    is_scrap(upper) || is_scrap(lower) || need_each_other || closes_frame
}

impl<R: Read> Window<R> {
    /// Even lines ahead that would be a board if their other characters were symbols.
    pub fn other_alphabet(&mut self) -> Option<Block> {
        let mut block = Block::default();
        let mut others: Vec<char> = Vec::new();
        while block.rows.len() <= MAX_SIDE
            && let Some((text, cells)) = self.grid_line(block.rows.len())
            && (block.rows.is_empty() || (cells.width == block.width() && block.adjoins(&text)))
            && others.iter().chain(&cells.unknown).unique().count() <= MOST_OTHER_SYMBOLS
        {
            others.extend(cells.unknown.iter().unique());
            block.rows.push(Row { text, cells });
            if others.is_empty() {
                return None;
            }
        }
        let [first, _, ..] = &block.rows[..] else { return None };
        // A title or a rule may happen to be as wide as the board under it.
        let recurs = |other: &char| others.iter().filter(|&next| next == other).count() > 1;
        let is_mixed = |row: &Row| row.cells.known > 0 && !row.cells.unknown.is_empty();
        let is_own_row = first
            .cells
            .unknown
            .iter()
            .all(|other| recurs(other) || (is_mixed(first) && !other.is_alphanumeric()));
        let contents = block.contents();
        let has_pieces = contents.has_marble() && (contents.goal || contents.has_ground());
        let is_board =
            is_own_row && has_pieces && block.rows.iter().any(is_mixed) && block.width() > 2;
        if is_board { Some(block) } else { None }
    }

    /// A text ahead that is one word or single cells, and no ordinary word.
    fn grid_line(&mut self, offset: usize) -> Option<(Text, Cells)> {
        let text = self
            .peek(offset)
            .filter(|text| matches!(text.shape, Shape::Other | Shape::Side(_)))?
            .clone();
        let written = text.as_str();
        let is_spaced = written
            .split([' ', '\t', ',', ';'])
            .all(|cell| cell.trim_matches(['"', '\'']).chars().count() <= 1);
        let has_lower_symbol =
            written.contains(|next: char| next.is_lowercase() && self.symbols.has(next));
        let is_word = has_lower_symbol
            && written.contains(|next: char| next.is_lowercase() && !self.symbols.has(next));
        if !is_spaced && (written.contains(is_space) || is_word) {
            return None;
        }
        let cells = text.cells(None, &self.symbols);
        Some((text, cells))
    }

    /// An error for rows that stand among other words, in the next line or the next few.
    pub fn rows_among_words(&mut self) -> Option<Error> {
        let first = self.peek(0)?.clone();
        let mut rows = rows_within(&first, &self.symbols);
        let mut lines = 1;
        while !rows.is_empty()
            && lines <= MAX_SIDE
            && let Some((next, whole)) = self.candidate(lines, None)
            && !whole.is_row()
            && let [row] = &rows_within(&next, &self.symbols)[..]
            && row.width == rows[0].width
        {
            rows.push(row.clone());
            lines += 1;
        }
        let is_even = rows.len() > 2 && rows.iter().all(|row| row.width == rows[0].width);
        if !(is_even && rows.iter().any(|row| row.contents.has_marble())) {
            return None;
        }
        self.skip(lines);
        let error =
            Error::invalid("these look like the rows of a board, but they stand among other words");
        Some(
            error
                .with_help("put each row on a line of its own, or join them with `/`")
                .at(first.excerpt(rows[0].span.clone())),
        )
    }
}

fn rows_within(text: &Text, symbols: &Symbols) -> Vec<Cells> {
    let words =
        words(&text.line, text.span.clone(), |next| !(symbols.has(next) || next.is_alphanumeric()));
    let rows = words
        .into_iter()
        .filter(|word| word.len() > 2)
        .map(|word| Cells::read(&text.line, word, symbols));
    rows.filter(|cells| {
        cells.is_row()
            && cells.contents.has_ground()
            && !text.line[cells.span.clone()].contains(char::is_lowercase)
    })
    .collect()
}

pub(super) fn lone_row(row: &Row) -> Error {
    Error::invalid("this looks like a row, but it belongs to no board")
        .with_help(
            "a board is two or more adjoining rows, each on its own line, or rows joined by `/`",
        )
        .at(row.text.excerpt(row.cells.span.clone()))
}

pub(super) fn lone_list(text: &Text) -> Error {
    Error::invalid("this list belongs to no board")
        .with_help("put it directly under the board's last row")
        .at(text.whole_excerpt())
}

pub(super) fn line_too_long(text: &Text) -> Error {
    let cause = format!("this line is past the limit of {} KiB", MAX_LINE_BYTES / 1024);
    Error::new(ErrorKind::TooLarge, cause)
        .with_help("a board file is plain text with one row on each line")
        .at(text.excerpt(0..0))
}
