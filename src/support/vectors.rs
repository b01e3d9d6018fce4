//! Wider vector instructions, where the processor turns out to have them.

/// Runs `work` as compiled for AVX2 if the processor has it, and otherwise as it is.
///
/// Only inlined code is compiled anew, so `work` and what it calls are `#[inline(always)]`.
#[inline(always)]
pub(crate) fn with_wide_vectors<Output>(work: impl FnOnce() -> Output) -> Output {
    #[cfg(test)]
    if IS_NARROW.get() {
        return work();
    }
    dispatch(work)
}

#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt+lzcnt"))]
fn dispatch<Output, Work: FnOnce() -> Output>(work: Work) -> Output {
    work()
}

#[cfg(test)]
thread_local! {
    static IS_NARROW: std::cell::Cell<bool> = const { std::cell::Cell::new(false) };
}

/// Runs `work` as a processor without wide vectors would.
#[cfg(test)]
pub(crate) fn with_narrow_vectors<Output: Send>(work: impl FnOnce() -> Output + Send) -> Output {
    let pool =
        rayon::ThreadPoolBuilder::new().num_threads(1).start_handler(|_| IS_NARROW.set(true));
    pool.build().expect("a thread can be started").install(work)
}
