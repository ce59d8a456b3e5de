use super::{FAMILY, Rule};
use crate::heuristics::{Cost, Heuristic, Mode};
use crate::method::Method;
use crate::model::Instance;
use crate::planning::estimator::Booking;
use crate::planning::{Choice, Offer};

pub const FASTEST: Heuristic = Heuristic {
    method: Method {
        name: "fastest",
        family: FAMILY,
        summary: "Puts everything on the one node that gets through the work soonest, so that no data moves.",
        source: "A plain baseline",
        params: &[],
    },
    booking: Booking::APPEND,
    cost: Cost::EveryNode,
    mode: Mode::Immediate(|instance, _, _| Ok(Box::new(Standing::new(instance)))),
};

/// By node, how it would cope with all the work. Less is better.
struct Standing(Vec<(usize, f64)>);

impl Standing {
    fn new(instance: &Instance) -> Self {
        // A node is judged first by how many tasks it cannot take, so that pins and needs split the workflow little.
        let burden = |node| {
            let fitting = instance.dag.tasks().skip(instance.stand_ins()).filter(|&task| instance.fits(task, node));
            let (count, seconds) =
                fitting.fold((0, 0.0), |(count, sum), task| (count + 1, sum + instance.core_seconds(task, node)));
            (instance.dag.task_count() - count, seconds / f64::from(instance.cluster.node(node).cores))
        };
        Self(instance.cluster.nodes().map(burden).collect())
    }
}

impl Rule for Standing {
    fn choose(&mut self, offer: &Offer) -> Choice {
        let slot = offer.best_by(|slot| self.0[slot.node().index()]);
        Choice { slot, reason: "gets through the whole workflow soonest" }
    }
}
