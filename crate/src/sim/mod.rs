//! Runs a plan and says what happened. Every figure that Partita shows comes from here.

mod bench;
mod check;
mod disturbances;
mod event_queue;
mod first_fit;
mod flows;
mod jobs;
mod live;
mod measures;
mod nodes;
mod plan;
mod prefetch;
mod queue;
mod replicas;
mod run;
mod simulator;
mod storage;
mod stored;
mod submissions;
mod sweep;
#[cfg(test)]
mod tests;
mod transfers;
mod unplanned;

pub use bench::evaluator;
pub use check::check;
pub use disturbances::{Attempt, Disturbances, Outage};
pub(crate) use first_fit::FirstFit;
pub use live::Observation;
pub(crate) use live::{Live, LiveRules, Present, Risks, Snapshot, Stop};
pub(crate) use plan::Revision;
pub use plan::{Execution, Plan};
pub use run::{Measures, Phases, Run, TaskRun, Transfer};
pub(crate) use simulator::{Simulator, Timing};
pub use stored::{PlannedTask, StoredPlan, StoredRevision};
pub(crate) use unplanned::unplanned_tasks;

use crate::Result;
use crate::model::Instance;

/// Runs a plan that was made for `instance`, on the estimates and with no disturbance. A run that is blocked for good is an error.
pub fn simulate(instance: &Instance, plan: &Plan) -> Result<Run> {
    if plan.replicas.is_empty() {
        Simulator::new(instance).record(instance, plan)
    } else {
        replicas::simulate(instance, plan)
    }
}

/// Gives `plan` whichever way of running is shorter, strict on a tie, and returns that run.
pub(crate) fn settle(instance: &Instance, plan: &mut Plan) -> Result<Run> {
    let [strict, conserving] = [Execution::Strict, Execution::WorkConserving].map(|execution| {
        plan.execution = execution;
        simulate(instance, plan)
    });
    let run = match (strict, conserving) {
        (Ok(strict), Ok(conserving)) if conserving.measures.makespan < strict.measures.makespan => conserving,
        (strict, conserving) => strict.or(conserving)?,
    };
    plan.execution = run.execution;
    Ok(run)
}
