//! Where each node goes. The rows are given, so a few barycentre sweeps do the rest.

use super::{Detail, Kind, Picture, Spot};

const SWEEPS: usize = 12;
/// Room for the words above a miniature.
const HEADING_HEIGHT: f64 = 17.0;
const FRAME: f64 = 5.0;

#[derive(Clone, Copy, Default)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

#[derive(Clone, Copy, Default)]
pub struct Size {
    pub width: f64,
    pub height: f64,
}

/// Positions in points, from the top left of the graph.
pub struct Layout {
    pub centres: Vec<Point>,
    pub sizes: Vec<Size>,
    pub size: Size,
    /// From one row's centre to the next.
    pub row_pitch: f64,
    first_row_y: f64,
    /// The side of one cell of a miniature.
    pub cell: f64,
}

impl Layout {
    pub fn new(picture: &Picture) -> Self {
        let board = picture.analysis.graph().start_board();
        let cell = (96 / board.rows().max(board.cols())).clamp(5, 12) as f64;
        let widest_name =
            picture.spots.iter().map(|spot| picture.heading(spot).len()).max().unwrap_or(0);
        let (node, gap) = match picture.detail {
            Detail::Miniatures => {
                let width =
                    (cell * board.cols() as f64 + 2.0 * FRAME).max(6.5 * widest_name as f64 + 12.0);
                let height = cell * board.rows() as f64 + HEADING_HEIGHT + FRAME + 2.0;
                (Size { width, height }, Size { width: 34.0, height: 50.0 })
            }
            Detail::Numbers => {
                let width = 7.0 * widest_name as f64 + 10.0;
                (Size { width, height: 22.0 }, Size { width: 12.0, height: 50.0 })
            }
            Detail::Groups => {
                (Size { width: 240.0, height: 38.0 }, Size { width: 90.0, height: 28.0 })
            }
        };
        let size_of = |spot: &Spot| match spot.kind {
            Kind::Won | Kind::Lost => Size { width: 84.0, height: 36.0 },
            _ => node,
        };
        let sizes: Vec<Size> = picture.spots.iter().map(size_of).collect();
        let xs = spread(picture, &sizes, gap.width);

        let reach = |spot: usize, side: f64| xs[spot] + side * sizes[spot].width / 2.0;
        let left = (0..xs.len()).map(|spot| reach(spot, -1.0)).fold(f64::MAX, f64::min);
        let width = (0..xs.len()).map(|spot| reach(spot, 1.0)).fold(f64::MIN, f64::max) - left;
        // A wide graph needs taller gaps, or its arrows lie flat and merge.
        let rows = picture.row_labels.len() as f64;
        let row_pitch = (node.height + gap.height).max((width / 3.0 / rows).min(400.0));
        let first_row_y = node.height.max(36.0) / 2.0;
        let centre = |(spot, x): (&Spot, &f64)| Point {
            x: x - left,
            y: first_row_y + row_pitch * spot.row as f64,
        };
        let centres: Vec<Point> = picture.spots.iter().zip(&xs).map(centre).collect();
        let height = centres
            .iter()
            .zip(&sizes)
            .map(|(at, size)| at.y + size.height / 2.0)
            .fold(0.0, f64::max);
        Self { centres, sizes, size: Size { width, height }, row_pitch, first_row_y, cell }
    }

    pub fn row_y(&self, row: usize) -> f64 {
        self.first_row_y + self.row_pitch * row as f64
    }

    /// The left and right ends of each row's nodes, among those that `counts`.
    pub fn row_extents(
        &self,
        picture: &Picture,
        counts: impl Fn(&Spot) -> bool,
    ) -> Vec<(f64, f64)> {
        let mut extents = vec![(f64::MAX, f64::MIN); picture.row_labels.len()];
        for ((spot, centre), size) in picture.spots.iter().zip(&self.centres).zip(&self.sizes) {
            if counts(spot) {
                let (left, right) = extents[spot.row];
                extents[spot.row] =
                    (left.min(centre.x - size.width / 2.0), right.max(centre.x + size.width / 2.0));
            }
        }
        extents
    }

