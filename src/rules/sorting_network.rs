//! Sorting networks: fixed lists of comparisons that sort without branches.

use std::sync::OnceLock;

use crate::board::BoardLimits;

const MAX_MARBLES: usize = BoardLimits::SMALL.marbles;

/// Returns the pairs of indices `(low, high)` that sort `len` values. The caller goes through the
/// pairs in order, and swaps the two values of a pair if they are out of order.
pub(super) fn sorting_network(len: usize) -> &'static [(usize, usize)] {
    static NETWORKS: [OnceLock<Vec<(usize, usize)>>; MAX_MARBLES + 1] =
        [const { OnceLock::new() }; MAX_MARBLES + 1];
    NETWORKS[len].get_or_init(|| odd_even_merge_sort(len))
}

/// Builds Batcher's odd-even merge sort, which merges sorted runs of 1, 2, 4… values.
fn odd_even_merge_sort(len: usize) -> Vec<(usize, usize)> {
    let mut pairs = Vec::new();
    for run in (0..).map(|power| 1 << power).take_while(|&run| run < len) {
        for gap in (0..).map(|power| run >> power).take_while(|&gap| gap > 0) {
            for start in (gap % run..len - gap).step_by(2 * gap) {
                let lows = start..(start + gap).min(len - gap);
                let in_one_merge = |&(low, high): &_| low / (2 * run) == high / (2 * run);
                pairs.extend(lows.map(|low| (low, low + gap)).filter(in_one_merge));
            }
        }
    }
    pairs
}

#[cfg(test)]
mod tests {
    use rand::{SeedableRng, seq::SliceRandom};

    use super::*;

    #[test]
    fn sorts_every_length() {
        let mut rng = rand_pcg::Pcg64::seed_from_u64(1);
        for len in (1..=MAX_MARBLES).cycle().take(MAX_MARBLES * 200) {
            let mut values: Vec<usize> = (0..len).collect();
            values.shuffle(&mut rng);
            for &(low, high) in sorting_network(len) {
                if values[low] > values[high] {
                    values.swap(low, high);
                }
            }
            assert!(values.is_sorted(), "{values:?}");
        }
    }
}
