//! Prefetching, for loops that jump about in more data than the cache holds.
//!
//! Such a loop waits for memory at each step before it knows where the next one is. The same step of many turns can
//! wait together, which is over ten times quicker for each. No result depends on it.

/// Calls `load` for each item, only so that what it reads is in the cache. Safe Rust has no instruction for that, but
/// the processor overlaps loads that do not depend on each other.
#[inline]
pub(crate) fn prefetch<T: Copy>(items: &[T], load: impl Fn(T) -> usize) {
    std::hint::black_box(items.iter().fold(0, |all, &item| all ^ load(item)));
}
