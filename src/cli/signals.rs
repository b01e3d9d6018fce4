//! Handling the signals that end the process.
//!
//! Normally a signal removes every [`Temporary`] and then ends the process. Work that must not be
//! cut short calls [`defer`] first. A signal then only sets a cancel flag, and the process ends
//! when the command has returned.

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
/// How often a thread checks for a signal. The handler itself can do no more than set a flag.
const POLL_INTERVAL: Duration = Duration::from_millis(20);

/// The number of the latest signal that was caught, or 0 if there has been none.
static CAUGHT: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);
static IS_CAUGHT: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
static CANCEL: LazyLock<Cancel> = LazyLock::new(|| Arc::clone(&IS_CAUGHT).into());
static STATE: Mutex<State> = Mutex::new(State { is_deferred: false, temporaries: Vec::new() });

/// A function that removes a temporary file or folder.
type Remove = fn(&Path);

struct State {
    /// Whether [`defer`] has been called.
    is_deferred: bool,
    /// The temporaries that exist now, oldest first.
    temporaries: Vec<(PathBuf, Remove)>,
}

fn state() -> MutexGuard<'static, State> {
    STATE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A file or folder that is removed when this value is dropped, or when a signal ends the process.
pub(super) struct Temporary(PathBuf);

impl Temporary {
    /// Calls `make` to create a file or folder, and registers `remove` to remove it. A lock ensures
    /// that no signal is acted on between the two steps.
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

/// Stops signals from ending the process until [`exit_if_caught`] is called. Returns the cancel
/// flag that a signal sets instead.
pub(super) fn defer() -> &'static Cancel {
    state().is_deferred = true;
    watch();
    // A script's background job starts with SIGINT ignored, but the script may still send SIGINT to
    // ask for the results so far.
    catch(SIGINT);
    &CANCEL
}

/// If a signal has been caught, ends the process as that signal would have.
pub(super) fn exit_if_caught() {
    let signal = CAUGHT.load(Ordering::Relaxed) as c_int;
    if signal != 0 {
        // On Windows, emulating the default handler would abort the process.
        #[cfg(unix)]
        let _ = signal_hook::low_level::emulate_default_handler(signal);
        std::process::exit(128 + signal);
    }
}

/// Starts the clean-up thread and catches the ending signals. Only the first call has any effect.
fn watch() {
    static WATCHING: Once = Once::new();
    WATCHING.call_once(|| {
        // If no thread can be started to act on a signal, leave the default handlers in place.
        if thread::Builder::new().spawn(clean_up_after_a_signal).is_ok() {
            ENDING_SIGNALS.into_iter().filter(|&signal| !is_ignored(signal)).for_each(catch);
        }
    });
}

/// Installs the handlers for `signal`. If that fails, the signal ends the process as usual, and the
/// next run cleans up.
fn catch(signal: c_int) {
    _ = flag::register_usize(signal, Arc::clone(&CAUGHT), signal as usize);
    _ = flag::register(signal, Arc::clone(&IS_CAUGHT));
}

fn clean_up_after_a_signal() {
    while !CANCEL.is_cancelled() {
        thread::sleep(POLL_INTERVAL);
    }
    let state = state();
    if !state.is_deferred {
        state.temporaries.iter().rev().for_each(|(path, remove)| remove(path));
        exit_if_caught();
    }
}

/// Returns whether the process was started with `signal` ignored, as it is under `nohup`.
fn is_ignored(signal: c_int) -> bool {
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    match mask.and_then(|mask| u64::from_str_radix(mask.trim(), 16).ok()) {
        Some(mask) => mask >> (signal - 1) & 1 == 1,
        // Only Linux reveals this without `unsafe`. Elsewhere, assume `nohup` if standard error is
        // not a terminal.
        None => ![SIGINT, SIGTERM].contains(&signal) && !io::stderr().is_terminal(),
    }
}
