//! The strict parser: from a block to a board, or to the first thing that is wrong with it.

use std::ops::Range;

use itertools::Itertools;

use super::{
    block::{Block, Row, contents_of},
    cells::Flaw,
    lists::{self, Item},
    shape::Shape,
    symbols::Symbol,
    text::Text,
};
use crate::{
    board::{Board, BoardBuilder, Cell, ListItem, Tile, check_size},
    error::Error,
    wording::{counted, listed},
};

pub(super) const SYMBOL_HELP: &str = "use `#` for a wall, `.` for floor, `O` for a hole, `R` and `B` for marbles, or name other characters with --symbols";

pub(super) struct Parsed {
    pub board: Board,
    pub wall_added: bool,
}

pub(super) fn parse(mut block: Block) -> Result<Parsed, Error> {
    check_shape(&mut block)?;
    let (rows, cols) = (block.height(), block.width());
    let tiles = block.clean_tiles.take().unwrap_or_else(|| {
        block.rows.iter().flat_map(|row| &row.cells.symbols).map(|symbol| symbol.tile()).collect()
    });
    let wall_added = !is_walled_in(&tiles, cols);
    let mut builder = match wall_added {
        true => BoardBuilder::with_tiles(with_outer_wall(&tiles, cols), rows + 2, cols + 2),
        false => BoardBuilder::with_tiles(tiles, rows, cols),
    };

    let items = items(&block, usize::from(wall_added))?;
    for (item, ..) in &items {
        match *item {
            Item::ThinWall(one, other) => builder.add_thin_wall(one, other),
            Item::Target(cell, colour) => builder.add_target(cell, colour),
            Item::Star(cell) => builder.add_star(cell),
        };
    }
    match builder.finish() {
        Ok(board) => Ok(Parsed { board, wall_added }),
        Err(fault) => {
            let items = items.into_iter();
            let culprit = match fault.culprit {
                Some(ListItem::ThinWall(n)) => {
                    items.filter(|(item, ..)| matches!(item, Item::ThinWall(..))).nth(n)
                }
                Some(ListItem::Target(n)) => {
                    items.filter(|(item, ..)| matches!(item, Item::Target(..))).nth(n)
                }
                Some(ListItem::Star(n)) => {
                    items.filter(|(item, ..)| matches!(item, Item::Star(_))).nth(n)
                }
                None => None,
            };
            let place = match (culprit, &block.size) {
                (Some((_, text, span)), _) => text.excerpt(span),
                (None, Some(size)) => size.text.whole_excerpt(),
                (None, None) => block.rows[0].text.excerpt(block.rows[0].cells.span.clone()),
            };
            Err(fault.error.at(place))
        }
    }
}

/// An item, with the text that gives it and its place there.
type WrittenItem<'a> = (Item, &'a Text, Range<usize>);

/// The targets and stars that are drawn in the rows, and then the items of the lists.
fn items(block: &Block, margin: usize) -> Result<Vec<WrittenItem<'_>>, Error> {
    let mut items = Vec::new();
    for (row, Row { text, cells }) in (margin..).zip(&block.rows) {
        for (col, &symbol) in (margin..).zip(&cells.symbols) {
            let item = match symbol {
                Symbol::Target(colour) => Item::Target(Cell::new(row, col), colour),
                Symbol::Star => Item::Star(Cell::new(row, col)),
                Symbol::Tile(_) => continue,
            };
            items.push((item, text, cells.span.clone()));
        }
    }
    for text in &block.lists {
        let listed = lists::read(&text.line, text.span.clone());
        let listed = listed.map_err(|(error, span)| error.at(text.excerpt(span)))?;
        items.extend(listed.into_iter().map(|(item, span)| (item, text, span)));
    }
    Ok(items)
}

fn check_shape(block: &mut Block) -> Result<(), Error> {
    if let Some(size) = &block.size {
        check_size(size.rows, size.cols).map_err(|error| error.at(size.text.whole_excerpt()))?;
    }
    if let Some(fault) = block.fault.take() {
        return Err(fault);
    }
    let before = block.height() - block.rows.len();
    for (number, row) in (before + 1..).zip(&block.rows) {
        check_row(block, row, number)?;
    }
    match &block.size {
        Some(size) if block.missing_rows() > 0 => {
            let (stated, found) = (counted(size.rows, "row"), block.height());
            let error =
                Error::invalid(format!("the size line states {stated}, but the board has {found}"));
            Err(error
                .with_help("add the missing rows, or correct the size")
                .at(size.text.whole_excerpt()))
        }
        None if block.first_text().shape != Shape::Layout => check_is_one_board(&block.rows),
        _ => Ok(()),
    }
}

