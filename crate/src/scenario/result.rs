//! A plan with the record of what made it. The page and the command both ask it whether the plan may stand for a
//! scenario's run, whether it is out of date, and how it runs.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::setup::{budget_of, labelled};
use super::{SchedulerChoice, Setup};
use crate::learn::BUILD_SHARE;
use crate::model::{Instance, is_default};
use crate::partition::Partition;
use crate::schedule::grid::MethodChoice;
use crate::schedule::{self, Outcome};
use crate::sim::{Run, StoredPlan};
use crate::text::paragraph;
use crate::{Result, units};

/// Files round their times, so a smaller share than this is no difference.
const ROUNDING: f64 = 1e-3;

/// A result that would take time or luck to find again, such as a trained agent's. Its figures are never stored: the
/// reader simulates the plan.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct KeptResult {
    /// What made the plan.
    pub scheduler: String,
    /// The choices that it was made under. If absent, they are taken to be the scenario's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub made_under: Option<Setup>,
    /// Where and in which order the tasks run.
    pub plan: StoredPlan,
    /// The ids of the tasks in each subgraph, if the scheduler chose subgraphs of its own.
    #[serde(default, skip_serializing_if = "is_default")]
    pub subgraphs: Vec<Vec<String>>,
    /// Says so if the plan is another scheduler's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
    /// Whether the scenario was changed after the plan was made, in a way that `made_under` does not show.
    #[serde(default, skip_serializing_if = "is_default")]
    pub out_of_date: bool,
    /// Whether the chosen scheduler's plan is shown in its place.
    #[serde(default, skip_serializing_if = "is_default")]
    pub set_aside: bool,
}

impl KeptResult {
    /// A plan that was made elsewhere.
    pub fn new(scheduler: impl Into<String>, plan: StoredPlan) -> Self {
        let (scheduler, subgraphs) = (scheduler.into(), Vec::new());
        Self { scheduler, made_under: None, plan, subgraphs, note: None, out_of_date: false, set_aside: false }
    }

    /// What a scheduler made of `instance` under `setup`.
    pub fn of(setup: Setup, instance: &Instance, outcome: &Outcome) -> Self {
        let parts = outcome.partition.iter().flat_map(|partition| partition.ids(instance.dag()));
        let plain = Self::new(&setup.scheduler.name, StoredPlan::of(instance, &outcome.plan));
        Self {
            made_under: Some(setup),
            subgraphs: parts.map(|ids| ids.into_iter().map(str::to_owned).collect()).collect(),
            note: outcome.note.clone(),
            ..plain
        }
    }

    /// Whether another tool or a user's rule made it, which cannot be asked again.
    fn is_foreign(&self) -> bool {
        schedule::is_long(&self.scheduler).is_err()
    }

    /// The record, or for want of one what `now` implies.
    pub(crate) fn record(&self, now: &Setup) -> Setup {
        let implied = || if self.is_foreign() { now.clone() } else { now.clone().with_scheduler(&self.scheduler) };
        self.made_under.clone().unwrap_or_else(implied)
    }

    /// If the plan would break what `now` demands, what it was made with instead, such as "all nodes".
    pub fn conflict(&self, now: &Setup) -> Option<String> {
        let then = self.record(now);
        let (old, new) = (&then.scheduler.grid, &now.scheduler.grid);
        let method = |noun: &str, none: &str, old: &Option<MethodChoice>, new: &Option<MethodChoice>| match (old, new) {
            (Some(old), Some(new)) if old.name == new.name => format!("other settings of the {noun}"),
            (Some(old), _) => format!("the {noun} {}", old.name),
            (None, _) => none.to_owned(),
        };
        // A heuristic's new plan takes no time, so its old one stands for no other settings.
        let is_instant = self.scheduler == now.scheduler.name && budget_of(&self.scheduler).is_none();
        if old.select != new.select {
            Some(method("rule", "all nodes", &old.select, &new.select))
        } else if old.architecture != new.architecture {
            Some(method("architecture", "no architecture", &old.architecture, &new.architecture))
        } else if old.replicate != new.replicate {
            Some(if old.replicate { "replicas" } else { "no replicas" }.to_owned())
        } else if (&then.partition, &then.moved) != (&now.partition, &now.moved) {
            Some(if then.partition.is_some() { "subgraphs that are no longer set" } else { "no set subgraphs" }.into())
        } else {
            (is_instant && then.scheduler != now.scheduler).then(|| "other settings".to_owned())
        }
    }

