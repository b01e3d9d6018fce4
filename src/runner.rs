//! Runs many boards on all threads, and gives each result as soon as those before it are known.
//!
//! Each board first gets one thread and a small share of the state limit. One that outgrows its
//! share runs again alone, with every thread and the whole limit. So the limit holds across
//! threads with no shared counter, and timing decides only when a result comes, never what it is.

use std::{
    collections::VecDeque,
    mem,
    sync::{
        Mutex, OnceLock,
        atomic::{AtomicBool, Ordering},
        mpsc,
    },
    thread,
    time::{Duration, Instant},
};

use rayon::prelude::*;

use crate::{error::Error, limits::Budget};

/// The most jobs in one round, which bounds memory.
const ROUND_JOBS: usize = 2048;
/// After this long a round takes up no more jobs, so that its results can go out.
const ROUND_TIME: Duration = Duration::from_millis(100);
/// The most jobs that a thread takes at once. A classic board is quicker than a contended counter.
const LARGEST_PIECE: usize = 16;
/// Past this many states, one board keeps all threads busy by itself.
const LARGEST_SHARE: usize = 250_000;

/// Does `work` for each job on the threads of the current rayon pool, and passes the jobs and their
/// results to `emit` in order. They come in rounds, and the next may be long in coming, so output
/// should be flushed after each. `jobs` is read on a thread of its own, and may wait for input.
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
pub fn in_order<Job: Send, Output: Send + Sync, Stop: Send>(
    jobs: impl Iterator<Item = Job> + Send,
    budget: Budget,
    work: impl Fn(&mut Job, Budget) -> Result<Output, Error> + Sync,
    mut emit: impl FnMut(Vec<(Job, Result<Output, Error>)>) -> Result<(), Stop> + Send,
) -> Result<(), Stop> {
    let mut emit = |round: Vec<_>| if round.is_empty() { Ok(()) } else { emit(round) };
    thread::scope(|scope| {
        let (sender, incoming) = mpsc::sync_channel(ROUND_JOBS);
        scope.spawn(move || jobs.into_iter().try_for_each(|job| sender.send(job)).is_ok());
        let mut waiting = VecDeque::new();
        let mut finished = Vec::new();
        loop {
            waiting.extend(incoming.try_iter().take(ROUND_JOBS - waiting.len()));
            if waiting.is_empty() {
                emit(mem::take(&mut finished))?;
                let Ok(job) = incoming.recv() else { return Ok(()) };
                waiting.push_back(job);
                continue;
            }
            // One thread writes the last round, and then helps with this one.
            let jobs = waiting.make_contiguous();
            let last_round = mem::take(&mut finished);
            let (emitted, results) =
                rayon::join(|| emit(last_round), || run_round(jobs, budget, &work));
            emitted?;
            finished.reserve(results.len());
            for result in results {
                let mut job = waiting.pop_front().expect("each result has its job");
                let result = match result {
                    Err(error) if error.is_lack_of_room() => {
                        emit(mem::take(&mut finished))?;
                        work(&mut job, budget)
                    }
                    result => result,
                };
                finished.push((job, result));
            }
        }
    })
}

/// The results of the first jobs, each within its share of the states.
fn run_round<Job: Send, Output: Send + Sync>(
    jobs: &mut [Job],
    budget: Budget,
    work: &(impl Fn(&mut Job, Budget) -> Result<Output, Error> + Sync),
) -> Vec<Result<Output, Error>> {
    let threads = rayon::current_num_threads();
    let max_states = LARGEST_SHARE.min(budget.max_states / threads);
    let share = Budget { max_states, parallel: false, progress: None, ..budget };
    let count = jobs.len();
    let pieces = jobs.chunks_mut((count / 64).clamp(1, LARGEST_PIECE));
    let results: Vec<OnceLock<Vec<_>>> = (0..pieces.len()).map(|_| OnceLock::new()).collect();
    let pieces = Mutex::new(pieces.zip(&results));
    let began = Instant::now();
    let is_over = AtomicBool::new(false);
    (0..threads).into_par_iter().with_max_len(1).for_each(|_| {
        while !is_over.load(Ordering::Relaxed) {
            let Some((piece, result)) = pieces.lock().ok().and_then(|mut rest| rest.next()) else {
                break;
            };
            let done =
                result.get_or_init(|| piece.iter_mut().map(|job| work(job, share)).collect());
            budget.count_boards(done.len());
            if began.elapsed() > ROUND_TIME {
                is_over.store(true, Ordering::Relaxed);
            }
        }
    });
    let mut all = Vec::with_capacity(count);
    all.extend(results.into_iter().map_while(OnceLock::into_inner).flatten());
    all
}