    /// From the top of a node to the top of its miniature.
    pub fn miniature_top(&self) -> f64 {
        HEADING_HEIGHT + 2.0
    }
}

/// The x of every spot.
fn spread(picture: &Picture, sizes: &[Size], gap: f64) -> Vec<f64> {
    let spots = &picture.spots;
    if picture.detail == Detail::Groups {
        let column = sizes[0].width + gap;
        let x = |spot: &Spot| match spot.kind {
            Kind::Dead if picture.by_distance => column,
            Kind::Lost => -0.75 * column,
            _ => 0.0,
        };
        return spots.iter().map(x).collect();
    }

    let mut rows = vec![Vec::new(); picture.row_labels.len()];
    for (index, spot) in spots.iter().enumerate() {
        rows[spot.row].push(index);
    }
    let mut neighbours = vec![Vec::new(); spots.len()];
    for arrow in &picture.arrows {
        let pull = match (arrow.shapes_layout, arrow.on_path) {
            (true, true) => 6.0,
            (true, false) => 1.0,
            _ => 0.1,
        };
        neighbours[arrow.from].push((arrow.to, pull));
        neighbours[arrow.to].push((arrow.from, pull));
    }

    // Among a few nodes the highlighted path runs straight down. Among many, that would skew the rest.
    let is_spine = |spot: usize| {
        picture.detail == Detail::Miniatures
            && spots[spot].on_path
            && matches!(spots[spot].kind, Kind::Solvable | Kind::Won)
    };
    let mut xs = vec![0.0; spots.len()];
    for sweep in 0..SWEEPS {
        for step in 0..rows.len() {
            let row = if sweep % 2 == 0 { rows.len() - 1 - step } else { step };
            let wish = |&spot: &usize| {
                // Until every row has a place, only those below this one can say anything.
                let placed =
                    neighbours[spot].iter().filter(|other| sweep > 0 || spots[other.0].row > row);
                let (sum, pull) = placed.fold((0.0, 0.0), |sum, &(other, pull)| {
                    (sum.0 + pull * xs[other], sum.1 + pull)
                });
                (spot, if pull > 0.0 && !is_spine(spot) { 0.96 * sum / pull } else { 0.0 })
            };
            let mut wishes: Vec<(usize, f64)> = rows[row].iter().map(wish).collect();
            // Dead ends keep to the right of their row, so that they form a region.
            let side = |spot: usize| picture.is_aside(&spots[spot]);
            wishes.sort_by(|a, b| side(a.0).cmp(&side(b.0)).then(a.1.total_cmp(&b.1)));
            pack(&wishes, |spot| sizes[spot].width + gap, &mut xs);
            if let Some(shift) = wishes.iter().find(|wish| is_spine(wish.0)).map(|wish| xs[wish.0])
            {
                wishes.iter().for_each(|wish| xs[wish.0] -= shift);
            }
        }
    }
    xs
}

/// Puts a row's spots, in order, as near their wishes as they can be without overlapping. Spots
/// that would overlap join one block, which sits at the mean of their wishes.
fn pack(wishes: &[(usize, f64)], room: impl Fn(usize) -> f64, xs: &mut [f64]) {
    // For each block: the sum of the shifts that its spots wish for, and their number.
    let mut blocks: Vec<(f64, usize)> = Vec::new();
    let mut edge = 0.0;
    for &(spot, wish) in wishes {
        xs[spot] = edge + room(spot) / 2.0;
        edge += room(spot);
        let mut block = (wish - xs[spot], 1);
        while let Some(last) =
            blocks.pop_if(|last| last.0 / last.1 as f64 > block.0 / block.1 as f64)
        {
            block = (block.0 + last.0, block.1 + last.1);
        }
        blocks.push(block);
    }
    let shifts =
        blocks.iter().flat_map(|&(sum, spots)| std::iter::repeat_n(sum / spots as f64, spots));
    for (&(spot, _), shift) in wishes.iter().zip(shifts) {
        xs[spot] += shift;
    }
}
