use super::{FAMILY, Ranking, in_rank_order};
use crate::Result;
use crate::heuristics::{Cost, Heuristic, Mode};
use crate::method::Method;
use crate::planning::estimator::Booking;
use crate::planning::{PlanBuilder, upward_ranks};

pub const HEFT: Heuristic = Heuristic {
    method: Method {
        name: "heft",
        family: FAMILY,
        summary: "Takes tasks by the length of the path still ahead of them, and puts each in the first gap on the core \
                  that finishes it earliest.",
        source: "Topcuoglu, Hariri and Wu (2002)",
        params: &[],
    },
    booking: Booking::INSERT,
    cost: Cost::ByClass,
    mode: Mode::Batch(place),
};

pub const HEFT_CONTENTION: Heuristic = Heuristic {
    method: Method {
        name: "heft-contention",
        family: FAMILY,
        summary: "HEFT that books time on the links, and knows that a file travels to a node only once.",
        source: "HEFT with the link scheduling of Sinnen and Sousa (2005)",
        params: &[],
    },
    booking: Booking::CONTEND_IN_GAPS,
    cost: Cost::BookingByClass,
    mode: Mode::Batch(place),
};

fn place(builder: &mut PlanBuilder) -> Result<()> {
    let ranks = upward_ranks(builder.instance);
    let ranking = Ranking { ranks: &ranks, measure: "Upward rank", reason: "has the longest path still ahead of it" };
    in_rank_order(builder, &ranking, |builder, task| builder.earliest(task));
    Ok(())
}
