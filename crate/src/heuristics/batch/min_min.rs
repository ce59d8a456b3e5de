use super::{Batches, FAMILY, LEAST_COMPLETION, WINDOW};
use crate::heuristics::{Cost, Heuristic, Mode};
use crate::method::Method;
use crate::planning::estimator::Booking;

pub const MIN_MIN: Heuristic = Heuristic {
    method: Method {
        name: "min-min",
        family: FAMILY,
        summary: "Of the tasks that are ready, places the one that can be completed earliest.",
        source: "Ibarra and Kim (1977)",
        params: &[WINDOW],
    },
    booking: Booking::APPEND,
    cost: Cost::Table,
    mode: Mode::Batch(|builder| Batches::new(&[LEAST_COMPLETION]).map(builder)),
};
