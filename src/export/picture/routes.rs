//! The curve of each arrow, and the position of its label.

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::{Arrow, Detail, Layout, Picture, Point, Size, arrow_labels::place_labels, gaps::Gaps};

/// The length in points of an arrowhead, which fills the space between a curve's end and its
/// vertex.
const HEAD_LENGTH: f64 = 7.0;
/// The most vertices that arrows are routed around. In a larger picture, winding arrows are harder
/// to follow than direct ones.
const MAX_NODES_TO_AVOID: usize = 120;

/// The most labels that are moved to free places. In a larger picture, each stays beside its arrow's
/// tail, because the search for places would take most of the time.
const MAX_LABELS_TO_PLACE: usize = 5000;

pub struct Route {
    /// Cubic Bézier curves joined end to end: the starting point, then two control points and an
    /// end point for each curve.
    pub curve: Vec<Point>,
    /// The tip of the arrowhead.
    pub tip: Point,
    /// The centre of the label, or `None` if there is no space for it.
    pub label: Option<Point>,
}

impl Route {
    /// Returns the points where the route can stick out of the graph: the middle and end of each
    /// curve, and the label.
    pub fn extremes(&self) -> impl Iterator<Item = Point> {
        self.samples(2).chain(self.label)
    }

    /// Returns `count` points along each curve, including its end but not its start.
    pub(super) fn samples(&self, count: usize) -> impl Iterator<Item = Point> {
        let curves = self.curve.windows(4).step_by(3);
        curves.flat_map(move |curve| {
            (1..=count).map(move |step| along(curve, step as f64 / count as f64))
        })
    }
}

impl Arrow {
    pub fn label_size(&self) -> Size {
        Size { width: (6.0 * self.text().width() as f64 + 2.0).max(11.0), height: 11.0 }
    }
}

/// A side of a vertex, in layout coordinates.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Side {
    Top,
    Bottom,
    Left,
    Right,
}

impl Side {
    /// Returns `from` moved by `distance` in the direction that this side faces.
    fn out(self, from: Point, distance: f64) -> Point {
        let (x, y) = match self {
            Self::Top => (0.0, -1.0),
            Self::Bottom => (0.0, 1.0),
            Self::Left => (-1.0, 0.0),
            Self::Right => (1.0, 0.0),
        };
        Point { x: from.x + x * distance, y: from.y + y * distance }
    }

    fn is_vertical(self) -> bool {
        matches!(self, Self::Left | Self::Right)
    }
}

/// Returns the point of the cubic Bézier `curve` at parameter `t`, which runs from 0 to 1.
fn along(curve: &[Point], t: f64) -> Point {
    let rest = 1.0 - t;
    let weights = [rest * rest * rest, 3.0 * rest * rest * t, 3.0 * rest * t * t, t * t * t];
    let mean = |axis: fn(&Point) -> f64| {
        curve.iter().zip(weights).map(|(point, weight)| axis(point) * weight).sum()
    };
    Point { x: mean(|point| point.x), y: mean(|point| point.y) }
}

/// Returns the route of each arrow of `picture`, in drawing coordinates.
pub fn route_arrows(picture: &Picture, layout: &Layout) -> Vec<Route> {
    let extents = layout.row_extents(picture, |_| true);
    let sides: Vec<[Side; 2]> =
        picture.arrows.iter().map(|arrow| sides(picture, layout, &extents, arrow)).collect();
    let ports = assign_ports(picture, layout, &sides);
    let gaps = if picture.node_count() <= MAX_NODES_TO_AVOID {
        Some(Gaps::new(picture, layout))
    } else {
        None
    };
    let route = |(index, arrow): (usize, &Arrow)| {
        let ([out, into], [tail, tip]) = (sides[index], ports[index]);
        let end = into.out(tip, HEAD_LENGTH);
        let (across, down) = ((end.x - tail.x).abs(), (end.y - tail.y).abs());
        // This is the distance from an end of the curve to its control point.
        let control_distance = |side: Side| match (out == into, side.is_vertical()) {
            (true, true) => (24.0 + down / 8.0).min(110.0),
            (true, false) => (18.0 + across / 10.0).min(layout.row_pitch / 2.5),
            (false, true) => 0.7 * across,
            (false, false) if out.is_vertical() => 0.7 * down,
            (false, false) => (down / 2.0).min(layout.row_pitch),
        };
        let curve = match &gaps {
            Some(gaps) if out != into && !out.is_vertical() && !into.is_vertical() => {
                curve_through(tail, gaps.crossings(picture, layout, arrow, [tail, tip], index), end)
            }
            _ => vec![
                tail,
                out.out(tail, control_distance(out)),
                into.out(end, control_distance(into)),
                end,
            ],
        };
        let text_width = 6.0 * arrow.text().len() as f64;
        let label = match (picture.detail, out) {
            (Detail::Groups, Side::Bottom) if layout.is_sideways => {
                Point { x: tail.x - 10.0, y: tail.y + 4.0 + text_width / 2.0 }
            }
            (Detail::Groups, _) if layout.is_sideways => {
                Side::Bottom.out(out.out(tail, 10.0), 6.0 + text_width / 2.0)
            }
            (Detail::Groups, Side::Bottom) => {
                Point { x: tail.x + 9.0 + text_width / 2.0, y: tail.y + 13.0 }
            }
            (Detail::Groups, _) => Side::Top.out(out.out(tail, 6.0 + text_width / 2.0), 7.0),
            _ => out.out(tail, 9.0),
        };
        let curve = curve.into_iter().map(|point| layout.oriented(point)).collect();
        Route { curve, tip: layout.oriented(tip), label: Some(layout.oriented(label)) }
    };
    let mut routes: Vec<Route> = picture.arrows.iter().enumerate().map(route).collect();
    if picture.has_wide_arrow_labels() && routes.len() <= MAX_LABELS_TO_PLACE {
        place_labels(picture, layout, &mut routes);
    }
    routes
}

