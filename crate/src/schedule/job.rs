//! One scheduler at work on one instance. The caller holds the clock, and steps it for as long as it likes.

use std::sync::Arc;

use serde::Serialize;

use super::grid::GridOptions;
use super::registry::Kind;
use super::rescheduling::Rescheduling;
use super::{Outcome, Request, online, registry, short_budget};
use crate::heuristics::Effort;
use crate::learn::{Agent, Trainer};
use crate::method::{Domain, Param};
use crate::model::Instance;
use crate::planning::{Budget, Curve, Planned, one_pass};
use crate::search::Search;
use crate::search::optimal::{BranchAndBound, PARTIAL_PLANS};
use crate::sim::settle;
use crate::{Error, Result, learn, search};

const MOST_SECONDS: f64 = 86_400.0;
/// A step is not begun if it would end past this multiple of a budget in seconds.
const OVERRUN: f64 = 1.1;

/// One scheduler's work on one instance, which can be run to its end or a step at a time.
pub struct Job {
    instance: Arc<Instance>,
    options: GridOptions,
    work: Work,
    curve: Curve,
}

enum Work {
    Decided(Box<Outcome>),
    Disturbed(Box<Rescheduling>),
    Stepping { stepper: Box<dyn Trainer>, budget: Budget, unit: &'static Param, is_done: bool },
}

/// How far a [`Job`] has come.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "page", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Progress {
    /// How much of the budget is spent, from 0 to 1.
    pub share: f64,
    /// The evaluations or episodes so far.
    pub count: u64,
    /// What `count` counts, such as "episodes". `None` for a scheduler that decides in one pass.
    pub unit: Option<&'static str>,
    /// How often a disturbed run has asked again so far. `share` starts from 0 each time.
    pub replans: u32,
}

impl Trainer for Search {
    fn agent(&self) -> Option<Agent> {
        None
    }
}

impl Trainer for BranchAndBound {
    fn agent(&self) -> Option<Agent> {
        None
    }
}

impl Job {
    /// Checks the request and makes a first plan, which for a heuristic is the only one.
    pub fn start(instance: Arc<Instance>, request: &Request) -> Result<Self> {
        let entry = registry::named(&request.scheduler)?;
        let values = entry.method().check(&request.settings)?;
        if let Some(bad) = request.seconds.filter(|&seconds| !(seconds > 0.0 && seconds <= MOST_SECONDS)) {
            return Err(Error::new(format!("seconds must be more than 0 and at most {MOST_SECONDS}, not {bad}")));
        }
        if request.partition.as_ref().is_some_and(|partition| !partition.is_of(&instance.dag)) {
            return Err(Error::new("the partition is of another workflow"));
        }
        request.coping.online.as_ref().map(super::Online::check).transpose()?;
        let (options, instance, ref request) = GridOptions::new(instance, request)?;
        let (mut context, is_online) = (request.context(&instance)?, request.coping.online.is_some());
        let least = match entry.kind {
            Kind::Learner(_) => Effort(&instance).least_training(),
            _ => Effort(&instance).least_search(),
        };
        let has_no_time = request.seconds.is_some_and(|seconds| seconds < least);
        context.problem.seconds = request.seconds.map(|seconds| if has_no_time { seconds } else { seconds - least });
        let decided = |outcome| Work::Decided(Box::new(outcome));
        let stepping = |stepper: Box<dyn Trainer>, unit| {
            let budget = Budget { limit: values.number(unit) as u64, seconds: request.seconds, elapsed: 0.0 };
            Work::Stepping { stepper, budget, unit, is_done: false }
        };
        let work = match (options.run_online(&instance, entry, request, values)?, entry.kind) {
            (Some(outcome), _) => decided(outcome),
            (_, Kind::Engine) => decided(online::run_one_pass(&instance, entry, request, values)?),
            (_, Kind::Immediate(_) | Kind::Batch) if is_online => {
                decided(online::run_one_pass(&instance, entry, request, values)?)
            }
            _ if is_online || instance.is_disturbed() => {
                Work::Disturbed(Box::new(Rescheduling::start(&instance, request)?))
            }
            (_, Kind::Immediate(_) | Kind::Batch) => decided(one_pass::plan(entry.scheduler, context.problem)?.0),
            _ if has_no_time => decided(short_budget::in_place_of(entry, context.problem)?),
            (_, Kind::Search(search)) => stepping(Box::new(search.start(context.problem)?), &search::EVALUATIONS),
            (_, Kind::Learner(learner)) => stepping((learner.start)(context)?, &learn::EPISODES),
            (_, Kind::Exact) => stepping(Box::new(BranchAndBound::start(context.problem)?), &PARTIAL_PLANS),
        };
        Ok(Self { instance, options, work, curve: Curve::default() })
    }

