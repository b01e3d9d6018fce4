//! Where each node goes. The rows are given, so a few barycentre sweeps do the rest.

use itertools::Itertools;

use super::{Detail, Direction, Kind, Picture, Vertex, style::text_width};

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

/// Positions in points, from the top left of the graph, with rows running down. A picture that runs
/// right is laid out with its nodes on their sides, and [`turned`](Self::turned) when it is drawn.
pub struct Layout {
    pub centres: Vec<Point>,
    pub sizes: Vec<Size>,
    pub size: Size,
    /// From one row's centre to the next.
    pub row_pitch: f64,
    /// That of the tallest node.
    pub row_height: f64,
    pub is_sideways: bool,
    /// The side of one cell of a miniature.
    pub cell: f64,
}

impl Size {
    fn swapped(self) -> Self {
        Self { width: self.height, height: self.width }
    }
}

/// A component's area shows its states, as far as its words leave room.
fn component_size(picture: &Picture, vertex: &Vertex, most_states: usize) -> Size {
    let Some(group) = vertex.group() else { return Size::default() };
    let share = (group.states as f64 / most_states as f64).sqrt()
        * (most_states as f64 / 30.0).sqrt().min(1.0);
    let words = text_width(&picture.heading(vertex), 12.0).max(text_width(&group.note, 10.0));
    Size {
        width: (words + 14.0).max(50.0 + 170.0 * share).round(),
        height: (34.0 + 56.0 * share).round(),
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
                let widths = picture
                    .vertices
                    .iter()
                    .map(|vertex| text_width(&picture.heading(vertex), 12.0));
                let width = widths.fold(0.0, f64::max).round() + 16.0;
                (Size { width, height: 28.0 }, Size { width: 34.0, height: 56.0 })
            }
            Detail::Numbers => {
                let width = 7.0 * widest_name as f64 + 10.0;
                (Size { width, height: 22.0 }, Size { width: 12.0, height: 50.0 })
            }
            Detail::Groups => {
                (Size { width: 240.0, height: 38.0 }, Size { width: 90.0, height: 28.0 })
            }
            Detail::Components => (Size::default(), Size { width: 26.0, height: 56.0 }),
        };
        let is_sideways = picture.direction == Direction::Right;
        let most_states = picture
            .vertices
            .iter()
            .filter_map(|vertex| Some(vertex.group()?.states))
            .max()
            .unwrap_or(1);
        let size_of = |vertex: &Vertex| match vertex.kind {
            Kind::Won | Kind::Lost => Size { width: 84.0, height: 36.0 },
            _ if picture.detail == Detail::Components => {
                component_size(picture, vertex, most_states)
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
        let xs = spread(picture, &sizes, gap.width);

        let reach = |vertex: usize, side: f64| xs[vertex] + side * sizes[vertex].width / 2.0;
        let left = (0..xs.len()).map(|vertex| reach(vertex, -1.0)).fold(f64::MAX, f64::min);
        let width = (0..xs.len()).map(|vertex| reach(vertex, 1.0)).fold(f64::MIN, f64::max) - left;
        // A wide graph needs taller gaps, or its arrows lie flat and merge.
        let rows = picture.row_labels.len() as f64;
        let room_for_labels = if is_sideways { 26.0 } else { 0.0 };
        let row_pitch =
            (row_height + gap.height + room_for_labels).max((width / 3.0 / rows).min(400.0));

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

    /// A point of the layout as it is drawn.
    pub fn turned(&self, point: Point) -> Point {
        if self.is_sideways { Point { x: point.y, y: point.x } } else { point }
    }

    pub fn turned_size(&self, size: Size) -> Size {
        if self.is_sideways { size.swapped() } else { size }
    }

    pub fn row_y(&self, row: usize) -> f64 {
        self.row_height / 2.0 + self.row_pitch * row as f64
    }

    /// The left and right ends of each row's nodes, among those that `counts`.
    pub fn row_extents(
        &self,
        picture: &Picture,
        counts: impl Fn(&Vertex) -> bool,
    ) -> Vec<(f64, f64)> {
        let mut extents = vec![(f64::MAX, f64::MIN); picture.row_labels.len()];
        for ((vertex, centre), size) in picture.vertices.iter().zip(&self.centres).zip(&self.sizes)
        {
            if counts(vertex) {
                let (left, right) = extents[vertex.row];
                extents[vertex.row] =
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

/// The x of every vertex.
fn spread(picture: &Picture, sizes: &[Size], gap: f64) -> Vec<f64> {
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
        let pull = match (arrow.shapes_layout, arrow.on_path) {
            (true, true) => 6.0,
            (true, false) => 1.0,
            _ => 0.1,
        };
        neighbours[arrow.from].push((arrow.to, pull));
        neighbours[arrow.to].push((arrow.from, pull));
    }

    // Among a few nodes the highlighted path runs straight down. Among many, that would skew the rest.
    let is_spine = |vertex: usize| {
        matches!(picture.detail, Detail::Miniatures | Detail::Components)
            && vertices[vertex].on_path
            && matches!(vertices[vertex].kind, Kind::Solvable | Kind::Won)
    };
    let mut xs = vec![0.0; vertices.len()];
    for sweep in 0..SWEEPS {
        for step in 0..rows.len() {
            let row = if sweep % 2 == 0 { rows.len() - 1 - step } else { step };
            let preferred = |&vertex: &usize| {
                // Until every row has a place, only those below this one can say anything.
                let placed = neighbours[vertex]
                    .iter()
                    .filter(|other| sweep > 0 || vertices[other.0].row > row);
                let (sum, pull) = placed.fold((0.0, 0.0), |sum, &(other, pull)| {
                    (sum.0 + pull * xs[other], sum.1 + pull)
                });
                (vertex, if pull > 0.0 && !is_spine(vertex) { 0.96 * sum / pull } else { 0.0 })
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
            pack(&preferences, |vertex| sizes[vertex].width + gap, &mut xs);
            if let Some(shift) = preferences
                .iter()
                .find(|preferred| is_spine(preferred.0))
                .map(|preferred| xs[preferred.0])
            {
                preferences.iter().for_each(|preferred| xs[preferred.0] -= shift);
            }
        }
    }
    xs
}

/// Puts a row's vertices, in order, as near their preferences as they can be without overlapping. Spots
/// that would overlap join one block, which sits at the mean of their preferences.
fn pack(preferences: &[(usize, f64)], room: impl Fn(usize) -> f64, xs: &mut [f64]) {
    // For each block: the sum of the shifts that its vertices prefer, and their number.
    let mut blocks: Vec<(f64, usize)> = Vec::new();
    let mut edge = 0.0;
    for &(vertex, preferred) in preferences {
        xs[vertex] = edge + room(vertex) / 2.0;
        edge += room(vertex);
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
