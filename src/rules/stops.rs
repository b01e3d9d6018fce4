//! Where a lone marble comes to rest.

use crate::board::{MAX_TILES, Terrain, Tile, Tilt};

/// Added to a stop whose lane ends in a hole. It is past every tile index.
pub(super) const DROPS: i16 = 0x2000;
const _: () = assert!(MAX_TILES <= DROPS as usize);

/// For every open tile and tilt, writes the index of the last tile of its lane, plus [`DROPS`] if
/// a hole follows. Two marbles share a lane exactly when they share a stop.
pub(super) fn fill_stops(terrain: &Terrain, stops: &mut [[i16; 4]]) {
    let (tiles, cols) = (terrain.ground(), terrain.cols());
    let stops = &mut stops[..tiles.len()];
    // A wall or hole holds the stop of the lane that runs into it, and floor passes that on.
    let stop = |index: usize, tilt: Tilt, ahead: i16| {
        let before = (index as isize - tilt.step(cols)) as i16;
        let own = before + DROPS * i16::from(tiles[index] == Tile::Hole);
        let ends_lane = matches!(tiles[index], Tile::Wall | Tile::Hole);
        std::hint::select_unpredictable(ends_lane, own, ahead)
    };
    let last = tiles.len() - 1;
    let (mut left, mut right) = (0, 0);
    for forward in 0..tiles.len() {
        let backward = last - forward;
        let above = stops[forward.saturating_sub(cols)][Tilt::Up as usize];
        let below = stops[(backward + cols).min(last)][Tilt::Down as usize];
        left = stop(forward, Tilt::Left, left);
        right = stop(backward, Tilt::Right, right);
        stops[forward][Tilt::Left as usize] = left;
        stops[forward][Tilt::Up as usize] = stop(forward, Tilt::Up, above);
        stops[backward][Tilt::Right as usize] = right;
        stops[backward][Tilt::Down as usize] = stop(backward, Tilt::Down, below);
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
