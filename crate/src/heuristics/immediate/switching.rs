use super::{FAMILY, Rule, earliest_completion, least_run_time};
use crate::heuristics::{Cost, Heuristic, Mode};
use crate::method::{Method, Param, Values};
use crate::model::Instance;
use crate::planning::estimator::Booking;
use crate::planning::{Choice, Offer};
use crate::random::Random;
use crate::{Error, Result};

const LOW: Param =
    Param::number("low", "Back to mct when the earliest free time over the latest falls under this.", [0.0, 1.0], 0.6);
const HIGH: Param =
    Param::number("high", "On to met when the earliest free time over the latest rises past this.", [0.0, 1.0], 0.9);

pub const SWITCHING: Heuristic = Heuristic {
    method: Method {
        name: "switching",
        family: FAMILY,
        summary: "Uses mct until the load is even, then met until it is uneven again.",
        source: "Maheswaran et al. (1999)",
        params: &[LOW, HIGH],
    },
    booking: Booking::APPEND,
    cost: Cost::EveryNode,
    mode: Mode::Immediate(start),
};

struct Switch {
    low: f64,
    high: f64,
    is_even: bool,
}

fn start(_: &Instance, values: Values, _: Random) -> Result<Box<dyn Rule>> {
    let (low, high) = (values.number(&LOW), values.number(&HIGH));
    if low > high {
        return Err(Error::new(format!("switching: low must be a number from 0 to high, which is {high}, not {low}")));
    }
    Ok(Box::new(Switch { low, high, is_even: false }))
}

impl Rule for Switch {
    fn choose(&mut self, offer: &Offer) -> Choice {
        let (earliest, latest) = offer
            .instance
            .cluster
            .nodes()
            .map(offer.free_at)
            .fold((f64::INFINITY, 0.0_f64), |(earliest, latest), free| (earliest.min(free), latest.max(free)));
        let evenness = if latest > 0.0 { earliest / latest } else { 0.0 };
        self.is_even = if self.is_even { evenness >= self.low } else { evenness > self.high };
        if self.is_even {
            least_run_time(offer).because("runs it fastest, and the load is even enough for met")
        } else {
            earliest_completion(offer).because("completes it earliest, and the load is too uneven for met")
        }
    }
}
