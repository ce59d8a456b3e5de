//! Brings what the next joins will read into the cache.

use super::leaders::{Leaders, Rank, link_of, spare_bits};
use super::lists::Lists;
use super::pieces::Pieces;
use crate::cache::prefetch;

/// The pieces that are prefetched together.
pub const BATCH: usize = 64;
/// A hub's other links are not read by every join.
const LINKS_A_SIDE: usize = 32;

pub fn next_joins(pieces: &Pieces, leaders: &Leaders, offers: &Lists<Rank>) {
    let heap = |piece: usize| pieces.vertices[piece].offers;
    let fetch_heaps = |owners: &[usize]| {
        prefetch(owners, |piece| heap(piece).len() ^ leaders.get(piece) as usize);
        prefetch(owners, |piece| offers.at_start(heap(piece)) as usize);
    };
    let owners = leaders.foremost(BATCH);
    fetch_heaps(&owners);

    // If a piece's best offer is void, one of the next takes its place.
    let mut links = Vec::with_capacity(3 * owners.len());
    owners.iter().for_each(|&piece| links.extend(offers[heap(piece)].iter().take(3).map(|&offer| link_of(offer))));
    prefetch(&links, |link| pieces.links[link].ends()[0]);
    prefetch(&links, |link| pieces.links[link].ends().iter().map(|&end| pieces.degree(end)).sum());

    let mut ends = Vec::with_capacity(2 * owners.len());
    for &offer in owners.iter().filter_map(|&piece| offers[heap(piece)].first()) {
        let link = &pieces.links[link_of(offer)];
        if link.stamp == spare_bits(offer) {
            ends.extend(link.ends());
        }
    }
    prefetch(&ends, |end| (0..2).map(|side| pieces.side(end, side).first().map_or(0, |&link| link as usize)).sum());
    fetch_heaps(&ends);

    let mut around = Vec::with_capacity(8 * ends.len());
    for &end in &ends {
        (0..2)
            .for_each(|side| around.extend(pieces.side(end, side).iter().take(LINKS_A_SIDE).map(|&link| (end, link))));
    }
    let others = Vec::from_iter(around.iter().map(|&(end, link)| pieces.links[link as usize].other(end)));
    prefetch(&others, |other| pieces.degree(other));
}

/// The rest of the links of `piece`, and the pieces at their other ends.
pub fn neighbours(pieces: &Pieces, piece: usize) {
    for side in 0..2 {
        let Some(links) = pieces.side(piece, side).get(LINKS_A_SIDE..) else { continue };
        prefetch(links, |link| pieces.links[link as usize].ends()[0]);
        prefetch(links, |link| pieces.degree(pieces.links[link as usize].other(piece)));
    }
}
