//! Fallible allocation for memory that grows with the number of states, so that running out of
//! memory is an error instead of an abort.
//!
//! A *trial* allocates memory and frees it at once, to learn whether that much is available.

use std::cell::Cell;

use crate::error::{Error, ErrorKind};

/// The size in bytes below which a trial is skipped, because it is not worth a system call.
const SMALLEST_TRIAL: usize = 4 << 20;

thread_local! {
    static EXPECTS_REFUSAL: Cell<bool> = const { Cell::new(false) };
}

/// Returns whether this thread is inside [`reserve`], and can therefore recover if the allocator
/// refuses a request.
#[cfg(feature = "cli")]
pub(crate) fn expects_refusal() -> bool {
    EXPECTS_REFUSAL.get()
}

/// Reserves capacity in `items` for `additional` more items, or returns an out-of-memory error.
#[inline]
pub(crate) fn reserve<T>(items: &mut Vec<T>, additional: usize) -> Result<(), Error> {
    if items.capacity() - items.len() >= additional {
        return Ok(());
    }
    EXPECTS_REFUSAL.set(true);
    let reserved = items.try_reserve(additional);
    EXPECTS_REFUSAL.set(false);
    reserved.map_err(|_| refusal())
}

/// Returns the error for an allocation that the system refused.
pub(crate) fn refusal() -> Error {
    Error::new(ErrorKind::OutOfMemory, "there is not enough memory")
}

/// Checks that `items * bytes_each` bytes are available, by allocating and at once freeing them.
/// Call this before code that aborts when an allocation fails, such as petgraph's.
pub(crate) fn ensure_memory(items: usize, bytes_each: usize) -> Result<(), Error> {
    let bytes = items.saturating_mul(bytes_each);
    if bytes < SMALLEST_TRIAL {
        return Ok(());
    }
    let mut trial = Vec::<u8>::new();
    reserve(&mut trial, bytes)?;
    // Without this, the optimiser would remove the unused allocation.
    std::hint::black_box(&trial);
    Ok(())
}

/// Checks that a collection of `count` small items, such as the rows of a table, can keep growing.
///
/// Each item makes a few small allocations, and the process aborts if one of those fails. A loop
/// should therefore call this function for every item. Once in 1,024 items, it allocates and frees
/// much more memory than the next 1,024 items can need.
///
/// # Errors
///
/// Returns [`OutOfMemory`](ErrorKind::OutOfMemory) if that allocation fails.
pub fn check_growth(count: usize) -> Result<(), Error> {
    const ITEMS_BETWEEN_TRIALS: usize = 1024;
    const MARGIN: usize = 16 << 20;
    /// Enough bytes for a vector of the items to double its capacity, or to be sorted.
    const BYTES_PER_ITEM: usize = 256;
    if count == 0 || !count.is_multiple_of(ITEMS_BETWEEN_TRIALS) {
        return Ok(());
    }
    ensure_memory(1, MARGIN + count * BYTES_PER_ITEM)
}
