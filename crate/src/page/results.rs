//! The schedule on screen, and the baselines beside it.

use std::sync::Arc;

use super::session::Stage;
use super::update::Slot;
use super::{RunView, Session};
use crate::model::Instance;
use crate::partition::Partition;
use crate::scenario::{Baseline, Baselines, Setup};
use crate::schedule::{self, Job, Request};
use crate::sim::{Plan, Run};
use crate::{Error, Result};

/// What is shown in place of a search or an agent that has not run yet.
const STAND_IN: &str = "heft";

#[derive(Default)]
pub(super) struct Results {
    shown: Option<Result<Schedule>>,
    pub baselines: Baselines,
    /// What the first baseline was run under.
    baselines_under: Option<Setup>,
    /// Whether `shown` is that very run, which then need not be made again.
    shows_baseline: bool,
}

/// A plan and its simulated run.
pub struct Schedule {
    pub scheduler: String,
    /// The scheduler, with the choices that tell this run from a plain one.
    pub label: String,
    pub note: Option<String>,
    pub plan: Plan,
    pub run: Run,
}

/// All that a plan depends on.
#[derive(Clone)]
pub(super) struct Basis {
    pub instance: Arc<Instance>,
    pub setup: Setup,
    /// What `setup` asks of the scheduler.
    pub request: Request,
}

impl Results {
    pub fn fault(&self) -> Option<&Error> {
        self.shown.as_ref()?.as_ref().err()
    }
}

impl Basis {
    pub fn new(instance: Arc<Instance>, setup: Setup, partition: Option<Partition>) -> Self {
        Self { instance, request: setup.request(partition), setup }
    }

    /// HEFT stands in for a search or an agent, which would keep the next edit waiting.
    pub fn instant(self) -> Result<Self> {
        if !schedule::is_long(&self.request.scheduler)? {
            return Ok(self);
        }
        Ok(Self::new(self.instance, self.setup.with_scheduler(STAND_IN), self.request.partition))
    }

    fn plan(self) -> Result<Schedule> {
        let Self { instance, setup, request } = self;
        let label = setup.label(instance.is_disturbed());
        let outcome = Job::start(instance, &request)?.outcome()?;
        Ok(Schedule { scheduler: request.scheduler, label, note: outcome.note, plan: outcome.plan, run: outcome.run })
    }
}

impl Session {
    /// The schedule on screen, or why there is none.
    pub fn shown(&mut self) -> Result<&Schedule> {
        self.advance_through(Stage::Schedule);
        match &self.results.shown {
            Some(Ok(schedule)) => Ok(schedule),
            _ => Err(self.faults().next().cloned().unwrap_or_else(|| Error::new("there is no schedule"))),
        }
    }

    /// The partition on screen, or why there is none.
    pub fn partition(&mut self) -> Result<&Partition> {
        self.advance_through(Stage::Partition);
        self.dag()?;
        let subgraphs = self.subgraphs.as_ref().expect("a sound workflow has been cut");
        subgraphs.as_ref().map(|subgraphs| &subgraphs.partition).map_err(Error::clone)
    }

    pub(super) fn basis(&mut self) -> Result<Basis> {
        let instance = self.instance()?.clone();
        let partition = if self.scenario.partition.whole { Some(self.partition()?.clone()) } else { None };
        Ok(Basis::new(instance, self.scenario.setup(), partition))
    }

    pub(super) fn schedule(&mut self) {
        let basis = self.basis();
        let from_kept = self.rerun_kept(&basis);
        let under = Some(self.scenario.setup().of_baseline(STAND_IN));
        let basis = basis.ok().filter(|_| from_kept.is_none()).map(Basis::instant);
        self.results.shows_baseline = basis.iter().flatten().any(|basis| Some(&basis.setup) == under.as_ref());
        self.results.shown = from_kept.map(Ok).or_else(|| basis.map(|basis| basis?.plan()));
        self.unsent.extend([Slot::Run, Slot::Kept]);
        self.follow_plans_subgraphs();
        if self.results.baselines_under != under {
            (self.results.baselines, self.results.baselines_under) = (Baselines::default(), under);
            self.due.insert(Stage::Baselines);
            self.unsent.insert(Slot::Baselines);
        }
    }

    pub(super) fn run_next_baseline(&mut self) {
        let Ok(instance) = self.instance().cloned() else { return };
        let Results { shown, baselines, shows_baseline, .. } = &mut self.results;
        let has_more = match shown {
            Some(Ok(Schedule { label, run, .. })) if *shows_baseline && baselines.tried == 0 => {
                baselines.runs.push(Baseline { scheduler: STAND_IN, label: label.clone(), measures: run.measures });
                baselines.tried = 1;
                true
            }
            _ => baselines.try_next(&instance, &self.scenario.setup()),
        };
        self.due.extend(has_more.then_some(Stage::Baselines));
        // The page hears of HEFT's and then of all, so that the best does not change before the reader's eyes.
        self.unsent.extend((self.results.baselines.tried == 1 || !has_more).then_some(Slot::Baselines));
    }

    pub(super) fn run_view(&self) -> Option<RunView> {
        Some(RunView::new(self.dag().ok()?, self.results.shown.as_ref()?.as_ref().ok()?))
    }
}
