//! A quick way through boards as this tool writes them. It takes one only where the rest of the
//! reader would give the same, which the property tests and the fuzzer check.

use crate::board::{BoardBuilder, MAX_SIDE, Tile, check_marbles};

pub(super) struct Clean {
    pub builder: BoardBuilder,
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
        let builder = builder(first, memchr::memchr(b'/', first)?, b"/")?;
        return Some(Clean { builder, width: first.len(), lines: 1, bytes: line.len() + 1 });
    }
    let side = |text: &str| text.parse().ok().filter(|side| (3..=MAX_SIDE).contains(side));
    let (height, width) =
        str::from_utf8(first).ok()?.split_once(' ').filter(|_| first.len() <= 5)?;
    let (height, width): (usize, usize) =
        side(height).zip(side(width)).filter(|_| !first.contains(&b'+'))?;
    let bytes = line.len() + 1 + height * (width + ending.len());
    // The line after it must be in sight, and be no row and no list.
    text.get(bytes).filter(|next| matches!(next, b'1'..=b'9' | b'\n' | b'\r'))?;
    let builder = builder(text[line.len() + 1..bytes].strip_suffix(ending)?, width, ending)?;
    Some(Clean { builder, width, lines: height as u64 + 1, bytes })
}

fn builder(rows: &[u8], width: usize, between: &[u8]) -> Option<BoardBuilder> {
    let height = (rows.len() + between.len()) / (width + between.len());
    let mut tiles = Vec::with_capacity(height * width);
    for (index, row) in rows.chunks(width + between.len()).enumerate() {
        let (cells, rest) = row.split_at_checked(width)?;
        let is_wall = |cells: &[u8]| cells.iter().all(|&cell| cell == b'#');
        let is_edge = index == 0 || index + 1 == height;
        let is_walled =
            if is_edge { is_wall(cells) } else { is_wall(&[cells[0], cells[width - 1]]) };
        if !is_walled || !rest.iter().eq(if index + 1 == height { &[] } else { between }) {
            return None;
        }
        tiles.extend(cells.iter().map(|&cell| TILES[usize::from(cell)]));
    }
    let count = |wanted: u8| memchr::memchr_iter(wanted, rows).count();
    let [walls, floor, holes, red, blue] = b"#.ORB".map(count);
    let is_valid = walls + floor + holes + red + blue == height * width && holes > 0 && red > 0;
    let fits = height.max(width) <= MAX_SIDE && check_marbles(red + blue).is_ok();
    (is_valid && fits).then(|| BoardBuilder::with_tiles(tiles, height, width))
}

const TILES: [Tile; 256] = {
    let mut tiles = [Tile::Wall; 256];
    (tiles[b'.' as usize], tiles[b'O' as usize]) = (Tile::Floor, Tile::Hole);
    (tiles[b'R' as usize], tiles[b'B' as usize]) = (Tile::Red, Tile::Blue);
    tiles
};
