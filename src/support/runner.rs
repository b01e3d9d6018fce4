//! Runs many boards on all threads, and gives each result as soon as those before it are known.
//!
//! A worker takes a *piece* of a few jobs, does them, and emits the pieces that are next in order.
//! So a board is mostly read, measured and written on one core. A worker with nothing to do ends
//! and is started again later, which leaves its thread free for other work.
//!
//! Each board first gets one thread and a small share of the state limit. One that outgrows its
//! share runs again alone, with every thread and the whole limit. So the limit holds across
//! threads with no shared counter, and timing decides only when a result comes, never what it is.

use std::{
    collections::VecDeque,
    mem,
    sync::{Mutex, MutexGuard, RwLock},
    time::{Duration, Instant},
};

use rayon::Scope;

use super::waiting::lock;
use crate::{
    budget::{Budget, LARGEST_SHARE},
    error::Error,
};

/// Pieces grow until they take this long, so that quick jobs share the cost of the locks.
const PIECE_TIME: Duration = Duration::from_micros(400);
const LARGEST_PIECE: usize = 256;
/// A piece that takes this long is cut short, and the rest goes to whichever worker is free.
const LONGEST_PIECE: Duration = Duration::from_millis(20);
const JOBS_BETWEEN_CLOCKS: usize = 8;
/// How many jobs for each thread may wait behind an earlier one, which bounds memory. The
/// quickest then keep a worker going while another's core is taken away for a time slice.
const WAITING_JOBS: usize = 4096;
/// The first board is often the only one, so it is given every thread sooner.
const FIRST_SHARE: usize = 5000;

/// Some jobs, and the result of each.
pub(crate) type Piece<Job, Output> = (Vec<Job>, Vec<Result<Output, Error>>);

/// Does `work` for each job on the threads of the current rayon pool, and passes the jobs and their
/// results to `emit` in order. They come in rounds, and the next may be long in coming, so output
/// should be flushed after each. Jobs are taken several at a time, so `jobs` should not wait for
/// input. [`for_each_board`](crate::for_each_board) can.
///
/// Work that fails for lack of room is done once more, alone and with the whole budget.
///
/// # Errors
///
/// The first that `emit` gives, which stops the work.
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
    let mut emit = |(jobs, results): Piece<_, _>| emit(jobs.into_iter().zip(results).collect());
    in_pieces(&mut |most| jobs.by_ref().take(most).collect(), budget, &work, &mut emit)
}

/// Gives up to so many jobs, and none only at the end.
type Take<'a, Job> = &'a mut (dyn FnMut(usize) -> Vec<Job> + Send);
type Work<'a, Job, Output> = &'a (dyn Fn(&mut Job, Budget) -> Result<Output, Error> + Sync);
type Emit<'a, Job, Output, Stop> =
    &'a mut (dyn FnMut(Piece<Job, Output>) -> Result<(), Stop> + Send);

/// [`in_order`] for a source that knows which of its jobs are at hand.
pub(crate) fn in_pieces<'a, Job: Send, Output: Send, Stop: Send>(
    take: Take<'a, Job>,
    budget: Budget<'a>,
    work: Work<'a, Job, Output>,
    emit: Emit<'a, Job, Output, Stop>,
) -> Result<(), Stop> {
    let runner = Runner {
        source: Mutex::new((take, 0)),
        queue: Mutex::new(Queue {
            done: Numbered(VecDeque::new()),
            put_back: Numbered(VecDeque::new()),
            waiting: 0,
            emitted: 0,
            workers: 0,
            piece_size: 1,
            is_held: false,
            outcome: None,
        }),
        emit: Mutex::new(emit),
        room: RwLock::new(()),
        threads: rayon::current_num_threads(),
        budget,
        work,
    };
    rayon::scope(|scope| runner.start_workers(&mut lock(&runner.queue), scope));
    lock(&runner.queue).outcome.take().expect("workers go on until there is an outcome")
}

