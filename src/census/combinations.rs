//! Numbering the ways to choose `k` of `n` items, so that any one can be found from its number.

pub(super) struct Combinations {
    /// `binomials[k][n]` is the number of ways to choose `k` of `n` items, saturating at
    /// `u64::MAX`.
    binomials: Vec<Vec<u64>>,
}

impl Combinations {
    /// Builds the table for choosing up to `max_chosen` of up to `max_items` items.
    pub fn up_to(max_items: usize, max_chosen: usize) -> Self {
        let mut binomials = vec![vec![1_u64; max_items + 1]];
        for k in 1..=max_chosen {
            let mut ways = vec![0_u64; max_items + 1];
            for n in 1..=max_items {
                ways[n] = ways[n - 1].saturating_add(binomials[k - 1][n - 1]);
            }
            binomials.push(ways);
        }
        Self { binomials }
    }

    /// Returns the number of ways to choose `chosen` of `items` items.
    pub fn count(&self, items: usize, chosen: usize) -> u64 {
        self.binomials[chosen][items]
    }

    /// Returns the `chosen` items of combination `number`, highest first.
    ///
    /// This is the combinatorial number system, in which items `a > b > c` have the number
    /// `C(a, 3) + C(b, 2) + C(c, 1)`. For two items it begins:
    ///
    /// ```text
    /// number    0     1     2     3     4     5
    /// items    1,0   2,0   2,1   3,0   3,1   3,2
    /// ```
    pub fn numbered(&self, chosen: usize, mut number: u64) -> impl Iterator<Item = usize> {
        self.binomials[1..=chosen].iter().rev().map(move |ways| {
            let item = ways.partition_point(|&ways| ways <= number) - 1;
            number -= ways[item];
            item
        })
    }
}
