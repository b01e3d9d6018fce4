//! A logarithmic axis for the charts on the pages.

use itertools::Itertools;

use crate::support::wording::grouped;

/// An axis that covers some positive values, with a small margin at each end.
pub(super) struct LogScale {
    /// The logarithms of the two ends of the axis.
    low: f64,
    high: f64,
}

impl LogScale {
    const MARGIN: f64 = 1.15;

    /// Makes an axis that covers those of `values` that are positive.
    pub fn covering(values: impl Iterator<Item = f64>) -> Self {
        let positive = values.filter(|&value| value > 0.0);
        let (least, most) = positive.minmax().into_option().unwrap_or((1.0, 1.0));
        Self { low: (least / Self::MARGIN).ln(), high: (most * Self::MARGIN).ln() }
    }

    /// Returns the place of `value` on the axis, from 0 at the low end to 1 at the high end.
    pub fn share(&self, value: f64) -> f64 {
        (value.ln() - self.low) / (self.high - self.low)
    }

    /// Returns round numbers for the grid lines, each with its label. The more powers of ten the axis
    /// spans, the fewer numbers each power gets, so that the labels stay legible.
    pub fn ticks(&self) -> impl Iterator<Item = (f64, String)> {
        let (low, high) = (self.low.exp(), self.high.exp());
        let decades = (high / low).log10();
        let leading: &[f64] = match decades {
            ..0.8 => &[1.0, 1.5, 2.0, 3.0, 4.0, 5.0, 6.0, 8.0],
            ..3.0 => &[1.0, 2.0, 5.0],
            _ => &[1.0],
        };
        let powers = low.log10().floor() as i32..=high.log10().ceil() as i32;
        let powers = powers.step_by(decades as usize / 8 + 1);
        let numbers =
            powers.flat_map(|power| leading.iter().map(move |digit| digit * 10_f64.powi(power)));
        numbers
            .filter(move |number| (low..=high).contains(number))
            .map(|number| (number, label(number)))
    }
}

fn label(value: f64) -> String {
    match value {
        0.1..10.0 => format!("{}", rounded(value)),
        10.0..1e6 => grouped(value.round() as u64),
        _ => format!("{value:.0e}"),
    }
}

/// Rounds `coordinate` to two decimals, which is finer than a pixel.
pub(super) fn rounded(coordinate: f64) -> f64 {
    (coordinate * 100.0).round() / 100.0
}