struct Runner<'a, Job, Output, Stop> {
    /// With the number of jobs taken.
    source: Mutex<(Take<'a, Job>, usize)>,
    queue: Mutex<Queue<Job, Output, Stop>>,
    emit: Mutex<Emit<'a, Job, Output, Stop>>,
    /// Shared by work within a share, and held alone by work with the whole budget.
    room: RwLock<()>,
    threads: usize,
    budget: Budget<'a>,
    work: Work<'a, Job, Output>,
}

/// Sorted by the number of the first job. A `BTreeMap` would be built anew for each kind of job.
struct Numbered<T>(VecDeque<(usize, T)>);

impl<T> Numbered<T> {
    fn insert(&mut self, first: usize, jobs: T) {
        self.0.insert(self.0.partition_point(|(other, _)| *other < first), (first, jobs));
    }

    fn pop_if_at(&mut self, first: usize) -> Option<T> {
        self.0.front().filter(|(earliest, _)| *earliest == first)?;
        self.0.pop_front().map(|(_, jobs)| jobs)
    }
}

struct Queue<Job, Output, Stop> {
    done: Numbered<Piece<Job, Output>>,
    put_back: Numbered<Vec<Job>>,
    /// The jobs in `done`.
    waiting: usize,
    /// It moves on only once a piece is out, so one worker emits at a time.
    emitted: usize,
    workers: usize,
    piece_size: usize,
    /// While a job runs alone.
    is_held: bool,
    outcome: Option<Result<(), Stop>>,
}

impl<Job, Output, Stop> Queue<Job, Output, Stop> {
    fn take_put_back(&mut self, most: usize) -> Option<(usize, Vec<Job>)> {
        let (first, mut jobs) = self.put_back.0.pop_front()?;
        if jobs.len() > most {
            self.put_back.insert(first + most, jobs.split_off(most));
        }
        Some((first, jobs))
    }
}

