use super::{FAMILY, Rule};
use crate::heuristics::{Cost, Heuristic, Mode};
use crate::method::{Method, Param};
use crate::planning::estimator::Booking;
use crate::planning::{Choice, Offer};

const K: Param = Param::automatic(
    "k",
    "The percentage of nodes to choose among. Unless set, 20, and at least two nodes.",
    [0.0, 100.0],
);

pub const KPB: Heuristic = Heuristic {
    method: Method {
        name: "kpb",
        family: FAMILY,
        summary: "Gives each task to the node that completes it earliest, among the k % that run it fastest.",
        source: "Maheswaran et al. (1999)",
        params: &[K],
    },
    booking: Booking::APPEND,
    cost: Cost::EveryNode,
    mode: Mode::Immediate(|_, values, _| Ok(Box::new(Percent(values.given(&K))))),
};

struct Percent(Option<f64>);

impl Rule for Percent {
    fn choose(&mut self, offer: &Offer) -> Choice {
        let mut options = offer.options.to_vec();
        options.sort_by_cached_key(|slot| offer.run_time(slot).to_bits());
        let share = |percent: f64| (percent * options.len() as f64 / 100.0) as usize;
        options.truncate(self.0.map_or(share(20.0).max(2), |percent| share(percent).max(1)));
        let slot = options.into_iter().min_by_key(|slot| (slot.completion.to_bits(), slot.node()));
        Choice {
            slot: slot.expect("a task has an option"),
            reason: "completes it earliest of those that run it fastest",
        }
    }
}
