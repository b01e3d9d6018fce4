//! The strict parser: from a block to a board, or to the first thing that is wrong with it.

use itertools::Itertools;
use smallvec::SmallVec;

use super::{Cells, Fragment, Kind, Symbol, layouts, lists, rows, shortcut::Clean, split_cells};
use crate::options::Advice;
use crate::{
    Board, BoardBuilder, Cell, Error, Tile, Warning,
    board::{ListItem, check_size},
    support::wording::{counted, listed},
    text::{Entry, Symbols},
};

pub(super) const SYMBOL_HELP: &str = "use `#` for a wall, `.` for floor, `O` for a hole, `R` and `B` for marbles, or name other characters";
const SIZE_HELP: &str = "a size line gives the rows and then the columns; correct it or the rows";
const WIDTH_HELP: &str = "make every row the same length";
/// An error names at most this many unknown symbols.
const MAX_NAMED_SYMBOLS: usize = 12;

/// The fragments of one board. It needs nothing more of its file, so any thread can parse it.
#[derive(Default)]
pub(crate) struct Block {
    /// Which board of the text it is, from 1.
    pub(super) number: usize,
    pub(super) title: Option<String>,
    pub(super) size: Option<Box<Fragment>>,
    /// Its rows, or one layout.
    pub(super) rows: Vec<Fragment>,
    pub(super) lists: Vec<Fragment>,
    /// A board that took the short cut, and its last line.
    pub(super) clean: Option<(u64, Clean)>,
    /// Either of these can stand in a block's place.
    pub(super) error: Option<Error>,
    pub(super) warning: Option<Warning>,
    /// The error for a board whose rows are sound, but may not be all of its rows.
    pub(super) ambiguity: Option<Error>,
}

impl From<Error> for Block {
    fn from(error: Error) -> Self {
        Self { error: Some(error), ..Self::default() }
    }
}

impl Block {
    /// Returns the rows and columns of the size line. They are swapped if the first row fits them
    /// only that way round. `coming` holds the rows that may join the block next.
    pub(super) fn stated_size(&self, coming: &[Fragment]) -> Option<(usize, usize)> {
        let (rows, cols) = self.size.as_ref()?.kind.size()?;
        let is_swapped =
            self.rows.first().or(coming.first()).is_some_and(|row| row.cells.width == rows);
        Some(if is_swapped { (cols, rows) } else { (rows, cols) })
    }

    /// Returns the size line's two numbers in the order in which they are written.
    fn written_size(&self) -> Option<(usize, usize)> {
        self.size.as_ref()?.kind.size()
    }

    /// Returns whether the rows fit the size line only if it gives the columns first.
    fn is_size_swapped(&self) -> bool {
        self.written_size().is_some_and(|(cols, rows)| {
            rows != cols
                && self.rows.len() == rows
                && self.rows.iter().all(|row| row.cells.width == cols)
        })
    }

    /// Where the space is a symbol, the spaces outside a closed wall are still only indentation.
    fn trim_to_wall(&mut self, symbols: &Symbols) {
        let trimmed = |row: &Fragment| row.as_row(row.row().trim_matches(' '), symbols);
        let rows = self.rows.iter().map(trimmed).collect_vec();
        if rows::is_walled_in(&rows) && rows.iter().map(|row| row.cells.width).all_equal() {
            self.rows = rows;
        }
    }

    /// Whether a size line, an outer wall or the end of a layout shows that it is whole.
    pub(super) fn is_closed(&self) -> bool {
        match (self.stated_size(&[]), &self.rows[..]) {
            (Some((height, _)), rows @ [_, ..]) => rows.len() >= height,
            (_, [one]) => one.kind == Kind::Layout,
            (_, rows) => rows::is_walled_in(rows),
        }
    }

