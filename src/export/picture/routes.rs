//! The curve of each arrow, and the place for its label.

use itertools::Itertools;

use super::{Arrow, Detail, Layout, Picture, Point, Size, counts::place_counts, gaps::Gaps};

/// The room between a curve's end and its node, which the arrowhead fills.
const HEAD: f64 = 7.0;
/// Among more nodes than this, arrows that wind around them are harder to follow than straight ones.
const MAX_NODES_TO_AVOID: usize = 120;

pub struct Route {
    /// Cubic Bézier curves end to end: a point, then three more for each.
    pub curve: Vec<Point>,
    /// The point of the arrowhead.
    pub tip: Point,
    /// The centre of the label, if there is room for it.
    pub label: Option<Point>,
}

impl Route {
    /// The label, and the ends and middle of each curve: all the places where it can stick out.
    pub fn extremes(&self) -> impl Iterator<Item = Point> {
        self.samples(2).chain(self.label)
    }

    /// So many points along each curve, up to its end.
    pub(super) fn samples(&self, count: usize) -> impl Iterator<Item = Point> {
        let curves = self.curve.windows(4).step_by(3);
        curves.flat_map(move |curve| {
            (1..=count).map(move |step| along(curve, step as f64 / count as f64))
        })
    }
}

impl Arrow {
    pub fn label_size(&self) -> Size {
        Size { width: (6.0 * self.text().len() as f64 + 2.0).max(11.0), height: 11.0 }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Side {
    Top,
    Bottom,
    Left,
    Right,
}

impl Side {
    /// The point that is `distance` out from `from`.
    fn out(self, from: Point, distance: f64) -> Point {
        let (x, y) = match self {
            Self::Top => (0.0, -1.0),
            Self::Bottom => (0.0, 1.0),
            Self::Left => (-1.0, 0.0),
            Self::Right => (1.0, 0.0),
        };
        Point { x: from.x + x * distance, y: from.y + y * distance }
    }

    fn is_upright(self) -> bool {
        matches!(self, Self::Left | Self::Right)
    }
}

/// The point that is a share of the way along one Bézier curve.
fn along(curve: &[Point], share: f64) -> Point {
    let rest = 1.0 - share;
    let weights = [
        rest * rest * rest,
        3.0 * rest * rest * share,
        3.0 * rest * share * share,
        share * share * share,
    ];
    let mean = |axis: fn(&Point) -> f64| {
        curve.iter().zip(weights).map(|(point, weight)| axis(point) * weight).sum()
    };
    Point { x: mean(|point| point.x), y: mean(|point| point.y) }
}

/// The routes are as they are drawn: turned, if the picture runs right.
pub fn route_arrows(picture: &Picture, layout: &Layout) -> Vec<Route> {
    let extents = layout.row_extents(picture, |_| true);
    let sides: Vec<[Side; 2]> =
        picture.arrows.iter().map(|arrow| sides(picture, layout, &extents, arrow)).collect();
    let ports = share_sides(picture, layout, &sides);
    let gaps = if picture.node_count() <= MAX_NODES_TO_AVOID {
        Some(Gaps::new(picture, layout))
    } else {
        None
    };
    let route = |(index, arrow): (usize, &Arrow)| {
        let ([out, into], [tail, tip]) = (sides[index], ports[index]);
        let end = into.out(tip, HEAD);
        let (across, down) = ((end.x - tail.x).abs(), (end.y - tail.y).abs());
        let reach = |side: Side| match (out == into, side.is_upright()) {
            (true, true) => (24.0 + down / 8.0).min(110.0),
            (true, false) => (18.0 + across / 10.0).min(layout.row_pitch / 2.5),
            (false, true) => 0.7 * across,
            (false, false) if out.is_upright() => 0.7 * down,
            (false, false) => (down / 2.0).min(layout.row_pitch),
        };
        let curve = match &gaps {
            Some(gaps) if out != into && !out.is_upright() && !into.is_upright() => {
                through(tail, gaps.crossings(picture, layout, arrow, [tail, tip], index), end)
            }
            _ => vec![tail, out.out(tail, reach(out)), into.out(end, reach(into)), end],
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
        let curve = curve.into_iter().map(|point| layout.turned(point)).collect();
        Route { curve, tip: layout.turned(tip), label: Some(layout.turned(label)) }
    };
    let mut routes: Vec<Route> = picture.arrows.iter().enumerate().map(route).collect();
    if picture.detail == Detail::Components {
        place_counts(picture, layout, &mut routes);
    }
    routes
}

/// A curve that is upright at each of its points.
fn through(tail: Point, crossings: Vec<Point>, end: Point) -> Vec<Point> {
    let mut curve = vec![tail];
    for next in crossings.into_iter().chain([end]) {
        let last = curve[curve.len() - 1];
        let y = (last.y + next.y) / 2.0;
        curve.extend([Point { y, ..last }, Point { y, ..next }, next]);
    }
    curve
}

/// The sides by which an arrow leaves one node and enters the other.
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
        (Detail::Miniatures, 0, _) if across.abs() < 2.0 * width => facing,
        (_, 0, _) => [Side::Top, Side::Top],
        // Going straight would pass behind the nodes in between.
        (_, ..-1 | 2.., Some(side)) => [side, side],
        (_, ..0, _) => [Side::Top, Side::Bottom],
        _ => [Side::Bottom, Side::Top],
    }
}

/// Gives each end of each arrow its own point, in the order of the far ends so that few cross.
fn share_sides(picture: &Picture, layout: &Layout, sides: &[[Side; 2]]) -> Vec<[Point; 2]> {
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
            let order = if side.is_upright() { far.y } else { far.x };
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
            if side.is_upright() { (size.height, size.width) } else { (size.width, size.height) };
        // A tail needs room for its label.
        let room = |end: &End| if end.is_head { 10.0 } else { 18.0 };
        let total: f64 = group.iter().map(room).sum();
        let scale = ((length - 8.0) / total).min(1.0);
        // The highlighted path gets the middle, as far as the others leave room.
        let slack = ((length - 8.0 - total) / 2.0).max(0.0);
        let before_path = group
            .iter()
            .position(|end| picture.arrows[end.arrow].on_path)
            .map(|path| group[..path].iter().map(room).sum::<f64>() + room(&group[path]) / 2.0);
        let mut used =
            -before_path.unwrap_or(total / 2.0).clamp(total / 2.0 - slack, total / 2.0 + slack);
        for end in group {
            let along = if side.is_upright() { Side::Bottom } else { Side::Right };
            let port = along.out(side.out(centre, depth / 2.0), scale * (used + room(end) / 2.0));
            ports[end.arrow][usize::from(end.is_head)] = port;
            used += room(end);
        }
    }
    ports
}
