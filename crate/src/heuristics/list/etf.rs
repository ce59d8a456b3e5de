use super::FAMILY;
use crate::Result;
use crate::heuristics::batch::{Batches, End, Moment, Pick, WINDOW};
use crate::heuristics::{Cost, Heuristic, Mode};
use crate::method::Method;
use crate::planning::estimator::{Booking, Slot};
use crate::planning::ranks::ranks_with;
use crate::planning::{Choice, PlanBuilder};

pub const ETF: Heuristic = Heuristic {
    method: Method {
        name: "etf",
        family: FAMILY,
        summary: "Places the ready task that can start earliest on any node, and on a tie the one with the most work \
                  ahead of it.",
        source: "Hwang, Chow, Anger and Lee (1989)",
        params: &[WINDOW],
    },
    booking: Booking::APPEND,
    cost: Cost::Table,
    mode: Mode::Batch(place),
};

const EARLIEST_START: Pick =
    Pick::new(End::Least, "Earliest start", "can start earliest", |row| row.first).on_a_tie(|row| row.level);

fn place(builder: &mut PlanBuilder) -> Result<()> {
    let instance = builder.instance;
    let levels = ranks_with(instance, |_| 0.0);
    Batches { moment: Moment::Start, levels: &levels, ..Batches::new(&[EARLIEST_START]) }.map_with(
        builder,
        |builder, task| {
            let options = builder.estimator.options(instance, task).to_vec();
            let start = |slot: &Slot| Moment::Start.of(instance, builder.estimator, task, slot);
            let slot = options.into_iter().min_by_key(|slot| (start(slot).to_bits(), slot.completion.to_bits()));
            Choice { slot: slot.expect("a task has an option"), reason: "can start it earliest" }
        },
    );
    Ok(())
}
