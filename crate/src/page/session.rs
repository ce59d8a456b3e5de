//! The scenario on screen, and what is worked out from it.
//!
//! An edit is checked at once. The slower stages that follow are left for [`Session::advance`], one a call, so that
//! the next edit never waits for all of them.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::kept::Kept;
use super::results::{Basis, Results};
use super::subgraphs::Subgraphs;
use super::update::Slot;
use super::workflow_view::WorkflowView;
use crate::model::{Dag, Instance, validate};
use crate::partition::Partition;
use crate::scenario::Scenario;
use crate::scenario::edit::{Applied, Clip, Edit, History, Touched};
use crate::{Error, Result};

const EVERYTHING: Touched =
    Touched { name: true, workflow: true, platform: true, partition: true, scheduler: true, view: true };

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Stage {
    Partition,
    Schedule,
    Baselines,
}

pub struct Session {
    pub(super) scenario: Scenario,
    pub(super) history: History,
    pub(super) workflow_view: WorkflowView,
    dag: std::result::Result<Arc<Dag>, Vec<Error>>,
    /// A fault of the workflow is not repeated here.
    instance: std::result::Result<Arc<Instance>, Vec<Error>>,
    pub(super) subgraphs: Option<Result<Subgraphs>>,
    /// Shown in their place: the subgraphs that a scheduler chose for the plan on screen, with its name.
    pub(super) plans_subgraphs: Option<(String, Partition)>,
    /// Whether the user has turned to the partitioner since that plan was made.
    pub(super) previews_partitioner: bool,
    pub(super) results: Results,
    pub(super) kept: Option<Kept>,
    /// What the training under way was started on.
    pub(super) trained_on: Option<Basis>,
    pub(super) due: BTreeSet<Stage>,
    pub(super) unsent: BTreeSet<Slot>,
    /// False for a copy that does long work.
    pub(super) is_shown: bool,
    /// Counts the scenarios opened.
    pub(super) opened: u32,
    /// Counts the changes that are worth saving.
    pub(super) revision: u32,
}

impl Default for Session {
    /// It has nothing to tell the page until a scenario is opened.
    fn default() -> Self {
        Self {
            scenario: Scenario::blank(),
            history: History::default(),
            workflow_view: WorkflowView::default(),
            dag: Err(Vec::new()),
            instance: Err(Vec::new()),
            subgraphs: None,
            plans_subgraphs: None,
            previews_partitioner: false,
            results: Results::default(),
            kept: None,
            trained_on: None,
            is_shown: true,
            due: BTreeSet::new(),
            unsent: BTreeSet::new(),
            opened: 0,
            revision: 0,
        }
    }
}

impl Session {
    /// Puts `scenario` on screen, with a history of its own.
    pub fn open(&mut self, scenario: Scenario) {
        *self = Self { scenario, opened: self.opened + 1, revision: self.revision, ..Self::default() };
        self.unsent.extend([Slot::Opened, Slot::Partition, Slot::Run, Slot::Kept]);
        self.follow(EVERYTHING);
    }

    /// Carries on the counts of the session whose place this one takes.
    pub fn count_from(&mut self, opened: u32, revision: u32) {
        (self.opened, self.revision) = (opened, revision);
        self.unsent.extend([Slot::Opened, Slot::Revision]);
    }

    /// Edits in a row that name the same `gesture` are undone together.
    pub fn edit(&mut self, edit: Edit, gesture: Option<&str>) -> Result<Applied> {
        let before = self.scenario.partition.clone();
        let applied = self.history.apply(&mut self.scenario, edit, gesture)?;
        self.previews_partitioner |= self.scenario.partition != before;
        self.follow(applied.touched);
        Ok(applied)
    }

    pub fn undo(&mut self) {
        let touched = self.history.undo(&mut self.scenario);
        self.follow(touched);
    }

    pub fn redo(&mut self) {
        let touched = self.history.redo(&mut self.scenario);
        self.follow(touched);
    }

    pub fn copy(&self, tasks: &[String]) -> Clip {
        Clip::of(&self.scenario, tasks)
    }

