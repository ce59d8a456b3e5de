use super::{FAMILY, Rule};
use crate::heuristics::{Cost, Heuristic, Mode};
use crate::method::Method;
use crate::planning::estimator::Booking;
use crate::planning::{Choice, Offer};
use crate::random::Random;

pub const RANDOM: Heuristic = Heuristic {
    method: Method {
        name: "random",
        family: FAMILY,
        summary: "Gives each task to a node drawn at random.",
        source: "A plain baseline",
        params: &[],
    },
    booking: Booking::APPEND,
    cost: Cost::EveryNode,
    mode: Mode::Immediate(|_, _, random| Ok(Box::new(Draw(random)))),
};

struct Draw(Random);

impl Rule for Draw {
    fn choose(&mut self, offer: &Offer) -> Choice {
        let options = offer.options;
        Choice { slot: options[self.0.below(options.len())], reason: "was drawn at random" }
    }
}
