//! With nothing seen all nodes are equally safe, so its plan is that of `mct`. `schedule::grid` has its online policy.

use super::earliest_completion;
use crate::heuristics::{Cost, Heuristic, Mode};
use crate::method::{Method, Param};
use crate::planning::estimator::Booking;

pub const PRIOR: Param =
    Param::number("prior", "The chance that a node stays up for a task, before any is seen.", [0.01, 1.0], 0.95);
pub const PRICE: Param = Param::number("price", "The seconds that a task waits for a forecast.", [0.0, 1e9], 1.0);
pub const RIGHT_UP: Param = Param::number(
    "right-up",
    "How often the forecast is at first taken to be right of a node that stays up.",
    [0.0, 1.0],
    0.8,
);
pub const RIGHT_DOWN: Param = Param::number("right-down", "The same, of a node that fails.", [0.0, 1.0], 0.9);
pub const LATELY: Param = Param::number(
    "lately",
    "The forecast says \"down\" of a node that has failed within this many times the task's stay.",
    [0.0, 1e6],
    2.0,
);

pub const BAYES: Heuristic = Heuristic {
    method: Method {
        name: "bayes",
        family: "Under uncertainty",
        summary: "Online, it learns how often each node fails, weighs that against completion time, and buys a \
                  forecast when it is worth its price.",
        source: "Our reading of a published idea: Bayesian decisions on resource forecasts",
        params: &[PRIOR, PRICE, RIGHT_UP, RIGHT_DOWN, LATELY],
    },
    booking: Booking::APPEND,
    cost: Cost::EveryNode,
    mode: Mode::Immediate(|_, _, _| Ok(Box::new(earliest_completion))),
};
