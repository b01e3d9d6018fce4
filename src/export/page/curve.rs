//! A pack's difficulty by level, on a logarithmic scale.

use itertools::Itertools;

use crate::{design::pack::Pack, wording::grouped};

/// The plot's corners in the picture of `templates/pack.html`.
const LEFT: f64 = 64.0;
const RIGHT: f64 = 890.0;
const TOP: f64 = 26.0;
const BOTTOM: f64 = 250.0;

pub(super) struct Curve {
    pub points: Vec<Dot>,
    /// The second pack, stretched over the same width.
    pub other: Vec<Dot>,
    pub bands: Vec<Band>,
    /// The height and label of each line of the scale.
    pub ticks: Vec<(f64, String)>,
}

pub(super) struct Dot {
    pub level: usize,
    pub x: f64,
    pub y: f64,
    pub value: f64,
}

pub(super) struct Band {
    pub tier: usize,
    pub x: f64,
    pub width: f64,
}

impl Curve {
    /// It is `None` if the pack is not ordered by a number.
    pub fn new(pack: &Pack, other: Option<&Pack>) -> Option<Self> {
        let values = |pack: &Pack| -> Vec<(usize, f64)> {
            (1..)
                .zip(&pack.levels)
                .filter_map(|(number, level)| Some((number, level.difficulty.as_number()?)))
                .collect()
        };
        let all =
            [Some(pack), other].into_iter().flatten().flat_map(values).map(|(_, value)| value);
        let (least, most) = all.clone().minmax().into_option()?;
        // Zero has no logarithm, so it sits a little under the least value that has one.
        let floor = if least > 0.0 {
            least
        } else {
            all.filter(|&value| value > 0.0).fold(1.0, f64::min) / 2.0
        };
        let (low, high) = ((floor / 1.15).ln(), (most.max(floor) * 1.15).ln());
        let y = |value: f64| BOTTOM - (BOTTOM - TOP) * (value.max(floor).ln() - low) / (high - low);
        let x = |place: f64, pack: &Pack| LEFT + (RIGHT - LEFT) * place / pack.levels.len() as f64;
        let dots = |pack: &Pack| {
            let dot =
                |(level, value)| Dot { level, x: x(level as f64 - 0.5, pack), y: y(value), value };
            values(pack).into_iter().map(dot).collect()
        };

        let mut bands = Vec::new();
        let mut before = 0.0;
        for tier in pack.levels.chunk_by(|a, b| a.tier == b.tier) {
            let after = before + tier.len() as f64;
            bands.push(Band {
                tier: tier[0].tier,
                x: x(before, pack),
                width: x(after, pack) - x(before, pack),
            });
            before = after;
        }
        let ticks = round_numbers(low.exp(), high.exp())
            .into_iter()
            .map(|value| (y(value), label(value)))
            .collect();
        Some(Self { points: dots(pack), other: other.map(dots).unwrap_or_default(), bands, ticks })
    }

    pub fn line(dots: &[Dot]) -> String {
        dots.iter().map(|dot| format!("{:.1},{:.1}", dot.x, dot.y)).join(" ")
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
