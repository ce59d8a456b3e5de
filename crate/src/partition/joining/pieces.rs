//! The graph of subgraphs, as it shrinks by joins. Joins come in no order of place, so a piece and a link each keep all
//! that a join reads of them within one cache line.

use std::num::NonZeroU32;

use rustc_hash::FxHashMap;

use super::lists::{List, Lists};
use crate::model::{Dag, EdgeId};
use crate::partition::goal::weights;

/// A piece gets an index of its links once it has this many times those of one that it absorbs. Until then it is
/// quicker to look through them all.
const LOPSIDED: usize = 16;
const NO_LINK: u32 = u32::MAX;

/// A subgraph's totals over its tasks.
#[derive(Clone, Copy)]
pub struct Piece {
    pub tasks: u32,
    pub work: f64,
    /// These two are 0 unless the method asks for them.
    pub memory: f64,
    pub cores: f64,
}

/// All the edges between two pieces. While the pieces form no cycle, they all run from the first end to the second.
#[repr(align(32))]
pub struct Link {
    ends: [u32; 2],
    pub bytes: f64,
    /// Its place in each end's list.
    slots: [u32; 2],
    /// An offer of it is void once this has moved on.
    pub stamp: u32,
    /// The tasks that the end which does not hold its offer had then. `None` if it was taken out of the queue and has
    /// not changed since.
    pub offered_with: Option<NonZeroU32>,
}

impl Link {
    #[inline]
    pub fn ends(&self) -> [usize; 2] {
        [self.ends[0] as usize, self.ends[1] as usize]
    }

    #[inline]
    pub fn other(&self, end: usize) -> usize {
        (self.ends[0] ^ self.ends[1]) as usize ^ end
    }

    /// Lets it be offered again.
    pub fn put_back(&mut self) {
        self.offered_with = Some(NonZeroU32::MAX);
    }
}

#[repr(align(64))]
pub struct Vertex {
    /// It has no tasks once it is absorbed.
    pub total: Piece,
    /// The links of which it is the first end, and those of which it is the second.
    sides: [List; 2],
    has_index: bool,
    /// These two are the queue's: a heap of links, and the joins since that was built.
    pub offers: List,
    pub joins_since: u32,
}

/// A piece goes by the index of one of its tasks, and a link by that of one of its edges.
pub struct Pieces {
    pub links: Vec<Link>,
    pub vertices: Vec<Vertex>,
    lists: Lists<u32>,
    /// By a piece that has an index and its neighbour, their link. Nothing asks for those of absorbed pieces again.
    index: FxHashMap<(u32, u32), u32>,
    /// While a piece that has none absorbs another: its neighbours, and by piece its link to that piece.
    neighbours: Vec<u32>,
    link_to: Vec<u32>,
    /// Each piece that was kept, and the one that it absorbed.
    absorptions: Vec<[u32; 2]>,
}

impl Pieces {
    pub fn new(dag: &Dag, bytes: impl Fn(EdgeId) -> f64) -> Self {
        let mut lists = Lists::default();
        let vertex = |(id, work)| {
            let total = Piece { tasks: 1, work, memory: 0.0, cores: 0.0 };
            let sides = [lists.with_room(dag.children(id).len()), lists.with_room(dag.parents(id).len())];
            Vertex { total, sides, has_index: false, offers: List::default(), joins_since: 0 }
        };
        let mut pieces = Self {
            vertices: dag.tasks().zip(weights(dag)).map(vertex).collect(),
            links: Vec::with_capacity(dag.edge_count()),
            lists,
            index: FxHashMap::default(),
            neighbours: Vec::new(),
            link_to: vec![NO_LINK; dag.task_count()],
            absorptions: Vec::with_capacity(dag.task_count()),
        };
        for (link, edge) in dag.edges.iter().enumerate() {
            let (ends, bytes) = ([edge.parent, edge.child].map(|end| end.index() as u32), bytes(EdgeId::new(link)));
            pieces.links.push(Link { ends, bytes, slots: [0; 2], stamp: 0, offered_with: None });
            pieces.attach(link, 0);
            pieces.attach(link, 1);
        }
        pieces
    }

    /// With those that were absorbed.
    pub fn count(&self) -> usize {
        self.vertices.len()
    }

