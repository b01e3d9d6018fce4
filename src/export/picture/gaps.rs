//! The free stretches of each row, which a long arrow passes through.

use itertools::Itertools;

use super::{Arrow, Layout, Picture, Point};

/// How far an arrow keeps from a node, where there is room.
const CLEARANCE: f64 = 12.0;

pub(super) struct Gaps {
    /// For each row, from left to right.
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

    /// Where an arrow enters and leaves each row between its ends. `lane` parts it from others.
    pub fn crossings(
        &self,
        picture: &Picture,
        layout: &Layout,
        arrow: &Arrow,
        [tail, tip]: [Point; 2],
        lane: usize,
    ) -> Vec<Point> {
        let (from, to) = (picture.vertices[arrow.from].row, picture.vertices[arrow.to].row);
        let reach = layout.row_height / 2.0 * if to > from { 1.0 } else { -1.0 };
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
            let places = self.rows[row].iter().map(nearest_in);
            x = places
                .min_by(|a, b| (a - preferred).abs().total_cmp(&(b - preferred).abs()))
                .unwrap_or(preferred);
            points.extend([-reach, reach].map(|offset| Point { x, y: layout.row_y(row) + offset }));
        }
        points
    }
}
