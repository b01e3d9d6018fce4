//! The interface of a counting method, and the loop that runs a method on all threads.

use std::{
    ops::Range,
    sync::atomic::{AtomicUsize, Ordering},
    time::Instant,
};

use rayon::prelude::*;

use super::tally::Tally;
use crate::{budget::Budget, error::Error};

/// A way to count a family, with its work divided into numbered units.
pub(super) trait Method: Sync {
    /// The value that identifies a row of the method's tally.
    type Key: Ord + Send;
    /// The buffers and partial counts that one thread keeps from one unit to the next.
    type Scratch: Default;

    /// Returns the number of units in the whole family.
    fn units(&self) -> usize;

    /// Counts the boards of `unit`. The counts go to `tally`, or stay in `scratch` until
    /// [`finish`](Self::finish) is called.
    fn count(
        &self,
        unit: usize,
        scratch: &mut Self::Scratch,
        tally: &mut Tally<Self::Key>,
        budget: Budget,
    ) -> Result<(), Error>;

    /// Adds to the tally any counts that are still held in the scratch.
    fn finish(&self, _scratch: Self::Scratch, _tally: &mut Tally<Self::Key>) {}
}

/// Counts `units` in rising order, with one thread for each of `tallies`. Once `deadline` has
/// passed, each thread stops at the end of its current unit.
///
/// Returns the first unit that was not counted. Every unit before that one is complete.
pub(super) fn count_units<M: Method>(
    method: &M,
    units: Range<usize>,
    deadline: Option<Instant>,
    tallies: &mut [Tally<M::Key>],
    budget: Budget,
) -> Result<usize, Error> {
    let next = AtomicUsize::new(units.start);
    let one_thread = Budget { parallel: false, progress: None, ..budget };
    tallies.par_iter_mut().with_max_len(1).try_for_each(|tally| {
        let mut scratch = M::Scratch::default();
        loop {
            let unit = next.fetch_add(1, Ordering::Relaxed);
            if unit >= units.end {
                break;
            }
            let counted = budget
                .check_cancelled()
                .and_then(|()| method.count(unit, &mut scratch, tally, one_thread));
            // After a failure, leave no units for the other threads to take.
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
