//! Infers the style in which a level is written, so that another board can be written the same way.

use itertools::Itertools;

use crate::{
    board::{Board, Cell, Colour, List, Tile},
    text::{
        Symbols,
        reader::{Symbol, is_space, span, split_cells},
    },
};

/// The style of a board's text: its symbols, its spacing, and whether it has a size line and an
/// outer wall.
#[derive(Clone)]
pub(super) struct Notation<'a> {
    symbols: &'a Symbols,
    /// The distinct cells of the level's own rows. They are preferred to any other spelling.
    spelling: Vec<&'a str>,
    /// The text before each line, such as indentation or a comment mark.
    margin: &'a str,
    /// The text after each line.
    tail: &'a str,
    /// The line ending, repeated if the rows are double-spaced, or `/` for a layout.
    between_lines: &'a str,
    between_cells: &'a str,
    size: SizeLine<'a>,
    /// Whether the outer wall is written.
    has_wall: bool,
    /// The lists that the level writes under its rows. They stay lists even if their items have a
    /// symbol and could be drawn in the rows.
    listed: Vec<List>,
}

#[derive(Clone, Copy)]
enum SizeLine<'a> {
    Absent,
    /// One number if the board is square, and otherwise two.
    Side,
    /// Two numbers, with this text between them.
    Both(&'a str),
}

impl<'a> SizeLine<'a> {
    fn of(line: &'a str) -> Self {
        let is_digit = |next: char| next.is_ascii_digit();
        match line.trim_matches(|next| !is_digit(next)).trim_matches(is_digit) {
            "" => Self::Side,
            gap => Self::Both(gap),
        }
    }
}

impl<'a> Notation<'a> {
    /// Returns the notation of the judge format.
    pub fn plain(symbols: &'a Symbols, line_ending: &'a str) -> Self {
        Self {
            symbols,
            spelling: Vec::new(),
            margin: "",
            tail: "",
            between_lines: line_ending,
            between_cells: "",
            size: SizeLine::Both(" "),
            has_wall: true,
            listed: Vec::new(),
        }
    }

    /// Returns a notation that writes `board` as `text`, apart from spacing, letter case and the
    /// order of its lists. Returns `None` if `text` holds anything else, which rewriting it would
    /// lose.
    pub fn of(text: &'a str, board: &Board, has_wall: bool, symbols: &'a Symbols) -> Option<Self> {
        let margin =
            text.find(|next: char| is_in_symbol(next, symbols) || next.is_ascii_digit())?;
        // A `#` or `*` and a space may be a comment mark.
        let after_mark = text[margin..].strip_prefix(['#', '*']).map(str::trim_start);
        let margins = [Some(margin), after_mark.map(|rest| text.len() - rest.len())];
        // In a text with quotation marks, a comma is code that must be kept, and not just spacing.
        let is_code = text.contains(|next| symbols.is_quote(next));
        let is_spacing = |next| if is_code { is_space(next) } else { symbols.is_separator(next) };
        let sorted_characters = |text: &str| -> Vec<char> {
            text.to_lowercase().chars().filter(|&next| !is_spacing(next)).sorted().collect_vec()
        };
        let guess = |margin| Self::guess(text, margin, board, has_wall, symbols);
        let is_right =
            |guess: &Self| sorted_characters(&guess.write(board)) == sorted_characters(text);
        margins.into_iter().flatten().filter_map(guess).find(is_right)
    }

