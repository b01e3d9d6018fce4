//! Where a lone marble comes to rest.

use std::{cell::Cell, hint::select_unpredictable};

use bytemuck::cast;

use crate::board::{MAX_TILES, Terrain, Tile, Tilt};

/// Added to a stop whose lane ends in a hole. It is past every tile index.
pub(super) const DROPS: i16 = 0x2000;
const _: () = assert!(MAX_TILES <= DROPS as usize);

/// For every open tile and tilt, writes the index of the last tile of its lane, plus [`DROPS`] if
/// a hole follows. Two marbles share a lane exactly when they share a stop.
pub(super) fn fill_stops(terrain: &Terrain, stops: &mut [[i16; 4]]) {
    let (tiles, cols) = (terrain.ground(), terrain.cols());
    let stops = &mut stops[..tiles.len()];
    // A tile's four stops are worked on as one word.
    let word = |stops: [i16; 4]| cast::<_, u64>(stops);
    let [down, left, right, up] =
        Tilt::ALL.map(|one| word(Tilt::ALL.map(|tilt| -i16::from(tilt == one))));
    let (each, drops) = (word([1; 4]), word([DROPS; 4]));
    // Each row reads the one before while it is written.
    let cells = Cell::from_mut(&mut *stops).as_slice_of_cells();
    let inner = cols..tiles.len() - cols;
    let (above, below) = (&cells[..inner.end - cols], &cells[2 * cols..]);
    let (inner_tiles, inner_cells) = (&tiles[inner.clone()], &cells[inner.clone()]);

    // A wall or hole holds the stops of the lanes that run into it, and floor passes them on.
    let mut neighbours = word(Tilt::ALL.map(|tilt| (cols as isize - tilt.step(cols)) as i16));
    let mut stop = word([cols as i16; 4]);
    for (top, bottom) in cells[..cols].iter().zip(&cells[inner.end..]) {
        top.set(cast(stop));
        bottom.set(cast(stop + (inner.len() - cols) as u64 * each));
        stop += each;
    }
    for ((&tile, cell), above) in inner_tiles.iter().zip(inner_cells).zip(above) {
        let own = select_unpredictable(tile == Tile::Hole, neighbours + drops, neighbours);
        stop = select_unpredictable(tile == Tile::Floor, stop & left | word(above.get()) & up, own);
        cell.set(cast(stop));
        neighbours += each;
    }
    for ((&tile, cell), below) in inner_tiles.iter().zip(inner_cells).zip(below).rev() {
        let passed = stop & right | word(below.get()) & down;
        stop = word(cell.get()) | select_unpredictable(tile == Tile::Floor, passed, 0);
        cell.set(cast(stop));
    }
    for wall in terrain.thin_walls() {
        let (toward_second, toward_first) =
            if wall.is_upright() { (Tilt::Right, Tilt::Left) } else { (Tilt::Down, Tilt::Up) };
        cut_lane(terrain, wall.first.into(), toward_second, stops);
        cut_lane(terrain, wall.second.into(), toward_first, stops);
    }
}

/// Makes `end` the stop of every tile that would have rolled through it.
fn cut_lane(terrain: &Terrain, end: usize, tilt: Tilt, stops: &mut [[i16; 4]]) {
    let old_stop = stops[end][tilt as usize];
    let mut at = end;
    while terrain.ground()[at] == Tile::Floor && stops[at][tilt as usize] == old_stop {
        stops[at][tilt as usize] = end as i16;
        at = at.wrapping_add_signed(-tilt.step(terrain.cols()));
    }
}
