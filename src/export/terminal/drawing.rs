//! Boards and columns of text on a terminal.

use anstyle::{AnsiColor, Color, Style};
use unicode_width::UnicodeWidthStr;

use crate::{
    analysis::phrases::some_of,
    board::{Board, BoardLimits, Colour, Position, Tile},
    export::words::{Mood, Sentence},
};

/// The width of the terminal, in columns.
pub(super) const WIDTH: usize = 80;

pub(super) const BOLD: Style = Style::new().bold();
pub(super) const DIM: Style = Style::new().dimmed();
pub(super) const GOOD: Style = colour(AnsiColor::Green).bold();
pub(super) const BAD: Style = colour(AnsiColor::Red).bold();
pub(super) const RISKY: Style = colour(AnsiColor::Yellow);
pub(super) const BAR: Style = colour(AnsiColor::Cyan);

const fn colour(colour: AnsiColor) -> Style {
    Style::new().fg_color(Some(Color::Ansi(colour)))
}

pub(super) fn styled(style: Style, text: impl std::fmt::Display) -> String {
    format!("{style}{text}{style:#}")
}

/// Returns the pieces of `text` between the escape codes that [`styled`] inserts. Text from a user
/// never contains such codes.
pub(super) fn unstyled(text: &str) -> impl Iterator<Item = &str> {
    let mut pieces = text.split('\x1b');
    let first = pieces.next();
    first.into_iter().chain(pieces.filter_map(|piece| Some(piece.split_once('m')?.1)))
}

pub(super) fn styled_sentence((mood, words): &Sentence) -> String {
    let style = match mood {
        Mood::Plain => Style::new(),
        Mood::Good => GOOD,
        Mood::Risky => RISKY,
        Mood::Bad => BAD,
    };
    styled(style, words)
}

fn style_of(marble: Colour) -> Style {
    match marble {
        Colour::Red => BAD,
        Colour::Blue => colour(AnsiColor::BrightBlue).bold(),
    }
}

/// Returns the styled characters for tile `at`: its marble, star and target in that order, or the
/// ground if it has none of them.
fn glyphs(board: &Board, position: &Position, at: usize) -> Vec<String> {
    let terrain = board.terrain();
    let mut glyphs = Vec::new();
    if let Some(colour) = position.marble_at(at) {
        glyphs.push(styled(style_of(colour), colour.marble().symbol()));
    }
    if board.star_at(at).is_some_and(|star| position.stars.contains(star)) {
        glyphs.push(styled(RISKY.bold(), '*'));
    }
    if let Some(colour) = terrain.target_at(at) {
        glyphs.push(styled(style_of(colour), colour.marble().symbol().to_ascii_lowercase()));
    }
    if glyphs.is_empty() {
        let ground = terrain.ground()[at];
        let style = match ground {
            Tile::Hole => RISKY.bold(),
            Tile::Floor => DIM,
            _ => Style::new(),
        };
        glyphs.push(styled(style, ground.symbol()));
    }
    glyphs
}

/// Draws `board` with its pieces in `position`, or returns `None` if it is too wide or too tall.
///
/// A space follows each cell so that cells look square, unless that would make the board too wide.
/// Thin walls are drawn in those spaces, and on extra lines between the rows.
fn drawing(board: &Board, position: &Position) -> Option<Vec<String>> {
    let (terrain, cols) = (board.terrain(), board.cols());
    let has_thin_walls = !terrain.thin_walls().is_empty();
    let has_star_on_target =
        terrain.targets().iter().any(|target| board.star_at(target.at as usize).is_some());
    let has_star_under_blue = board.stars().next().is_some() && board.count(Tile::Blue) > 0;
    let width = 1
        + usize::from(!terrain.targets().is_empty() || has_star_under_blue)
        + usize::from(has_star_on_target && has_star_under_blue);
    let gap = if (width + 1) * cols <= WIDTH || has_thin_walls { " " } else { "" };
    if (width + gap.len()) * (cols - 1) >= WIDTH || !BoardLimits::DRAWN.admits(board) {
        return None;
    }

    let mut lines = Vec::new();
    for row in 0..board.rows() {
        let mut cells = String::new();
        let mut below = String::new();
        for at in row * cols..(row + 1) * cols {
            let glyphs = glyphs(board, position, at);
            cells += &(glyphs.concat() + &" ".repeat(width.saturating_sub(glyphs.len())));
            cells += if terrain.has_thin_wall(at, at + 1) { "│" } else { gap };
            below += &if terrain.has_thin_wall(at, at + cols) { "─" } else { " " }.repeat(width);
            below += gap;
        }
        lines.push(cells.trim_end().to_owned());
        if has_thin_walls && (1..board.rows() - 2).contains(&row) {
            let edge = format!("{:width$} ", "#");
            let inner: String =
                below.chars().skip(width + 1).take((cols - 2) * (width + 1)).collect();
            lines.push(format!("{edge}{inner}#"));
        }
    }
    Some(lines)
}

/// Draws `board` in `position`. If it is too large for that, says where the marbles are.
pub(super) fn board_lines(board: &Board, position: &Position) -> Vec<String> {
    let line = |colour: Colour| {
        let cells: Vec<_> = position.places(colour).map(|at| board.terrain().cell(at)).collect();
        let name = styled(style_of(colour), colour.name());
        (!cells.is_empty()).then(|| format!("{name}: {}", some_of(&cells, "and")))
    };
    drawing(board, position).unwrap_or_else(|| Colour::ALL.into_iter().filter_map(line).collect())
}

/// Explains the symbols for thin walls, targets and stars, if `board` has any of them. If the board
/// is not drawn, says so instead.
pub(super) fn board_key(board: &Board) -> Option<String> {
    if drawing(board, &board.position()).is_none() {
        return Some(styled(
            DIM,
            "The board is too large to show here; `graph --view board` draws it.",
        ));
    }
    let symbols = [
        (board.thin_walls().count(), "│ and ─ are thin walls."),
        (board.targets().count(), "r and b are targets; Rr is a covered target."),
        (board.stars().count(), "* is a star."),
    ];
    let symbols: Vec<&str> =
        symbols.into_iter().filter(|&(count, _)| count > 0).map(|(_, symbol)| symbol).collect();
    if symbols.is_empty() { None } else { Some(styled(DIM, symbols.join(" "))) }
}

/// Returns the width in columns of the widest of `lines`, ignoring escape codes.
pub(super) fn visible_width(lines: &[String]) -> usize {
    let width = |line: &String| unstyled(line).map(UnicodeWidthStr::width).sum();
    lines.iter().map(width).max().unwrap_or(0)
}

/// Puts `left` and `right` side by side, or `left` above `right` if they do not fit in [`WIDTH`].
pub(super) fn beside(left: &[String], right: &[String]) -> Vec<String> {
    let indent = visible_width(left) + 3;
    if indent + visible_width(right) > WIDTH {
        return [left, &[String::new()], right].concat();
    }
    let line = |index: usize| {
        let own = left.get(index..=index).unwrap_or_default();
        match right.get(index).filter(|line| !line.is_empty()) {
            Some(other) => {
                format!("{}{}{other}", own.concat(), " ".repeat(indent - visible_width(own)))
            }
            None => own.concat(),
        }
    };
    (0..left.len().max(right.len())).map(line).collect()
}

/// Joins `blocks` of lines, with a blank line between blocks.
pub(super) fn paragraphs(blocks: &[Vec<String>]) -> String {
    blocks.iter().map(|lines| lines.join("\n") + "\n").collect::<Vec<_>>().join("\n")
}
