//! Run-time selection of wider vector instructions on processors that have them.

/// Runs a copy of `work` that is compiled for AVX2 if the processor supports it, and the ordinary
/// copy otherwise.
///
/// Only inlined code is compiled twice, so `work` and the functions that it calls must be
/// `#[inline(always)]`.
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

/// Runs `work` on a thread that never uses the AVX2 copies, so that tests cover the ordinary ones.
#[cfg(test)]
pub(crate) fn with_narrow_vectors<Output: Send>(work: impl FnOnce() -> Output + Send) -> Output {
    let pool =
        rayon::ThreadPoolBuilder::new().num_threads(1).start_handler(|_| IS_NARROW.set(true));
    pool.build().expect("a thread can be started").install(work)
}
