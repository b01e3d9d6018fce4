//! The median, a fitted line and a rank correlation.

/// Returns the median of `values`, which must not be empty.
pub(super) fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    (values[(values.len() - 1) / 2] + values[values.len() / 2]) / 2.0
}

/// The means of some points' x and y, and the sums of the products of their deviations from those
/// means.
struct Moments {
    mean_x: f64,
    mean_y: f64,
    xx: f64,
    xy: f64,
    yy: f64,
}

impl Moments {
    /// A sum of squares below this comes only from rounding, and means that all values are equal.
    const NO_SPREAD: f64 = 1e-12;

    fn of(points: &[(f64, f64)]) -> Self {
        let sum = |term: &dyn Fn(f64, f64) -> f64| points.iter().map(|&(x, y)| term(x, y)).sum();
        let count = points.len() as f64;
        let (mean_x, mean_y): (f64, f64) = (sum(&|x, _| x / count), sum(&|_, y| y / count));
        Self {
            mean_x,
            mean_y,
            xx: sum(&|x, _| (x - mean_x).powi(2)),
            xy: sum(&|x, y| (x - mean_x) * (y - mean_y)),
            yy: sum(&|_, y| (y - mean_y).powi(2)),
        }
    }
}

/// Returns the least-squares line through `points`, as a function from x to y. The line is level if
/// all the points have the same x.
pub(super) fn least_squares_line(points: &[(f64, f64)]) -> impl Fn(f64) -> f64 + use<> {
    let Moments { mean_x, mean_y, xx, xy, .. } = Moments::of(points);
    let slope = if xx > Moments::NO_SPREAD { xy / xx } else { 0.0 };
    move |x| mean_y + slope * (x - mean_x)
}

/// Returns Spearman's rank correlation of `points`, or `None` if all their x or all their y are
/// equal.
pub(crate) fn rank_correlation(points: &[(f64, f64)]) -> Option<f64> {
    let (xs, ys): (Vec<f64>, Vec<f64>) = points.iter().copied().unzip();
    let ranked: Vec<(f64, f64)> = ranks(&xs).into_iter().zip(ranks(&ys)).collect();
    let Moments { xx, xy, yy, .. } = Moments::of(&ranked);
    (xx.min(yy) > Moments::NO_SPREAD).then(|| xy / (xx * yy).sqrt())
}

/// Returns the rank of each of `values`. Equal values get the mean of their ranks.
fn ranks(values: &[f64]) -> Vec<f64> {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    let rank = |value: &f64| {
        let below = sorted.partition_point(|other| other < value);
        let at_most = sorted.partition_point(|other| other <= value);
        (below + 1 + at_most) as f64 / 2.0
    };
    values.iter().map(rank).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ties_get_their_mean_rank() {
        // The ranks are (1, 1), (2.5, 3), (2.5, 2) and (4, 4), so the correlation is 4.5 / √22.5.
        let points = [(1.0, 10.0), (2.0, 70.0), (2.0, 20.0), (9.0, 80.0)];
        assert!((rank_correlation(&points).unwrap() - 4.5 / 22.5_f64.sqrt()).abs() < 1e-12);
        assert_eq!(rank_correlation(&[(1.0, 1.0), (1.0, 2.0)]), None);
    }
}
