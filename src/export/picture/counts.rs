//! Places for the counts on arrows between components, so that none prints over anything.

use std::collections::{HashMap, HashSet};

use itertools::iproduct;

use super::{Layout, Picture, Point, Route, Size};

/// The side of the squares by which room is kept.
const SQUARE: f64 = 4.0;
/// The points at which each Bézier curve is looked at.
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

/// The heavier arrows come first, and choose first. Each takes the free place along it that the
/// fewest others pass, and then the nearest to the middle of its first curve. One that finds none
/// goes without.
pub(super) fn place_counts(picture: &Picture, layout: &Layout, routes: &mut [Route]) {
    let nodes = layout.centres.iter().zip(&layout.sizes);
    let mut taken: HashSet<Square> = nodes
        .flat_map(|(&centre, &size)| squares_under(layout.turned(centre), layout.turned_size(size)))
        .collect();
    let mut passing: HashMap<Square, usize> = HashMap::new();
    for point in routes.iter().flat_map(|route| route.samples(SAMPLES)) {
        *passing.entry(square_at(point)).or_default() += 1;
    }

    for (arrow, route) in picture.arrows.iter().zip(routes) {
        let points: Vec<Point> = route.samples(SAMPLES).collect();
        for &point in &points {
            passing.entry(square_at(point)).and_modify(|count| *count -= 1);
        }
        let label = arrow.label_size();
        let size = Size { width: label.width + 4.0, ..label };
        let is_free = |&(_, &point): &(usize, &Point)| {
            squares_under(point, size).all(|square| !taken.contains(&square))
        };
        let cost = |&(index, &point): &(usize, &Point)| {
            let others: usize =
                squares_under(point, size).filter_map(|square| passing.get(&square)).sum();
            (others, index.abs_diff(SAMPLES / 2))
        };
        let places = points.iter().enumerate().step_by(2);
        route.label = places.filter(is_free).min_by_key(cost).map(|(_, &point)| point);
        taken.extend(route.label.into_iter().flat_map(|point| squares_under(point, size)));
        for &point in &points {
            passing.entry(square_at(point)).and_modify(|count| *count += 1);
        }
    }
}