    /// Infers a notation from `text`, assuming that its first `margin` bytes are repeated before
    /// each line. The caller must check the result.
    fn guess(
        text: &'a str,
        margin: usize,
        board: &Board,
        has_wall: bool,
        symbols: &'a Symbols,
    ) -> Option<Self> {
        let margin = &text[..margin];
        let is_inside = |next: char| is_in_symbol(next, symbols) || next.is_alphanumeric();
        let bodies = text.split(['\r', '\n']).filter(|line| {
            line.trim_end_matches(|next| symbols.is_padding(next)) != margin.trim_end()
        });
        let bodies = bodies.map(|line| line.strip_prefix(margin).unwrap_or(line.trim_start()));
        let bodies: Vec<&str> = bodies.filter(|body| body.contains(is_inside)).collect();
        let first = *bodies.first()?;
        let tail = &first[first.trim_end_matches(|next| !is_inside(next)).len()..];
        let lines = if bodies.len() == 1 { first.split('/').collect() } else { bodies };

        let height = board.rows() - if has_wall { 0 } else { 2 };
        let first_list = lines.iter().position(|line| line.contains("s:"));
        let (rows, lists) = lines.split_at(first_list.unwrap_or(lines.len()));
        let (size, rows) = rows.split_at(rows.len().checked_sub(height)?);
        let after_first_line = &text[text.find(['\r', '\n']).unwrap_or(text.len())..];
        let second_line = after_first_line.trim_start_matches(['\r', '\n']);
        let cells = |row: &&'a str| {
            split_cells(row, symbols).into_iter().filter(|cell| symbols.get(cell).is_some())
        };
        let (left, right) = cells(&rows[0]).next_tuple()?;
        Some(Self {
            symbols,
            spelling: rows.iter().flat_map(cells).unique().collect(),
            margin,
            // A spreadsheet pads the size line to the width of the rows.
            tail: tail.trim_end_matches(|next| !size.is_empty() && symbols.is_separator(next)),
            between_lines: match after_first_line.len() - second_line.len() {
                0 => "/",
                length => &after_first_line[..length],
            },
            between_cells: &rows[0][span(rows[0], left).end..span(rows[0], right).start],
            size: size.first().map_or(SizeLine::Absent, |line| SizeLine::of(line)),
            has_wall,
            listed: List::ALL
                .into_iter()
                .filter(|list| lists.iter().any(|line| line.to_lowercase().contains(list.name())))
                .collect(),
        })
    }

    /// Returns this notation, then the same with an outer wall, and then with both an outer wall
    /// and a size line. Some boards read back correctly only with those.
    pub fn with_fallbacks(self) -> [Self; 3] {
        let walled = Self { has_wall: true, ..self.clone() };
        let sized = Self { size: SizeLine::Both(" "), ..walled.clone() };
        [self, walled, sized]
    }

    /// Returns the text of `board` in this notation, with no final line ending.
    pub fn write(&self, board: &Board) -> String {
        let edge = usize::from(!self.has_wall);
        let (rows, cols) = (edge..board.rows() - edge, edge..board.cols() - edge);
        let mut lines = match self.size {
            SizeLine::Absent => Vec::new(),
            SizeLine::Side if rows == cols => vec![rows.len().to_string()],
            SizeLine::Side => vec![format!("{} {}", rows.len(), cols.len())],
            SizeLine::Both(gap) => vec![format!("{}{gap}{}", rows.len(), cols.len())],
        };
        let (drawn, rest) = self.draw_lists(board);
        for row in rows {
            let symbol = |cell| match drawn.iter().find(|&&(other, _)| other == cell) {
                Some(&(_, symbol)) => symbol,
                None => Symbol::Tile(board.tile(cell).unwrap_or(Tile::Wall)),
            };
            // A symbol with no spelling is written as `?`, so the caller's check by reading back
            // fails.
            let spell = |col| self.spell(symbol(Cell::new(row, col))).unwrap_or("?");
            lines.push(cols.clone().map(spell).join(self.between_cells));
        }
        lines.extend(rest);
        let Self { margin, tail, between_lines, .. } = self;
        match *between_lines {
            "/" => format!("{margin}{}{tail}", lines.join("/")),
            _ => lines.iter().map(|line| format!("{margin}{line}{tail}")).join(between_lines),
        }
    }

    /// Returns the targets and stars of `board` that are drawn as symbols in its rows, and the
    /// lines that list its other targets and stars and its thin walls.
    fn draw_lists(&self, board: &Board) -> (Vec<(Cell, Symbol)>, Vec<String>) {
        let mut drawn = Vec::new();
        let mut lines = Vec::new();
        let targets = |wanted: Colour| board.targets().filter(move |&(_, colour)| colour == wanted);
        for list in List::ALL {
            let (cells, symbol): (Vec<Cell>, _) = match list {
                List::ThinWalls => (Vec::new(), Symbol::WALL),
                List::Targets(colour) => {
                    (targets(colour).map(|(cell, _)| cell).collect(), Symbol::Target(colour))
                }
                List::Stars => (board.stars().collect(), Symbol::Star),
            };
            let mut items = board.items(list);
            if !self.listed.contains(&list) && self.spell(symbol).is_some() {
                for cell in cells {
                    let is_bare = board.tile(cell) == Some(Tile::Floor)
                        && drawn.iter().all(|&(other, _)| other != cell);
                    if is_bare {
                        drawn.push((cell, symbol));
                        items.retain(|item| *item != cell.to_string());
                    }
                }
            }
            if !items.is_empty() {
                lines.push(format!("{}: {}", list.name(), items.join(" ")));
            }
        }
        (drawn, lines)
    }

    /// Returns the spelling for `symbol`: the level's own if it has one, then one that the user
    /// gave, and then a default one in the level's letter case.
    fn spell(&self, symbol: Symbol) -> Option<&'a str> {
        let is_lower_case = self.spelling.iter().any(|own| own.contains(char::is_lowercase));
        let usual = if is_lower_case { "#.orb*0gORBG" } else { "#.ORB*0Gorbg" };
        let fits =
            |spelling: &&str| !self.between_cells.is_empty() || spelling.chars().count() == 1;
        let own = self.spelling.iter().copied();
        own.chain(self.symbols.given().filter(fits))
            .chain(usual.split_inclusive(|_| true))
            .find(|spelling| self.symbols.get(spelling) == Some(symbol))
    }
}

/// Returns whether `character` is a symbol, or part of a symbol of several characters.
fn is_in_symbol(character: char, symbols: &Symbols) -> bool {
    symbols.has(character) || symbols.given().any(|given| given.contains(character))
}