    /// It takes what it needs out of the block.
    pub fn parse(&mut self, symbols: &Symbols) -> (Option<Entry>, Option<Warning>) {
        let number = self.number;
        if let Some((last, Clean { tiles, cols, lines, .. })) = self.clean.take() {
            let rows = tiles.len() / cols;
            let builder = BoardBuilder::with_tiles(tiles, rows, cols);
            let (lines, board) =
                (last + 1 - lines..=last, builder.finish().map_err(|fault| fault.error));
            return (
                Some(Entry {
                    number,
                    lines,
                    board,
                    title: self.title.take(),
                    wall_added: false,
                    is_quoted: false,
                }),
                None,
            );
        }
        let Some(last) = self.lists.last().or(self.rows.last()) else {
            let lines = self.error.as_ref().and_then(Error::line).map_or(1..=1, |line| line..=line);
            let failed = |error| Entry {
                number,
                lines,
                board: Err(error),
                title: None,
                wall_added: false,
                is_quoted: false,
            };
            return (self.error.take().map(failed), self.warning.take());
        };
        let lines = self.start().line.number..=last.line.number;
        let is_quoted = self.rows.iter().any(|row| row.is_in_literal);
        let may_be_two = self.size.is_none() && self.rows.len() > 1;
        if let ([layout @ Fragment { kind: Kind::Layout, .. }], None) = (&self.rows[..], &self.size)
        {
            (self.rows, self.lists) = layouts::parts(layout, symbols);
        }
        if symbols.has(' ') {
            self.trim_to_wall(symbols);
        }
        let has_sides = self.rows.iter().all(|row| row.cells.has_sides);
        let wall_added = !(has_sides && rows::is_walled_in(&self.rows));
        let board = (self.check_shape(may_be_two, symbols))
            .and_then(|()| self.ambiguity.take().map_or(Ok(()), Err))
            .and_then(|()| self.build(wall_added, symbols));
        let warning = board.as_ref().ok().and_then(|_| self.doubt(symbols));
        (
            Some(Entry { number, lines, board, title: self.title.take(), wall_added, is_quoted }),
            warning,
        )
    }

    fn start(&self) -> &Fragment {
        self.size.as_deref().or(self.rows.first()).unwrap_or_else(|| &self.lists[0])
    }

    fn check_shape(&self, may_be_two: bool, symbols: &Symbols) -> Result<(), Error> {
        let start = self.start();
        if self.rows.is_empty() {
            return start
                .refuse("this list belongs to no board", "put it directly under the last row");
        }
        if let Some(gap) = self.rows.iter().position(|row| row.kind == Kind::Blank) {
            let cause = "a blank line parts this row from the rest of its board";
            return self.rows[gap + 1].refuse(cause, "remove it, or give the board a size line");
        }
        let stated_size = self.written_size().filter(|_| !self.is_size_swapped());
        let (height, width) = stated_size.unwrap_or((self.rows.len(), self.rows[0].cells.width));
        check_size(height, width).map_err(|error| error.at(start.excerpt(start.row())))?;
        let stated = || format!("the size line states {}", counted(height, "row"));
        let has = |row: &Fragment| format!("this row has {}", counted(row.cells.width, "cell"));
        for (index, row) in self.rows.iter().enumerate() {
            if !row.is_whole() || row.cells.unknown > 0 || row.row().contains([',', ';', '\t']) {
                check_cells(row, &self.rows[index..], symbols)?;
            }
            let (cause, help) = match index {
                _ if index == height => (format!("{}, but here is another", stated()), SIZE_HELP),
                _ if row.cells.width == width => continue,
                0 => (format!("{}, but the size line states {width}", has(row)), SIZE_HELP),
                1 => (format!("{}, but the one above has {width}", has(row)), WIDTH_HELP),
                _ => (format!("{}, but those above have {width}", has(row)), WIDTH_HELP),
            };
            let length = |row: &Fragment| row.text().chars().count();
            let has_gaps = row.text().contains(' ') && self.rows.iter().map(length).all_equal();
            let help = match has_gaps {
                true => {
                    Advice::with_value("if the spaces are floor, say so", "symbols", "floor=space")
                }
                false => help.into(),
            };
            return row.refuse(&cause, help);
        }
        if self.rows.len() < height {
            let cause = format!("{}, but the board has {}", stated(), self.rows.len());
            return start.refuse(&cause, SIZE_HELP);
        }
        if may_be_two { check_is_one_board(&self.rows, symbols) } else { Ok(()) }
    }

