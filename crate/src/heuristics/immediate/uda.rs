use super::{FAMILY, Queue, Rule, least_run_time};
use crate::heuristics::{Cost, Heuristic, Mode};
use crate::method::Method;
use crate::model::Instance;
use crate::planning::estimator::Booking;
use crate::planning::{Choice, Offer};

pub const UDA: Heuristic = Heuristic {
    method: Method {
        name: "uda",
        family: FAMILY,
        summary: "Gives each task the node that it is pinned to, or else the one that runs it fastest, with pinned \
                  tasks first and no regard for arrival.",
        source: "Our reading of a published idea: user-directed assignment",
        params: &[],
    },
    booking: Booking::APPEND,
    cost: Cost::EveryNode,
    mode: Mode::Immediate(|_, _, _| Ok(Box::new(Directed))),
};

struct Directed;

impl Rule for Directed {
    fn choose(&mut self, offer: &Offer) -> Choice {
        least_run_time(offer)
    }

    fn queue(&self, instance: &Instance) -> Queue {
        let order = instance.dag.order_by(|task| instance.demand(task).pin.is_none());
        Queue { order, reason: "is next in the file, with pinned tasks first" }
    }
}
