//! A workflow that companion files may still give costs to.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::Result;
use crate::formats::report::Report;
use crate::formats::source::check_spelled;
use crate::model::{Cores, File, Guess, Memory, Recording, Task, Workflow, limits, validate};

pub struct Graph {
    pub workflow: Workflow,
    /// The places of the tasks that were renamed, by their former ids, which companion files may still use.
    former_ids: FxHashMap<String, usize>,
}

impl Graph {
    pub fn new(workflow: Workflow) -> Self {
        Self { workflow, former_ids: FxHashMap::default() }
    }

    /// The lists say, by task and by edge, where a default stands in for a value that the file does not give.
    pub fn with_gaps(mut workflow: Workflow, lacks_work: Vec<bool>, lacks_size: Vec<bool>) -> Self {
        let tasks = workflow.tasks.iter_mut().map(|task| &mut task.guess).zip(lacks_work);
        let edges = workflow.edges.iter_mut().map(|edge| &mut edge.guess).zip(lacks_size);
        tasks.chain(edges).for_each(|(guess, lacks)| *guess = lacks.then_some(Guess::Missing));
        Self::new(workflow)
    }

    pub fn check(&self) -> Result<()> {
        validate::workflow_faults(&self.workflow).into_iter().next().map_or(Ok(()), Err)
    }

    pub fn check_tasks(&mut self) -> Result<()> {
        let edges = std::mem::take(&mut self.workflow.edges);
        let checked = self.check();
        self.workflow.edges = edges;
        checked
    }

    /// The edges as places in the list of tasks.
    pub fn ends(&self) -> Vec<(usize, usize)> {
        let places: FxHashMap<_, _> = self.workflow.tasks.iter().map(|task| &task.id).zip(0..).collect();
        let ends = self.workflow.edges.iter().map(|edge| (places.get(&edge.parent), places.get(&edge.child)));
        ends.filter_map(|(parent, child)| Some((*parent?, *child?))).collect()
    }

    /// Takes new ids by place.
    pub fn rename(&mut self, ids: impl Iterator<Item = (usize, String)>) -> Result<()> {
        let Workflow { tasks, edges, .. } = &mut self.workflow;
        let former: FxHashMap<_, _> =
            ids.map(|(place, id)| (std::mem::replace(&mut tasks[place].id, id), place)).collect();
        let mut spelled = 0;
        for end in edges.iter_mut().flat_map(|edge| [&mut edge.parent, &mut edge.child]) {
            former.get(end).inspect(|&&place| end.clone_from(&tasks[place].id));
            spelled += end.len();
            check_spelled(spelled)?;
        }
        self.former_ids.extend(former);
        Ok(())
    }

    /// The id that a companion file means.
    pub fn current_id<'a>(&'a self, id: &'a str) -> &'a str {
        self.former_ids.get(id).map_or(id, |&place| &self.workflow.tasks[place].id)
    }

    /// States that it ran as it is now. The hosts that its tasks name join the recording's.
    pub fn record(&mut self, mut recording: Recording) {
        let named = self.workflow.tasks.iter().filter_map(|task| task.recorded.as_ref()?.node.as_ref());
        let mut seen = FxHashSet::from_iter([""]);
        let hosts = recording.machines.iter().chain(named).filter(|host| seen.insert(host)).cloned().collect();
        recording.machines = hosts;
        self.workflow.record(recording);
    }

    pub fn set_work(&mut self, place: usize, work: f64, report: &mut Report) {
        let task = &mut self.workflow.tasks[place];
        if task.guess().is_none() && task.work != work {
            report.count_remark("# run [time was|times were] replaced", &task.id);
        }
        (task.work, task.guess) = (work, None);
    }

    /// Gives each task that has a size here one output in place of its others, which all its children read.
    pub fn set_outputs(&mut self, sizes: &[Option<f64>]) -> Result<()> {
        let Workflow { tasks, edges, .. } = &mut self.workflow;
        let mut names = FxHashMap::default();
        for (task, size) in tasks.iter_mut().zip(sizes) {
            let Some(bytes) = *size else { continue };
            task.outputs = vec![File::new(format!("{}.out", task.id), bytes)];
            names.insert(&task.id, &task.outputs[0].name);
        }
        let mut spelled = 0;
        for edge in edges {
            let Some(&name) = names.get(&edge.parent) else { continue };
            spelled += name.len();
            check_spelled(spelled)?;
            (edge.files, edge.guess) = (vec![name.clone()], None);
        }
        Ok(())
    }
}

/// Sets those that are known. A run time that was measured on several cores holds them all.
pub fn need(task: &mut Task, cores: Option<u32>, memory: Option<f64>) {
    task.cores = cores.map_or(task.cores, |cores| (cores > 1).then(|| Cores::fixed(cores)));
    task.memory = memory.map_or(task.memory, |bytes| (bytes != 0.0).then(|| Memory::fixed(bytes)));
}

/// The cores that a job with this mean load kept busy. Its wrapper and pipes add a little to that of its threads.
pub fn cores_for_load(load: f64) -> u32 {
    ((load - 0.2).ceil() as u32).max(1)
}

/// `value`, if a run can have measured it.
pub fn measured(value: f64) -> Option<f64> {
    (0.0..=limits::LARGEST_QUANTITY).contains(&value).then_some(value)
}

/// No engine's clock or load is finer, and further digits only lengthen files and links.
pub fn thousandths(value: f64) -> f64 {
    (value * 1000.0).round() / 1000.0
}
