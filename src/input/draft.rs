//! A board being put together row by row, and the first thing wrong with it.

use super::{
    Entry,
    cells::{Cells, Flaw},
    line::Line,
    lines::MAX_LINE_BYTES,
};
use crate::{
    board::{self, Board, MAX_SIDE, Tile},
    error::{Error, ErrorKind, Excerpt},
    wording::counted,
};

const SYMBOL_HELP: &str =
    "use `#` for a wall, `.` for floor, `O` for a hole, `R` and `B` for marbles";

pub(super) struct Draft {
    /// The size line, or else the first row.
    heading: Excerpt,
    /// The rows that the size line states.
    pub stated_rows: Option<usize>,
    /// The columns that the size line states, or else those of the first row.
    pub cols: usize,
    /// The comment mark that its lines start with.
    pub comment: Option<char>,
    pub rows: usize,
    tiles: Vec<Tile>,
    /// The first fault. Later ones usually follow from it.
    fault: Option<Error>,
    has_clean_row: bool,
    has_wall_or_floor: bool,
    has_marble: bool,
    has_hole: bool,
    /// Whether the first and the latest row are all wall.
    pub top_is_wall: bool,
    bottom_is_wall: bool,
    has_open_side: bool,
    /// Whether a blank line came just before the latest row.
    pub is_double_spaced: bool,
}

impl Draft {
    pub fn sized(size_line: Line, rows: usize, cols: usize) -> Self {
        let comment = size_line.mark;
        let mut draft = Self::new(size_line.into_excerpt(), cols, comment);
        draft.stated_rows = Some(rows);
        draft.fault =
            board::check_size(rows, cols).err().map(|error| error.at(draft.heading.clone()));
        draft
    }

    /// Fills a sized draft with rows that are known to be clean.
    pub fn with_all_rows(self, tiles: Vec<Tile>) -> Self {
        Self { rows: tiles.len() / self.cols, tiles, ..self }
    }

    pub fn without_size(line: &Line, first_row: &Cells) -> Self {
        Self::new(line.excerpt(first_row.span.clone()), first_row.width, line.comment_mark())
    }

    fn new(heading: Excerpt, cols: usize, comment: Option<char>) -> Self {
        Self {
            heading,
            stated_rows: None,
            cols,
            comment,
            rows: 0,
            tiles: Vec::new(),
            fault: None,
            has_clean_row: false,
            has_wall_or_floor: false,
            has_marble: false,
            has_hole: false,
            top_is_wall: false,
            bottom_is_wall: false,
            has_open_side: false,
            is_double_spaced: false,
        }
    }

    /// How many of its stated rows are still to come.
    pub fn missing_rows(&self) -> usize {
        self.stated_rows.map_or(0, |stated| stated.saturating_sub(self.rows))
    }

    /// Whether it has a top wall and side walls that no bottom wall has closed.
    pub fn is_open_frame(&self) -> bool {
        self.top_is_wall && !self.has_open_side && !self.bottom_is_wall
    }

    /// Whether it is more than prose.
    pub fn is_board(&self) -> bool {
        let is_plain = self.rows >= 2 && self.has_clean_row && (self.has_marble || self.has_hole);
        // Such as a board with another symbol for floor in every row.
        let is_damaged_throughout = self.rows >= 3 && self.has_marble && self.has_hole;
        self.stated_rows.is_some()
            || (self.has_wall_or_floor && (is_plain || is_damaged_throughout))
    }

    pub fn add_row(&mut self, line: &Line, cells: &Cells) {
        self.rows += 1;
        self.has_clean_row |= cells.is_row();
        self.has_wall_or_floor |= cells.has_wall_or_floor;
        self.has_marble |= cells.has_marble;
        self.has_hole |= cells.has_hole;
        self.bottom_is_wall = cells.is_wall();
        self.has_open_side |= cells.is_row() && !cells.is_walled_in();
        self.top_is_wall |= self.rows == 1 && self.bottom_is_wall;
        if self.fault.is_none() {
            self.fault = self.check_row(line, cells).err();
        }
        if self.fault.is_none() {
            self.tiles.extend(&cells.tiles);
        }
    }

    /// Adds a row that a blank line parts from the others, with no size line to join them.
    pub fn add_parted_row(&mut self, line: &Line) {
        let cells = line.cells(self.comment);
        let error = Error::invalid("a blank line parts this row from the rest of its board");
        let error = error.with_help("remove it, or give the board a size line");
        self.fault.get_or_insert(error.at(line.excerpt(cells.span.clone())));
        self.add_row(line, &cells);
    }

