//! Finds the pair of highest score without scoring all of a hub's neighbours again each time it grows.
//!
//! Each link waits in the heap of the end that has more links, scored as that end was when its heap was last built.
//! A tree holds each piece's best. A piece with up to `LINKS_PER_JOIN` links is rebuilt at every join, so its order is
//! exact. A larger hub's is too if its growth changes all its scores alike, as in `merge`.

use std::num::NonZeroU32;

use rustc_hash::FxHashMap;

use super::leaders::{Leaders, Rank, link_of, rank, spare_bits};
use super::lists::Lists;
use super::pieces::{Link, Piece, Pieces};
use super::{Score, prefetch};

const LINKS_PER_JOIN: usize = 32;

pub struct Queue<S> {
    pub score: S,
    /// The most work in a pair, and the fewest bytes between it.
    pub cap: f64,
    pub floor: f64,
    /// Ranks, each with its link's stamp in the spare bits.
    offers: Lists<Rank>,
    /// For each piece that has grown since its heap was built, what it was then.
    as_built: FxHashMap<u32, Piece>,
    /// By piece, a rank that none of its links is above, with the piece in the spare bits. Or 0.
    leaders: Leaders,
    /// How often the best piece was looked at.
    looks: usize,
}

impl<S: Score> Queue<S> {
    pub fn new(pieces: &Pieces, score: S) -> Self {
        Self {
            score,
            cap: f64::INFINITY,
            floor: 0.0,
            offers: Lists::default(),
            as_built: FxHashMap::default(),
            leaders: Leaders::new(pieces.count()),
            looks: 0,
        }
    }

    /// Starts afresh from all the links there are.
    pub fn fill(&mut self, pieces: &mut Pieces) {
        pieces.links.iter_mut().for_each(Link::put_back);
        let remaining: Vec<_> = pieces.remaining().collect();
        remaining.iter().for_each(|&piece| self.reset(pieces, piece));
        remaining.iter().for_each(|&piece| self.offer_side(pieces, piece, 0));
    }

    /// Takes out the best link that the cap and the floor allow.
    pub fn pop(&mut self, pieces: &mut Pieces) -> Option<usize> {
        loop {
            self.looks += 1;
            if self.looks.is_multiple_of(prefetch::BATCH) {
                prefetch::next_joins(pieces, &self.leaders, &self.offers);
            }
            let announced = Some(self.leaders.greatest()).filter(|&rank| rank > 0)?;
            let piece = spare_bits(announced) as usize;
            let best = self.best_of(pieces, piece);
            let now = best.map_or(0, |link| self.current_rank(pieces, link) | piece as u128);
            self.leaders.set(piece, now);
            if let Some(link) = best.filter(|_| now >= announced && self.leaders.greatest() == now) {
                pieces.links[link].stamp += 1;
                pieces.links[link].offered_with = None;
                return Some(link);
            }
        }
    }

    /// Catches up with a join that `changed` some links. The piece that was kept was `before` until then.
    pub fn joined(&mut self, pieces: &mut Pieces, [kept, absorbed]: [usize; 2], before: Piece, changed: &[usize]) {
        changed.iter().for_each(|&link| pieces.links[link].put_back());
        self.reset(pieces, absorbed);
        self.offers.give_back(std::mem::take(&mut pieces.vertices[absorbed].offers));
        let joins_since = pieces.vertices[kept].joins_since + 1;
        let as_built = if joins_since > 1 { self.as_built[&(kept as u32)] } else { before };
        let has_doubled = pieces.total(kept).work > 2.0 * as_built.work;
        if has_doubled || joins_since as usize * LINKS_PER_JOIN >= pieces.degree(kept) {
            self.reset(pieces, kept);
            prefetch::neighbours(pieces, kept);
            (0..2).for_each(|side| self.offer_side(pieces, kept, side));
        } else {
            pieces.vertices[kept].joins_since = joins_since;
            self.as_built.insert(kept as u32, as_built);
            changed.iter().for_each(|&link| self.offer(pieces, link));
        }
    }

    fn reset(&mut self, pieces: &mut Pieces, piece: usize) {
        let owner = &mut pieces.vertices[piece];
        owner.offers.set_len(0);
        if std::mem::take(&mut owner.joins_since) > 0 {
            self.as_built.remove(&(piece as u32));
        }
        self.leaders.set(piece, 0);
    }

    #[inline]
    fn allows(&self, pieces: &Pieces, link: usize) -> bool {
        let (bytes, [a, b]) = (pieces.links[link].bytes, pieces.links[link].ends());
        bytes >= self.floor && pieces.total(a).work + pieces.total(b).work <= self.cap
    }

    fn current_rank(&self, pieces: &Pieces, link: usize) -> Rank {
        let [a, b] = pieces.links[link].ends();
        rank((self.score)(pieces.links[link].bytes, pieces.total(a), pieces.total(b)), link)
    }

    fn offer_side(&mut self, pieces: &mut Pieces, piece: usize, side: usize) {
        for place in 0..pieces.side(piece, side).len() {
            self.offer(pieces, pieces.side(piece, side)[place] as usize);
        }
    }

    fn offer(&mut self, pieces: &mut Pieces, link: usize) {
        pieces.links[link].stamp += 1;
        if pieces.links[link].offered_with.is_none() || !self.allows(pieces, link) {
            return;
        }
        let ([a, b], stamp) = (pieces.links[link].ends(), pieces.links[link].stamp);
        let (piece, other) = if pieces.degree(a) >= pieces.degree(b) { (a, b) } else { (b, a) };
        let (has_grown, other) = (pieces.vertices[piece].joins_since > 0, *pieces.total(other));
        let as_built = if has_grown { &self.as_built[&(piece as u32)] } else { pieces.total(piece) };
        let rank = rank((self.score)(pieces.links[link].bytes, as_built, &other), link);
        pieces.links[link].offered_with = NonZeroU32::new(other.tasks);
        let is_first = self.offers.push_heap(&mut pieces.vertices[piece].offers, rank | Rank::from(stamp));
        if has_grown {
            self.leaders.raise(piece, self.current_rank(pieces, link) | piece as u128);
        } else if is_first {
            self.leaders.raise(piece, rank | piece as u128);
        }
    }

    fn best_of(&mut self, pieces: &mut Pieces, piece: usize) -> Option<usize> {
        loop {
            let offer = *self.offers[pieces.vertices[piece].offers].first()?;
            let (link, Link { stamp, offered_with, .. }) = (link_of(offer), &pieces.links[link_of(offer)]);
            let stands = spare_bits(offer) == *stamp && self.allows(pieces, link);
            // An offer is stale once the other end has grown.
            if stands && *offered_with == NonZeroU32::new(pieces.total(pieces.links[link].other(piece)).tasks) {
                return Some(link);
            }
            self.offers.pop_heap(&mut pieces.vertices[piece].offers);
            if stands {
                self.offer(pieces, link);
            }
        }
    }
}
