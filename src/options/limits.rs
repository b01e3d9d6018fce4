//! The options that every long piece of work takes.

use super::{Options, Spec, parse::number};
use crate::{budget::Budget, error::Error};

const THREADS: Spec = Spec::new(
    "threads",
    "N",
    "How many threads to use; the results are the same with any number [default: one for each core]",
);
const MAX_STATES: Spec =
    Spec::new("max_states", "N", "The most states to hold in memory; a million take about 90 MB. For a board with very large states, the default is as many as fit in 2 GB")
        .default(|| Budget::default().max_states().to_string());

/// The number of threads and states that a piece of work may use.
#[derive(Clone, Copy, Debug, Default)]
pub struct Limits {
    /// The number of threads, or `None` for one thread per core.
    pub threads: Option<usize>,
    /// The budget that holds the limit on states.
    pub budget: Budget<'static>,
}

impl Limits {
    /// The options that [`from_options`](Self::from_options) reads.
    pub const OPTIONS: &[Spec] = &[THREADS, MAX_STATES];

    /// Reads the limits from `options`, and checks that they are in range.
    pub fn from_options(options: &Options) -> Result<Self, Error> {
        let max_states = options.get(&MAX_STATES, number(1..=Budget::HIGHEST_MAX_STATES))?;
        Ok(Self {
            threads: options.get(&THREADS, number(1..=1024))?,
            budget: max_states.map_or_else(Budget::default, Budget::new),
        })
    }
}
