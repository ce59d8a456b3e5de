//! What the page is told after each call: the parts of its store that changed.

use serde::Serialize;
use tsify::Tsify;

use super::kept::KeptView;
use super::predicting::CalibrationView;
use super::recorded::RecordedView;
use super::session::Stage;
use super::subgraphs::PartitionView;
use super::workflow_view::WorkflowView;
use super::{RunView, Session};
use crate::Error;
use crate::generate::Recipe;
use crate::model::Platform;
use crate::scenario::{Baselines, PartitionChoice, SchedulerChoice, View};

/// A workflow can have a fault in every task, and nobody reads them all.
const MOST_FAULTS: usize = 1000;

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct Update {
    pub changes: Vec<Change>,
    /// Whether `advance` has more to do.
    pub is_behind: bool,
    /// Whether that includes the partition or the schedule on screen.
    pub awaits_schedule: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Slot {
    Opened,
    Revision,
    History,
    Choices,
    View,
    Workflow,
    Platform,
    Recorded,
    Calibration,
    Guesses,
    Problems,
    Partition,
    Run,
    Kept,
    Baselines,
}

#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(tag = "slot", content = "value", rename_all = "kebab-case")]
pub enum Change {
    Opened(u32),
    Revision(u32),
    History {
        can_undo: bool,
        can_redo: bool,
    },
    Choices(Choices),
    View(#[tsify(type = "ScenarioView")] View),
    Workflow(WorkflowView),
    Platform(Platform),
    Recorded(Option<Box<RecordedView>>),
    Calibration(CalibrationView),
    /// What was guessed in reading the workflow, and still holds.
    Guesses(Vec<String>),
    Problems {
        #[tsify(type = "Fault[]")]
        faults: Vec<Error>,
        count: usize,
    },
    Partition(Option<PartitionView>),
    Run(Option<Box<RunView>>),
    Kept(Option<Box<KeptView>>),
    Baselines(Baselines),
}

/// The small parts of a scenario.
#[derive(Clone, Debug, Serialize, Tsify)]
pub struct Choices {
    pub name: String,
    pub recipe: Option<Recipe>,
    pub partition: PartitionChoice,
    /// How many tasks were moved to another subgraph by hand.
    pub moved: usize,
    pub scheduler: SchedulerChoice,
    pub seed: u32,
}

impl Session {
    /// All that changed since the last update.
    pub fn take_update(&mut self) -> Update {
        if !self.is_shown {
            self.unsent.clear();
        }
        let changes = std::mem::take(&mut self.unsent).into_iter().map(|slot| self.change(slot)).collect();
        let awaits_schedule = self.due.first().is_some_and(|&stage| stage <= Stage::Schedule);
        Update { changes, is_behind: !self.due.is_empty(), awaits_schedule }
    }

    fn change(&self, slot: Slot) -> Change {
        let scenario = &self.scenario;
        match slot {
            Slot::Opened => Change::Opened(self.opened),
            Slot::Revision => Change::Revision(self.revision),
            Slot::History => Change::History { can_undo: self.history.can_undo(), can_redo: self.history.can_redo() },
            Slot::Choices => Change::Choices(Choices {
                name: scenario.name.clone(),
                recipe: scenario.recipe.clone(),
                partition: scenario.partition.clone(),
                moved: scenario.moved.len(),
                scheduler: scenario.scheduler.clone(),
                seed: scenario.seed,
            }),
            Slot::View => Change::View(scenario.view.clone()),
            Slot::Workflow => Change::Workflow(self.workflow_view.clone()),
            Slot::Platform => Change::Platform(scenario.platform.clone()),
            Slot::Recorded => Change::Recorded(RecordedView::new(&scenario.workflow).map(Box::new)),
            Slot::Calibration => Change::Calibration(self.calibration_view()),
            Slot::Guesses => Change::Guesses(self.guesses()),
            Slot::Problems => Change::Problems {
                faults: self.faults().take(MOST_FAULTS).cloned().collect(),
                count: self.faults().count(),
            },
            Slot::Partition => Change::Partition(self.partition_view()),
            Slot::Run => Change::Run(self.run_view().map(Box::new)),
            Slot::Kept => Change::Kept(self.kept_view().map(Box::new)),
            Slot::Baselines => Change::Baselines(self.results.baselines.clone()),
        }
    }
}
