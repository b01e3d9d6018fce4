//! Runs many jobs on all threads, and reports their results in the order of the jobs.
//!
//! A worker takes a chunk of jobs, runs them, and then emits the chunks that are next in order. A
//! board is therefore mostly read, measured and written on one core. The simpler design, fixed
//! rounds of `par_iter`, takes about a fifth longer to solve 200,000 classic boards.
//!
//! Each job first runs on one thread, with an equal fraction of the limit on states. A job that
//! exceeds its fraction runs again alone, with every thread and the whole limit. The limit
//! therefore holds across threads without a shared counter, and a result never depends on timing.

use std::{
    collections::HashMap,
    sync::{Mutex, MutexGuard, PoisonError, RwLock},
    time::{Duration, Instant},
};

use rayon::Scope;

use crate::{
    budget::{Budget, MAX_STATES_ON_ONE_THREAD},
    error::Error,
};

/// The target duration of a chunk. A worker's chunks grow until they take this long, which spreads
/// the cost of locking over many quick jobs.
const CHUNK_TIME: Duration = Duration::from_micros(400);
/// The maximum number of jobs in a chunk.
const MAX_CHUNK_JOBS: usize = 256;
/// The time after which a chunk starts no more jobs, so that slow jobs do not delay the results of
/// finished ones.
const CHUNK_DEADLINE: Duration = Duration::from_millis(200);
const JOBS_PER_CLOCK_READING: usize = 8;
/// The number of chunks per thread that may wait behind an earlier chunk before the workers stop.
/// This bounds memory.
const MAX_WAITING_CHUNKS_PER_THREAD: usize = 256;
/// The number of states above which the first job runs again with every thread. The threshold is
/// low because the first board is often the only one.
const FIRST_CHUNK_STATES: usize = 5000;
/// A state of up to this many bytes counts as one state towards these thresholds.
const TYPICAL_STATE_BYTES: usize = 128;

/// Consecutive jobs, and their results in the same order.
pub(crate) type Chunk<Job, Output> = (Vec<Job>, Vec<Result<Output, Error>>);

/// Calls `work` for each job on the threads of the current rayon pool, and passes the jobs and
/// their results to `emit` in the order of `jobs`.
///
/// `emit` receives several results at a time, and the next call may come much later, so `emit`
/// should flush its output. Several jobs are taken from `jobs` at a time, so the iterator should
/// not wait for input. Use [`for_each_board`](crate::for_each_board) to read boards from a pipe.
///
/// If `work` fails because a job has too many states or needs too much memory, it is called once
/// more for that job, alone and with the whole `budget`.
///
/// # Errors
///
/// Returns the first error from `emit`, which stops the work.
///
/// ```
/// use tiltgraph::{Analysis, Board, Budget, in_order};
///
/// let boards: [Board; 2] = ["R../.#O".parse()?, "R./O.".parse()?];
/// let mut lengths = Vec::new();
/// in_order(
///     boards.iter(),
///     Budget::default(),
///     |board, budget| Ok(Analysis::of(board, budget)?.optimal_moves()),
///     |round| round.into_iter().try_for_each(|(_, moves)| moves.map(|moves| lengths.push(moves))),
/// )?;
/// assert_eq!(lengths, [Some(2), Some(1)]);
/// # Ok::<(), tiltgraph::Error>(())
/// ```
pub fn in_order<Job: Send, Output: Send, Stop: Send>(
    jobs: impl Iterator<Item = Job> + Send,
    budget: Budget,
    work: impl Fn(&mut Job, Budget) -> Result<Output, Error> + Sync,
    mut emit: impl FnMut(Vec<(Job, Result<Output, Error>)>) -> Result<(), Stop> + Send,
) -> Result<(), Stop> {
    let mut jobs = jobs.fuse();
    let mut emit = |(jobs, results): Chunk<_, _>| emit(jobs.into_iter().zip(results).collect());
    in_chunks(&mut |max_jobs| jobs.by_ref().take(max_jobs).collect(), budget, &work, &mut emit)
}

/// A source of jobs. It returns at most the requested number, and an empty vector only at the end.
type Take<'a, Job> = &'a mut (dyn FnMut(usize) -> Vec<Job> + Send);
type Work<'a, Job, Output> = &'a (dyn Fn(&mut Job, Budget) -> Result<Output, Error> + Sync);
type Emit<'a, Job, Output, Stop> =
    &'a mut (dyn FnMut(Chunk<Job, Output>) -> Result<(), Stop> + Send);

