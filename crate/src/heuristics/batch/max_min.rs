use super::{Batches, FAMILY, GREATEST_COMPLETION, WINDOW};
use crate::heuristics::{Cost, Heuristic, Mode};
use crate::method::Method;
use crate::planning::estimator::Booking;

pub const MAX_MIN: Heuristic = Heuristic {
    method: Method {
        name: "max-min",
        family: FAMILY,
        summary: "Of the tasks that are ready, places the one whose earliest completion is latest, so that long tasks \
                  do not come last.",
        source: "Ibarra and Kim (1977)",
        params: &[WINDOW],
    },
    booking: Booking::APPEND,
    cost: Cost::Table,
    mode: Mode::Batch(|builder| Batches::new(&[GREATEST_COMPLETION]).map(builder)),
};
