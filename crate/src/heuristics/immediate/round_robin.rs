use super::{FAMILY, Rule};
use crate::heuristics::{Cost, Heuristic, Mode};
use crate::method::Method;
use crate::planning::estimator::Booking;
use crate::planning::{Choice, Offer};

pub const ROUND_ROBIN: Heuristic = Heuristic {
    method: Method {
        name: "round-robin",
        family: FAMILY,
        summary: "Deals tasks to the nodes in turn.",
        source: "A plain baseline",
        params: &[],
    },
    booking: Booking::APPEND,
    cost: Cost::EveryNode,
    mode: Mode::Immediate(|_, _, _| Ok(Box::new(Turns { next: 0 }))),
};

struct Turns {
    next: usize,
}

impl Rule for Turns {
    fn choose(&mut self, offer: &Offer) -> Choice {
        let count = offer.instance.cluster.node_count();
        let slot = offer.best_by(|slot| (slot.node().index() + count - self.next) % count);
        if !offer.is_follower {
            self.next = (slot.node().index() + 1) % count;
        }
        Choice { slot, reason: "is next in turn" }
    }
}
