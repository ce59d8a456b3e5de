//! Sees a scheduler through a disturbed run: it runs to the next change, asks for a plan of what is left, and goes on.

mod real;
mod state;

use std::sync::Arc;

pub use real::{Booked, Replanning, Rest};
use state::State;

use super::{ENGINE, Job, OnFailure, Outcome, Progress, Request, is_long};
use crate::model::{Instance, limits};
use crate::sim::{Snapshot, StoredPlan};
use crate::text::paragraph;
use crate::{Error, Result, units};

pub struct Rescheduling {
    state: State,
    /// The latest question to the scheduler, until it is answered.
    asking: Option<Question>,
    /// The job that made the first plan, which has the curve and the agent.
    first: Option<Job>,
    /// The evaluations or episodes of the questions that are answered.
    count: u64,
}

struct Question {
    snapshot: Snapshot,
    job: Job,
    /// The rescheduling's clock when it was put.
    began: f64,
}

/// Runs a plan that is already made. If the platform's disturbances ask more of it than it records, the scheduler of
/// `request` replans, in haste.
pub fn follow(instance: &Arc<Instance>, stored: &StoredPlan, request: &Request) -> Result<Outcome> {
    let is_online = request.coping.online.is_some() || request.grid.architecture.is_some();
    if (is_online && !is_long(&request.scheduler)?) || request.scheduler == ENGINE.name {
        // Such a plan only records where the tasks ran, and the rule makes the same choices again.
        return Job::start(Arc::clone(instance), request)?.outcome();
    }
    if !is_online && !instance.is_disturbed() {
        let (plan, run) = stored.run(instance)?;
        return Ok(Outcome { plan, run, partition: None, note: None });
    }
    let script = stored.resolve_disturbed(instance)?;
    let (_, narrowed, request) = super::grid::GridOptions::new(Arc::clone(instance), request)?;
    State::new(&narrowed, &request, Some(script)).finish_quickly()
}

impl Outcome {
    /// The note of the plan that was followed, and then this one's.
    pub fn note_after(&self, earlier: Option<String>) -> Option<String> {
        paragraph(earlier.into_iter().chain(self.note.clone()))
    }
}

impl Rescheduling {
    pub fn start(instance: &Arc<Instance>, request: &Request) -> Result<Self> {
        if request.coping.on_failure == OnFailure::Replan {
            check_effort(instance)?;
        }
        let mut rescheduling = Self { state: State::new(instance, request, None), asking: None, first: None, count: 0 };
        rescheduling.ask(0.0)?;
        Ok(rescheduling)
    }

    pub fn step(&mut self, elapsed: f64) -> Result<bool> {
        if let Some(Question { job, began, .. }) = &mut self.asking
            && !job.step(elapsed - *began)?
        {
            return Ok(false);
        }
        if let Some(Question { snapshot, job, .. }) = self.asking.take() {
            self.state.adopt(&snapshot, &job)?;
            self.count += job.progress().count;
            self.first.get_or_insert(job);
        }
        self.ask(elapsed)?;
        Ok(self.asking.is_none())
    }

    fn ask(&mut self, began: f64) -> Result<()> {
        self.asking = self.state.next_question(began)?.map(|(snapshot, job)| Question { snapshot, job, began });
        Ok(())
    }

    pub fn first_job(&self) -> Option<&Job> {
        self.first.as_ref().or(self.asking.as_ref().map(|question| &question.job))
    }

    /// The share is of the question in hand, as nobody knows how many more there will be.
    pub fn progress(&self) -> Progress {
        let now = self.asking.as_ref().map(|question| question.job.progress());
        Progress {
            share: now.map_or(1.0, |now| now.share),
            count: self.count + now.map_or(0, |now| now.count),
            unit: self.first_job().and_then(|job| job.progress().unit),
            replans: (self.state.answers() + usize::from(now.is_some())).saturating_sub(1) as u32,
        }
    }

    /// The run to its end. The question in hand gets its best answer so far, and later ones a quick one.
    pub fn outcome(&self) -> Result<Outcome> {
        let mut state = self.state.clone();
        if let Some(Question { snapshot, job, .. }) = &self.asking {
            state.adopt(snapshot, job)?;
        }
        state.finish_quickly()
    }
}

/// Refuses at once a run whose random failures alone would keep its scheduler replanning past the limit.
fn check_effort(instance: &Instance) -> Result<()> {
    let failures = instance.platform().failures;
    let Some(cycle) = failures.and_then(|rates| Some(rates.mean_uptime + rates.mean_downtime?)) else { return Ok(()) };
    let (tasks, nodes, shortest) =
        (instance.dag.task_count(), instance.cluster.node_count(), instance.bounds().lower_bound);
    // Each cycle has a failure and a return, and half of the tasks are left on average.
    let replans = (2.0 * nodes as f64 * shortest / cycle).min(limits::REPLANS.most as f64);
    if replans * tasks as f64 / 2.0 * nodes as f64 <= limits::REPLANNED_PAIRS.most as f64 {
        return Ok(());
    }
    let [replans, tasks, nodes, most] =
        [replans as usize, tasks, nodes, limits::REPLANNED_PAIRS.most].map(units::count);
    Err(Error::new(format!(
        "the run cannot finish by replanning: even in its shortest {}, nodes would fail or return {replans} times or so, \
         and to replan {tasks} tasks on {nodes} nodes that often passes the limit of {most} pairs of task and node. \
         Raise the mean uptime, or schedule online with a heuristic",
        units::duration(shortest)
    )))
}
