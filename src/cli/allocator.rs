//! The system allocator, with huge pages for large blocks on Linux, and ending the process with a
//! message where a refusal would abort it.
//!
//! A large graph is read at random, so with 4 KiB pages much of the time goes to page faults and
//! address translation. `docs/performance.md` has the measured gain. This is the crate's only
//! `unsafe`, and only the binary and the wheel install it.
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

/// In Python the process is not ours to end, and a refusal goes back to whoever asked.
static IS_COMMAND: AtomicBool = AtomicBool::new(false);

pub(super) fn end_the_process_when_refused() {
    IS_COMMAND.store(true, Ordering::Relaxed);
}

#[inline]
fn granted(block: *mut u8) -> *mut u8 {
    if block.is_null() && IS_COMMAND.load(Ordering::Relaxed) && !memory::expects_refusal() {
        out_of_memory();
    }
    block
}

/// The last resort, for memory that the library did not try for first. It must not allocate.
#[cold]
fn out_of_memory() -> ! {
    _ = std::io::stderr().write_all(b"error: there is not enough memory\n  = help: lower --max-states or --threads, or ask for less\n");
    std::process::exit(Status::Limit.code().into())
}

// SAFETY: every method hands its arguments to `SOURCE` and returns that pointer unchanged.
unsafe impl GlobalAlloc for Allocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promises are the ones that `SOURCE` needs.
        granted(unsafe { SOURCE.alloc(layout) })
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as above.
        granted(unsafe { SOURCE.alloc_zeroed(layout) })
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: as above, and `block` came from `SOURCE`.
        granted(unsafe { SOURCE.realloc(block, layout, size) })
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
    /// The range of ordinary page sizes.
    const SMALLEST_PAGE: usize = 4 << 10;
    const LARGEST_PAGE: usize = 64 << 10;

    /// Maps each large block by itself, with huge pages. `malloc` would write its header before
    /// they could be asked for, and would keep freed blocks of up to 32 MiB.
    pub struct HugePages;

    /// The length of a block's mapping, if it has one. It takes no huge page that it would not half
    /// fill.
    fn mapping(size: usize, align: usize) -> Option<usize> {
        let unit = if size % HUGE_PAGE < HUGE_PAGE / 2 { LARGEST_PAGE } else { HUGE_PAGE };
        (size > HUGE_PAGE / 2 && align <= SMALLEST_PAGE).then(|| size.next_multiple_of(unit))
    }

    fn or_null(block: *mut c_void) -> *mut u8 {
        if block == libc::MAP_FAILED { ptr::null_mut() } else { block.cast() }
    }

    /// Zeroed memory, or null.
    fn map(length: usize) -> *mut u8 {
        let access = libc::PROT_READ | libc::PROT_WRITE;
        let kind = libc::MAP_PRIVATE | libc::MAP_ANONYMOUS;
        // Linux aligns a mapping to huge pages only if it is a whole number of them.
        let whole = length.next_multiple_of(HUGE_PAGE);
        // SAFETY: a new mapping touches nothing that exists, and only its own spare end is unmapped.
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

    // SAFETY: the layout alone says whether a block is mapped or is `System`'s, so each goes back
    // to where it came from. A mapping is aligned to a page, and is as long as its block or longer.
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
