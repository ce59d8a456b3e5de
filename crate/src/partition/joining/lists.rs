//! Many short lists that grow and shrink, in one array. An allocation for each would scatter them over the heap.

use std::ops::{Index, IndexMut};

const SIZE_BITS: u32 = 5;
/// The children of a place in a heap. Four are as quick to fetch as two, and halve its depth.
const ARITY: usize = 4;

/// A stretch of the [`Lists`] that made it.
#[derive(Clone, Copy, Default)]
pub struct List {
    start: u32,
    /// Its length, above its size. Size 0 has no room, 1 has room for one item, and each next for twice as many.
    packed: u32,
}

impl List {
    #[inline]
    pub fn len(self) -> usize {
        (self.packed >> SIZE_BITS) as usize
    }

    #[inline]
    pub fn set_len(&mut self, len: usize) {
        self.packed = (len as u32) << SIZE_BITS | self.size() as u32;
    }

    #[inline]
    fn size(self) -> usize {
        self.packed as usize % (1 << SIZE_BITS)
    }
}

#[derive(Default)]
pub struct Lists<T> {
    items: Vec<T>,
    /// By size, the stretches that were given back. The last is likely to be in the cache.
    spare: [Vec<u32>; 1 << SIZE_BITS],
}

impl<T: Copy + Default> Lists<T> {
    pub fn with_room(&mut self, room: usize) -> List {
        if room == 0 {
            return List::default();
        }
        let room = room.next_power_of_two();
        let size = room.ilog2() + 1;
        let start = self.spare[size as usize].pop().unwrap_or_else(|| {
            self.items.resize(self.items.len() + room, T::default());
            (self.items.len() - room) as u32
        });
        List { start, packed: size }
    }

    #[inline]
    pub fn push(&mut self, list: &mut List, item: T) {
        let len = list.len();
        if len == (1 << list.size()) / 2 {
            self.grow(list);
        }
        self.items[list.start as usize + len] = item;
        list.set_len(len + 1);
    }

    /// What lies where `list` starts, even if it is empty. For a prefetch, which must not branch.
    #[inline]
    pub fn at_start(&self, list: List) -> T {
        self.items.get(list.start as usize).copied().unwrap_or_default()
    }

    pub fn give_back(&mut self, list: List) {
        if list.size() > 0 {
            self.spare[list.size()].push(list.start);
        }
    }

    fn grow(&mut self, list: &mut List) {
        let roomier = self.with_room(list.len() + 1);
        let old = std::mem::replace(list, roomier);
        self.items.copy_within(old.start as usize..old.start as usize + old.len(), roomier.start as usize);
        self.give_back(old);
    }
}

/// A list that only these two change is a heap, with its greatest item first.
impl<T: Copy + Default + Ord> Lists<T> {
    /// Says whether `item` is now the first.
    #[inline]
    pub fn push_heap(&mut self, list: &mut List, item: T) -> bool {
        self.push(list, item);
        rise(&mut self[*list], list.len() - 1, item) == 0
    }

    pub fn pop_heap(&mut self, list: &mut List) {
        let Some((&mut last, heap)) = self[*list].split_last_mut() else { return };
        list.set_len(heap.len());
        let mut place = 0;
        while let Some(child) = (ARITY * place + 1..heap.len()).take(ARITY).max_by_key(|&child| heap[child]) {
            (heap[place], place) = (heap[child], child);
        }
        if !heap.is_empty() {
            rise(heap, place, last);
        }
    }
}

#[inline]
fn rise<T: Copy + Ord>(heap: &mut [T], mut place: usize, item: T) -> usize {
    while place > 0 && heap[(place - 1) / ARITY] < item {
        (heap[place], place) = (heap[(place - 1) / ARITY], (place - 1) / ARITY);
    }
    heap[place] = item;
    place
}

impl<T> Index<List> for Lists<T> {
    type Output = [T];

    #[inline]
    fn index(&self, list: List) -> &[T] {
        &self.items[list.start as usize..][..list.len()]
    }
}

impl<T> IndexMut<List> for Lists<T> {
    #[inline]
    fn index_mut(&mut self, list: List) -> &mut [T] {
        &mut self.items[list.start as usize..][..list.len()]
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BinaryHeap;

    use super::*;

    #[test]
    fn heaps_that_share_an_array_each_agree_with_the_standard_one() {
        let mut lists = Lists::default();
        let mut heaps: Vec<_> = (0..5).map(|room| (lists.with_room(room), BinaryHeap::new())).collect();
        for step in 0..5000_u32 {
            let draw = step.wrapping_mul(2_654_435_761) >> 8;
            let (list, standard) = &mut heaps[draw as usize % 5];
            match draw / 5 % 100 {
                0 => {
                    lists.give_back(std::mem::take(list));
                    standard.clear();
                }
                1..40 => {
                    lists.pop_heap(list);
                    standard.pop();
                }
                _ => {
                    lists.push_heap(list, draw % 97);
                    standard.push(draw % 97);
                }
            }
            for (list, standard) in &heaps {
                assert_eq!((lists[*list].first(), list.len()), (standard.peek(), standard.len()));
            }
        }
    }
}
