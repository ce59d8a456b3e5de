//! The greatest of one rank for each piece, any of which may change.

/// A score as a whole number of the same order, then the link, of which the first wins a tie, then 32 spare bits.
pub type Rank = u128;

#[inline]
pub fn rank(score: f64, link: usize) -> Rank {
    let bits = (score + 0.0).to_bits();
    let ordered = if bits >> 63 == 1 { !bits } else { bits | 1 << 63 };
    u128::from(ordered) << 64 | u128::from(!(link as u32)) << 32
}

#[inline]
pub fn link_of(rank: Rank) -> usize {
    !(rank >> 32) as u32 as usize
}

#[inline]
pub fn spare_bits(rank: Rank) -> u32 {
    rank as u32
}

/// Four keys fill a cache line.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Group([Rank; 4]);

/// A tree, from its leaves up. Each key above them is the greatest of a group below.
pub struct Leaders(Vec<Vec<Group>>);

impl Leaders {
    /// Every key begins as 0.
    pub fn new(count: usize) -> Self {
        let sizes = std::iter::successors(Some(count.div_ceil(4).max(1)), |&size| (size > 1).then(|| size.div_ceil(4)));
        Self(sizes.map(|size| vec![Group::default(); size]).collect())
    }

    #[inline]
    pub fn get(&self, piece: usize) -> Rank {
        self.0[0][piece / 4].0[piece % 4]
    }

    pub fn set(&mut self, mut place: usize, mut key: Rank) {
        for level in &mut self.0 {
            let group = &mut level[place / 4];
            if std::mem::replace(&mut group.0[place % 4], key) == key {
                return;
            }
            (place, key) = (place / 4, group.greatest());
        }
    }

    /// Sets the key unless it is greater already.
    #[inline]
    pub fn raise(&mut self, mut place: usize, key: Rank) {
        for level in &mut self.0 {
            let held = &mut level[place / 4].0[place % 4];
            if *held >= key {
                return;
            }
            (*held, place) = (key, place / 4);
        }
    }

    #[inline]
    pub fn greatest(&self) -> Rank {
        self.0[self.0.len() - 1][0].greatest()
    }

    /// The pieces of the `count` greatest keys above 0, in no order. At each level they lie under the `count` greatest.
    pub fn foremost(&self, count: usize) -> Vec<usize> {
        let (mut found, mut least) = (vec![(0, 0)], 1);
        let mut below = Vec::with_capacity(4 * count);
        for level in self.0.iter().rev() {
            below.resize(4 * found.len(), (0, 0));
            let mut kept = 0;
            for &(_, group) in &found {
                for (key, place) in level[group].0.into_iter().zip(4 * group..) {
                    below[kept] = (key, place);
                    kept += usize::from(key >= least);
                }
            }
            below.truncate(kept);
            if kept > count {
                least = below.select_nth_unstable_by_key(count - 1, |entry| std::cmp::Reverse(entry.0)).1.0;
                below.truncate(count);
            }
            std::mem::swap(&mut found, &mut below);
        }
        found.into_iter().map(|(_, piece)| piece).collect()
    }
}

impl Group {
    #[inline]
    fn greatest(&self) -> Rank {
        self.0[0].max(self.0[1]).max(self.0[2].max(self.0[3]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_foremost_are_those_that_sorting_finds() {
        let (mut leaders, mut keys) = (Leaders::new(1000), [0; 1000]);
        for step in 1..3000 {
            // No two keys are the same, but for 0.
            let (piece, key) = (step * step % 997, (step * 7919 % 10_007) as Rank);
            if step % 3 == 0 {
                leaders.raise(piece, key);
                keys[piece] = key.max(keys[piece]);
            } else {
                keys[piece] = key * Rank::from(step % 5 > 0);
                leaders.set(piece, keys[piece]);
            }
            assert_eq!(Some(leaders.greatest()), keys.into_iter().max());
            if step % 50 == 5 {
                let mut sorted = Vec::from_iter((0..1000).filter(|&piece| keys[piece] > 0));
                let mut found = leaders.foremost(20);
                [&mut sorted, &mut found].into_iter().for_each(|pieces| pieces.sort_by_key(|&piece| !keys[piece]));
                sorted.truncate(20);
                assert_eq!(found, sorted);
            }
        }
    }
}