    /// Counts a line too long to read as one of the rows.
    pub fn add_long_row(&mut self, line: &Line) {
        self.rows += 1;
        self.fault.get_or_insert_with(|| line_too_long(line));
    }

    fn check_row(&self, line: &Line, cells: &Cells) -> Result<(), Error> {
        let at_row = |error: Error| error.at(line.excerpt(cells.span.clone()));
        match cells.flaw.clone() {
            Some(Flaw::Unknown(character, span)) => {
                let error = Error::invalid(format!("unknown symbol {}", describe(character)));
                return Err(error.with_help(SYMBOL_HELP).at(line.excerpt(span)));
            }
            Some(Flaw::Empty(span)) => {
                let error =
                    Error::invalid("empty cell inside a row").with_help("write `.` for floor");
                return Err(error.at(line.excerpt(span)));
            }
            None => {}
        }
        if let Some(stated) = self.stated_rows.filter(|&stated| self.rows > stated) {
            let cause =
                format!("the size line states {}, but here is another", counted(stated, "row"));
            let help = format!(
                "correct the size on line {}, or leave a blank line where the board ends",
                self.heading.line
            );
            return Err(at_row(Error::invalid(cause).with_help(help)));
        }
        if cells.width != self.cols {
            let (found, cols) = (counted(cells.width, "cell"), self.cols);
            let error = match (self.stated_rows, self.rows) {
                (Some(_), 1) => {
                    Error::invalid(format!("this row has {found}, but the size line states {cols}"))
                        .with_help("the size line gives the rows first, then the columns")
                }
                (_, 2) => {
                    Error::invalid(format!("this row has {found}, but the one above has {cols}"))
                        .with_help("make every row the same length")
                }
                _ => Error::invalid(format!("this row has {found}, but those above have {cols}"))
                    .with_help("make every row the same length"),
            };
            return Err(at_row(error));
        }
        board::check_size(self.rows, self.cols).map_err(at_row)
    }

    /// Whether it is a board so large that the rest need not be read before saying so.
    pub fn is_oversized(&self) -> bool {
        let is_past_limit =
            |fault: &Error| fault.kind() == ErrorKind::TooLarge || self.rows > MAX_SIDE;
        self.fault.as_ref().is_some_and(is_past_limit) && self.is_board()
    }

    /// Its fault as an entry. The draft can go on taking rows, which are then thrown away.
    pub fn take_fault(&mut self) -> Option<Entry> {
        let fault = self.fault.as_mut()?;
        let error = std::mem::replace(fault, Error::invalid("already reported"));
        Some(Entry::failed(self.heading.line, error))
    }

    pub fn finish(mut self) -> Entry {
        if let Some(entry) = self.take_fault() {
            return entry;
        }
        let line = self.heading.line;
        if let Some(stated) = self.stated_rows.filter(|&stated| self.rows < stated) {
            let cause = format!(
                "the size line states {}, but the board has {}",
                counted(stated, "row"),
                self.rows
            );
            let error =
                Error::invalid(cause).with_help("add the missing rows, or correct the size");
            return Entry::failed(line, error.at(self.heading));
        }
        let wall_added = !board::is_walled_in(&self.tiles, self.cols);
        let board = if wall_added {
            Board::new(with_outer_wall(&self.tiles, self.cols), self.cols + 2)
        } else {
            Board::new(self.tiles, self.cols)
        };
        match board {
            Ok(board) => Entry { line, board: Ok(board), wall_added },
            Err(error) => Entry::failed(line, error.at(self.heading)),
        }
    }
}

pub(super) fn line_too_long(line: &Line) -> Error {
    let cause = format!("this line is past the limit of {} KiB", MAX_LINE_BYTES / 1024);
    Error::new(ErrorKind::TooLarge, cause)
        .with_help("a board file is plain text with one row on each line")
        .at(line.excerpt(0..0))
}

fn describe(character: char) -> String {
    match character {
        char::REPLACEMENT_CHARACTER => "(a byte that is not UTF-8)".to_owned(),
        _ if character.is_ascii_graphic() => format!("`{character}`"),
        _ => format!("`{}` (U+{:04X})", character.escape_debug(), u32::from(character)),
    }
}

fn with_outer_wall(tiles: &[Tile], cols: usize) -> Vec<Tile> {
    let mut walled = vec![Tile::Wall; (tiles.len() / cols + 2) * (cols + 2)];
    for (row, walled) in tiles.chunks(cols).zip(walled.chunks_mut(cols + 2).skip(1)) {
        walled[1..=cols].copy_from_slice(row);
    }
    walled
}
