//! Holding back SIGINT and SIGTERM, so that a command can finish what must not be cut short.

use std::sync::{
    Arc, LazyLock,
    atomic::{AtomicUsize, Ordering},
};

use signal_hook::{
    consts::{SIGINT, SIGTERM},
    flag, low_level,
};

use crate::limits::Cancel;

static CAUGHT: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

static CANCEL: LazyLock<Cancel> = LazyLock::new(|| {
    let cancel = Cancel::new();
    for signal in [SIGINT, SIGTERM] {
        // Where a signal cannot be caught it ends the process as usual, and the next run repairs.
        _ = flag::register_usize(signal, Arc::clone(&CAUGHT), signal as usize);
        _ = flag::register(signal, Arc::clone(&cancel.0));
    }
    cancel
});

/// From now on a signal only throws this switch, until [`obey`].
pub(super) fn hold_back() -> &'static Cancel {
    &CANCEL
}

/// Ends the process as the signal would have, if one came.
pub(super) fn obey() {
    let signal = CAUGHT.load(Ordering::Relaxed) as i32;
    if signal != 0 {
        _ = low_level::emulate_default_handler(signal);
        std::process::exit(128 + signal);
    }
}
