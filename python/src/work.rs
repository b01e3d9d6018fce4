//! Running long work on other threads without the GIL, while the calling thread shows progress and
//! watches for Ctrl-C.

use std::{
    io::{self, Write},
    panic::{AssertUnwindSafe, catch_unwind},
    process,
    sync::{Arc, Mutex, MutexGuard, PoisonError, mpsc},
    time::Duration,
};

use pyo3::{exceptions::PyRuntimeError, prelude::*, types::PyString};
use rayon::{ThreadPool, ThreadPoolBuilder};
use tiltgraph::{Budget, Cancel, Progress, options::Limits};

use crate::errors::{Fallible, no_memory};

/// The interval between checks for Ctrl-C, and for progress to show.
const TICK: Duration = Duration::from_millis(50);

/// The most recent thread pool, with the process id and the number of threads that it was made for.
type Kept = Option<((u32, Option<usize>), Arc<ThreadPool>)>;

fn kept_pool() -> MutexGuard<'static, Kept> {
    static POOL: Mutex<Kept> = Mutex::new(None);
    POOL.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Returns a pool of `threads` threads, and reuses the previous pool if it can. Rayon's global pool
/// is not used, because a forked process would wait for ever for threads that only its parent has.
fn pool(threads: Option<usize>) -> io::Result<Arc<ThreadPool>> {
    let (mut kept, wanted) = (kept_pool(), (process::id(), threads));
    // Leak a pool that was inherited from a parent process. Even dropping it could wait for a lock
    // that one of the parent's threads held at the fork.
    std::mem::forget(kept.take_if(|((owner, _), _)| *owner != wanted.0));
    if let Some((_, pool)) = kept.as_ref().filter(|(made_for, _)| *made_for == wanted) {
        return Ok(Arc::clone(pool));
    }
    let pool = ThreadPoolBuilder::new().num_threads(threads.unwrap_or(0)).build();
    let pool = Arc::new(pool.map_err(io::Error::other)?);
    *kept = Some((wanted, Arc::clone(&pool)));
    Ok(pool)
}

/// Runs `work` in the thread pool within `limits`, and shows its progress until it ends. A panic in
/// `work` becomes a `RuntimeError`.
///
/// After Ctrl-C this function returns at once, and `work` stops when it next checks its cancel
/// flag.
pub fn run<Output: Send + 'static>(
    py: Python,
    limits: Limits,
    work: impl FnOnce(Budget, &Cancel) -> Fallible<Output> + Send + 'static,
) -> Fallible<Output> {
    let (cancel, progress) = (Cancel::new(), Arc::new(Progress::default()));
    let (sender, mut receiver) = mpsc::channel();
    let (own_cancel, own_progress) = (cancel.clone(), Arc::clone(&progress));
    pool(limits.threads)?.spawn(move || {
        let budget = limits.budget.until(&own_cancel).reporting_to(&own_progress);
        _ = sender.send(catch_unwind(AssertUnwindSafe(|| work(budget, &own_cancel))));
    });

    let line = py.import("tiltgraph._progress")?.call_method0("ProgressLine")?;
    let ended = loop {
        let received;
        (received, receiver) = py.detach(move || (receiver.recv_timeout(TICK), receiver));
        if let Ok(result) = received {
            break Ok(result);
        }
        let counts = (progress.states(), progress.boards(), progress.share_done());
        if let Err(error) = py.check_signals().and_then(|()| line.call_method1("show", counts)) {
            cancel.cancel();
            // Discard the pool, so that the next call does not queue behind the cancelled work.
            *kept_pool() = None;
            break Err(error);
        }
    };
    line.call_method0("clear")?;
    let bug = "tiltgraph has met a fault of its own; please report it with the board";
    ended?.unwrap_or_else(|_| Err(PyRuntimeError::new_err(bug).into()))
}

/// Returns the text that `write` writes, which may be very large. Fails instead of aborting if
/// memory runs out, and stops early if `cancel` is set.
pub fn text(
    cancel: &Cancel,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Fallible<String> {
    let mut buffer = Buffer { bytes: Vec::new(), cancel };
    write(&mut buffer)?;
    Ok(String::from_utf8(buffer.bytes).map_err(io::Error::other)?)
}

/// Fails if `cancel` is set.
pub fn check(cancel: &Cancel) -> io::Result<()> {
    if cancel.is_cancelled() { Err(io::Error::other("the work was cancelled")) } else { Ok(()) }
}

struct Buffer<'a> {
    bytes: Vec<u8>,
    cancel: &'a Cancel,
}

impl Write for Buffer<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        check(self.cancel)?;
        self.bytes.try_reserve(bytes.len()).map_err(no_memory)?;
        self.bytes.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Converts `text` to a Python string. Unlike pyo3's own conversion, this raises an exception if
/// Python runs out of memory.
pub fn python_text<'py>(py: Python<'py>, text: &str) -> PyResult<Bound<'py, PyString>> {
    PyString::from_bytes(py, text.as_bytes())
}