/// Runs jobs like [`in_order`], but gets them from `take`, which may return fewer jobs than
/// requested when the next ones have not arrived yet.
pub(crate) fn in_chunks<'a, Job: Send, Output: Send, Stop: Send>(
    take: Take<'a, Job>,
    budget: Budget<'a>,
    work: Work<'a, Job, Output>,
    emit: Emit<'a, Job, Output, Stop>,
) -> Result<(), Stop> {
    let queue =
        Queue { waiting: HashMap::new(), next: 0, workers: 0, is_paused: false, outcome: None };
    let runner = Runner {
        source: Mutex::new((take, 0)),
        queue: Mutex::new(queue),
        emit: Mutex::new(emit),
        state_limit: RwLock::new(()),
        threads: rayon::current_num_threads(),
        budget,
        work,
    };
    rayon::scope(|scope| runner.start_workers(&mut lock(&runner.queue), scope));
    lock(&runner.queue).outcome.take().expect("the workers go on until there is an outcome")
}

/// Locks `mutex` and ignores poisoning, because a panic reaches the caller anyway once the other
/// workers have ended.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

struct Runner<'a, Job, Output, Stop> {
    /// The source of jobs, and the number of chunks that have been taken from it.
    source: Mutex<(Take<'a, Job>, usize)>,
    queue: Mutex<Queue<Job, Output, Stop>>,
    emit: Mutex<Emit<'a, Job, Output, Stop>>,
    /// A job that runs with a fraction of the limit on states holds a read lock. A job that runs
    /// alone with the whole limit holds the write lock.
    state_limit: RwLock<()>,
    threads: usize,
    budget: Budget<'a>,
    work: Work<'a, Job, Output>,
}

struct Queue<Job, Output, Stop> {
    /// The chunks that wait to be emitted, keyed by chunk number. The last jobs of a chunk may have
    /// no result yet.
    waiting: HashMap<usize, Chunk<Job, Output>>,
    /// The number of the next chunk to emit. It advances only after that chunk has been emitted, so
    /// only one worker emits at a time.
    next: usize,
    /// The number of workers that have been spawned and have not ended.
    workers: usize,
    /// Whether a job is running alone. The other workers then end, which frees their threads to
    /// work on that job.
    is_paused: bool,
    /// The result of the whole run, which is set when the jobs run out or `emit` fails.
    outcome: Option<Result<(), Stop>>,
}

