//! Decides where each vertex goes.
//!
//! The view has already assigned the rows, so only the x coordinates remain. They come from a few
//! barycentre sweeps, each of which moves every vertex towards the weighted mean of its neighbours.

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::{Detail, Direction, Kind, Picture, Route, Vertex, style::text_width};

const SWEEPS: usize = 12;
/// The height in points of the text above a miniature.
const HEADING_HEIGHT: f64 = 17.0;
/// The margin in points between a miniature and the outline of its vertex.
const FRAME: f64 = 5.0;
/// The width of a character of a user's label, and the height of its lines. The font is a
/// fixed-width one of 12 points.
pub const LABEL_COLUMN: f64 = 7.25;
pub const LABEL_LINE: f64 = 13.0;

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

/// The positions and sizes of a picture's vertices, in points from the top left of the graph.
///
/// In layout coordinates, play always runs down. A picture that runs right is laid out with each
/// width and height swapped, and [`oriented`](Self::oriented) swaps the axes back when it is drawn.
pub struct Layout {
    pub centres: Vec<Point>,
    pub sizes: Vec<Size>,
    pub size: Size,
    /// The distance between the centres of consecutive rows.
    pub row_pitch: f64,
    /// The height of the tallest vertex.
    pub row_height: f64,
    /// Whether the picture runs right.
    pub is_sideways: bool,
    /// The side of one cell of a miniature.
    pub cell: f64,
}

impl Size {
    fn swapped(self) -> Self {
        Self { width: self.height, height: self.width }
    }
}

/// Returns the size of a vertex in the components view. Its area grows with its number of states,
/// but it is always wide enough for its text. `max_states` is the number of states in the largest
/// vertex.
fn component_size(picture: &Picture, vertex: &Vertex, max_states: usize) -> Size {
    let Some(group) = vertex.group() else { return Size::default() };
    let scale = (group.states as f64 / max_states as f64).sqrt()
        * (max_states as f64 / 30.0).sqrt().min(1.0);
    let words = text_width(&picture.heading(vertex), 12.0).max(text_width(&group.note, 10.0));
    Size {
        width: (words + 14.0).max(50.0 + 170.0 * scale).round(),
        height: (34.0 + 56.0 * scale).round(),
    }
}

impl Layout {
    pub fn new(picture: &Picture) -> Self {
        let board = picture.analysis.board_if_any();
        let (rows, cols) = board.map_or((1, 1), |board| (board.rows(), board.cols()));
        let cell = (96 / rows.max(cols)).clamp(5, 12) as f64;
        let widest_name =
            picture.vertices.iter().map(|vertex| picture.heading(vertex).len()).max().unwrap_or(0);
        let (node, gap) = match picture.detail {
            Detail::Miniatures => {
                let width = (cell * cols as f64 + 2.0 * FRAME).max(6.5 * widest_name as f64 + 12.0);
                let height = cell * rows as f64 + HEADING_HEIGHT + FRAME + 2.0;
                (Size { width, height }, Size { width: 34.0, height: 50.0 })
            }
            Detail::Labels => {
                let labels = (0..picture.vertices.len()).filter_map(|index| picture.label(index));
                let lines = labels.clone().map(<[String]>::len).max().unwrap_or(0);
                let columns = labels.flatten().map(|line| line.width()).max().unwrap_or(0);
                let width = (LABEL_COLUMN * columns as f64).max(6.5 * widest_name as f64).round()
                    + 4.0 * FRAME;
                let height = LABEL_LINE * lines as f64 + HEADING_HEIGHT + 2.0 * FRAME;
                (Size { width, height }, Size { width: 34.0, height: 64.0 })
            }
            Detail::Numbers => {
                let width = 7.0 * widest_name as f64 + 10.0;
                (Size { width, height: 22.0 }, Size { width: 12.0, height: 50.0 })
            }
            Detail::Groups if picture.direction == Direction::Right => {
                let width = 7.5 * widest_name as f64;
                (Size { width: width.max(84.0), height: 38.0 }, Size { width: 70.0, height: 22.0 })
            }
            Detail::Groups => {
                (Size { width: 240.0, height: 38.0 }, Size { width: 90.0, height: 28.0 })
            }
            Detail::Components => (Size::default(), Size { width: 26.0, height: 56.0 }),
        };
        let is_sideways = picture.direction == Direction::Right;
        let max_states = picture
            .vertices
            .iter()
            .filter_map(|vertex| Some(vertex.group()?.states))
            .max()
            .unwrap_or(1);
        let size_of = |vertex: &Vertex| match vertex.kind {
            Kind::Won | Kind::Lost => Size { width: 84.0, height: 36.0 },
            _ if picture.detail == Detail::Components => {
                component_size(picture, vertex, max_states)
            }
            _ => node,
        };
        let sizes: Vec<Size> = picture
            .vertices
            .iter()
            .map(size_of)
            .map(|size| if is_sideways { size.swapped() } else { size })
            .collect();
        let row_height = sizes.iter().map(|size| size.height).fold(0.0, f64::max);
        let xs = x_positions(picture, &sizes, gap.width);

        let edge_of = |vertex: usize, side: f64| xs[vertex] + side * sizes[vertex].width / 2.0;
        let left = (0..xs.len()).map(|vertex| edge_of(vertex, -1.0)).fold(f64::MAX, f64::min);
        let width =
            (0..xs.len()).map(|vertex| edge_of(vertex, 1.0)).fold(f64::MIN, f64::max) - left;
        // A wide graph needs taller gaps, or its arrows lie flat and merge.
        let rows = picture.row_labels.len() as f64;
        let label_space = if is_sideways { 26.0 } else { 0.0 };
        let row_pitch =
            (row_height + gap.height + label_space).max((width / 3.0 / rows).min(400.0));

        let centre = |(vertex, x): (&Vertex, &f64)| Point {
            x: x - left,
            y: row_height / 2.0 + row_pitch * vertex.row as f64,
        };
        let centres: Vec<Point> = picture.vertices.iter().zip(&xs).map(centre).collect();
        let height = centres
            .iter()
            .zip(&sizes)
            .map(|(at, size)| at.y + size.height / 2.0)
            .fold(0.0, f64::max);
        Self {
            centres,
            sizes,
            size: Size { width, height },
            row_pitch,
            row_height,
            is_sideways,
            cell,
        }
    }

