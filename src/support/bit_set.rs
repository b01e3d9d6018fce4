//! Sets of numbers below 64, stored as bit masks.

/// Returns the indices of the bits that are 1 in `set`, in ascending order.
#[inline]
pub(crate) fn members(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = set.trailing_zeros() as usize;
        set &= set.checked_sub(1)?;
        Some(lowest)
    })
}
