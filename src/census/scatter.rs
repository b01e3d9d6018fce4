//! An order of units in which any run costs about as much as any other.

/// A permutation of `0..count` in which any run of indices lands evenly over the whole range. It
/// steps by about the golden section.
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
