//! Heapsort. The standard library's sorts add about 3 KB to the module for each type that they order, and panic on
//! an order that is not total.

/// Not stable.
pub(crate) fn by<T>(items: &mut [T], is_before: &dyn Fn(&T, &T) -> bool) {
    let length = items.len();
    for step in (0..length + length / 2).rev() {
        let mut node = step.saturating_sub(length);
        if step < length {
            items.swap(0, step);
        }
        let heap = items.get_mut(..step.min(length)).unwrap_or_default();
        loop {
            let precedes = |a: usize, b: usize| heap.get(a).zip(heap.get(b)).is_some_and(|(a, b)| is_before(a, b));
            let left = 2 * node + 1;
            let child = left + usize::from(precedes(left, left + 1));
            if !precedes(node, child) {
                break;
            }
            heap.swap(node, child);
            node = child;
        }
    }
}
