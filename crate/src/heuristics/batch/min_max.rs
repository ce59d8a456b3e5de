use super::{Batches, FAMILY, GREATEST_COMPLETION, LEAST_COMPLETION, WINDOW};
use crate::heuristics::{Cost, Heuristic, Mode};
use crate::method::Method;
use crate::planning::estimator::Booking;

pub const MIN_MAX: Heuristic = Heuristic {
    method: Method {
        name: "min-max",
        family: FAMILY,
        summary: "Places the smallest and the largest of the ready tasks as a pair, again and again.",
        source: "Our reading of a published idea",
        params: &[WINDOW],
    },
    booking: Booking::APPEND,
    cost: Cost::Table,
    mode: Mode::Batch(|builder| Batches::new(&[LEAST_COMPLETION, GREATEST_COMPLETION]).map(builder)),
};
