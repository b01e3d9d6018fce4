//! The chart of a pack's difficulty by level, on a logarithmic scale.
//!
//! This module computes the coordinates, and `templates/pack.html` draws them. A y coordinate is in
//! pixels from the top. An x coordinate or a width is a percentage of the chart's width, so that
//! the whole chart fits any screen.

use itertools::Itertools;

use super::pack::tier_name;
use crate::{export::picture::round_step, levels::pack::Pack, support::wording::grouped};

/// The y coordinate of the top of the plotted area.
const TOP: f64 = 26.0;
/// The y coordinate of the bottom of the plotted area.
const BOTTOM: f64 = 230.0;
/// The height in pixels that is set aside under the scale if a value is zero. Zero has no
/// logarithm, so it gets a grid line of its own there.
const GAP_FOR_ZERO: f64 = 26.0;
const MAX_LEVEL_LABELS: usize = 9;

pub(super) struct Curve {
    pub points: Vec<Dot>,
    /// The points of the pack that this one is compared with, stretched over the same width.
    pub other: Vec<Dot>,
    pub bands: Vec<Band>,
    /// The y coordinate and the label of each horizontal grid line.
    pub ticks: Vec<(f64, String)>,
    /// The level numbers that label the x axis, each with its x coordinate.
    pub numbers: Vec<(usize, f64)>,
}

pub(super) struct Dot {
    pub level: usize,
    pub x: f64,
    pub y: f64,
    pub value: f64,
}

/// The stripe of background behind the levels of one tier.
pub(super) struct Band {
    pub name: String,
    pub x: f64,
    pub width: f64,
}

/// Returns the number and the difficulty of each level whose difficulty is a number.
fn values(pack: &Pack) -> impl Iterator<Item = (usize, f64)> + Clone {
    pack.levels.iter().filter_map(|level| Some((level.number, level.difficulty.as_number()?)))
}

/// Rounds `coordinate` to two decimals, which is finer than a pixel.
fn rounded(coordinate: f64) -> f64 {
    (coordinate * 100.0).round() / 100.0
}

impl Curve {
    /// Lays out the chart of `pack`, with `other` on the same scale for comparison. Returns `None`
    /// if the column that orders `pack` holds no numbers.
    pub fn new(pack: &Pack, other: Option<&Pack>) -> Option<Self> {
        values(pack).next()?;
        let all =
            [Some(pack), other].into_iter().flatten().flat_map(values).map(|(_, value)| value);
        let has_zero = all.clone().any(|value| value <= 0.0);
        let (least, most) =
            all.filter(|&value| value > 0.0).minmax().into_option().unwrap_or((1.0, 1.0));
        let (low, high) = ((least / 1.15).ln(), (most * 1.15).ln());
        let floor = if has_zero { BOTTOM - GAP_FOR_ZERO } else { BOTTOM };
        let y = |value: f64| match value {
            ..=0.0 => BOTTOM - 6.0,
            _ => rounded(floor - (floor - TOP) * (value.ln() - low) / (high - low)),
        };
        let x = |levels: f64, pack: &Pack| rounded(100.0 * levels / pack.levels.len() as f64);
        let dots = |pack: &Pack| {
            let dot =
                |(level, value)| Dot { level, x: x(level as f64 - 0.5, pack), y: y(value), value };
            values(pack).map(dot).collect()
        };

        let bands = pack.levels.chunk_by(|a, b| a.tier == b.tier).map(|tier| Band {
            name: tier_name(&tier[0]),
            x: x(tier[0].number as f64 - 1.0, pack),
            width: x(tier.len() as f64, pack),
        });
        let mut ticks: Vec<(f64, String)> = round_numbers(low.exp(), high.exp())
            .into_iter()
            .map(|value| (y(value), label(value)))
            .collect();
        ticks.extend(has_zero.then(|| (y(0.0), "0".to_owned())));
        let step = round_step(pack.levels.len(), MAX_LEVEL_LABELS);
        let numbers = (1..=pack.levels.len()).filter(|level| *level == 1 || level % step == 0);
        Some(Self {
            points: dots(pack),
            other: other.map(dots).unwrap_or_default(),
            bands: bands.collect(),
            ticks,
            numbers: numbers.map(|level| (level, x(level as f64 - 0.5, pack))).collect(),
        })
    }

    /// Returns `dots` as the `points` attribute of an SVG polyline.
    pub fn line(dots: &[Dot]) -> String {
        dots.iter().map(|dot| format!("{},{}", dot.x, dot.y)).join(" ")
    }
}

/// Returns round numbers from `low` to `high` for the grid lines. The more powers of ten the range
/// spans, the fewer numbers each power gets, so that the labels stay legible.
fn round_numbers(low: f64, high: f64) -> Vec<f64> {
    let decades = (high / low).log10();
    let leading: &[f64] = match decades {
        ..0.8 => &[1.0, 1.5, 2.0, 3.0, 4.0, 5.0, 6.0, 8.0],
        ..3.0 => &[1.0, 2.0, 5.0],
        _ => &[1.0],
    };
    let powers =
        (low.log10().floor() as i32..=high.log10().ceil() as i32).step_by(decades as usize / 8 + 1);
    let numbers =
        powers.flat_map(|power| leading.iter().map(move |digit| digit * 10_f64.powi(power)));
    numbers.filter(|number| (low..=high).contains(number)).collect()
}

fn label(value: f64) -> String {
    match value {
        0.1..10.0 => format!("{}", (value * 100.0).round() / 100.0),
        10.0..1e6 => grouped(value.round() as u64),
        _ => format!("{value:.0e}"),
    }
}
