use super::FAMILY;
use crate::heuristics::{Cost, Heuristic, Mode};
use crate::method::Method;
use crate::planning::estimator::Booking;
use crate::planning::{Choice, Offer};

pub const MET: Heuristic = Heuristic {
    method: Method {
        name: "met",
        family: FAMILY,
        summary: "Gives each task to the node that runs it fastest, however long the queue there.",
        source: "Maheswaran et al. (1999)",
        params: &[],
    },
    booking: Booking::APPEND,
    cost: Cost::EveryNode,
    mode: Mode::Immediate(|_, _, _| Ok(Box::new(least_run_time))),
};

pub fn least_run_time(offer: &Offer) -> Choice {
    Choice { slot: offer.best_by(|slot| offer.run_time(slot)), reason: "runs it fastest, whatever the queue" }
}