impl<Job: Send, Output: Send, Stop: Send> Runner<'_, Job, Output, Stop> {
    fn wants_work(&self, queue: &Queue<Job, Output, Stop>) -> bool {
        !queue.is_paused
            && queue.outcome.is_none()
            && queue.waiting.len() < MAX_WAITING_CHUNKS_PER_THREAD * self.threads
    }

    fn start_workers<'s>(&'s self, queue: &mut Queue<Job, Output, Stop>, scope: &Scope<'s>) {
        while queue.workers < self.threads && self.wants_work(queue) {
            queue.workers += 1;
            scope.spawn(|scope| self.run_worker(scope));
        }
    }

    fn run_worker<'s>(&'s self, scope: &Scope<'s>) {
        let (mut queue, mut size) = (lock(&self.queue), 1);
        while self.wants_work(&queue) {
            drop(queue);
            let (number, mut jobs) = {
                let (take, taken) = &mut *lock(&self.source);
                *taken += 1;
                (*taken - 1, take(size))
            };
            let began = Instant::now();
            let results = self.run_side_by_side(number, &mut jobs, began + CHUNK_DEADLINE);
            let jobs_in_target_time =
                CHUNK_TIME.div_duration_f32(began.elapsed()) * jobs.len() as f32;
            size = (jobs_in_target_time as usize).min(2 * size).clamp(1, MAX_CHUNK_JOBS);

            queue = lock(&self.queue);
            if jobs.is_empty() {
                queue.outcome.get_or_insert(Ok(()));
                break;
            }
            queue.waiting.insert(number, (jobs, results));
            while let next = queue.next
                && let Some(chunk) = queue.waiting.remove(&next)
            {
                drop(queue);
                let emitted = self.finish_and_emit(chunk);
                queue = lock(&self.queue);
                match emitted {
                    Ok(()) => queue.next += 1,
                    Err(stop) => queue.outcome = Some(Err(stop)),
                }
                queue.is_paused = false;
                self.start_workers(&mut queue, scope);
            }
        }
        queue.workers -= 1;
    }

    /// Runs the `jobs` of chunk `number`, each with a fraction of the limit on states, and returns
    /// the results of those that were started before `deadline`. Returns no results if another job
    /// is running alone.
    fn run_side_by_side(
        &self,
        number: usize,
        jobs: &mut [Job],
        deadline: Instant,
    ) -> Vec<Result<Output, Error>> {
        let Ok(_fraction) = self.state_limit.try_read() else { return Vec::new() };
        let largest = if number == 0 { FIRST_CHUNK_STATES } else { MAX_STATES_ON_ONE_THREAD };
        let max_states = largest.min(self.budget.max_states / self.threads);
        // Large states are slow to tilt, so they reach the point of needing every thread sooner.
        let max_bytes = (TYPICAL_STATE_BYTES * largest).min(self.budget.max_bytes / self.threads);
        let budget =
            Budget { max_states, max_bytes, parallel: false, progress: None, ..self.budget };
        let mut results = Vec::with_capacity(jobs.len());
        for jobs in
            jobs.chunks_mut(JOBS_PER_CLOCK_READING).take_while(|_| Instant::now() < deadline)
        {
            results.extend(jobs.iter_mut().map(|job| (self.work)(job, budget)));
        }
        results
    }

    /// Emits the results of a chunk in order. Each job that hit its limit, or has not run yet, is
    /// first run alone.
    fn finish_and_emit(&self, (mut jobs, mut results): Chunk<Job, Output>) -> Result<(), Stop> {
        let emit = &mut *lock(&self.emit);
        let hit_limit = |result: &Result<_, _>| result.as_ref().is_err_and(Error::is_past_limit);
        self.budget.count_boards(jobs.len());
        loop {
            let ready = results.iter().position(hit_limit).unwrap_or(results.len());
            if ready == jobs.len() {
                return if ready > 0 { emit((jobs, results)) } else { Ok(()) };
            }
            lock(&self.queue).is_paused = true;
            if ready > 0 {
                emit((jobs.drain(..ready).collect(), results.drain(..ready).collect()))?;
            }
            results.drain(..results.len().min(1));
            let mut job = jobs.remove(0);
            let _whole_limit = self.state_limit.write();
            let result = (self.work)(&mut job, self.budget);
            emit((vec![job], vec![result]))?;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Runs the jobs `0..jobs` on `threads` threads, checks that they are emitted in order, and
    /// returns the jobs of each call to `emit`.
    fn chunks(
        threads: usize,
        jobs: usize,
        work: impl Fn(usize, Budget) -> Result<(), Error> + Sync,
    ) -> Vec<Vec<usize>> {
        let mut chunks = Vec::new();
        let emit = |chunk: Vec<(usize, Result<(), Error>)>| {
            chunks.push(
                chunk
                    .into_iter()
                    .map(|(job, result)| result.map(|()| job))
                    .collect::<Result<Vec<_>, _>>()?,
            );
            Ok::<(), Error>(())
        };
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| {
            in_order(0..jobs, Budget::default(), |job, budget| work(*job, budget), emit)
        })
        .unwrap();
        assert!(chunks.concat().into_iter().eq(0..jobs));
        chunks
    }

    #[test]
    fn slow_jobs_after_quick_ones_are_not_reported_all_at_once() {
        let work = |job, _: Budget| {
            if job >= 5000 {
                std::thread::sleep(CHUNK_DEADLINE / 16);
            }
            Ok(())
        };
        for threads in [1, 3] {
            let slow = |chunk: &Vec<usize>| chunk.iter().filter(|&&job| job >= 5000).count();
            assert!(chunks(threads, 5060, work).iter().map(slow).max() < Some(60));
        }
    }

    #[test]
    fn a_job_that_hits_its_limit_runs_again_alone() {
        for threads in [1, 2, 7] {
            let running = RwLock::new(());
            chunks(threads, 20_000, |job, budget| match (job % 97, budget.parallel) {
                (_, true) => running.try_write().map(drop).map_err(|_| Error::invalid("not alone")),
                (0, false) => Err(Error::too_many_states(budget.max_states)),
                (_, false) => {
                    running.try_read().map(drop).map_err(|_| Error::invalid("beside one"))
                }
            });
        }
    }
}