/// `number` counts from 1.
fn check_row(block: &Block, Row { text, cells }: &Row, number: usize) -> Result<(), Error> {
    let at_row = |error: Error| error.at(text.excerpt(cells.span.clone()));
    match cells.flaw.clone() {
        Some(Flaw::Unknown(span)) => return Err(unknown_symbols(block).at(text.excerpt(span))),
        Some(Flaw::Empty(span)) => {
            let error = Error::invalid("empty cell inside a row").with_help("write `.` for floor");
            return Err(error.at(text.excerpt(span)));
        }
        None => {}
    }
    if let Some(size) = block.size.as_ref().filter(|size| number > size.rows) {
        let cause =
            format!("the size line states {}, but here is another", counted(size.rows, "row"));
        let help = format!(
            "correct the size on line {}, or leave a blank line where the board ends",
            size.text.number
        );
        return Err(at_row(Error::invalid(cause).with_help(help)));
    }
    let cols = block.width();
    if cells.width != cols {
        let (other, help) = match (&block.size, number) {
            (Some(_), 1) => {
                ("the size line states", "the size line gives the rows first, then the columns")
            }
            (_, 2) => ("the one above has", "make every row the same length"),
            _ => ("those above have", "make every row the same length"),
        };
        let cause = format!("this row has {}, but {other} {cols}", counted(cells.width, "cell"));
        return Err(at_row(Error::invalid(cause).with_help(help)));
    }
    check_size(number, cols).map_err(at_row)
}

fn unknown_symbols(block: &Block) -> Error {
    let describe = |&character: &char| match character.is_ascii_graphic() {
        true => format!("`{character}`"),
        false => format!("`{}` (U+{:04X})", character.escape_debug(), u32::from(character)),
    };
    let unknown = block.rows.iter().flat_map(|row| &row.cells.unknown).unique();
    let names: Vec<String> = unknown.take(6).map(describe).collect();
    let plural = if names.len() == 1 { "" } else { "s" };
    Error::invalid(format!("unknown symbol{plural} {}", listed(&names))).with_help(SYMBOL_HELP)
}

/// With no size line, two boards can stand so close that they make one rectangle.
fn check_is_one_board(rows: &[Row]) -> Result<(), Error> {
    let at = |row: &Row, error: Error| Err(error.at(row.text.excerpt(row.cells.span.clone())));
    let is_in_every_row = |column: &usize| {
        rows.iter().all(|row| row.cells.columns_after_wide_gaps().contains(column))
    };
    let inner = 2..rows[0].cells.width.saturating_sub(1);
    if rows[0]
        .cells
        .columns_after_wide_gaps()
        .any(|column| inner.contains(&column) && is_in_every_row(&column))
    {
        let error =
            Error::invalid("a gap runs down these rows, so they look like boards side by side");
        return at(
            &rows[0],
            error.with_help("put one under the other; if it is one board, give it a size line"),
        );
    }
    let is_board = |part: &[Row]| contents_of(part).has_marble() && contents_of(part).goal;
    for (index, (upper, lower)) in rows.iter().tuple_windows().enumerate() {
        let (above, below) = rows.split_at(index + 1);
        if upper.cells.is_wall() && lower.cells.is_wall() && is_board(above) && is_board(below) {
            let error = Error::invalid("a second board seems to start here, with no gap");
            return at(
                lower,
                error.with_help(
                    "leave a blank line between them; if it is one board, give it a size line",
                ),
            );
        }
    }
    Ok(())
}

fn is_walled_in(tiles: &[Tile], cols: usize) -> bool {
    let is_wall = |row: &[Tile]| row.iter().all(|&tile| tile == Tile::Wall);
    is_wall(&tiles[..cols])
        && is_wall(&tiles[tiles.len() - cols..])
        && tiles.chunks(cols).all(|row| row[0] == Tile::Wall && row[cols - 1] == Tile::Wall)
}

fn with_outer_wall(tiles: &[Tile], cols: usize) -> Vec<Tile> {
    let mut walled = vec![Tile::Wall; (tiles.len() / cols + 2) * (cols + 2)];
    for (row, walled) in tiles.chunks(cols).zip(walled.chunks_mut(cols + 2).skip(1)) {
        walled[1..=cols].copy_from_slice(row);
    }
    walled
}
