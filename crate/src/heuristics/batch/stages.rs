use super::{Batches, End, FAMILY, Pick, WINDOW};
use crate::heuristics::{Cost, Heuristic, Mode};
use crate::method::Method;
use crate::planning::estimator::Booking;

const HEAVIEST: Pick =
    Pick::new(End::Greatest, "Run + transfer", "has the most run time plus transfer time in its stage", |row| {
        row.burden
    });

pub const STAGES: Heuristic = Heuristic {
    method: Method {
        name: "stages",
        family: FAMILY,
        summary: "Maps one stage of dependencies at a time, taking first the task with the most run time plus transfer \
                  time.",
        source: "Our reading of a published idea",
        params: &[WINDOW],
    },
    booking: Booking::APPEND,
    cost: Cost::Table,
    mode: Mode::Batch(|builder| Batches { by_stage: true, ..Batches::new(&[HEAVIEST]) }.map(builder)),
};
