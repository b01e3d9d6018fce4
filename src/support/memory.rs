//! Asking for memory that grows with the states, so that a refusal is an error and no abort.

use std::cell::Cell;

use crate::error::{Error, ErrorKind};

/// A smaller request is not worth a system call to try.
const SMALLEST_TRIAL: usize = 4 << 20;

thread_local! {
    static EXPECTS_REFUSAL: Cell<bool> = const { Cell::new(false) };
}

/// Whether this thread is inside [`reserve`], and so can go on if the allocator refuses.
#[cfg(feature = "cli")]
pub(crate) fn expects_refusal() -> bool {
    EXPECTS_REFUSAL.get()
}

/// Makes room for `more` items.
#[inline]
pub(crate) fn reserve<T>(items: &mut Vec<T>, more: usize) -> Result<(), Error> {
    if items.capacity() - items.len() >= more {
        return Ok(());
    }
    EXPECTS_REFUSAL.set(true);
    let reserved = items.try_reserve(more);
    EXPECTS_REFUSAL.set(false);
    reserved.map_err(|_| refusal())
}

pub(crate) fn refusal() -> Error {
    Error::new(ErrorKind::OutOfMemory, "there is not enough memory")
}

/// Tries for room and gives it back untouched. It goes before code that cannot take a refusal,
/// such as petgraph's.
pub(crate) fn ensure_memory(items: usize, bytes_each: usize) -> Result<(), Error> {
    let bytes = items.saturating_mul(bytes_each);
    if bytes < SMALLEST_TRIAL {
        return Ok(());
    }
    let mut trial = Vec::<u8>::new();
    reserve(&mut trial, bytes)?;
    // The optimiser would remove an allocation that nothing looks at.
    std::hint::black_box(&trial);
    Ok(())
}

/// Checks that a collection of `count` small items, such as the rows of a table, can keep growing.
///
/// Each item is a few small allocations, and a refusal of one of those aborts the process. So a
/// loop calls this for every item, and now and then it tries for much more memory than the items
/// until the next trial can take.
///
/// # Errors
///
/// [`OutOfMemory`](ErrorKind::OutOfMemory).
pub fn check_growth(count: usize) -> Result<(), Error> {
    const ITEMS_BETWEEN_TRIALS: usize = 1024;
    const MARGIN: usize = 16 << 20;
    /// This leaves room for a vector of the items to double, or to be sorted.
    const BYTES_PER_ITEM: usize = 256;
    if count == 0 || !count.is_multiple_of(ITEMS_BETWEEN_TRIALS) {
        return Ok(());
    }
    ensure_memory(1, MARGIN + count * BYTES_PER_ITEM)
}
