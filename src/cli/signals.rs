//! Ending on a signal with nothing left behind, and finishing first what must not be cut short.

use std::{
    ffi::c_int,
    fs,
    io::{self, IsTerminal},
    path::{Path, PathBuf},
    sync::{
        Arc, LazyLock, Mutex, MutexGuard, Once, PoisonError,
        atomic::{AtomicBool, AtomicUsize, Ordering},
    },
    thread,
    time::Duration,
};

use signal_hook::{consts::signal::*, flag};

use crate::Cancel;

#[cfg(unix)]
const ENDING_SIGNALS: [c_int; 4] = [SIGINT, SIGTERM, SIGHUP, SIGQUIT];
#[cfg(not(unix))]
const ENDING_SIGNALS: [c_int; 3] = [SIGINT, SIGTERM, SIGBREAK];
/// A handler can only set a flag, so a thread looks at that this often.
const PAUSE: Duration = Duration::from_millis(20);

static CAUGHT: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);
static IS_CAUGHT: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
static CANCEL: LazyLock<Cancel> = LazyLock::new(|| Arc::clone(&IS_CAUGHT).into());
static STATE: Mutex<State> = Mutex::new(State { is_held_back: false, temporaries: Vec::new() });

type Remove = fn(&Path);

struct State {
    is_held_back: bool,
    /// Oldest first.
    temporaries: Vec<(PathBuf, Remove)>,
}

fn state() -> MutexGuard<'static, State> {
    STATE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A file or folder that goes when this is dropped, or when a signal ends the process.
pub(super) struct Temporary(PathBuf);

impl Temporary {
    /// No signal comes between making it and knowing how to remove it.
    pub fn make(make: impl FnOnce() -> io::Result<PathBuf>, remove: Remove) -> io::Result<Self> {
        watch();
        let mut state = state();
        let path = make()?;
        state.temporaries.push((path.clone(), remove));
        Ok(Self(path))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }
}

impl Drop for Temporary {
    fn drop(&mut self) {
        let mut state = state();
        if let Some(index) = state.temporaries.iter().position(|(path, _)| *path == self.0) {
            let (path, remove) = state.temporaries.remove(index);
            remove(&path);
        }
    }
}

/// From now on a signal only throws this switch, until [`obey`].
pub(super) fn hold_back() -> &'static Cancel {
    state().is_held_back = true;
    watch();
    // A script's background job starts with SIGINT ignored, and is still asked for its results so.
    catch(SIGINT);
    &CANCEL
}

/// Ends the process as the signal would have, if one came.
pub(super) fn obey() {
    let signal = CAUGHT.load(Ordering::Relaxed) as c_int;
    if signal != 0 {
        // On Windows this would be an abort.
        #[cfg(unix)]
        let _ = signal_hook::low_level::emulate_default_handler(signal);
        std::process::exit(128 + signal);
    }
}

fn watch() {
    static WATCHING: Once = Once::new();
    WATCHING.call_once(|| {
        // With no thread to act on it, a signal is better left to end the process as usual.
        if thread::Builder::new().spawn(clean_up_after_a_signal).is_ok() {
            ENDING_SIGNALS.into_iter().filter(|&signal| !is_ignored(signal)).for_each(catch);
        }
    });
}

/// One that cannot be caught ends the process as usual, and the next run repairs.
fn catch(signal: c_int) {
    _ = flag::register_usize(signal, Arc::clone(&CAUGHT), signal as usize);
    _ = flag::register(signal, Arc::clone(&IS_CAUGHT));
}

fn clean_up_after_a_signal() {
    while !CANCEL.is_cancelled() {
        thread::sleep(PAUSE);
    }
    let state = state();
    if !state.is_held_back {
        state.temporaries.iter().rev().for_each(|(path, remove)| remove(path));
        obey();
    }
}

/// Whether the process was started so as to outlive this signal, as by `nohup`.
fn is_ignored(signal: c_int) -> bool {
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    match mask.and_then(|mask| u64::from_str_radix(mask.trim(), 16).ok()) {
        Some(mask) => mask >> (signal - 1) & 1 == 1,
        // Only Linux tells without `unsafe`. Elsewhere, `nohup` shows by taking the terminal away.
        None => ![SIGINT, SIGTERM].contains(&signal) && !io::stderr().is_terminal(),
    }
}
