//! Dividing a survey into shards, so that several machines can work on it.

use std::{fmt, ops::Range};

/// One of `count` parts of a survey's work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shard {
    /// The shard's number, from 1 to `count`.
    pub number: u32,
    pub count: u32,
}

impl Shard {
    /// The only shard of a survey that is not divided.
    pub const WHOLE: Self = Self { number: 1, count: 1 };

    /// Returns shard `number` of `count`, or `None` if `number` is not in `1..=count`.
    pub fn new(number: u32, count: u32) -> Option<Self> {
        (1..=count).contains(&number).then_some(Self { number, count })
    }

    /// Parses text such as `3/16`.
    pub fn parse(text: &str) -> Option<Self> {
        let (number, count) = text.split_once('/')?;
        Self::new(number.parse().ok()?, count.parse().ok()?)
    }

    /// Returns this shard's part of `0..units`. Every method orders its units so that ranges of
    /// equal length take about equally long.
    pub(super) fn of(self, units: usize) -> Range<usize> {
        let part = even_part(units as u64, (self.number - 1).into(), self.count.into());
        part.start as usize..part.end as usize
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}

/// Divides `0..count` into `parts` ranges whose lengths differ by at most 1, and returns the range
/// at `index`, which counts from 0.
pub(super) fn even_part(count: u64, index: u64, parts: u64) -> Range<u64> {
    let boundary = |index: u64| (u128::from(count) * u128::from(index) / u128::from(parts)) as u64;
    boundary(index)..boundary(index + 1)
}