    /// Converts `point` from layout coordinates to drawing coordinates, or back again.
    pub fn oriented(&self, point: Point) -> Point {
        if self.is_sideways { Point { x: point.y, y: point.x } } else { point }
    }

    pub fn oriented_size(&self, size: Size) -> Size {
        if self.is_sideways { size.swapped() } else { size }
    }

    /// Returns the top left and bottom right corners of a box around the vertices and `routes`, in
    /// drawing coordinates.
    pub fn bounds(&self, routes: &[Route]) -> (Point, Point) {
        let size = self.oriented_size(self.size);
        let (mut min, mut max) = (Point::default(), Point { x: size.width, y: size.height });
        for point in routes.iter().flat_map(Route::extremes) {
            min = Point { x: min.x.min(point.x), y: min.y.min(point.y) };
            max = Point { x: max.x.max(point.x), y: max.y.max(point.y) };
        }
        (min, max)
    }

    pub fn row_y(&self, row: usize) -> f64 {
        self.row_height / 2.0 + self.row_pitch * row as f64
    }

    /// Returns the left and right x of each row, considering only the vertices that `include`
    /// accepts. A row with no such vertex has `(f64::MAX, f64::MIN)`.
    pub fn row_extents(
        &self,
        picture: &Picture,
        include: impl Fn(&Vertex) -> bool,
    ) -> Vec<(f64, f64)> {
        let mut extents = vec![(f64::MAX, f64::MIN); picture.row_labels.len()];
        for ((vertex, centre), size) in picture.vertices.iter().zip(&self.centres).zip(&self.sizes)
        {
            if include(vertex) {
                let (left, right) = extents[vertex.row];
                extents[vertex.row] =
                    (left.min(centre.x - size.width / 2.0), right.max(centre.x + size.width / 2.0));
            }
        }
        extents
    }

    /// Returns the distance from the top of a vertex to the top of its miniature.
    pub fn miniature_top(&self) -> f64 {
        HEADING_HEIGHT + 2.0
    }
}

