use std::ops::{Index, IndexMut, Range};

/// Lists of varying length in one flat array (compressed sparse rows).
#[derive(Clone, Debug)]
pub(crate) struct Rows<T> {
    starts: Vec<u32>,
    items: Vec<T>,
}

impl<T: Copy + Default> Rows<T> {
    /// Sorts `(row, item)` pairs into `count` rows in linear time, keeping their order within a row.
    pub fn group(count: usize, pairs: impl Iterator<Item = (usize, T)> + Clone) -> Self {
        let mut starts = vec![0u32; count + 1];
        for (row, _) in pairs.clone() {
            starts[row + 1] += 1;
        }
        for row in 0..count {
            starts[row + 1] += starts[row];
        }
        let mut next = starts.clone();
        let mut items = vec![T::default(); starts[count] as usize];
        for (row, item) in pairs {
            items[next[row] as usize] = item;
            next[row] += 1;
        }
        Self { starts, items }
    }

    /// Rows of default items.
    pub fn with_lengths(lengths: impl Iterator<Item = usize>) -> Self {
        let mut starts = vec![0];
        starts.extend(lengths.scan(0, |end, length| {
            *end += length as u32;
            Some(*end)
        }));
        Self { items: vec![T::default(); starts[starts.len() - 1] as usize], starts }
    }
}

impl<T> Rows<T> {
    /// Where a row lies in `items`.
    #[inline]
    pub fn span(&self, row: usize) -> Range<usize> {
        self.starts[row] as usize..self.starts[row + 1] as usize
    }

    /// Every row, end to end.
    #[inline]
    pub fn items(&self) -> &[T] {
        &self.items
    }
}

impl<T> Index<usize> for Rows<T> {
    type Output = [T];

    #[inline]
    fn index(&self, row: usize) -> &[T] {
        &self.items[self.span(row)]
    }
}

impl<T> IndexMut<usize> for Rows<T> {
    #[inline]
    fn index_mut(&mut self, row: usize) -> &mut [T] {
        let span = self.span(row);
        &mut self.items[span]
    }
}
