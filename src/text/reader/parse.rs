//! The strict parser, which turns a block into a board or reports the first fault in it.

use itertools::Itertools;
use smallvec::SmallVec;

use super::{
    CellSummary, Fragment, Kind, Symbol, layouts, lists, rows, shortcut::CleanBoard, split_cells,
};
use crate::options::Advice;
use crate::{
    Board, BoardBuilder, Cell, Error, Tile, Warning,
    board::{BoardLimits, ListItem},
    support::wording::{counted, listed},
    text::{Entry, Symbols},
};

pub(super) const SYMBOL_HELP: &str = "use `#` for a wall, `.` for floor, `O` for a hole, `R` and `B` for marbles, or name other characters";
const SIZE_HELP: &str = "a size line gives the rows and then the columns; correct it or the rows";
const WIDTH_HELP: &str = "make every row the same length";
/// The maximum number of unknown symbols that one error names.
const MAX_NAMED_SYMBOLS: usize = 12;

/// The fragments of one board, or else an error or a warning by itself. A block needs nothing more
/// from its file, so any thread can parse it.
#[derive(Default)]
pub(crate) struct Block {
    /// The board's number within the text, counted from 1.
    pub(super) number: usize,
    pub(super) title: Option<String>,
    /// The size line, if the board has one.
    pub(super) size: Option<Box<Fragment>>,
    /// The board's rows, or a single fragment that is a layout.
    pub(super) rows: Vec<Fragment>,
    pub(super) lists: Vec<Fragment>,
    /// The number of the last line and the tiles of a board that took the shortcut.
    pub(super) clean: Option<(u64, CleanBoard)>,
    /// An error that takes the place of a board, such as a failed read.
    pub(super) error: Option<Error>,
    /// A warning about text between boards. A block that has one holds nothing else.
    pub(super) warning: Option<Warning>,
    /// The error to report if the rows are valid, because a neighbouring line may be one more row.
    pub(super) ambiguity: Option<Error>,
    /// Whether the board is so far past the limit on size that its last rows were not read.
    pub(super) is_cut_off: bool,
}

impl From<Error> for Block {
    fn from(error: Error) -> Self {
        Self { error: Some(error), ..Self::default() }
    }
}