/// Returns the x of the centre of every vertex, with at least `gap` between vertices in a row.
fn x_positions(picture: &Picture, sizes: &[Size], gap: f64) -> Vec<f64> {
    let vertices = &picture.vertices;
    if picture.detail == Detail::Groups {
        let column = sizes[0].width + gap;
        let x = |vertex: &Vertex| match vertex.kind {
            Kind::Dead if picture.by_distance => column,
            Kind::Lost => -0.75 * column,
            _ => 0.0,
        };
        return vertices.iter().map(x).collect();
    }

    let mut rows = vec![Vec::new(); picture.row_labels.len()];
    for (index, vertex) in vertices.iter().enumerate() {
        rows[vertex.row].push(index);
    }
    let mut neighbours = vec![Vec::new(); vertices.len()];
    for arrow in &picture.arrows {
        let weight = match (arrow.shapes_layout, arrow.on_path) {
            (true, true) => 6.0,
            (true, false) => 1.0,
            _ => 0.1,
        };
        neighbours[arrow.from].push((arrow.to, weight));
        neighbours[arrow.to].push((arrow.from, weight));
    }

    // In a picture with few vertices, the highlighted path is held at x = 0 so that it runs
    // straight down. With many vertices, that would skew the rest.
    let is_centred = |vertex: usize| {
        matches!(picture.detail, Detail::Miniatures | Detail::Labels | Detail::Components)
            && vertices[vertex].on_path
            && matches!(vertices[vertex].kind, Kind::Solvable | Kind::Won)
    };
    let mut xs = vec![0.0; vertices.len()];
    for sweep in 0..SWEEPS {
        for step in 0..rows.len() {
            let row = if sweep % 2 == 0 { rows.len() - 1 - step } else { step };
            let preferred = |&vertex: &usize| {
                // The first sweep runs upwards, so only the rows below this one have positions yet.
                let placed = neighbours[vertex]
                    .iter()
                    .filter(|other| sweep > 0 || vertices[other.0].row > row);
                let (sum, weight) = placed.fold((0.0, 0.0), |sum, &(other, weight)| {
                    (sum.0 + weight * xs[other], sum.1 + weight)
                });
                (
                    vertex,
                    if weight > 0.0 && !is_centred(vertex) { 0.96 * sum / weight } else { 0.0 },
                )
            };
            // Dead ends keep to the right of their row, so that they form a region.
            let side = |vertex: usize| {
                picture.is_off_row(&vertices[vertex])
                    || (picture.detail == Detail::Components && vertices[vertex].kind == Kind::Dead)
            };
            let preferences = rows[row]
                .iter()
                .map(preferred)
                .sorted_by(|a, b| side(a.0).cmp(&side(b.0)).then(f64::total_cmp(&a.1, &b.1)))
                .collect_vec();
            place_row(&preferences, |vertex| sizes[vertex].width + gap, &mut xs);
            if let Some(shift) = preferences
                .iter()
                .find(|preferred| is_centred(preferred.0))
                .map(|preferred| xs[preferred.0])
            {
                preferences.iter().for_each(|preferred| xs[preferred.0] -= shift);
            }
        }
    }
    set_dead_ends_apart(picture, sizes, gap, &mut xs);
    xs
}

/// Shifts each row's dead ends so that they lie beyond every solvable state of any row. They would
/// otherwise seem to belong to a row's distance.
fn set_dead_ends_apart(picture: &Picture, sizes: &[Size], gap: f64, xs: &mut [f64]) {
    let vertices = &picture.vertices;
    let (apart, within): (Vec<usize>, Vec<usize>) =
        (0..xs.len()).partition(|&vertex| picture.is_off_row(&vertices[vertex]));
    let right = within.iter().map(|&vertex| xs[vertex] + sizes[vertex].width / 2.0);
    let border = right.fold(f64::MIN, f64::max) + gap + 12.0;
    let mut shifts = vec![0.0_f64; picture.row_labels.len()];
    for &vertex in &apart {
        let shift = &mut shifts[vertices[vertex].row];
        *shift = shift.max(border - (xs[vertex] - sizes[vertex].width / 2.0));
    }
    apart.into_iter().for_each(|vertex| xs[vertex] += shifts[vertices[vertex].row]);
}

/// Sets `xs` for the vertices of one row, keeping their order and putting them as near to their
/// preferred x as they can be without overlapping.
///
/// `preferences` holds each vertex with its preferred x, and `width_of` returns a vertex's width
/// including the gap. Vertices that would overlap are joined into a block, which is centred on
/// their preferences. This is the pool adjacent violators algorithm. With three vertices of width
/// 10:
///
/// ```text
/// preferred x    0   4   40
/// result        -3   7   40    The first two form a block whose mean is still 2.
/// ```
fn place_row(preferences: &[(usize, f64)], width_of: impl Fn(usize) -> f64, xs: &mut [f64]) {
    // The vertices start side by side from x = 0. Each block holds the sum of the shifts that its
    // vertices would prefer from there, and the number of its vertices.
    let mut blocks: Vec<(f64, usize)> = Vec::new();
    let mut edge = 0.0;
    for &(vertex, preferred) in preferences {
        xs[vertex] = edge + width_of(vertex) / 2.0;
        edge += width_of(vertex);
        let mut block = (preferred - xs[vertex], 1);
        while let Some(last) =
            blocks.pop_if(|last| last.0 / last.1 as f64 > block.0 / block.1 as f64)
        {
            block = (block.0 + last.0, block.1 + last.1);
        }
        blocks.push(block);
    }
    let shifts = blocks
        .iter()
        .flat_map(|&(sum, vertices)| std::iter::repeat_n(sum / vertices as f64, vertices));
    for (&(vertex, _), shift) in preferences.iter().zip(shifts) {
        xs[vertex] += shift;
    }
}
