//! The chart of difficulty by level, on a logarithmic scale.
//!
//! This module computes the coordinates, and `templates/curve.html` draws them. A y coordinate is in
//! pixels from the top. An x coordinate or a width is a percentage of the chart's width, so that
//! the whole chart fits any screen.

use askama::Template;
use itertools::Itertools;

use super::log_scale::{LogScale, rounded};
use crate::export::picture::round_step;

pub(super) const STYLE: &str = include_str!("styles/curve.css");

/// The y coordinate of the top of the plotted area.
const TOP: f64 = 34.0;
/// The y coordinate of the bottom of the plotted area.
const BOTTOM: f64 = 230.0;
/// The height in pixels that is set aside under the scale if a value is zero. Zero has no
/// logarithm, so it gets a grid line of its own there.
const GAP_FOR_ZERO: f64 = 26.0;
const MAX_LEVEL_LABELS: usize = 9;
/// The most odd levels whose numbers are written beside their dots.
const MAX_ODD_LABELS: usize = 40;

/// What the chart needs to know about one level.
pub(super) struct CurveLevel {
    pub number: usize,
    /// The index and the name of the level's tier or file.
    pub band: (usize, String),
    pub difficulty: Option<f64>,
    pub is_odd: bool,
}

/// The content of the chart's `svg` element.
#[derive(Template)]
#[template(path = "curve.html")]
pub(super) struct Curve {
    pub points: Vec<Dot>,
    /// The points of the pack that this one is compared with, stretched over the same width.
    other: Vec<Dot>,
    bands: Vec<Band>,
    /// The y coordinate and the label of each horizontal grid line.
    ticks: Vec<(f64, String)>,
    /// The level numbers that label the x axis, each with its x coordinate.
    numbers: Vec<(usize, f64)>,
    labels_odd_dots: bool,
}

pub(super) struct Dot {
    level: usize,
    x: f64,
    y: f64,
    value: f64,
    is_odd: bool,
}

/// The stripe of background behind the levels of one tier or file.
struct Band {
    name: String,
    x: f64,
    width: f64,
}

impl Curve {
    /// Lays out the chart of `levels`, with the `other` levels on the same scale for comparison.
    /// Returns `None` if none of `levels` has a difficulty.
    pub fn new(levels: &[CurveLevel], other: &[CurveLevel]) -> Option<Self> {
        levels.iter().find_map(|level| level.difficulty)?;
        let values = || levels.iter().chain(other).filter_map(|level| level.difficulty);
        let (scale, has_zero) = (LogScale::covering(values()), values().any(|value| value <= 0.0));
        let floor = if has_zero { BOTTOM - GAP_FOR_ZERO } else { BOTTOM };
        let y = |value: f64| match value {
            ..=0.0 => BOTTOM - 6.0,
            _ => rounded(floor - (floor - TOP) * scale.share(value)),
        };
        let x = |place: f64, levels: &[CurveLevel]| rounded(100.0 * place / levels.len() as f64);
        let dots = |levels: &[CurveLevel]| {
            let dot = |(index, level): (usize, &CurveLevel)| {
                let (value, x) = (level.difficulty?, x(index as f64 + 0.5, levels));
                Some(Dot { level: level.number, x, y: y(value), value, is_odd: level.is_odd })
            };
            levels.iter().enumerate().filter_map(dot).collect()
        };

        let bands = levels.chunk_by(|a, b| a.band.0 == b.band.0).scan(0, |before, band| {
            let start = std::mem::replace(before, *before + band.len());
            let (name, width) = (band[0].band.1.clone(), x(band.len() as f64, levels));
            Some(Band { name, x: x(start as f64, levels), width })
        });
        let ticks = scale.ticks().chain(has_zero.then(|| (0.0, "0".to_owned())));
        let step = round_step(levels.len(), MAX_LEVEL_LABELS);
        let numbers = (1..).zip(levels).filter(|(place, _)| *place == 1 || place % step == 0);
        Some(Self {
            points: dots(levels),
            other: dots(other),
            bands: bands.collect(),
            ticks: ticks.map(|(value, label)| (y(value), label)).collect(),
            numbers: numbers
                .map(|(place, level)| (level.number, x(place as f64 - 0.5, levels)))
                .collect(),
            labels_odd_dots: levels.iter().filter(|level| level.is_odd).count() <= MAX_ODD_LABELS,
        })
    }

    /// Returns `dots` as the `points` attribute of an SVG polyline.
    fn line(dots: &[Dot]) -> String {
        dots.iter().map(|dot| format!("{},{}", dot.x, dot.y)).join(" ")
    }
}