    /// Works for a moment, and says whether the job is done. `elapsed` is the seconds that it has been given so far.
    pub fn step(&mut self, elapsed: f64) -> Result<bool> {
        let (stepper, budget, is_done) = match &mut self.work {
            Work::Decided(_) => return Ok(true),
            Work::Disturbed(rescheduling) => return rescheduling.step(elapsed),
            Work::Stepping { stepper, budget, is_done, .. } => (stepper, budget, is_done),
        };
        if !*is_done {
            let last_step = if stepper.count() > 0 { elapsed - budget.elapsed } else { 0.0 };
            let is_late = budget.seconds.is_some_and(|seconds| elapsed + last_step > OVERRUN * seconds);
            (budget.elapsed, self.curve.seconds) = (elapsed, elapsed);
            *is_done = is_late || stepper.advance(&self.instance, budget, &mut self.curve)?;
        }
        Ok(*is_done)
    }

    /// Leaves a search or a training only `share` of its budget.
    pub(super) fn shorten(&mut self, share: f64) {
        if let Work::Stepping { budget, .. } = &mut self.work {
            *budget = budget.part(share);
        }
    }

    /// Leaves it a hundredth of its usual count at most, whatever the clock says.
    pub(super) fn hurry(&mut self) {
        if let Work::Stepping { budget, unit: Param { domain: Domain::Whole { default, .. }, .. }, .. } = &mut self.work
        {
            (budget.limit, budget.seconds) = (budget.limit.min(default.div_ceil(100).into()), None);
        }
    }

    /// Steps to the end. `clock` gives the seconds since the job was started.
    pub fn finish(&mut self, clock: impl Fn() -> f64) -> Result<Outcome> {
        while !self.step(clock())? {}
        self.outcome()
    }

    /// How far it has come.
    pub fn progress(&self) -> Progress {
        match &self.work {
            Work::Decided(_) => Progress { share: 1.0, count: 0, unit: None, replans: 0 },
            Work::Disturbed(rescheduling) => rescheduling.progress(),
            Work::Stepping { stepper, budget, unit, is_done } => {
                let count = stepper.count();
                Progress {
                    share: if *is_done { 1.0 } else { budget.share(count) },
                    count,
                    unit: Some(unit.name),
                    replans: 0,
                }
            }
        }
    }

    /// The agent as trained so far, if the scheduler has one.
    pub fn agent(&self) -> Option<Agent> {
        let Work::Stepping { stepper, .. } = &self.first().work else { return None };
        stepper.agent()
    }

    /// Empty for a scheduler that decides in one pass.
    pub fn curve(&self) -> &Curve {
        &self.first().curve
    }

    /// In a disturbed run, the job that makes the first plan.
    fn first(&self) -> &Self {
        match &self.work {
            Work::Disturbed(rescheduling) => rescheduling.first_job().unwrap_or(self),
            _ => self,
        }
    }

    /// The best plan so far, simulated.
    pub fn outcome(&self) -> Result<Outcome> {
        Ok(self.options.finish(&self.instance, self.own_outcome()?))
    }

    fn own_outcome(&self) -> Result<Outcome> {
        match &self.work {
            Work::Decided(outcome) => Ok(Outcome::clone(outcome)),
            Work::Disturbed(rescheduling) => rescheduling.outcome(),
            Work::Stepping { stepper, .. } => {
                let Planned { mut plan, partition, note } = stepper.best(&self.instance);
                let run = if stepper.keeps_execution() {
                    crate::sim::simulate(&self.instance, &plan)?
                } else {
                    settle(&self.instance, &mut plan)?
                };
                Ok(Outcome { plan, run, partition, note })
            }
        }
    }
}
