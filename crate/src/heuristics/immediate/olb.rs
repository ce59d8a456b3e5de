use super::FAMILY;
use crate::heuristics::{Cost, Heuristic, Mode};
use crate::method::Method;
use crate::planning::estimator::Booking;
use crate::planning::{Choice, Offer};

pub const OLB: Heuristic = Heuristic {
    method: Method {
        name: "olb",
        family: FAMILY,
        summary: "Gives each task to the next node to be free, however slowly it runs there.",
        source: "Maheswaran et al. (1999)",
        params: &[],
    },
    booking: Booking::APPEND,
    cost: Cost::EveryNode,
    mode: Mode::Immediate(|_, _, _| Ok(Box::new(next_free))),
};

fn next_free(offer: &Offer) -> Choice {
    Choice { slot: offer.best_by(|slot| (offer.free_at)(slot.node())), reason: "is the next to be free" }
}
