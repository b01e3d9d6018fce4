//! Which part of a survey one machine does.

use std::{fmt, ops::Range};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shard {
    /// From 1.
    pub number: u32,
    pub count: u32,
}

impl Shard {
    pub const WHOLE: Self = Self { number: 1, count: 1 };

    pub fn new(number: u32, count: u32) -> Option<Self> {
        (1..=count).contains(&number).then_some(Self { number, count })
    }

    pub fn parse(text: &str) -> Option<Self> {
        let (number, count) = text.split_once('/')?;
        Self::new(number.parse().ok()?, count.parse().ok()?)
    }

    /// Every method orders its units so that a run of them costs about as much as any other.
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

/// Part `index`, from 0, of so many equal parts of `0..count`.
pub(super) fn even_part(count: u64, index: u64, parts: u64) -> Range<u64> {
    let boundary = |index: u64| (u128::from(count) * u128::from(index) / u128::from(parts)) as u64;
    boundary(index)..boundary(index + 1)
}
