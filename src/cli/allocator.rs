//! The system allocator, asking Linux to back large blocks with huge pages, and ending the process
//! with a message where a refusal would abort it.
//!
//! A large graph is read at random, so with 4 KiB pages much of the time goes to page faults and
//! address translation. `docs/performance.md` has the measured gain. This is the crate's only
//! `unsafe`, and only the binary installs it.
#![allow(unsafe_code)]

use std::{
    alloc::{GlobalAlloc, Layout, System},
    io::Write,
};

use super::failure::Status;
use crate::Budget;

/// The allocator of the `tiltgraph` binary.
#[derive(Debug)]
pub struct Allocator;

#[inline]
fn granted(block: *mut u8, size: usize) -> *mut u8 {
    if block.is_null() && !Budget::expects_refusal() {
        out_of_memory();
    }
    advised(block, size)
}

/// The last resort, for memory that the library did not try for first. It must not allocate.
#[cold]
fn out_of_memory() -> ! {
    _ = std::io::stderr().write_all(b"error: there is not enough memory\n  = help: lower --max-states or --threads, or ask for less\n");
    std::process::exit(Status::Limit.code().into())
}

#[cfg(target_os = "linux")]
#[inline]
fn advised(block: *mut u8, size: usize) -> *mut u8 {
    const SMALLEST: usize = 4 << 20;
    const PAGE: usize = 4096;
    if size >= SMALLEST && !block.is_null() {
        // Every page that the block touches. Advising only a part would split its mapping in two,
        // and then growing it would mean copying.
        let before = block.addr() % PAGE;
        // SAFETY: this advice changes no memory's contents or access, and if it fails, as it may
        // with other page sizes, nothing is lost.
        unsafe {
            libc::madvise(block.wrapping_sub(before).cast(), before + size, libc::MADV_HUGEPAGE)
        };
    }
    block
}

#[cfg(not(target_os = "linux"))]
fn advised(block: *mut u8, _size: usize) -> *mut u8 {
    block
}

// SAFETY: every method hands its arguments to `System` and returns that pointer unchanged.
unsafe impl GlobalAlloc for Allocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promises are the ones that `System` needs.
        granted(unsafe { System.alloc(layout) }, layout.size())
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as above.
        granted(unsafe { System.alloc_zeroed(layout) }, layout.size())
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: as above, and `block` came from `System`.
        granted(unsafe { System.realloc(block, layout, size) }, size)
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: as above, and `block` came from `System`.
        unsafe { System.dealloc(block, layout) }
    }
}
