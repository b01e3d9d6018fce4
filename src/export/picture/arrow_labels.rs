//! Places wide labels on arrows, so that none overlaps a vertex or another label. These are the
//! counts between components, and the names of the moves in a user's game.

use std::collections::{HashMap, HashSet};

use foldhash::fast::FixedState;
use itertools::{Itertools, iproduct};

use super::{Layout, Picture, Point, Route, Size};

/// The side in points of a square of the grid that tracks which space is occupied.
const SQUARE: f64 = 4.0;
/// The number of points that are sampled along each Bézier curve.
const SAMPLES: usize = 48;

type Square = (i32, i32);

fn square_at(point: Point) -> Square {
    ((point.x / SQUARE).floor() as i32, (point.y / SQUARE).floor() as i32)
}

fn squares_under(centre: Point, size: Size) -> impl Iterator<Item = Square> {
    let corner = |side: f64| {
        square_at(Point { x: centre.x + side * size.width, y: centre.y + side * size.height })
    };
    let ((left, top), (right, bottom)) = (corner(-0.5), corner(0.5));
    iproduct!(left..=right, top..=bottom)
}

/// Sets the label position of each of `routes`.
///
/// The highlighted arrows choose first, and then the others in their own order. Each takes the
/// free position along its route that other routes cross least. A tie goes to the position nearest
/// the middle of its first curve. An arrow with no free position has no label.
pub(super) fn place_labels(picture: &Picture, layout: &Layout, routes: &mut [Route]) {
    let nodes = layout.centres.iter().zip(&layout.sizes);
    let mut occupied: HashSet<Square, FixedState> = nodes
        .flat_map(|(&centre, &size)| {
            squares_under(layout.oriented(centre), layout.oriented_size(size))
        })
        .collect();
    let mut crossings: HashMap<Square, usize, FixedState> = HashMap::default();
    for point in routes.iter().flat_map(|route| route.samples(SAMPLES)) {
        *crossings.entry(square_at(point)).or_default() += 1;
    }

    for (arrow, route) in
        picture.arrows.iter().zip(routes).sorted_by_key(|(arrow, _)| !arrow.on_path)
    {
        let points: Vec<Point> = route.samples(SAMPLES).collect();
        for &point in &points {
            crossings.entry(square_at(point)).and_modify(|count| *count -= 1);
        }
        let label = arrow.label_size();
        let size = Size { width: label.width + 4.0, ..label };
        let candidates =
            (0..points.len()).step_by(2).sorted_by_key(|index| index.abs_diff(SAMPLES / 2));
        let mut best: Option<(usize, Point)> = None;
        for point in candidates.map(|index| points[index]) {
            // A position is dropped as soon as it is no better than the best so far, which makes a
            // picture of 3,000 components twice as fast.
            let limit = best.map_or(usize::MAX, |(crossed, _)| crossed);
            let crossed = squares_under(point, size).try_fold(0, |sum, square| {
                let sum = sum + crossings.get(&square).unwrap_or(&0);
                (sum < limit && !occupied.contains(&square)).then_some(sum)
            });
            best = crossed.map(|crossed| (crossed, point)).or(best);
            if crossed == Some(0) {
                break;
            }
        }
        route.label = best.map(|(_, point)| point);
        occupied.extend(route.label.into_iter().flat_map(|point| squares_under(point, size)));
        for &point in &points {
            crossings.entry(square_at(point)).and_modify(|count| *count += 1);
        }
    }
}
