//! The chart of the players' times against the predicted times.
//!
//! This module computes the coordinates, and `templates/scatter.html` draws them. Both axes have the
//! same logarithmic scale, so a level that took as long as predicted lies on the diagonal.

use askama::Template;

use super::log_scale::{LogScale, rounded};
use crate::{export::words::audit::ODD_SURPRISE, levels::audit::AuditedLevel};

/// The side of the plotted square, in the SVG's units.
const SIDE: f64 = 360.0;

#[derive(Template)]
#[template(path = "scatter.html")]
pub(super) struct Scatter {
    dots: Vec<Dot>,
    /// The x coordinate, the y coordinate and the label of each pair of grid lines.
    ticks: Vec<(f64, f64, String)>,
    /// How far the lines for twice and half the predicted time lie above and below the diagonal.
    margin: f64,
}

struct Dot {
    level: usize,
    x: f64,
    y: f64,
    is_odd: bool,
}

impl Scatter {
    /// Lays out the chart, or returns `None` if none of `levels` has a predicted time.
    pub fn new(levels: &[AuditedLevel]) -> Option<Self> {
        let times = |level: &AuditedLevel| {
            Some([level.predicted_seconds?, level.playtest.as_ref()?.positive_seconds()])
        };
        levels.iter().find_map(times)?;
        let scale = LogScale::covering(levels.iter().filter_map(times).flatten());
        let x = |seconds: f64| rounded(SIDE * scale.share(seconds));
        let y = |seconds: f64| rounded(SIDE - x(seconds));
        let dot = |level: &AuditedLevel| {
            let [predicted, observed] = times(level)?;
            let is_odd = (observed / predicted).max(predicted / observed) >= ODD_SURPRISE;
            Some(Dot { level: level.number(), x: x(predicted), y: y(observed), is_odd })
        };
        Some(Self {
            dots: levels.iter().filter_map(dot).collect(),
            ticks: scale.ticks().map(|(value, label)| (x(value), y(value), label)).collect(),
            margin: rounded(x(ODD_SURPRISE) - x(1.0)),
        })
    }
}
