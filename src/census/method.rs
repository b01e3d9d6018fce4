//! One way to count a family, and running it on all threads.

use std::{
    ops::Range,
    sync::atomic::{AtomicUsize, Ordering},
    time::Instant,
};

use rayon::prelude::*;

use super::tally::Tally;
use crate::{budget::Budget, error::Error};

pub(super) trait Method: Sync {
    /// What tells its rows apart.
    type Key: Ord + Send;
    /// What one thread keeps from unit to unit.
    type Scratch: Default;

    fn units(&self) -> usize;

    fn count(
        &self,
        unit: usize,
        scratch: &mut Self::Scratch,
        tally: &mut Tally<Self::Key>,
        budget: Budget,
    ) -> Result<(), Error>;

    /// Adds whatever is still in the scratch.
    fn finish(&self, _scratch: Self::Scratch, _tally: &mut Tally<Self::Key>) {}
}

/// Counts units from the first, with a thread for each tally, and starts none after the deadline.
/// Gives the first unit that is left.
pub(super) fn count_units<M: Method>(
    method: &M,
    units: Range<usize>,
    deadline: Option<Instant>,
    tallies: &mut [Tally<M::Key>],
    budget: Budget,
) -> Result<usize, Error> {
    let next = AtomicUsize::new(units.start);
    let alone = Budget { parallel: false, progress: None, ..budget };
    tallies.par_iter_mut().with_max_len(1).try_for_each(|tally| {
        let mut scratch = M::Scratch::default();
        loop {
            let unit = next.fetch_add(1, Ordering::Relaxed);
            if unit >= units.end {
                break;
            }
            let counted = budget
                .check_cancelled()
                .and_then(|()| method.count(unit, &mut scratch, tally, alone));
            // One failure ends every thread's work.
            counted.inspect_err(|_| next.store(units.end, Ordering::Relaxed))?;
            if let Some(progress) = budget.progress {
                progress.units_done.fetch_add(1, Ordering::Relaxed);
            }
            if deadline.is_some_and(|deadline| Instant::now() >= deadline) {
                break;
            }
        }
        method.finish(scratch, tally);
        Ok::<(), Error>(())
    })?;
    Ok(next.into_inner().min(units.end))
}
