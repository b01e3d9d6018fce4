//! A pack's difficulty by level, on a logarithmic scale.

use itertools::Itertools;

use super::pack::tier_name;
use crate::{export::picture::round_step, levels::pack::Pack, support::wording::grouped};

/// Heights in the picture of `templates/pack.html`, in pixels. Across it, places are percentages,
/// so that all of it fits any screen.
const TOP: f64 = 26.0;
const BOTTOM: f64 = 230.0;
/// Zero has no logarithm, so it gets a line of its own, this far under the rest.
const ROOM_FOR_ZERO: f64 = 26.0;
const MOST_LEVEL_NUMBERS: usize = 9;

pub(super) struct Curve {
    pub points: Vec<Dot>,
    /// The second pack, stretched over the same width.
    pub other: Vec<Dot>,
    pub bands: Vec<Band>,
    /// The height and label of each line of the scale.
    pub ticks: Vec<(f64, String)>,
    /// Levels, each with its place.
    pub numbers: Vec<(usize, f64)>,
}

pub(super) struct Dot {
    pub level: usize,
    pub x: f64,
    pub y: f64,
    pub value: f64,
}

pub(super) struct Band {
    pub name: String,
    pub x: f64,
    pub width: f64,
}

fn values(pack: &Pack) -> impl Iterator<Item = (usize, f64)> + Clone {
    pack.levels.iter().filter_map(|level| Some((level.number, level.difficulty.as_number()?)))
}

/// Two decimals are finer than a pixel.
fn rounded(place: f64) -> f64 {
    (place * 100.0).round() / 100.0
}

impl Curve {
    /// It is `None` if the pack is not ordered by a number.
    pub fn new(pack: &Pack, other: Option<&Pack>) -> Option<Self> {
        values(pack).next()?;
        let all =
            [Some(pack), other].into_iter().flatten().flat_map(values).map(|(_, value)| value);
        let has_zero = all.clone().any(|value| value <= 0.0);
        let (least, most) =
            all.filter(|&value| value > 0.0).minmax().into_option().unwrap_or((1.0, 1.0));
        let (low, high) = ((least / 1.15).ln(), (most * 1.15).ln());
        let floor = if has_zero { BOTTOM - ROOM_FOR_ZERO } else { BOTTOM };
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
        let step = round_step(pack.levels.len(), MOST_LEVEL_NUMBERS);
        let numbers = (1..=pack.levels.len()).filter(|level| *level == 1 || level % step == 0);
        Some(Self {
            points: dots(pack),
            other: other.map(dots).unwrap_or_default(),
            bands: bands.collect(),
            ticks,
            numbers: numbers.map(|level| (level, x(level as f64 - 0.5, pack))).collect(),
        })
    }

    pub fn line(dots: &[Dot]) -> String {
        dots.iter().map(|dot| format!("{},{}", dot.x, dot.y)).join(" ")
    }
}

/// As many as stay legible.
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
