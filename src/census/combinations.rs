//! The ways to choose some of several things, each by its number.

pub(super) struct Combinations {
    /// By `k` and then `n`: the ways to choose `k` of `n`, or `u64::MAX` if they are more.
    binomials: Vec<Vec<u64>>,
}

impl Combinations {
    pub fn up_to(most_things: usize, most_chosen: usize) -> Self {
        let mut binomials = vec![vec![1_u64; most_things + 1]];
        for k in 1..=most_chosen {
            let mut ways = vec![0_u64; most_things + 1];
            for n in 1..=most_things {
                ways[n] = ways[n - 1].saturating_add(binomials[k - 1][n - 1]);
            }
            binomials.push(ways);
        }
        Self { binomials }
    }

    pub fn count(&self, things: usize, chosen: usize) -> u64 {
        self.binomials[chosen][things]
    }

    /// The things of one way, from the last, by the combinatorial number system.
    pub fn numbered(&self, chosen: usize, mut number: u64) -> impl Iterator<Item = usize> {
        self.binomials[1..=chosen].iter().rev().map(move |ways| {
            let thing = ways.partition_point(|&ways| ways <= number) - 1;
            number -= ways[thing];
            thing
        })
    }
}
