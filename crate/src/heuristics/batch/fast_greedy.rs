use super::{Batches, End, FAMILY, Pick, WINDOW};
use crate::heuristics::{Cost, Heuristic, Mode};
use crate::method::Method;
use crate::planning::estimator::Booking;

const FIRST_READY: Pick = Pick::new(End::Least, "Ready at", "was the first to be ready", |row| row.arrived);

pub const FAST_GREEDY: Heuristic = Heuristic {
    method: Method {
        name: "fast-greedy",
        family: FAMILY,
        summary: "Places ready tasks in the order in which they became ready, each where it is completed earliest.",
        source: "Armstrong, Hensgen and Kidd (1998)",
        params: &[WINDOW],
    },
    booking: Booking::APPEND,
    cost: Cost::Table,
    mode: Mode::Batch(|builder| Batches::new(&[FIRST_READY]).map(builder)),
};
