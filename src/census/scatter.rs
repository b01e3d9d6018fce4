//! A fixed shuffle of the units, which makes ranges of equal length take about equally long.

/// A permutation of `0..count` that spreads any range of indices evenly over the whole of
/// `0..count`.
///
/// It multiplies by `step`, modulo `count`. The step is coprime to `count` and near `count` divided
/// by the golden ratio. For a count of 10 the step is 7, and the order is 0, 7, 4, 1, 8, 5, 2, 9,
/// 6, 3.
pub(super) struct Scatter {
    count: u64,
    step: u64,
}

impl Scatter {
    pub fn new(count: usize) -> Self {
        let count = count as u64;
        let is_coprime = |&step: &u64| {
            let (mut a, mut b) = (step, count);
            while b != 0 {
                (a, b) = (b, a % b);
            }
            a == 1
        };
        Self { count, step: (count * 618_034 / 1_000_000..).find(is_coprime).unwrap_or(1) }
    }

    pub fn of(&self, index: usize) -> usize {
        (index as u64 * self.step % self.count) as usize
    }
}