/// Returns a curve from `tail` through `crossings` to `end` that is vertical at each of those
/// points.
fn curve_through(tail: Point, crossings: Vec<Point>, end: Point) -> Vec<Point> {
    let mut curve = vec![tail];
    for next in crossings.into_iter().chain([end]) {
        let last = curve[curve.len() - 1];
        let y = (last.y + next.y) / 2.0;
        curve.extend([Point { y, ..last }, Point { y, ..next }, next]);
    }
    curve
}

/// Returns the side by which `arrow` leaves its source, and the side by which it enters its target.
/// `extents` holds the left and right x of each row.
fn sides(picture: &Picture, layout: &Layout, extents: &[(f64, f64)], arrow: &Arrow) -> [Side; 2] {
    let rows_down =
        picture.vertices[arrow.to].row as isize - picture.vertices[arrow.from].row as isize;
    let across = layout.centres[arrow.to].x - layout.centres[arrow.from].x;
    let width = layout.sizes[arrow.from].width;
    let facing = if across > 0.0 { [Side::Right, Side::Left] } else { [Side::Left, Side::Right] };
    let is_outermost = |side: Side| {
        [arrow.from, arrow.to].into_iter().all(|vertex| {
            let (left, right) = extents[picture.vertices[vertex].row];
            let end = if side == Side::Left { left } else { right };
            (layout.centres[vertex].x - end).abs() < layout.sizes[vertex].width
        })
    };
    let outside = if rows_down < 0 { [Side::Left, Side::Right] } else { [Side::Right, Side::Left] };
    let may_detour = across.abs() < width
        && (picture.detail == Detail::Groups || picture.node_count() > MAX_NODES_TO_AVOID);
    let detour = outside.into_iter().find(|&side| may_detour && is_outermost(side));
    match (picture.detail, rows_down, detour) {
        (Detail::Groups, 0, _) => facing,
        (Detail::Groups, 1, _) if across < -2.0 * width => [Side::Bottom, Side::Right],
        (Detail::Groups, 1.., _) if across != 0.0 => [facing[0], Side::Top],
        (Detail::Miniatures | Detail::Labels, 0, _) if across.abs() < 2.0 * width => facing,
        (_, 0, _) => [Side::Top, Side::Top],
        // A straight arrow would pass behind the vertices in between, so go round the outside.
        (_, ..-1 | 2.., Some(side)) => [side, side],
        (_, ..0, _) => [Side::Top, Side::Bottom],
        _ => [Side::Bottom, Side::Top],
    }
}

/// Returns the ports of each arrow: the points where its tail and its head touch their vertices.
///
/// The ports on one side of a vertex are ordered by where the arrows' other ends are, so that few
/// arrows cross.
fn assign_ports(picture: &Picture, layout: &Layout, sides: &[[Side; 2]]) -> Vec<[Point; 2]> {
    struct End {
        vertex: usize,
        side: Side,
        order: f64,
        arrow: usize,
        is_head: bool,
    }

    let mut ends = Vec::with_capacity(2 * sides.len());
    for (index, (arrow, sides)) in picture.arrows.iter().zip(sides).enumerate() {
        for (is_head, vertex, far) in [(false, arrow.from, arrow.to), (true, arrow.to, arrow.from)]
        {
            let (side, far) = (sides[usize::from(is_head)], layout.centres[far]);
            let order = if side.is_vertical() { far.y } else { far.x };
            ends.push(End { vertex, side, order, arrow: index, is_head });
        }
    }
    let ends = ends
        .into_iter()
        .sorted_by(|a, b| {
            (a.vertex, a.side).cmp(&(b.vertex, b.side)).then(a.order.total_cmp(&b.order))
        })
        .collect_vec();

    let mut ports = vec![[Point::default(); 2]; sides.len()];
    for group in ends.chunk_by(|a, b| (a.vertex, a.side) == (b.vertex, b.side)) {
        let (side, centre, size) =
            (group[0].side, layout.centres[group[0].vertex], layout.sizes[group[0].vertex]);
        let (length, depth) =
            if side.is_vertical() { (size.height, size.width) } else { (size.width, size.height) };
        // A tail takes up more of the side than a head, because its label is next to it.
        let port_width = |end: &End| if end.is_head { 10.0 } else { 18.0 };
        let total: f64 = group.iter().map(port_width).sum();
        let scale = ((length - 8.0) / total).min(1.0);
        // Shift the ports so that the highlighted path is as near to the middle as the others
        // allow.
        let slack = ((length - 8.0 - total) / 2.0).max(0.0);
        let before_path =
            group.iter().position(|end| picture.arrows[end.arrow].on_path).map(|path| {
                group[..path].iter().map(port_width).sum::<f64>() + port_width(&group[path]) / 2.0
            });
        let mut used =
            -before_path.unwrap_or(total / 2.0).clamp(total / 2.0 - slack, total / 2.0 + slack);
        for end in group {
            let along = if side.is_vertical() { Side::Bottom } else { Side::Right };
            let port =
                along.out(side.out(centre, depth / 2.0), scale * (used + port_width(end) / 2.0));
            ports[end.arrow][usize::from(end.is_head)] = port;
            used += port_width(end);
        }
    }
    ports
}
