//! A fast path for clean boards, which are written exactly as this crate writes them.
//!
//! It accepts a board only if the rest of the reader would produce the same result. The property
//! tests and the fuzzer check this.

use crate::board::{BoardLimits, Tile};

/// The shortcut reads only small boards, whose counts of cells fit in 16 bits.
const MAX_SIDE: usize = BoardLimits::SMALL.side;

/// A board that the shortcut has read.
pub(super) struct CleanBoard {
    pub tiles: Vec<Tile>,
    pub cols: usize,
    /// The length in bytes of one row, or of the whole line if the board is a layout.
    pub width: usize,
    /// The number of lines that the board takes, including any size line.
    pub lines: u64,
    /// The number of bytes that the board takes, including the last line ending.
    pub bytes: usize,
}

/// Returns the board at the start of `text`, if it is a layout or in the judge format, has an outer
/// wall, and is sure to be valid.
pub(super) fn clean_board(text: &[u8]) -> Option<CleanBoard> {
    let line = &text[..memchr::memchr(b'\n', text)?];
    let ending: &[u8] = if line.ends_with(b"\r") { b"\r\n" } else { b"\n" };
    let first = &line[..line.len() + 1 - ending.len()];
    if first.starts_with(b"###") {
        let cols = memchr::memchr(b'/', first)?;
        let tiles = tiles(first, cols, b"/")?;
        return Some(CleanBoard {
            tiles,
            cols,
            width: first.len(),
            lines: 1,
            bytes: line.len() + 1,
        });
    }
    let side = |text: &str| text.parse().ok().filter(|side| (3..=MAX_SIDE).contains(side));
    let (height, width) =
        str::from_utf8(first).ok()?.split_once(' ').filter(|_| first.len() <= 5)?;
    let (height, width): (usize, usize) =
        side(height).zip(side(width)).filter(|_| !first.contains(&b'+'))?;
    let bytes = line.len() + 1 + height * (width + ending.len());
    // The next line must have started in `text`, and must not be a further row or a list.
    text.get(bytes).filter(|next| matches!(next, b'1'..=b'9' | b'\n' | b'\r'))?;
    let tiles = tiles(text[line.len() + 1..bytes].strip_suffix(ending)?, width, ending)?;
    Some(CleanBoard { tiles, cols: width, width, lines: height as u64 + 1, bytes })
}

/// Converts `rows` to tiles, where each row has `width` cells and `between` separates the rows.
/// Returns `None` unless they form a valid board with an outer wall.
fn tiles(rows: &[u8], width: usize, between: &[u8]) -> Option<Vec<Tile>> {
    let stride = width + between.len();
    let height = (rows.len() + between.len()) / stride;
    if height.max(width) > MAX_SIDE || rows.len() + between.len() != height * stride {
        return None;
    }
    let mut tiles = Vec::with_capacity(height * width);
    let mut tally = 0;
    for row in rows.chunks(stride) {
        let (cells, rest) = row.split_at(width);
        if [cells[0], cells[width - 1]] != *b"##" || rest.iter().zip(between).any(|(a, b)| a != b) {
            return None;
        }
        tiles.extend(cells.iter().map(|&cell| {
            let (tile, counts) = CELLS[usize::from(cell)];
            tally += counts;
            tile
        }));
    }
    let [unknown, holes, red, blue] = [UNKNOWN, HOLE, RED, BLUE].map(|one| (tally / one) as u16);
    let is_wall = |cells: &[u8]| cells.iter().all(|&cell| cell == b'#');
    let is_walled = is_wall(&rows[..width]) && is_wall(&rows[rows.len() - width..]);
    let is_valid = unknown == 0
        && holes > 0
        && red > 0
        && usize::from(red + blue) <= BoardLimits::SMALL.marbles;
    (is_walled && is_valid).then_some(tiles)
}

/// The increment for the count of unknown bytes. That count and the next three are packed into one
/// `u64`, with 16 bits each, so that one addition for each cell updates them all.
const UNKNOWN: u64 = 1;
const HOLE: u64 = 1 << 16;
const RED: u64 = 1 << 32;
const BLUE: u64 = 1 << 48;

/// The tile and the counter increment for each byte.
static CELLS: [(Tile, u64); 256] = {
    let mut cells = [(Tile::Wall, UNKNOWN); 256];
    cells[b'#' as usize] = (Tile::Wall, 0);
    cells[b'.' as usize] = (Tile::Floor, 0);
    cells[b'O' as usize] = (Tile::Hole, HOLE);
    cells[b'R' as usize] = (Tile::Red, RED);
    cells[b'B' as usize] = (Tile::Blue, BLUE);
    cells
};