impl<Job: Send, Output: Send, Stop: Send> Runner<'_, Job, Output, Stop> {
    fn wants_work(&self, queue: &Queue<Job, Output, Stop>) -> bool {
        match queue.outcome {
            _ if queue.is_held => false,
            Some(Err(_)) => false,
            _ if !queue.put_back.0.is_empty() => true,
            Some(Ok(())) => false,
            None => queue.waiting < WAITING_JOBS * self.threads,
        }
    }

    fn start_workers<'s>(&'s self, queue: &mut Queue<Job, Output, Stop>, scope: &Scope<'s>) {
        while queue.workers < self.threads && self.wants_work(queue) {
            queue.workers += 1;
            scope.spawn(|scope| self.run_worker(scope));
        }
    }

    fn run_worker<'s>(&'s self, scope: &Scope<'s>) {
        let mut queue = lock(&self.queue);
        while self.wants_work(&queue) {
            let most = queue.piece_size;
            let put_back = queue.take_put_back(most);
            drop(queue);
            let (first, mut jobs) = put_back.unwrap_or_else(|| self.take(most));
            let began = Instant::now();
            let results = self.work_within_shares(first, &mut jobs, began + LONGEST_PIECE);
            let time = began.elapsed();

            queue = lock(&self.queue);
            if jobs.is_empty() {
                queue.outcome.get_or_insert(Ok(()));
                continue;
            }
            if results.len() < jobs.len() {
                queue.put_back.insert(first + results.len(), jobs.split_off(results.len()));
                self.start_workers(&mut queue, scope);
            }
            if results.is_empty() {
                continue;
            }
            let fitting = PIECE_TIME.div_duration_f32(time) * jobs.len() as f32;
            queue.piece_size = (fitting as usize).min(2 * most).clamp(1, LARGEST_PIECE);
            queue.waiting += jobs.len();
            queue.done.insert(first, (jobs, results));
            queue = self.emit_next_pieces(queue, scope);
        }
        queue.workers -= 1;
    }

    fn take(&self, most: usize) -> (usize, Vec<Job>) {
        let (take, taken) = &mut *lock(&self.source);
        let jobs = take(most);
        (mem::replace(taken, *taken + jobs.len()), jobs)
    }

    /// The results of the first jobs.
    fn work_within_shares(
        &self,
        first: usize,
        jobs: &mut [Job],
        deadline: Instant,
    ) -> Vec<Result<Output, Error>> {
        // Another job has just begun to run alone.
        let Ok(_room) = self.room.try_read() else { return Vec::new() };
        let work = |(number, job)| {
            let largest = if number == 0 { FIRST_SHARE } else { LARGEST_SHARE };
            let max_states = largest.min(self.budget.max_states / self.threads);
            let share = Budget { max_states, parallel: false, progress: None, ..self.budget };
            (self.work)(job, share)
        };
        let mut results = Vec::with_capacity(jobs.len());
        for jobs in jobs.chunks_mut(JOBS_BETWEEN_CLOCKS) {
            results.extend((first + results.len()..).zip(jobs).map(work));
            if Instant::now() > deadline {
                break;
            }
        }
        self.budget.count_boards(results.len());
        results
    }

    fn emit_next_pieces<'s>(
        &'s self,
        mut queue: MutexGuard<'s, Queue<Job, Output, Stop>>,
        scope: &Scope<'s>,
    ) -> MutexGuard<'s, Queue<Job, Output, Stop>> {
        loop {
            let next = queue.emitted;
            let Some(piece) = queue.done.pop_if_at(next) else { return queue };
            let jobs = piece.0.len();
            drop(queue);
            let emitted = self.emit_piece(piece);
            queue = lock(&self.queue);
            match emitted {
                Ok(()) => queue.emitted += jobs,
                Err(stop) => queue.outcome = Some(Err(stop)),
            }
            (queue.waiting, queue.is_held) = (queue.waiting - jobs, false);
            self.start_workers(&mut queue, scope);
        }
    }

    fn emit_piece(&self, (mut jobs, mut results): Piece<Job, Output>) -> Result<(), Stop> {
        let emit = &mut *lock(&self.emit);
        let lacks_room = |result: &Result<_, _>| result.as_ref().is_err_and(Error::is_lack_of_room);
        let mut settled = 0;
        while let Some(more) = results[settled..].iter().position(lacks_room) {
            lock(&self.queue).is_held = true;
            let before = ..settled + more;
            if before.end > 0 {
                emit((jobs.drain(before).collect(), results.drain(before).collect()))?;
            }
            let _alone = self.room.write();
            results[0] = (self.work)(&mut jobs[0], self.budget);
            settled = 1;
        }
        emit((jobs, results))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rounds(
        threads: usize,
        jobs: usize,
        work: impl Fn(usize, Budget) -> Result<(), Error> + Sync,
    ) -> Vec<Vec<usize>> {
        let mut rounds = Vec::new();
        let emit = |round: Vec<(usize, Result<(), Error>)>| {
            rounds.push(
                round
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
        assert!(rounds.concat().into_iter().eq(0..jobs));
        rounds
    }

    #[test]
    fn slow_jobs_after_quick_ones_do_not_wait_for_each_other() {
        let work = |job, _: Budget| {
            if job >= 5000 {
                std::thread::sleep(LONGEST_PIECE / 4);
            }
            Ok(())
        };
        for threads in [1, 3] {
            let slow = |round: &Vec<usize>| round.iter().filter(|&&job| job >= 5000).count();
            assert!(
                rounds(threads, 5060, work).iter().map(slow).max() < Some(2 * JOBS_BETWEEN_CLOCKS)
            );
        }
    }

    #[test]
    fn a_job_that_lacks_room_runs_again_alone() {
        for threads in [1, 2, 7] {
            let running = RwLock::new(());
            rounds(threads, 20_000, |job, budget| match (job % 97, budget.parallel) {
                (_, true) => running.try_write().map(drop).map_err(|_| Error::invalid("not alone")),
                (0, false) => Err(Error::too_many_states(budget.max_states)),
                (_, false) => {
                    running.try_read().map(drop).map_err(|_| Error::invalid("beside one"))
                }
            });
        }
    }
}
