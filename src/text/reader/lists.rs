//! Recognises and parses the lists of thin walls, targets and stars under a board's rows.

use itertools::Itertools;

use super::{
    Fragment, Kind, is_space,
    patterns::{CELL, ONLY_CELLS},
};
use crate::{
    board::{Cell, List, ListItem},
    error::Error,
};

/// Returns whether `text` contains the start of a cell's name, such as `r2c3`.
pub(super) fn names_a_cell(text: &str) -> bool {
    let is_digit_then_c =
        |pair: &[u8]| pair[0].is_ascii_digit() && pair[1].eq_ignore_ascii_case(&b'c');
    text.as_bytes().windows(2).any(is_digit_then_c) && CELL.is_match(text)
}

/// Splits `text` into a list's name, in lower case, and its items. If there is no colon, the items
/// start at the first name of a cell.
fn split_name(text: &str) -> (String, &str) {
    let at_cell = || text.split_at(CELL.find(text).map_or(text.len(), |cell| cell.start()));
    let (name, items) = text.split_once(':').unwrap_or_else(at_cell);
    (name.to_lowercase().split_whitespace().join(" "), items)
}

/// Returns whether `text` is a list. It may have a typo in its name or among its cells, but not in
/// both.
pub(super) fn is_list(text: &str) -> bool {
    if !text.starts_with(char::is_alphabetic)
        || !(names_a_cell(text) || text.trim_end_matches([',', ';']).ends_with(':'))
    {
        return false;
    }
    let (name, items) = split_name(text);
    let (has_cell, has_only_cells) = (names_a_cell(items), ONLY_CELLS.is_match(items));
    let is_close = |list: &str| {
        let is_short = name.split(' ').count() <= 2 && name.len() < 20 && !name.contains('=');
        is_short
            && (strsim::osa_distance(&name, list) <= 2 || name.ends_with(&list[list.len() - 5..]))
    };
    List::ALL.iter().any(|list| match name == list.name() && text.contains(':') {
        true => has_cell || has_only_cells,
        false => has_cell && has_only_cells && is_close(list.name()) && name != "start",
    })
}

/// Parses the lists in `lines`, and returns each item with the line and the word that it came from.
pub(super) fn read(lines: &[Fragment]) -> Result<Vec<(ListItem, &Fragment, &str)>, Error> {
    let (mut items, mut list) = (Vec::new(), List::Stars);
    for line in lines {
        let (name, cells) = split_name(line.text());
        let help = "the lists are `thin walls:`, `red targets:`, `blue targets:` and `stars:`";
        list = match List::ALL.into_iter().find(|list| list.name() == name) {
            _ if line.kind == Kind::ListItems => list,
            Some(list) if line.text().contains(':') => list,
            Some(_) => return line.refuse(&format!("`{name}` needs a colon"), help),
            None => return line.refuse(&format!("there is no list called `{name}`"), help),
        };
        let words = cells.split(|next| is_space(next) || matches!(next, ',' | ';'));
        for word in words.filter(|word| !word.is_empty()) {
            let error = |form| Error::invalid(format!("`{}` is not {form}", word.escape_debug()));
            let item = item(list, word).map_err(|form| error(form).at(line.excerpt(word)))?;
            items.push((item, line, word));
        }
    }
    Ok(items)
}

/// Parses `word` as an item of `list`. The error describes the form that was expected.
fn item(list: List, word: &str) -> Result<ListItem, &'static str> {
    // Word processors turn a hyphen into a dash.
    let cells: Option<Vec<Cell>> = word.split(['-', '–']).map(Cell::parse).collect();
    match (list, &cells.unwrap_or_default()[..]) {
        (List::ThinWalls, &[one, two]) => Ok(ListItem::ThinWall(one.min(two), one.max(two))),
        (List::ThinWalls, _) => Err("two cells, like `r1c1-r1c2`"),
        (List::Targets(colour), &[cell]) => Ok(ListItem::Target(cell, colour)),
        (List::Stars, &[cell]) => Ok(ListItem::Star(cell)),
        _ => Err("a cell, like `r1c2`"),
    }
}
