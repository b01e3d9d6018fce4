//! A figure of plain shapes, lines and text at fixed positions, which both SVG and DOT can draw.

use super::{Point, Size, style::Stroke};

pub struct Chart {
    pub size: Size,
    /// The marks in drawing order, from the bottom layer to the top.
    pub marks: Vec<Mark>,
}

pub enum Mark {
    Shape(Shape),
    Line(Vec<Point>, Stroke),
    /// Text that is centred vertically on the point. It is not escaped, so it must not come from a
    /// user.
    Text(Point, Align, String),
}

pub struct Shape {
    pub form: Form,
    pub centre: Point,
    pub size: Size,
    pub class: &'static str,
    pub fill: &'static str,
    pub border: &'static str,
    /// The name and the tooltip, if the shape stands for part of the state graph.
    pub subject: Option<(String, String)>,
}

#[derive(Clone, Copy)]
pub enum Form {
    Box,
    Triangle,
    Disc,
}

/// Which part of a text lies at its point, horizontally.
#[derive(Clone, Copy)]
pub enum Align {
    Start,
    Middle,
    End,
}

impl Chart {
    pub const FONT_SIZE: f64 = 14.0;

    pub(super) fn text(&mut self, x: f64, y: f64, align: Align, words: impl Into<String>) {
        self.marks.push(Mark::Text(Point { x, y }, align, words.into()));
    }

    pub(super) fn line(&mut self, points: impl Into<Vec<Point>>, stroke: Stroke) {
        self.marks.push(Mark::Line(points.into(), stroke));
    }

    pub(super) fn shape(&mut self, shape: Shape) {
        self.marks.push(Mark::Shape(shape));
    }
}

/// Returns the smallest step of 1, 2, 5, 10, 20 and so on that has at most `max_ticks` multiples
/// from 0 to `last` inclusive.
pub fn round_step(last: usize, max_ticks: usize) -> usize {
    let mut steps = (0..).flat_map(|zeros| [1, 2, 5].map(|digit| digit * 10_usize.pow(zeros)));
    steps.find(|step| last / step < max_ticks).expect("the steps never end")
}
