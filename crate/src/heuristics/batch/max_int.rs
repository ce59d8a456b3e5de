use super::{Batches, End, FAMILY, Pick, WINDOW};
use crate::heuristics::{Cost, Heuristic, Mode};
use crate::method::Method;
use crate::planning::estimator::Booking;

const WIDEST_SPAN: Pick =
    Pick::new(End::Greatest, "Span", "has the widest span between its best two completions", |row| {
        row.second - row.first
    })
    .on_a_tie(|row| row.first);

pub const MAX_INT: Heuristic = Heuristic {
    method: Method {
        name: "max-int",
        family: FAMILY,
        summary: "Places the task with the widest span between its best two completions, the longest on a tie; online, \
                  it corrects its estimates by what each category has taken so far.",
        source: "Our reading of a published idea",
        params: &[WINDOW],
    },
    booking: Booking::APPEND,
    cost: Cost::Table,
    mode: Mode::Batch(|builder| Batches::new(&[WIDEST_SPAN]).map(builder)),
};