    pub fn scenario(&self) -> &Scenario {
        &self.scenario
    }

    /// The checked workflow, or its first fault.
    pub fn dag(&self) -> Result<&Arc<Dag>> {
        self.dag.as_ref().map_err(|faults| first(faults))
    }

    /// The checked workflow on the checked platform, or their first fault.
    pub fn instance(&self) -> Result<&Arc<Instance>> {
        self.dag()?;
        self.instance.as_ref().map_err(|faults| first(faults))
    }

    /// Everything that stops the scenario from being partitioned or run.
    pub(super) fn faults(&self) -> impl Iterator<Item = &Error> {
        let checks = [self.dag.as_ref().err(), self.instance.as_ref().err()].into_iter().flatten().flatten();
        let cut = self.subgraphs.as_ref().and_then(|subgraphs| subgraphs.as_ref().err());
        checks.chain(cut).chain(self.results.fault())
    }

    /// Does the next stage that is due.
    pub fn advance(&mut self) {
        match self.due.pop_first() {
            Some(Stage::Partition) => self.cut(),
            Some(Stage::Schedule) => self.schedule(),
            Some(Stage::Baselines) => self.run_next_baseline(),
            None => return,
        }
        self.unsent.insert(Slot::Problems);
    }

    /// Does the stages that are due, up to and including `last`.
    pub(super) fn advance_through(&mut self, last: Stage) {
        while self.due.first().is_some_and(|&stage| stage <= last) {
            self.advance();
        }
    }

    fn cut(&mut self) {
        let before = self.subgraphs.take().and_then(Result::ok);
        self.subgraphs = self.dag.as_ref().ok().map(|dag| Subgraphs::new(&self.scenario, dag, before));
        self.unsent.insert(Slot::Partition);
    }

    /// Checks what an edit touched, and notes what must be worked out and sent again.
    fn follow(&mut self, touched: Touched) {
        if touched == Touched::default() {
            return;
        }
        self.revision += 1;
        self.unsent.extend([Slot::Revision, Slot::History]);
        if touched.workflow {
            self.check_workflow();
        }
        if touched.workflow || touched.platform {
            self.check_platform();
            self.results = Results::default();
            self.due.extend([Stage::Partition, Stage::Schedule, Stage::Baselines]);
            self.unsent.extend([Slot::Calibration, Slot::Guesses, Slot::Problems, Slot::Baselines]);
        }
        if touched.platform {
            // The run on screen knows nodes by their place.
            self.unsent.extend([Slot::Platform, Slot::Run]);
        }
        if touched.partition || touched.scheduler {
            self.due.extend(touched.partition.then_some(Stage::Partition).into_iter().chain([Stage::Schedule]));
        }
        if touched.name || touched.workflow || touched.partition || touched.scheduler {
            self.unsent.insert(Slot::Choices);
        }
        if touched.view {
            self.unsent.insert(Slot::View);
        }
    }

    fn check_workflow(&mut self) {
        let workflow = &self.scenario.workflow;
        self.dag = Dag::new(workflow.clone()).map(Arc::new).map_err(|_| validate::workflow_faults(workflow));
        (self.subgraphs, self.plans_subgraphs) = (None, None);
        let view = WorkflowView::new(workflow, self.dag.as_deref().ok());
        let before = std::mem::replace(&mut self.workflow_view, view);
        // While the tasks are the same, the old colours and bars stay on screen until the new ones are ready.
        if before.ids != self.workflow_view.ids {
            self.unsent.extend([Slot::Partition, Slot::Run]);
        }
        self.unsent.extend([Slot::Workflow, Slot::Recorded]);
    }

    fn check_platform(&mut self) {
        let platform = &self.scenario.platform;
        let faults = validate::platform_faults(platform);
        self.instance = match &self.dag {
            Ok(dag) if faults.is_empty() => {
                Instance::new(dag.clone(), platform.clone()).map(Arc::new).map_err(|fault| vec![fault])
            }
            _ => Err(faults),
        };
    }
}

fn first(faults: &[Error]) -> Error {
    faults.first().cloned().unwrap_or_else(|| Error::new("no scenario is open"))
}
