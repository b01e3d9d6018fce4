//! The global allocator. It is the system allocator with two changes: large blocks get huge pages
//! on Linux, and a failed allocation ends the process with a message instead of an abort.
//!
//! A large graph is read in random order, so with 4 KiB pages much of the time goes to page faults
//! and address translation. `docs/performance.md` has the measured gain. This module holds the
//! crate's only `unsafe` code, and only the binary and the Python wheel install the allocator.
#![allow(unsafe_code)]

use std::{
    alloc::{GlobalAlloc, Layout},
    io::Write,
    sync::atomic::{AtomicBool, Ordering},
};

use super::failure::Status;
use crate::support::memory;

#[cfg(target_os = "linux")]
const SOURCE: huge::HugePages = huge::HugePages;
#[cfg(not(target_os = "linux"))]
const SOURCE: std::alloc::System = std::alloc::System;

/// The allocator of the `tiltgraph` binary.
#[derive(Debug)]
pub struct Allocator;

/// Whether the process is running the command line. Otherwise it belongs to a Python program and
/// must not be ended, so a failed allocation returns null to its caller.
static IS_COMMAND: AtomicBool = AtomicBool::new(false);

/// Makes any later failed allocation end the process, unless the library is ready to handle it.
pub(super) fn end_the_process_when_refused() {
    IS_COMMAND.store(true, Ordering::Relaxed);
}

/// Returns `block`. If it is null and nothing is ready to handle that, ends the process instead.
#[inline]
fn exit_if_refused(block: *mut u8) -> *mut u8 {
    if block.is_null() && IS_COMMAND.load(Ordering::Relaxed) && !memory::expects_refusal() {
        out_of_memory();
    }
    block
}

/// Prints an error and exits. This is the last resort, for memory that the library did not reserve
/// in advance. It must not allocate.
#[cold]
fn out_of_memory() -> ! {
    _ = std::io::stderr().write_all(b"error: there is not enough memory\n  = help: lower --max-states or --threads, or ask for less\n");
    std::process::exit(Status::Limit.code().into())
}

// SAFETY: every method hands its arguments to `SOURCE` and returns that pointer unchanged.
unsafe impl GlobalAlloc for Allocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promises are the ones that `SOURCE` needs.
        exit_if_refused(unsafe { SOURCE.alloc(layout) })
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as above.
        exit_if_refused(unsafe { SOURCE.alloc_zeroed(layout) })
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: as above, and `block` came from `SOURCE`.
        exit_if_refused(unsafe { SOURCE.realloc(block, layout, size) })
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: as above, and `block` came from `SOURCE`.
        unsafe { SOURCE.dealloc(block, layout) }
    }
}

#[cfg(target_os = "linux")]
mod huge {
    use std::{
        alloc::{GlobalAlloc, Layout, System},
        ffi::c_void,
        ptr,
    };

    const HUGE_PAGE: usize = 2 << 20;
    /// The bounds on the size of an ordinary page, in bytes.
    const SMALLEST_PAGE: usize = 4 << 10;
    const LARGEST_PAGE: usize = 64 << 10;

    /// An allocator that gives each large block its own mapping, with huge pages. `malloc` would
    /// write its header to the block before huge pages could be requested, and it would hold on to
    /// freed blocks of up to 32 MiB.
    pub struct HugePages;

    /// Returns the length of the mapping for a block of `size` bytes, or `None` if the block is
    /// left to the system allocator. The length is rounded up to a whole number of huge pages only
    /// if the last one would be at least half full.
    fn mapping(size: usize, align: usize) -> Option<usize> {
        let unit = if size % HUGE_PAGE < HUGE_PAGE / 2 { LARGEST_PAGE } else { HUGE_PAGE };
        (size > HUGE_PAGE / 2 && align <= SMALLEST_PAGE).then(|| size.next_multiple_of(unit))
    }

    fn or_null(block: *mut c_void) -> *mut u8 {
        if block == libc::MAP_FAILED { ptr::null_mut() } else { block.cast() }
    }

    /// Maps `length` bytes of zeroed memory. Returns null on failure.
    fn map(length: usize) -> *mut u8 {
        let access = libc::PROT_READ | libc::PROT_WRITE;
        let kind = libc::MAP_PRIVATE | libc::MAP_ANONYMOUS;
        // Linux aligns a mapping to a huge page only if its length is a multiple of one. So this
        // maps more than it needs, and then unmaps the excess.
        let whole = length.next_multiple_of(HUGE_PAGE);
        // SAFETY: a new mapping overlaps no existing memory, and only its unused end is unmapped.
        unsafe {
            let block = libc::mmap(ptr::null_mut(), whole, access, kind, -1, 0);
            if block != libc::MAP_FAILED {
                libc::madvise(block, whole, libc::MADV_HUGEPAGE);
                if whole > length {
                    libc::munmap(block.byte_add(length), whole - length);
                }
            }
            or_null(block)
        }
    }

    // SAFETY: the layout alone decides whether a block is mapped or comes from `System`, so each
    // block is freed by the allocator that made it. A mapping is aligned to a page, and is at least
    // as long as its block.
    unsafe impl GlobalAlloc for HugePages {
        unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
            match mapping(layout.size(), layout.align()) {
                Some(length) => map(length),
                // SAFETY: the caller's promises are the ones that `System` needs.
                None => unsafe { System.alloc(layout) },
            }
        }

        unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
            match mapping(layout.size(), layout.align()) {
                Some(length) => map(length),
                // SAFETY: as above.
                None => unsafe { System.alloc_zeroed(layout) },
            }
        }

        unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
            let lengths = [layout.size(), size].map(|size| mapping(size, layout.align()));
            // SAFETY: `block` has this layout, the caller promises that the new size suits it, and
            // a copy is between two live blocks that are both long enough.
            unsafe {
                match lengths {
                    [None, None] => System.realloc(block, layout, size),
                    [Some(old), Some(new)] => {
                        or_null(libc::mremap(block.cast(), old, new, libc::MREMAP_MAYMOVE))
                    }
                    _ => {
                        let new =
                            self.alloc(Layout::from_size_align_unchecked(size, layout.align()));
                        if !new.is_null() {
                            new.copy_from_nonoverlapping(block, size.min(layout.size()));
                            self.dealloc(block, layout);
                        }
                        new
                    }
                }
            }
        }

        unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
            // SAFETY: `block` has this layout, and is not used again.
            unsafe {
                match mapping(layout.size(), layout.align()) {
                    Some(length) => _ = libc::munmap(block.cast(), length),
                    None => System.dealloc(block, layout),
                }
            }
        }
    }
}
