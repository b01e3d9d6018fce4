//! Lays out a map as a [`Chart`].

use itertools::Itertools;

use super::{DEAD_ENDS, Map, MapRow, PathPoint, scales::Shades};
use crate::{
    export::picture::{
        Align, Chart, Form, Point, Shape, Size,
        style::{ASSIST, AXIS, CASING, DEAD_BAND, GRID, PAPER, START, TRAP, WON, path_stroke},
    },
    support::wording::grouped,
};

// These are the edges of the plotting area, in points. The axis labels lie outside it, and the
// scales for shades and traps lie to its right.
const LEFT: f64 = 82.0;
const RIGHT: f64 = LEFT + 640.0;
const TOP: f64 = 6.0;
const BOTTOM: f64 = TOP + 440.0;
const SIZE: Size = Size { width: RIGHT + 200.0, height: BOTTOM + 50.0 };
/// The height of the band of dead ends, which is drawn as a separate strip above the plot.
const BAND_HEIGHT: f64 = 26.0;
const DISTANCES_TOP: f64 = TOP + BAND_HEIGHT + 34.0;
/// The vertical distance between the entries of a scale.
const SCALE_PITCH: f64 = 20.0;
/// A longer path is drawn through only some of its points, which would be less than a pixel apart.
const MAX_PATH_POINTS: usize = 1000;

struct Plot<'a> {
    map: &'a Map,
    chart: Chart,
    shades: Shades,
    max_traps: usize,
}

pub(super) fn plot(map: &Map) -> Chart {
    let mut plot = Plot {
        map,
        chart: Chart { size: SIZE, marks: Vec::new() },
        shades: Shades::up_to(map.cells.values().map(|cell| cell.states).max().unwrap_or(1)),
        max_traps: map.cells.values().map(|cell| cell.traps).max().unwrap_or(0),
    };
    plot.draw_rows();
    plot.draw_depths();
    plot.draw_cells();
    plot.draw_path();
    plot.draw_traps();
    plot.draw_scales();
    plot.chart
}

fn shape(form: Form, class: &'static str, centre: Point, size: Size, fill: &'static str) -> Shape {
    Shape { form, centre, size, class, fill, border: PAPER, subject: None }
}

fn square(side: f64) -> Size {
    Size { width: side, height: side }
}

fn x_at(fraction: f64) -> f64 {
    LEFT + fraction * (RIGHT - LEFT)
}

fn y_at(fraction: f64) -> f64 {
    BOTTOM - fraction * (BOTTOM - DISTANCES_TOP)
}

