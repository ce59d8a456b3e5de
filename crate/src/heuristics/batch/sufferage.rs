use super::{Batches, End, FAMILY, Pick, WINDOW};
use crate::heuristics::{Cost, Heuristic, Mode};
use crate::method::Method;
use crate::planning::estimator::Booking;

const GREATEST_LOSS: Pick =
    Pick::new(End::Greatest, "Sufferage", "would lose most on its second-best node", |row| row.second - row.first);

pub const SUFFERAGE: Heuristic = Heuristic {
    method: Method {
        name: "sufferage",
        family: FAMILY,
        summary: "Of the tasks that are ready, places the one that would lose most by getting its second-best node.",
        source: "Maheswaran et al. (1999), with one task a pass",
        params: &[WINDOW],
    },
    booking: Booking::APPEND,
    cost: Cost::Table,
    mode: Mode::Batch(|builder| Batches::new(&[GREATEST_LOSS]).map(builder)),
};
