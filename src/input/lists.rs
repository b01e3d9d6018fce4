//! The lists under a board's rows: knowing one, and reading its items.

use std::ops::Range;

use super::{shape::words, symbols::is_space};
use crate::{
    board::{Cell, List},
    error::Error,
};

pub(super) enum Item {
    ThinWall(Cell, Cell),
    Target(Cell, crate::board::Colour),
    Star(Cell),
}

fn is_gap(character: char) -> bool {
    is_space(character) || matches!(character, ',' | ';')
}

fn starts_like_cell(word: &str) -> bool {
    matches!(word.as_bytes(), [b'r' | b'R', b'0'..=b'9', ..]) && word.contains(['c', 'C'])
}

/// The name in lower case, and where the items start. Without a colon they start at the first cell.
fn split_name(text: &str) -> Option<(String, usize)> {
    let (end, items) = match text.find(':') {
        Some(colon) => (colon, colon + 1),
        None => {
            let words = words(text, 0..text.len(), is_gap);
            let first_cell =
                words.iter().take(3).position(|word| starts_like_cell(&text[word.clone()]))?;
            let rest = &words[first_cell..];
            rest.iter()
                .all(|word| starts_like_cell(&text[word.clone()]))
                .then_some((rest[0].start, rest[0].start))?
        }
    };
    let name: Vec<&str> = text[..end].split(is_space).filter(|word| !word.is_empty()).collect();
    Some((name.join(" ").to_lowercase(), items))
}

fn nearest_list(name: &str) -> List {
    let distance = |list: &List| strsim::damerau_levenshtein(name, list.name());
    List::ALL.into_iter().min_by_key(distance).unwrap_or(List::Stars)
}

/// Whether a part of a layout is meant as a list, whatever its name.
pub(super) fn has_list_form(text: &str) -> bool {
    text.split_once(':')
        .is_some_and(|(name, _)| name.len() > 3 && name.starts_with(char::is_alphabetic))
        || is_list(text)
}

/// Whether a line is meant as a list. `Stars: 3` and `Start: r1c1` are prose.
pub(super) fn is_list(text: &str) -> bool {
    if !text.starts_with(char::is_alphabetic) {
        return false;
    }
    let Some((name, start)) = split_name(text) else { return false };
    let items: Vec<&str> = text[start..].split(is_gap).filter(|item| !item.is_empty()).collect();
    let names_a_cell = items.iter().any(|item| starts_like_cell(item));
    let nearest = nearest_list(&name).name();
    if name == nearest {
        let numbers = items.iter().filter(|item| item.contains(|next: char| next.is_ascii_digit()));
        let is_rating =
            numbers.count() <= 1 && !items.iter().any(|item| item.starts_with(['r', 'R']));
        return items.is_empty() || names_a_cell || !is_rating;
    }
    let is_akin = name.split([' ', '_', '-']).count() <= 2
        && (["wall", "target", "stars"].iter().any(|word| name.contains(word))
            || strsim::damerau_levenshtein(&name, nearest) <= 2);
    names_a_cell && is_akin && !name.starts_with("start")
}

/// Whether `word` goes on with the lists of a layout that stands among other words.
pub(super) fn goes_on(layout: &str, word: &str) -> bool {
    let last_line = layout.rsplit('/').next().unwrap_or_default();
    match last_line {
        "thin" | "red" | "blue" => word.ends_with(':'),
        _ => last_line.contains(':') && starts_like_cell(word),
    }
}

/// Something, and its place in the line.
type Placed<T> = (T, Range<usize>);

/// Each item with its place in the line, or an error with the place of its cause.
pub(super) fn read(line: &str, span: Range<usize>) -> Result<Vec<Placed<Item>>, Placed<Error>> {
    let text = &line[span.clone()];
    let (name, start) = split_name(text).unwrap_or((text.to_owned(), text.len()));
    let list = nearest_list(&name);
    if name != list.name() || !text.contains(':') {
        let cause = match name == list.name() {
            true => format!("`{name}` needs a colon"),
            false => format!("there is no list called `{name}`"),
        };
        let help = "the lists are `thin walls:`, `red targets:`, `blue targets:` and `stars:`";
        return Err((
            Error::invalid(cause).with_help(help),
            span.start..span.start + text[..start].trim_end().len(),
        ));
    }
    let read_item = |place: Range<usize>| {
        let word = &line[place.clone()];
        let (item, form) = match list {
            List::ThinWalls => (thin_wall(word), "two cells, like `r1c1-r1c2`"),
            List::Targets(colour) => {
                (Cell::parse(word).map(|cell| Item::Target(cell, colour)), "a cell, like `r1c2`")
            }
            List::Stars => (Cell::parse(word).map(Item::Star), "a cell, like `r1c2`"),
        };
        match item {
            Some(item) => Ok((item, place)),
            None => {
                Err((Error::invalid(format!("`{}` is not {form}", word.escape_debug())), place))
            }
        }
    };
    words(line, span.start + start..span.end, is_gap).into_iter().map(read_item).collect()
}

fn thin_wall(word: &str) -> Option<Item> {
    // Word processors turn a hyphen into a dash.
    let (first, second) = word.split_once(['-', '–'])?;
    Some(Item::ThinWall(Cell::parse(first)?, Cell::parse(second)?))
}