impl Plot<'_> {
    /// Returns the y of the middle of `row`, and its height.
    fn row(&self, row: MapRow) -> (f64, f64) {
        match (row, &self.map.distances) {
            (MapRow::ToWin(bin), Some(distances)) => {
                let bins = distances.bins() as f64;
                (y_at((bin as f64 + 0.5) / bins), (BOTTOM - DISTANCES_TOP) / bins)
            }
            (MapRow::DeadOfKind(kind), _) => {
                let height = (BOTTOM - TOP) / DEAD_ENDS.len() as f64;
                (TOP + (kind as f64 + 0.5) * height, height - 6.0)
            }
            _ => (TOP + BAND_HEIGHT / 2.0, BAND_HEIGHT),
        }
    }

    fn cell(&self, (column, row): (usize, MapRow)) -> (Point, Size) {
        let (columns, (y, height)) = (self.map.depths.bins() as f64, self.row(row));
        let x = x_at((column as f64 + 0.5) / columns);
        (Point { x, y }, Size { width: (RIGHT - LEFT) / columns, height })
    }

    fn point(&self, path_point: &PathPoint) -> Point {
        let y = match (&self.map.distances, path_point.distance) {
            (Some(distances), Some(distance)) => y_at(distances.fraction(distance)),
            _ => self.row(path_point.row).0,
        };
        Point { x: x_at(self.map.depths.fraction(path_point.depth)), y }
    }

    fn draw_rows(&mut self) {
        let Some(distances) = &self.map.distances else {
            for (index, kind) in DEAD_ENDS.into_iter().enumerate() {
                self.draw_band(MapRow::DeadOfKind(index), kind.name());
            }
            return;
        };
        self.draw_band(MapRow::Dead, "dead ends");
        self.chart.text(6.0, DISTANCES_TOP - 14.0, Align::Start, "Moves to win");
        for tick in distances.ticks() {
            let y = y_at(distances.fraction(tick));
            self.chart.line([Point { x: LEFT, y }, Point { x: RIGHT, y }], GRID);
            self.chart.line([Point { x: LEFT - 5.0, y }, Point { x: LEFT, y }], AXIS);
            self.chart.text(LEFT - 9.0, y, Align::End, grouped(tick));
        }
        self.chart.line([DISTANCES_TOP, BOTTOM].map(|y| Point { x: LEFT, y }), AXIS);
    }

    fn draw_band(&mut self, row: MapRow, name: &str) {
        let (y, height) = self.row(row);
        let (centre, size) = (Point { x: x_at(0.5), y }, Size { width: RIGHT - LEFT, height });
        self.chart.shape(shape(Form::Box, "dead_ends", centre, size, DEAD_BAND));
        self.chart.text(LEFT - 9.0, y, Align::End, name);
        if !self.map.cells.keys().any(|place| place.1 == row) {
            self.chart.text(centre.x, y, Align::Middle, "none");
        }
    }

    fn draw_depths(&mut self) {
        self.chart.line([LEFT, RIGHT].map(|x| Point { x, y: BOTTOM }), AXIS);
        for tick in self.map.depths.ticks() {
            let x = x_at(self.map.depths.fraction(tick));
            self.chart.line([BOTTOM, BOTTOM + 5.0].map(|y| Point { x, y }), AXIS);
            self.chart.text(x, BOTTOM + 17.0, Align::Middle, grouped(tick));
        }
        self.chart.text(x_at(0.5), BOTTOM + 39.0, Align::Middle, "Depth: moves from the start");
    }

    fn draw_cells(&mut self) {
        for (&place, cell) in &self.map.cells {
            let (centre, size) = self.cell(place);
            let subject = Some((self.map.name(place), self.map.tooltip(place, cell)));
            let fill = self.shades.of(cell.states);
            self.chart.shape(Shape { subject, ..shape(Form::Box, "cell", centre, size, fill) });
        }
    }

    fn draw_traps(&mut self) {
        for (&place, cell) in self.map.cells.iter().filter(|(_, cell)| cell.traps > 0) {
            self.draw_trap(self.cell(place).0, cell.traps);
        }
    }

    /// Draws a triangle whose area grows with `traps`, from the smallest visible size to most of a
    /// cell.
    fn draw_trap(&mut self, centre: Point, traps: usize) {
        let (_, cell) = self.cell((0, MapRow::ToWin(0)));
        let largest = (0.8 * cell.width.min(cell.height)).clamp(8.0, 18.0);
        let smallest = (0.4 * largest).max(5.0);
        let fraction = (traps - 1) as f64 / (self.max_traps - 1).max(1) as f64;
        let size = square(smallest + (largest - smallest) * fraction.sqrt());
        self.chart.shape(shape(Form::Triangle, "trap", centre, size, TRAP.colour));
    }

    fn draw_path(&mut self) {
        let path_points = &self.map.path_points;
        let points: Vec<Point> =
            path_points.iter().map(|path_point| self.point(path_point)).collect();
        if let [.., _, last] = points[..] {
            let stride = points.len().div_ceil(MAX_PATH_POINTS);
            let line = points[..points.len() - 1]
                .iter()
                .copied()
                .step_by(stride)
                .chain([last])
                .collect_vec();
            self.chart.line(line.clone(), CASING);
            self.chart.line(line, path_stroke(self.map.path_fails));
        }
        let assists = points
            .windows(2)
            .zip(&path_points[1..])
            .filter(|(_, path_point)| path_point.is_by_assist);
        for (ends, _) in assists.take(MAX_PATH_POINTS) {
            self.chart.line(ends, ASSIST);
            // No state lies below the solution's line, so there is space for the mark there.
            let (x, y) = ((ends[0].x + ends[1].x) / 2.0, (ends[0].y + ends[1].y) / 2.0);
            self.chart.text(x - 10.0, y + 10.0, Align::Middle, "!");
        }
        let start = shape(Form::Box, "start", points[0], square(11.0), START.fill);
        self.chart.shape(Shape { border: START.border, ..start });
        if path_points[path_points.len() - 1].distance == Some(0) {
            let subject = Some(("won".to_owned(), "The win".to_owned()));
            let won = shape(Form::Disc, "won", points[points.len() - 1], square(14.0), WON.fill);
            self.chart.shape(Shape { subject, ..won });
        }
    }

    /// Draws the scales that explain the shades and the triangles. The map cannot be read without
    /// them, so unlike the legend they also appear on a bare map.
    fn draw_scales(&mut self) {
        let mut at = Point { x: RIGHT + 30.0, y: TOP + BAND_HEIGHT / 2.0 };
        self.chart.text(at.x - 10.0, at.y, Align::Start, "States in a cell");
        for (fill, counts) in self.shades.steps() {
            at.y += SCALE_PITCH;
            self.chart.shape(shape(Form::Box, "scale", at, square(SCALE_PITCH), fill));
            self.chart.text(at.x + 16.0, at.y, Align::Start, counts);
        }
        if self.max_traps == 0 {
            return;
        }
        at.y += 2.0 * SCALE_PITCH;
        self.chart.text(at.x - 10.0, at.y, Align::Start, "Trap moves made there");
        for traps in [self.max_traps, 1].into_iter().dedup() {
            at.y += SCALE_PITCH;
            self.draw_trap(at, traps);
            self.chart.text(at.x + 16.0, at.y, Align::Start, grouped(traps));
        }
    }
}
