//! A stable merge sort for comparisons that are costly, may fail and may contradict each other.
//!
//! The sorts of the standard library can do none of the last two, and compare more often.

/// Up to this length, binary insertion needs fewer comparisons than merging.
const SHORT: usize = 32;

/// Whatever `is_after` answers, success leaves a permutation of the items.
pub(super) fn sort<E>(
    items: &mut [u32],
    is_after: impl FnMut(u32, u32) -> Result<bool, E>,
) -> Result<(), E> {
    Sorter { is_after, left: Vec::new() }.sort(items)
}

struct Sorter<F> {
    is_after: F,
    /// The left half of the merge in progress.
    left: Vec<u32>,
}

impl<E, F: FnMut(u32, u32) -> Result<bool, E>> Sorter<F> {
    fn sort(&mut self, items: &mut [u32]) -> Result<(), E> {
        if items.len() <= SHORT {
            return self.sort_by_insertion(items);
        }
        let middle = items.len() / 2;
        self.sort(&mut items[..middle])?;
        self.sort(&mut items[middle..])?;
        if (self.is_after)(items[middle - 1], items[middle])? {
            self.merge(items, middle)?;
        }
        Ok(())
    }

    fn sort_by_insertion(&mut self, items: &mut [u32]) -> Result<(), E> {
        // While the items are in order, one comparison places each.
        let mut is_in_order = true;
        for next in 1..items.len() {
            let (item, mut low, mut high) = (items[next], 0, next);
            while low < high {
                let probe = if is_in_order { high - 1 } else { low.midpoint(high) };
                let goes_before = (self.is_after)(items[probe], item)?;
                (low, high) = if goes_before { (low, probe) } else { (probe + 1, high) };
                is_in_order &= !goes_before;
            }
            items.copy_within(low..next, low + 1);
            items[low] = item;
        }
        Ok(())
    }

    fn merge(&mut self, items: &mut [u32], middle: usize) -> Result<(), E> {
        self.left.clear();
        self.left.extend_from_slice(&items[..middle]);
        let (mut left, mut right) = (0, middle);
        while let (Some(&first), Some(&second)) = (self.left.get(left), items.get(right)) {
            let takes_right = (self.is_after)(first, second)?;
            items[left + right - middle] = if takes_right { second } else { first };
            right += usize::from(takes_right);
            left += usize::from(!takes_right);
        }
        items[left + right - middle..right].copy_from_slice(&self.left[left..]);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::convert::Infallible;

    /// The positions of `len` items in sorted order, and how many comparisons it took.
    fn sorted(len: u32, mut is_after: impl FnMut(usize, usize) -> bool) -> (Vec<u32>, usize) {
        let (mut order, mut comparisons): (Vec<_>, _) = ((0..len).collect(), 0);
        let Ok(()) = super::sort::<Infallible>(&mut order, |left, right| {
            comparisons += 1;
            Ok(is_after(left as usize, right as usize))
        });
        (order, comparisons)
    }

    #[test]
    fn equal_items_keep_their_order() {
        let mut random = fastrand::Rng::with_seed(1);
        for len in 0..200 {
            let keys: Vec<u8> = (0..len).map(|_| random.u8(..12)).collect();
            let mut expected: Vec<u32> = (0..len).collect();
            expected.sort_by_key(|&at| keys[at as usize]);
            assert_eq!(sorted(len, |left, right| keys[left] > keys[right]).0, expected);
        }
    }

    #[test]
    fn random_answers_lose_no_item() {
        let mut random = fastrand::Rng::with_seed(2);
        let (mut order, _) = sorted(500, |_, _| random.bool());
        order.sort_unstable();
        assert!(order.into_iter().eq(0..500));
    }

    #[test]
    fn sorted_items_take_one_comparison_each() {
        assert_eq!(sorted(1000, |left, right| left > right).1, 999);
    }

    #[test]
    fn shuffled_items_take_fewer_than_n_log_n_comparisons() {
        let mut random = fastrand::Rng::with_seed(3);
        let keys: Vec<u32> = (0..1024).map(|_| random.u32(..)).collect();
        assert!(sorted(1024, |left, right| keys[left] > keys[right]).1 < 1024 * 9);
    }
}
