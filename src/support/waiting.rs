//! Short waits between threads, without going to sleep.
//!
//! A virtual machine hands back a core whose thread sleeps, and a busy host can take milliseconds
//! to return it. Most of our waits are a tenth of that.

use std::{
    sync::{
        Mutex, MutexGuard, PoisonError,
        atomic::{AtomicBool, Ordering},
    },
    thread,
    time::{Duration, Instant},
};

/// A longer wait, such as one for input, is slept through.
const LONGEST_AWAKE: Duration = Duration::from_millis(1);

/// Tries again and again, for a short while. Any thread with work to do gets the core meanwhile.
fn keep_trying<Output>(attempt: impl Fn() -> Option<Output>) -> Option<Output> {
    attempt().or_else(|| {
        let began = Instant::now();
        while began.elapsed() < LONGEST_AWAKE {
            thread::yield_now();
            if let Some(output) = attempt() {
                return Some(output);
            }
        }
        None
    })
}

/// It ignores poison, since a panic reaches the caller once the other threads have ended.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    keep_trying(|| mutex.try_lock().ok())
        .unwrap_or_else(|| mutex.lock().unwrap_or_else(PoisonError::into_inner))
}

/// Like `rayon::join`, for a loop. The thread that helps stays awake for the next round.
pub(crate) fn with_help<Output: Send>(
    work: impl FnOnce() -> Output + Send,
    help: impl FnOnce() + Send,
) -> Output {
    let is_done = AtomicBool::new(false);
    let work = || {
        let output = work();
        is_done.store(true, Ordering::Relaxed);
        output
    };
    let help = || {
        help();
        keep_trying(|| is_done.load(Ordering::Relaxed).then_some(()));
    };
    rayon::join(work, help).0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lock_is_had_however_long_it_is_held() {
        let count = Mutex::new(0);
        let add = |hold| {
            let mut count = lock(&count);
            let before = *count;
            thread::sleep(hold);
            *count = before + 1;
        };
        thread::scope(|scope| {
            for hold in [Duration::ZERO, LONGEST_AWAKE / 4, 4 * LONGEST_AWAKE] {
                scope.spawn(move || (0..10).for_each(|_| add(hold)));
            }
        });
        assert_eq!(*lock(&count), 30);
    }
}