    fn build(&self, wall_added: bool, symbols: &Symbols) -> Result<Board, Error> {
        let margin = usize::from(wall_added);
        let (height, width) = (self.rows.len() + 2 * margin, self.rows[0].cells.width + 2 * margin);
        let (mut tiles, mut items) = (vec![Tile::Wall; height * width], Vec::new());
        for (index, row) in (margin..).zip(&self.rows) {
            let cells = split_cells(row.row(), symbols).into_iter();
            for (col, symbol) in (margin..).zip(cells.filter_map(|cell| symbols.get(cell))) {
                let cell = Cell::new(index, col);
                let (tile, item) = match symbol {
                    Symbol::Tile(tile) => (tile, None),
                    Symbol::Target(colour) => (Tile::Floor, Some(ListItem::Target(cell, colour))),
                    Symbol::Star => (Tile::Floor, Some(ListItem::Star(cell))),
                };
                tiles[index * width + col] = tile;
                items.extend(item.map(|item| (item, row, row.row())));
            }
        }
        items.extend(lists::read(&self.lists)?);

        let mut builder = BoardBuilder::with_tiles(tiles, height, width);
        items.iter().for_each(|&(item, ..)| builder.add(item));
        builder.finish().map_err(|fault| {
            let culprit = items.iter().rfind(|item| Some(item.0) == fault.culprit);
            let start = self.start().excerpt(self.start().row());
            fault.error.at(culprit.map_or(start, |(_, line, word)| line.excerpt(word)))
        })
    }

    /// Why a board that can be read may not be what was meant.
    fn doubt(&self, symbols: &Symbols) -> Option<Warning> {
        if self.is_size_swapped() {
            let doubt = "this size line gives the columns before the rows, and is read that way";
            return Some(Warning::new(self.start().line.number, doubt));
        }
        let mut seen: SmallVec<[&str; 16]> = SmallVec::new();
        let is_given = |cell: &str| symbols.given().any(|given| given == cell);
        let are_alike = |a, b| symbols.get(a) == symbols.get(b) && !(is_given(a) && is_given(b));
        for row in &self.rows {
            let warning = |doubt| Some(Warning::new(row.line.number, doubt));
            if row.marks != self.rows[0].marks {
                return warning("only some rows are in a comment, and all are read".to_owned());
            }
            for cell in split_cells(row.row(), symbols) {
                match seen.iter().find(|&&other| other == cell || are_alike(other, cell)) {
                    Some(&other) if other == cell => {}
                    Some(other) => return warning(format!("`{other}` and `{cell}` mean the same")),
                    None => seen.push(cell),
                }
            }
        }
        None
    }
}

/// Refuses a row that is not all symbols, and names the unknown ones of those `below` it too.
fn check_cells(row: &Fragment, below: &[Fragment], symbols: &Symbols) -> Result<(), Error> {
    let is_flaw = |cell: &&str| symbols.get(cell).is_none();
    let Some(flaw) = split_cells(row.row(), symbols).into_iter().find(is_flaw) else {
        return Ok(());
    };
    let describe = |cell: &str| match cell.chars().find(|next| !next.is_ascii_graphic()) {
        None => format!("`{cell}`"),
        Some(odd) => format!("`{}` (U+{:04X})", cell.escape_debug(), u32::from(odd)),
    };
    let cells = below.iter().flat_map(|row| split_cells(row.row(), symbols));
    let unknown = cells.filter(|cell| is_flaw(cell) && !cell.is_empty()).unique();
    let names = unknown.take(MAX_NAMED_SYMBOLS).map(describe).collect_vec();
    let symbol_help = Advice::with(SYMBOL_HELP, &["symbols"]);
    let (cause, help) = match (flaw, &names[..]) {
        ("", _) => ("empty cell inside a row".to_owned(), "write `.` for floor".into()),
        (_, [name]) => (format!("unknown symbol {name}"), symbol_help),
        _ => (format!("unknown symbols {}", listed(&names)), symbol_help),
    };
    Err(Error::invalid(cause).with_help(help).at(row.excerpt(flaw)))
}

/// With no size line, two boards can stand so close that they make one rectangle.
fn check_is_one_board(rows: &[Fragment], symbols: &Symbols) -> Result<(), Error> {
    let help = "leave a blank line between one board and the next; if it is one board, give it a size line";
    for gap in [" ", "  ", "\t", ",", ";"] {
        let left = |row: &Fragment| Some(Cells::of(row.row().split_once(gap)?.0, symbols).width);
        if let Ok(Some(left @ 2..)) = rows.iter().map(left).all_equal_value()
            && left + 2 <= rows[0].cells.width
        {
            return rows[0].refuse("these rows look like boards side by side", help);
        }
    }
    for (upper, lower) in (1..rows.len()).map(|index| rows.split_at(index)) {
        let has_two_walls = upper[upper.len() - 1].cells.is_wall() && lower[0].cells.is_wall();
        if has_two_walls && rows::stand_alone(upper) && rows::stand_alone(lower) {
            return lower[0].refuse("a second board seems to start here, with no gap", help);
        }
    }
    Ok(())
}