    pub fn remaining(&self) -> impl Iterator<Item = usize> + use<'_> {
        (0..self.count()).filter(|&piece| self.total(piece).tasks > 0)
    }

    #[inline]
    pub fn total(&self, piece: usize) -> &Piece {
        &self.vertices[piece].total
    }

    /// The links of which `piece` is the first end, or the second.
    #[inline]
    pub fn side(&self, piece: usize, side: usize) -> &[u32] {
        &self.lists[self.vertices[piece].sides[side]]
    }

    #[inline]
    pub fn degree(&self, piece: usize) -> usize {
        self.vertices[piece].sides[0].len() + self.vertices[piece].sides[1].len()
    }

    /// By task, the piece that it is in.
    pub fn labels(&self) -> Vec<u32> {
        let mut labels: Vec<_> = (0..self.count() as u32).collect();
        self.absorptions.iter().rev().for_each(|&[kept, absorbed]| labels[absorbed as usize] = labels[kept as usize]);
        labels
    }

    /// Takes time in proportion to the degree of `absorbed`. Lists the links that now have new ends or more bytes in
    /// `changed`, and gives the bytes that were between the two.
    pub fn absorb(&mut self, kept: usize, absorbed: usize, changed: &mut Vec<usize>) -> f64 {
        let Piece { tasks, work, memory, cores } = *self.total(absorbed);
        let total = &mut self.vertices[kept].total;
        total.tasks += tasks;
        total.work += work;
        total.memory += memory;
        total.cores += cores;
        self.vertices[absorbed].total.tasks = 0;
        self.absorptions.push([kept as u32, absorbed as u32]);
        self.list_neighbours(kept, self.degree(absorbed));
        let mut between = 0.0;
        for side in 0..2 {
            let list = std::mem::take(&mut self.vertices[absorbed].sides[side]);
            for place in 0..list.len() {
                let link = self.lists[list][place] as usize;
                let other = self.links[link].other(absorbed);
                if other == kept {
                    between = self.links[link].bytes;
                } else if let Some(parallel) = self.link_to(kept, other) {
                    self.links[parallel].bytes += self.links[link].bytes;
                    changed.push(parallel);
                } else {
                    self.links[link].ends[side] = kept as u32;
                    self.attach(link, side);
                    self.add_to_index([kept, other], link);
                    changed.push(link);
                    continue;
                }
                self.detach(link, 1 - side);
                self.links[link].stamp += 1;
            }
            self.lists.give_back(list);
        }
        self.neighbours.drain(..).for_each(|other| self.link_to[other as usize] = NO_LINK);
        between
    }

    /// Readies `link_to` for `piece`, which is about to look up `sought` neighbours.
    fn list_neighbours(&mut self, piece: usize, sought: usize) {
        if self.vertices[piece].has_index {
            return;
        }
        let needs_index = self.degree(piece) > LOPSIDED * (sought + 2);
        self.vertices[piece].has_index = needs_index;
        for list in self.vertices[piece].sides {
            for &link in &self.lists[list] {
                let other = self.links[link as usize].other(piece);
                if needs_index {
                    self.index.insert((piece as u32, other as u32), link);
                } else {
                    self.neighbours.push(other as u32);
                    self.link_to[other] = link;
                }
            }
        }
    }

    /// `kept` is the piece whose neighbours were last listed.
    fn link_to(&self, kept: usize, other: usize) -> Option<usize> {
        let link = match self.vertices[kept].has_index {
            true => self.index.get(&(kept as u32, other as u32)).copied(),
            false => Some(self.link_to[other]).filter(|&link| link != NO_LINK),
        };
        link.map(|link| link as usize)
    }

    fn add_to_index(&mut self, [a, b]: [usize; 2], link: usize) {
        for (piece, other) in [(a, b), (b, a)].into_iter().filter(|pair| self.vertices[pair.0].has_index) {
            self.index.insert((piece as u32, other as u32), link as u32);
        }
    }

    #[inline]
    fn attach(&mut self, link: usize, side: usize) {
        let list = &mut self.vertices[self.links[link].ends[side] as usize].sides[side];
        self.links[link].slots[side] = list.len() as u32;
        self.lists.push(list, link as u32);
    }

    fn detach(&mut self, link: usize, side: usize) {
        let (slot, list) =
            (self.links[link].slots[side], &mut self.vertices[self.links[link].ends[side] as usize].sides[side]);
        let shifted = self.lists[*list][list.len() - 1];
        self.lists[*list][slot as usize] = shifted;
        list.set_len(list.len() - 1);
        self.links[shifted as usize].slots[side] = slot;
    }
}