impl Block {
    /// Returns the rows and columns that the size line states. The two are swapped if the width of
    /// the first row equals the first number. `next_rows` holds the rows that may join the block.
    pub(super) fn stated_size(&self, next_rows: &[Fragment]) -> Option<(usize, usize)> {
        let (rows, cols) = self.size.as_ref()?.kind.size()?;
        let is_swapped =
            self.rows.first().or(next_rows.first()).is_some_and(|row| row.cells.width == rows);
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

    /// Removes the spaces around the rows if that leaves a complete outer wall. Even where the
    /// space is a symbol, spaces outside that wall are only indentation.
    fn trim_to_wall(&mut self, symbols: &Symbols) {
        let trimmed = |row: &Fragment| row.as_row(row.row().trim_matches(' '), symbols);
        let rows = self.rows.iter().map(trimmed).collect_vec();
        if rows::is_walled_in(&rows) && rows.iter().map(|row| row.cells.width).all_equal() {
            self.rows = rows;
        }
    }

    /// Returns whether a size line, an outer wall or the end of a layout shows that the board has
    /// all its rows.
    pub(super) fn is_closed(&self) -> bool {
        match (self.stated_size(&[]), &self.rows[..]) {
            (Some((height, _)), rows @ [_, ..]) => rows.len() >= height,
            (_, [one]) => one.kind == Kind::Layout,
            (_, rows) => rows::is_walled_in(rows),
        }
    }

    /// Returns the block's entry, unless the block is only a warning, and its warning if it has
    /// one. This moves data out of the block, so call it only once.
    pub fn parse(&mut self, symbols: &Symbols) -> (Option<Entry>, Option<Warning>) {
        let number = self.number;
        if let Some((last, CleanBoard { tiles, cols, lines, .. })) = self.clean.take() {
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
        let has_side_walls = self.rows.iter().all(|row| row.cells.has_side_walls);
        let wall_added = !(has_side_walls && rows::is_walled_in(&self.rows));
        let board = (self.check_shape(may_be_two, symbols))
            .and_then(|()| self.ambiguity.take().map_or(Ok(()), Err))
            .and_then(|()| self.build(wall_added, symbols));
        let warning = board.as_ref().ok().and_then(|_| self.possible_mistake(symbols));
        (
            Some(Entry { number, lines, board, title: self.title.take(), wall_added, is_quoted }),
            warning,
        )
    }

    /// Returns the block's first fragment.
    fn start(&self) -> &Fragment {
        self.size.as_deref().or(self.rows.first()).unwrap_or_else(|| &self.lists[0])
    }

    /// Checks that the rows are a rectangle of known symbols that agrees with any size line. If
    /// `may_be_two` is set, it also checks that they are not two boards that touch.
    fn check_shape(&self, may_be_two: bool, symbols: &Symbols) -> Result<(), Error> {
        let start = self.start();
        if self.rows.is_empty() {
            return start
                .refuse("this list belongs to no board", "put it directly under the last row");
        }
        if let Some(gap) = self.rows.iter().position(|row| row.kind == Kind::Blank) {
            let cause = "a blank line separates this row from the rest of its board";
            return self.rows[gap + 1].refuse(cause, "remove it, or give the board a size line");
        }
        let stated_size = self.written_size().filter(|_| !self.is_size_swapped());
        let (height, width) = stated_size.unwrap_or((self.rows.len(), self.rows[0].cells.width));
        if let Err(mut error) = BoardLimits::ANY.check_size(height, width) {
            if self.is_cut_off && stated_size.is_none() {
                error = error.with_help("any further rows were not counted");
            }
            return Err(error.at(start.excerpt(start.row())));
        }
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

    /// Returns a warning if the board is valid but may not be what its author meant.
    fn possible_mistake(&self, symbols: &Symbols) -> Option<Warning> {
        if self.is_size_swapped() {
            let message = "this size line gives the columns before the rows, and is read that way";
            return Some(Warning::new(self.start().line.number, message));
        }
        let mut seen: SmallVec<[&str; 16]> = SmallVec::new();
        let is_given = |cell: &str| symbols.given().any(|given| given == cell);
        let are_alike = |a, b| symbols.get(a) == symbols.get(b) && !(is_given(a) && is_given(b));
        for row in &self.rows {
            let warning = |message| Some(Warning::new(row.line.number, message));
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

/// Returns an error if `row` has a cell that is empty or not a symbol. The error names the unknown
/// symbols of all the rows in `below`, which starts with `row`.
fn check_cells(row: &Fragment, below: &[Fragment], symbols: &Symbols) -> Result<(), Error> {
    let is_bad = |cell: &&str| symbols.get(cell).is_none();
    let Some(bad_cell) = split_cells(row.row(), symbols).into_iter().find(is_bad) else {
        return Ok(());
    };
    let describe = |cell: &str| match cell.chars().find(|next| !next.is_ascii_graphic()) {
        None => format!("`{cell}`"),
        Some(odd) => format!("`{}` (U+{:04X})", cell.escape_debug(), u32::from(odd)),
    };
    let cells = below.iter().flat_map(|row| split_cells(row.row(), symbols));
    let unknown = cells.filter(|cell| is_bad(cell) && !cell.is_empty()).unique();
    let names = unknown.take(MAX_NAMED_SYMBOLS).map(describe).collect_vec();
    let symbol_help = Advice::with(SYMBOL_HELP, &["symbols"]);
    let (cause, help) = match (bad_cell, &names[..]) {
        ("", _) => ("empty cell inside a row".to_owned(), "write `.` for floor".into()),
        (_, [name]) => (format!("unknown symbol {name}"), symbol_help),
        _ => (format!("unknown symbols {}", listed(&names)), symbol_help),
    };
    Err(Error::invalid(cause).with_help(help).at(row.excerpt(bad_cell)))
}

/// Returns an error if `rows` look like two boards, side by side or one above the other. With no
/// size line, two boards that touch can form one rectangle.
fn check_is_one_board(rows: &[Fragment], symbols: &Symbols) -> Result<(), Error> {
    let help = "leave a blank line between one board and the next; if it is one board, give it a size line";
    for gap in [" ", "  ", "\t", ",", ";"] {
        let left =
            |row: &Fragment| Some(CellSummary::of(row.row().split_once(gap)?.0, symbols).width);
        if let Ok(Some(left @ 2..)) = rows.iter().map(left).all_equal_value()
            && left + 2 <= rows[0].cells.width
        {
            return rows[0].refuse("these rows look like boards side by side", help);
        }
    }
    for (upper, lower) in (1..rows.len()).map(|index| rows.split_at(index)) {
        let has_two_walls = upper[upper.len() - 1].cells.is_wall() && lower[0].cells.is_wall();
        if has_two_walls && rows::could_be_whole_board(upper) && rows::could_be_whole_board(lower) {
            return lower[0].refuse("a second board seems to start here, with no gap", help);
        }
    }
    Ok(())
}
