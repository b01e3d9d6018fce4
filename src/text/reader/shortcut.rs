//! A quick way through boards as this tool writes them. It takes one only where the rest of the
//! reader would give the same, which the property tests and the fuzzer check.

use crate::board::{MAX_SIDE, Tile, check_marbles};

pub(super) struct Clean {
    pub tiles: Vec<Tile>,
    pub cols: usize,
    /// Of each of its lines but the size line.
    pub width: usize,
    pub lines: u64,
    pub bytes: usize,
}

/// A walled board that is sure to be valid, as a layout or in judge format, at the start of `text`.
pub(super) fn clean_board(text: &[u8]) -> Option<Clean> {
    let line = &text[..memchr::memchr(b'\n', text)?];
    let ending: &[u8] = if line.ends_with(b"\r") { b"\r\n" } else { b"\n" };
    let first = &line[..line.len() + 1 - ending.len()];
    if first.starts_with(b"###") {
        let cols = memchr::memchr(b'/', first)?;
        let tiles = tiles(first, cols, b"/")?;
        return Some(Clean { tiles, cols, width: first.len(), lines: 1, bytes: line.len() + 1 });
    }
    let side = |text: &str| text.parse().ok().filter(|side| (3..=MAX_SIDE).contains(side));
    let (height, width) =
        str::from_utf8(first).ok()?.split_once(' ').filter(|_| first.len() <= 5)?;
    let (height, width): (usize, usize) =
        side(height).zip(side(width)).filter(|_| !first.contains(&b'+'))?;
    let bytes = line.len() + 1 + height * (width + ending.len());
    // The line after it must be in sight, and be no row and no list.
    text.get(bytes).filter(|next| matches!(next, b'1'..=b'9' | b'\n' | b'\r'))?;
    let tiles = tiles(text[line.len() + 1..bytes].strip_suffix(ending)?, width, ending)?;
    Some(Clean { tiles, cols: width, width, lines: height as u64 + 1, bytes })
}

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
    let is_valid =
        unknown == 0 && holes > 0 && red > 0 && check_marbles((red + blue).into()).is_ok();
    (is_walled && is_valid).then_some(tiles)
}

/// Four counts share a word, so that one addition for each cell keeps them all.
const UNKNOWN: u64 = 1;
const HOLE: u64 = 1 << 16;
const RED: u64 = 1 << 32;
const BLUE: u64 = 1 << 48;

static CELLS: [(Tile, u64); 256] = {
    let mut cells = [(Tile::Wall, UNKNOWN); 256];
    cells[b'#' as usize] = (Tile::Wall, 0);
    cells[b'.' as usize] = (Tile::Floor, 0);
    cells[b'O' as usize] = (Tile::Hole, HOLE);
    cells[b'R' as usize] = (Tile::Red, RED);
    cells[b'B' as usize] = (Tile::Blue, BLUE);
    cells
};
