//! Schedulers that decide in one pass. Each is one file, and one line of [`ALL`].

mod affordable;
pub mod batch;
pub mod immediate;
mod known;
mod list;
mod repair;
#[cfg(test)]
mod tests;

pub use affordable::{Cost, Effort, affordable};
pub use known::known_plans;
pub use repair::repair;

use crate::Result;
use crate::method::{Method, Values, find};
use crate::model::Instance;
use crate::planning::estimator::Booking;
use crate::planning::{Outcome, PlanBuilder, Problem, Scheduler, one_pass};

pub const ALL: &[Heuristic] = &[
    immediate::RANDOM,
    immediate::ROUND_ROBIN,
    immediate::FASTEST,
    immediate::OLB,
    immediate::MET,
    immediate::MCT,
    immediate::SWITCHING,
    immediate::KPB,
    immediate::UDA,
    batch::FAST_GREEDY,
    batch::MIN_MIN,
    batch::MAX_MIN,
    batch::SUFFERAGE,
    batch::MAX_INT,
    batch::MIN_MAX,
    batch::MIN_MIN_BALANCE,
    batch::MIN_MIN_ENERGY,
    batch::STAGES,
    list::HEFT,
    list::HEFT_CONTENTION,
    list::CPOP,
    list::PEFT,
    list::ETF,
    immediate::bayes::BAYES,
];

/// Every one-pass heuristic, with the slowest last. HEFT is first, and so wins a tie.
#[rustfmt::skip]
pub const HEURISTICS: &[&str] = &[
    "heft", "heft-contention", "peft", "min-min", "mct", "fastest",
    "cpop", "kpb", "switching", "met", "olb", "round-robin", "random", "uda", "bayes",
    "max-min", "sufferage", "fast-greedy", "max-int", "min-max", "stages", "etf", "min-min-energy", "min-min-balance",
];

/// The heuristics whose shortest run is "the best heuristic": all of them, unless `instance` is so large that they
/// would take many seconds.
pub fn baselines(instance: &Instance) -> &'static [&'static str] {
    let (tasks, nodes) = (instance.dag.task_count(), instance.cluster.node_count());
    match (tasks, (tasks + instance.dag.edge_count()).saturating_mul(nodes)) {
        // A run may replan hundreds of times.
        _ if instance.past.is_some() => &HEURISTICS[..6],
        (..=3000, ..=200_000) => HEURISTICS,
        (..=20_000, ..=2_000_000) => &HEURISTICS[..15],
        _ => &HEURISTICS[..6],
    }
}

pub struct Heuristic {
    pub method: Method,
    pub booking: Booking,
    pub cost: Cost,
    pub mode: Mode,
}

/// How a heuristic gets through the tasks.
#[derive(Clone, Copy)]
pub enum Mode {
    /// Tasks come as they arrive, and a rule places each.
    Immediate(immediate::StartRule),
    /// It sees all the tasks, and takes them in an order of its own.
    Batch(fn(&mut PlanBuilder) -> Result<()>),
}

impl Scheduler for Heuristic {
    fn method(&self) -> &Method {
        &self.method
    }

    fn plan(&self, builder: &mut PlanBuilder) -> Result<()> {
        if !builder.estimator.decided().is_empty() {
            builder.restart();
        }
        match self.mode {
            Mode::Immediate(start) => immediate::on_arrival(builder, start),
            Mode::Batch(place) => place(builder),
        }
    }

    fn booking(&self) -> Booking {
        self.booking
    }
}

/// Runs the heuristic `name` with its own default settings.
pub fn run(name: &str, problem: Problem) -> Result<Outcome> {
    let heuristic = find(ALL, |entry| entry.method.name, "heuristic", name)?;
    Ok(one_pass::plan(heuristic, Problem { values: Values::defaults(), ..problem })?.0)
}