    /// What it was made with where `now` would make another plan, such as "seed 1". A budget is only when to stop.
    pub fn differences(&self, now: &Setup) -> Vec<String> {
        let then = self.record(now);
        // Polish is a step that follows the training, and leaves the scenario's settings alone.
        let polish = (then.scheduler.is_polished() && !now.scheduler.is_polished()).then_some(BUILD_SHARE.name);
        let tuning = |choice: &SchedulerChoice| {
            let mut settings = choice.settings.clone();
            settings.retain(|name, _| ![budget_of(&self.scheduler), polish].contains(&Some(name)));
            settings
        };
        let is_retuned = self.scheduler == now.scheduler.name && tuning(&then.scheduler) != tuning(&now.scheduler);
        let differences = [
            (then.seed != now.seed).then(|| format!("seed {}", then.seed)),
            is_retuned.then(|| "other settings".to_owned()),
            (then.scheduler.coping != self.run_under(now).scheduler.coping)
                .then(|| "another way of rescheduling".to_owned()),
        ];
        differences.into_iter().flatten().filter(|_| !self.is_foreign()).collect()
    }

    /// The plan meets the seed and the rescheduling policy of `now`. Its maker replans it, or else the chosen scheduler.
    fn run_under(&self, now: &Setup) -> Setup {
        let (then, mut setup) = (self.record(now).scheduler, now.clone());
        let choice = &mut setup.scheduler;
        if self.is_foreign() {
            (choice.coping.online, choice.grid.architecture) = (None, None);
            // `engine` would run in the plan's place.
            if choice.name == schedule::ENGINE.name {
                choice.name = schedule::HEURISTICS[0].to_owned();
            }
        } else {
            choice.coping.online =
                if choice.name == self.scheduler { choice.coping.online } else { then.coping.online };
            (choice.name, choice.settings) = (self.scheduler.clone(), then.settings);
        }
        setup
    }

    /// Runs the plan on a scenario's `instance`, under its `setup` and its `partition` if that is placed whole.
    pub fn follow(&self, instance: &Arc<Instance>, setup: &Setup, partition: Option<Partition>) -> Result<Outcome> {
        let mut outcome = schedule::follow(instance, &self.plan, &self.run_under(setup).request(partition))?;
        // An online run is made again, and says the same again.
        let news = outcome.note.take().filter(|news| self.note.as_ref().is_none_or(|note| !note.contains(news)));
        outcome.note = paragraph(self.note.clone().into_iter().chain(news));
        Ok(outcome)
    }

    /// The name of the run that [`Self::follow`] gives. It claims only the choices that the plan is known to keep.
    pub fn label(&self, setup: &Setup, is_disturbed: bool) -> String {
        let setup = self.run_under(setup);
        if !self.out_of_date && !self.is_foreign() {
            return setup.label(is_disturbed);
        }
        let details = self.out_of_date.then_some("earlier plan").into_iter();
        labelled(&self.scheduler, details.chain(setup.way_of_running(is_disturbed)))
    }

    /// Says so if the plan came from a schedule whose own times are not those of `run`.
    pub fn mismatch(&self, run: &Run) -> Option<String> {
        let finish = run.tasks.iter().map(|task| task.finish).fold(0.0, f64::max);
        let stated = self.plan.stated_finish.filter(|stated| (stated - finish).abs() > ROUNDING * finish)?;
        let (stated, finish) = (units::duration(stated), units::duration(finish));
        Some(format!(
            "the last task ends at {stated} in the plan's file, and at {finish} here. Only each task's node and turn \
             are read from it, and not the platform, failures or replanning that gave its times"
        ))
    }
}
