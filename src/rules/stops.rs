//! The table of stops, which says where a lone marble comes to rest after each tilt.

use std::{cell::Cell, hint::select_unpredictable};

use bytemuck::cast;

use crate::board::{BoardLimits, Terrain, Tile, Tilt};

/// The flag that is added to a stop whose lane ends in a hole. It is larger than any tile index of a small board.
pub(super) const DROPS: i16 = 0x2000;
const _: () = assert!(BoardLimits::SMALL.tiles() <= DROPS as usize);

/// Writes the stop of every floor tile for each tilt into `stops`, which is indexed by tile.
///
/// A stop is the index of the last tile of the lane, plus [`DROPS`] if a hole follows that tile.
/// Two marbles share a lane exactly when they share a stop. In this row, `*` marks [`DROPS`]:
///
/// ```text
/// tile          #  .  .  #  .  .  O  #
/// index         0  1  2  3  4  5  6  7
/// stop, left       1  1     4  4
/// stop, right      2  2     5* 5*
/// ```
pub(super) fn fill_stops(terrain: &Terrain, stops: &mut [[i16; 4]]) {
    let (tiles, cols) = (terrain.ground(), terrain.cols());
    let stops = &mut stops[..tiles.len()];
    // A tile's four stops are handled as one `u64`. Each tilt has a bit mask that selects its stop.
    let word = |stops: [i16; 4]| cast::<_, u64>(stops);
    let [down, left, right, up] =
        Tilt::ALL.map(|one| word(Tilt::ALL.map(|tilt| -i16::from(tilt == one))));
    let (each, drops) = (word([1; 4]), word([DROPS; 4]));
    // `Cell`s let a pass read the neighbouring row while it writes the current one.
    let cells = Cell::from_mut(&mut *stops).as_slice_of_cells();
    let inner = cols..tiles.len() - cols;
    let (above, below) = (&cells[..inner.end - cols], &cells[2 * cols..]);
    let (inner_tiles, inner_cells) = (&tiles[inner.clone()], &cells[inner.clone()]);

    // A wall or hole holds the stops of the lanes that run into it, and a floor tile copies its
    // stops from its neighbours. After the top and bottom walls are set, a forward pass copies the
    // stops for left and up, and a backward pass copies those for right and down.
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
            if wall.is_vertical() { (Tilt::Right, Tilt::Left) } else { (Tilt::Down, Tilt::Up) };
        cut_lane(terrain, wall.first as usize, toward_second, stops);
        cut_lane(terrain, wall.second as usize, toward_first, stops);
    }
}

/// Cuts a lane at a thin wall, by making `end` the stop of every tile from which `tilt` would
/// otherwise roll a marble through `end`.
fn cut_lane(terrain: &Terrain, end: usize, tilt: Tilt, stops: &mut [[i16; 4]]) {
    let old_stop = stops[end][tilt as usize];
    let mut at = end;
    while terrain.ground()[at] == Tile::Floor && stops[at][tilt as usize] == old_stop {
        stops[at][tilt as usize] = end as i16;
        at = at.wrapping_add_signed(-tilt.step(terrain.cols()));
    }
}
