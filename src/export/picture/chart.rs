//! A figure of plain shapes, lines and words, which SVG and DOT can both draw as they are given.

use super::{Point, Size, style::Stroke};

pub struct Chart {
    pub size: Size,
    /// From the bottom layer to the top.
    pub marks: Vec<Mark>,
}

pub enum Mark {
    Shape(Shape),
    Line(Vec<Point>, Stroke),
    /// The program's own words. The point is at half their height.
    Text(Point, Align, String),
}

pub struct Shape {
    pub form: Form,
    pub centre: Point,
    pub size: Size,
    pub class: &'static str,
    pub fill: &'static str,
    pub border: &'static str,
    /// The name and the tooltip of one that stands for states.
    pub subject: Option<(String, String)>,
}

#[derive(Clone, Copy)]
pub enum Form {
    Box,
    Triangle,
    Disc,
}

/// Which part of some words is at their point.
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

/// The least of 1, 2, 5, 10, 20… that goes from 0 to `last` with no more than so many stops.
pub fn round_step(last: usize, most: usize) -> usize {
    let mut steps = (0..).flat_map(|zeros| [1, 2, 5].map(|digit| digit * 10_usize.pow(zeros)));
    steps.find(|step| last / step < most).expect("the steps never end")
}
