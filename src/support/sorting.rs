//! One stable sort for all the code that is not hot.
//!
//! The standard library's is compiled anew for each type and closure, and a few dozen copies are a
//! tenth of a first build. This one sorts places, so it is compiled once.

use std::cmp::Ordering;

pub(crate) fn sorted<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    sorted_by(items, T::cmp)
}

/// Each key is computed once.
pub(crate) fn sorted_by_key<T, Key: Ord>(
    items: impl IntoIterator<Item = T>,
    key: impl FnMut(&T) -> Key,
) -> Vec<T> {
    let items = Vec::from_iter(items);
    let keys: Vec<Key> = items.iter().map(key).collect();
    swapped(items, &swaps(keys.len(), &|a, b| keys[a].cmp(&keys[b])))
}

pub(crate) fn sorted_by<T>(
    items: impl IntoIterator<Item = T>,
    compare: impl Fn(&T, &T) -> Ordering,
) -> Vec<T> {
    let items = Vec::from_iter(items);
    let swaps = swaps(items.len(), &|a, b| compare(&items[a], &items[b]));
    swapped(items, &swaps)
}

fn swapped<T>(mut items: Vec<T>, swaps: &[usize]) -> Vec<T> {
    for (place, &other) in swaps.iter().enumerate() {
        items.swap(place, other);
    }
    items
}

/// For each place in turn, the one to swap it with.
#[inline(never)]
fn swaps(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut swaps: Vec<usize> = (0..count).collect();
    swaps.sort_by(|&a, &b| compare(a, b));
    for place in 0..count {
        // An earlier swap may have moved the item that belongs here.
        while swaps[place] < place {
            swaps[place] = swaps[swaps[place]];
        }
    }
    swaps
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;

    #[test]
    fn it_agrees_with_the_standard_sort_and_keeps_ties_in_order() {
        let mut rng = crate::test_support::rng(1);
        for count in 0..200 {
            let items: Vec<(u8, usize)> =
                (0..count).map(|place| (rng.random_range(0..20), place)).collect();
            let mut expected = items.clone();
            expected.sort_unstable();
            assert_eq!(sorted(items.clone()), expected);
            assert_eq!(sorted_by_key(items.clone(), |item| item.0), expected);
            assert_eq!(sorted_by(items, |a, b| a.0.cmp(&b.0)), expected);
        }
    }
}
