use super::FAMILY;
use crate::heuristics::{Cost, Heuristic, Mode};
use crate::method::Method;
use crate::planning::estimator::Booking;
use crate::planning::{Choice, Offer};

pub const MCT: Heuristic = Heuristic {
    method: Method {
        name: "mct",
        family: FAMILY,
        summary: "Gives each task, as it arrives, to the node that completes it earliest.",
        source: "Maheswaran et al. (1999)",
        params: &[],
    },
    booking: Booking::APPEND,
    cost: Cost::EveryNode,
    mode: Mode::Immediate(|_, _, _| Ok(Box::new(earliest_completion))),
};

pub fn earliest_completion(offer: &Offer) -> Choice {
    offer.earliest_completion()
}
