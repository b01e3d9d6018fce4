//! Runs many boards on all threads, and gives the results in input order.
//!
//! Each board first gets one thread and a small share of the state limit. One that outgrows its
//! share runs again alone, with every thread and the whole limit. So the limit holds across
//! threads with no shared counter, and timing decides nothing.

use std::{
    mem,
    sync::atomic::{AtomicBool, AtomicUsize, Ordering},
};

use rayon::prelude::*;

use crate::{
    error::{Error, ErrorKind},
    graph::Budget,
};

/// Chunks start small, for an early first result, and double up to a size that bounds memory.
const FIRST_CHUNK: usize = 64;
const LARGEST_CHUNK: usize = 4096;
/// Past this many states, one board keeps all threads busy by itself.
const LARGEST_SHARE: usize = 250_000;

#[derive(Clone, Copy)]
pub(crate) struct Runner<'a> {
    pub budget: Budget<'a>,
    /// Counts finished jobs.
    pub done: &'a AtomicUsize,
}

impl Runner<'_> {
    /// Passes each job and its result to `emit`, and stops if that fails.
    pub fn run<Job: Send + Sync, Output: Send, Stop: Send>(
        &self,
        mut jobs: impl Iterator<Item = Job> + Send,
        work: impl Fn(&Job, Budget) -> Result<Output, Error> + Sync,
        mut emit: impl FnMut(Job, Result<Output, Error>) -> Result<(), Stop> + Send,
    ) -> Result<(), Stop> {
        let mut emit_all = |jobs: Vec<Job>, results: Vec<_>| {
            jobs.into_iter().zip(results).try_for_each(|(job, result)| emit(job, result))
        };
        let mut chunk: Vec<Job> = jobs.by_ref().take(FIRST_CHUNK).collect();
        let (mut finished, mut results) = (Vec::new(), Vec::new());
        let has_stopped = AtomicBool::new(false);
        while !chunk.is_empty() {
            // One thread writes the last chunk and reads the next, then helps with this one.
            let size = LARGEST_CHUNK.min(2 * chunk.len());
            let write_and_read = || {
                emit_all(mem::take(&mut finished), mem::take(&mut results))
                    .inspect_err(|_| has_stopped.store(true, Ordering::Relaxed))?;
                Ok(jobs.by_ref().take(size).collect::<Vec<Job>>())
            };
            let (next, shared) =
                rayon::join(write_and_read, || self.run_shared(&chunk, &work, &has_stopped));
            let next = next?;
            results.extend(shared.into_iter().zip(&chunk).map(|(result, job)| {
                result.unwrap_or_else(|| {
                    let result = work(job, self.budget);
                    self.done.fetch_add(1, Ordering::Relaxed);
                    result
                })
            }));
            finished = mem::replace(&mut chunk, next);
        }
        emit_all(finished, results)
    }

    /// Gives `None` for each job that must run alone, or whose result nobody will want.
    fn run_shared<Job: Sync, Output: Send>(
        &self,
        jobs: &[Job],
        work: &(impl Fn(&Job, Budget) -> Result<Output, Error> + Sync),
        has_stopped: &AtomicBool,
    ) -> Vec<Option<Result<Output, Error>>> {
        if jobs.len() == 1 {
            return vec![None];
        }
        let max_states = LARGEST_SHARE.min(self.budget.max_states / rayon::current_num_threads());
        let share = Budget { max_states, parallel: false, progress: None };
        let tally = || Tally { done: self.done, unreported: 0 };
        let run = |tally: &mut Tally, job| match (!has_stopped.load(Ordering::Relaxed))
            .then(|| work(job, share))?
        {
            Err(error) if error.kind() == ErrorKind::TooManyStates => None,
            result => {
                tally.unreported += 1;
                Some(result)
            }
        };
        // Short pieces let a thread that was reading take its part of what is left.
        let piece = jobs.len().div_ceil(64);
        jobs.par_iter().with_max_len(piece).map_init(tally, run).collect()
    }
}

/// Adds to the shared count once for a piece of work, since a classic board takes less time than
/// a contended cache line.
struct Tally<'a> {
    done: &'a AtomicUsize,
    unreported: usize,
}

impl Drop for Tally<'_> {
    fn drop(&mut self) {
        self.done.fetch_add(self.unreported, Ordering::Relaxed);
    }
}
