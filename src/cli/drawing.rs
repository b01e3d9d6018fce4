//! Boards and columns of text on a terminal.

use anstyle::{AnsiColor, Color, Style};

use crate::board::{Board, Marble, Tile};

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

/// The board with these marbles. Cells are spaced, to look square, unless that would be too wide.
pub(super) fn board_lines(board: &Board, position: &[Marble]) -> Vec<String> {
    let cell = |&tile: &Tile| {
        let style = match tile {
            Tile::Wall => Style::new(),
            Tile::Floor => DIM,
            Tile::Hole => RISKY.bold(),
            Tile::Red => BAD,
            Tile::Blue => colour(AnsiColor::BrightBlue).bold(),
        };
        styled(style, tile.symbol())
    };
    let gap = if 2 * board.cols() <= WIDTH { " " } else { "" };
    let tiles = board.tiles_with(position);
    tiles
        .chunks(board.cols())
        .map(|row| row.iter().map(cell).collect::<Vec<_>>().join(gap))
        .collect()
}

fn visible_width(lines: &[String]) -> usize {
    let width = |line: &String| anstream::adapter::strip_str(line).flat_map(str::chars).count();
    lines.iter().map(width).max().unwrap_or(0)
}

/// Two blocks side by side, or one above the other if they do not fit.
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

/// Blocks of lines, with a blank line between them.
pub(super) fn paragraphs(blocks: &[Vec<String>]) -> String {
    blocks.iter().map(|lines| lines.join("\n") + "\n").collect::<Vec<_>>().join("\n")
}
