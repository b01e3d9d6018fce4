//! The gaps between the nodes of each row, which long arrows pass through.

use itertools::Itertools;

use super::{Arrow, Layout, Picture, Point};

/// The least distance in points between an arrow and a node, if the gap is wide enough.
const CLEARANCE: f64 = 12.0;

pub(super) struct Gaps {
    /// The left and right x of each gap in each row, from left to right. The outermost gaps are
    /// unbounded.
    rows: Vec<Vec<(f64, f64)>>,
}

impl Gaps {
    pub fn new(picture: &Picture, layout: &Layout) -> Self {
        let mut edges = vec![vec![f64::MIN, f64::MAX]; picture.row_labels.len()];
        for ((vertex, centre), size) in
            picture.vertices.iter().zip(&layout.centres).zip(&layout.sizes)
        {
            edges[vertex.row].extend([centre.x - size.width / 2.0, centre.x + size.width / 2.0]);
        }
        let gaps = |edges: Vec<f64>| {
            edges
                .into_iter()
                .sorted_by(f64::total_cmp)
                .collect_vec()
                .chunks(2)
                .map(|gap| (gap[0], gap[1]))
                .collect()
        };
        Self { rows: edges.into_iter().map(gaps).collect() }
    }

    /// Returns the points where `arrow` enters and leaves each row between `tail` and `tip`.
    ///
    /// The arrow crosses each row through the gap that is nearest to a straight line to `tip`.
    /// `lane` varies the clearance, which keeps arrows in the same gap apart.
    pub fn crossings(
        &self,
        picture: &Picture,
        layout: &Layout,
        arrow: &Arrow,
        [tail, tip]: [Point; 2],
        lane: usize,
    ) -> Vec<Point> {
        let (from, to) = (picture.vertices[arrow.from].row, picture.vertices[arrow.to].row);
        let half_height = layout.row_height / 2.0 * if to > from { 1.0 } else { -1.0 };
        let clearance = CLEARANCE + 4.0 * (lane % 4) as f64;
        let mut x = tail.x;
        let mut points = Vec::new();
        for step in 1..from.abs_diff(to) {
            let row = if to > from { from + step } else { from - step };
            let preferred = x + (tip.x - x) / (from.abs_diff(to) - step + 1) as f64;
            let nearest_in = |&(left, right): &(f64, f64)| {
                let clearance = clearance.min((right - left) / 2.0);
                preferred.max(left + clearance).min(right - clearance)
            };
            let candidates = self.rows[row].iter().map(nearest_in);
            x = candidates
                .min_by(|a, b| (a - preferred).abs().total_cmp(&(b - preferred).abs()))
                .unwrap_or(preferred);
            points.extend(
                [-half_height, half_height]
                    .map(|offset| Point { x, y: layout.row_y(row) + offset }),
            );
        }
        points
    }
}
