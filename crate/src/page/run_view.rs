//! A simulated run as the page draws it.

use serde::Serialize;
use tsify::Tsify;

use super::Schedule;
use super::arrays::{Float64Array, Int32Array, Texts, Uint8Array, Uint32Array};
use crate::model::{Dag, TaskId};
use crate::sim::{Disturbances, Execution, Measures, TaskRun, Transfer};

/// Nodes are known by their place in the platform's `nodes`.
#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
pub struct RunView {
    /// The name of the scheduler that made the plan.
    pub scheduler: String,
    /// The same, with the choices that tell this run from a plain one.
    pub label: String,
    /// What the scheduler says of its plan, such as that it is a heuristic's.
    pub note: Option<String>,
    pub execution: Execution,
    pub measures: Measures,
    /// A row for each task in the workflow's order, then one for each replica.
    pub tasks: TaskRuns,
    /// For the same rows, if the platform has an engine.
    pub phases: Option<PhasesView>,
    pub transfers: Transfers,
    /// Absent from a planned run in which nothing can go wrong.
    pub disturbances: Option<DisturbancesView>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
pub struct DisturbancesView {
    /// Each task's attempts before its last.
    pub attempts: TaskRuns,
    /// By attempt, 1 if it ran to its end and its files were lost later.
    pub is_complete: Uint8Array,
    /// The transfers that never arrived.
    pub dropped: Transfers,
    pub outages: Outages,
    /// When the scheduler was asked again.
    pub replans: Float64Array,
}

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
pub struct Outages {
    pub node: Uint32Array,
    pub start: Float64Array,
    /// Infinite if the node was still down when the run ended.
    pub finish: Float64Array,
}

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
pub struct TaskRuns {
    pub task: Uint32Array,
    pub node: Uint32Array,
    pub cores: Uint32Array,
    pub start: Float64Array,
    pub finish: Float64Array,
}

/// When each task was ready, and when it began to read, to compute and to write.
#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
pub struct PhasesView {
    pub ready: Float64Array,
    pub reading: Float64Array,
    pub computing: Float64Array,
    pub writing: Float64Array,
}

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
pub struct Transfers {
    pub file: Texts,
    /// -1 for an input that no task writes.
    pub producer: Int32Array,
    /// -1 unless the file travels for one task alone, as on the ideal network.
    pub consumer: Int32Array,
    pub from: Uint32Array,
    pub to: Uint32Array,
    pub bytes: Float64Array,
    pub start: Float64Array,
    pub finish: Float64Array,
}

impl RunView {
    pub fn new(dag: &Dag, Schedule { scheduler, label, note, run, .. }: &Schedule) -> Self {
        Self {
            scheduler: scheduler.clone(),
            label: label.clone(),
            note: note.clone(),
            execution: run.execution,
            measures: run.measures,
            tasks: TaskRuns::new(run.tasks.iter()),
            phases: PhasesView::new(&run.tasks),
            transfers: Transfers::new(dag, &run.transfers),
            disturbances: run.disturbances.as_ref().map(|disturbances| DisturbancesView::new(dag, disturbances)),
        }
    }
}

impl DisturbancesView {
    fn new(dag: &Dag, Disturbances { attempts, dropped, outages, replans, .. }: &Disturbances) -> Self {
        Self {
            attempts: TaskRuns::new(attempts.iter().map(|attempt| &attempt.run)),
            is_complete: attempts.iter().map(|attempt| attempt.is_complete.into()).collect(),
            dropped: Transfers::new(dag, dropped),
            outages: Outages {
                node: outages.iter().map(|outage| outage.node.index() as u32).collect(),
                start: outages.iter().map(|outage| outage.start).collect(),
                finish: outages.iter().map(|outage| outage.finish).collect(),
            },
            replans: replans.iter().copied().collect(),
        }
    }
}

impl PhasesView {
    pub(super) fn new(rows: &[TaskRun]) -> Option<Self> {
        let rows: Vec<_> = rows.iter().map(|row| row.phases).collect::<Option<_>>()?;
        (!rows.is_empty()).then(|| Self {
            ready: rows.iter().map(|row| row.ready).collect(),
            reading: rows.iter().map(|row| row.reading).collect(),
            computing: rows.iter().map(|row| row.computing).collect(),
            writing: rows.iter().map(|row| row.writing).collect(),
        })
    }
}

impl TaskRuns {
    pub(super) fn new<'a>(rows: impl Iterator<Item = &'a TaskRun> + Clone) -> Self {
        Self {
            task: rows.clone().map(|row| row.task.index() as u32).collect(),
            node: rows.clone().map(|row| row.node.index() as u32).collect(),
            cores: rows.clone().map(|row| row.cores).collect(),
            start: rows.clone().map(|row| row.start).collect(),
            finish: rows.map(|row| row.finish).collect(),
        }
    }
}

impl Transfers {
    fn new(dag: &Dag, rows: &[Transfer]) -> Self {
        let place = |task: Option<TaskId>| task.map_or(-1, |task| task.index() as i32);
        Self {
            file: rows.iter().map(|row| row.file_name(dag)).collect(),
            producer: rows.iter().map(|row| place(row.producer)).collect(),
            consumer: rows.iter().map(|row| place(row.consumer)).collect(),
            from: rows.iter().map(|row| row.from.index() as u32).collect(),
            to: rows.iter().map(|row| row.to.index() as u32).collect(),
            bytes: rows.iter().map(|row| row.bytes).collect(),
            start: rows.iter().map(|row| row.start).collect(),
            finish: rows.iter().map(|row| row.finish).collect(),
        }
    }
}
