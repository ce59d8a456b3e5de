//! A checked workflow on flat arrays.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::{EdgeId, FileId, Numbering, Rows, Task, TaskId, Workflow, validate};
use crate::Result;

/// An edge. Repeats are merged.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Dependency {
    pub parent: TaskId,
    pub child: TaskId,
    pub bytes: f64,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Datum {
    /// `None` for an input that no task writes.
    pub producer: Option<TaskId>,
    pub bytes: f64,
    /// Whether it is a result of the workflow: a task writes it and none reads it.
    pub is_final: bool,
    /// The task that states it, and its place in that task's `outputs` or `inputs`.
    stated: (TaskId, u32),
}

/// A checked workflow: its ids are distinct, its edges have both ends, and it has no cycle.
#[derive(Clone, Debug)]
pub struct Dag {
    workflow: Workflow,
    pub(crate) work: Vec<f64>,
    /// Sorted by child, then parent.
    pub(crate) edges: Vec<Dependency>,
    /// Outputs in the order of their producers, then the inputs that no task writes.
    pub(crate) files: Vec<Datum>,
    /// Parents before children; otherwise the order of the file.
    pub(crate) topological: Vec<TaskId>,
    /// Each task's place in `topological`, which breaks ties everywhere.
    pub(crate) position: Vec<u32>,
    /// By file, the tasks that read it.
    pub(crate) readers: Rows<TaskId>,
    parents: Rows<TaskId>,
    children: Rows<TaskId>,
    out_edges: Rows<EdgeId>,
    edge_files: Rows<FileId>,
    inputs: Rows<FileId>,
    first_output: Vec<u32>,
}

impl Dag {
    /// Checks and flattens `workflow` in O((tasks + edges + files) log) time.
    pub fn new(workflow: Workflow) -> Result<Self> {
        validate::check_size(&workflow)?;
        let numbering = Numbering::new(&workflow);
        if let Some(fault) = validate::faults_but_cycles(&workflow, &numbering).into_iter().next() {
            return Err(fault);
        }
        let (count, (edges, carried)) = (workflow.tasks.len(), numbering.merged_edges());
        let FileTable { mut files, inputs } = FileTable::new(&workflow);
        for &(_, file) in &carried {
            files[file.index()].is_final = false;
        }

        let produced_reads = carried.iter().map(|&(edge, file)| (file.index(), edges[edge].child));
        let input_reads = inputs.iter().map(|&(task, file)| (file.index(), TaskId::new(task)));
        let mut dag = Self {
            // Adding zero turns -0 into 0, whose bits sort as its value does.
            work: workflow.tasks.iter().map(|task| task.work + 0.0).collect(),
            readers: Rows::group(files.len(), produced_reads.chain(input_reads)),
            parents: Rows::group(count, edges.iter().map(|edge| (edge.child.index(), edge.parent))),
            children: Rows::group(count, edges.iter().map(|edge| (edge.parent.index(), edge.child))),
            out_edges: Rows::group(count, (0..edges.len()).map(|e| (edges[e].parent.index(), EdgeId::new(e)))),
            edge_files: Rows::group(edges.len(), carried.iter().copied()),
            inputs: Rows::group(count, inputs.iter().copied()),
            topological: Vec::new(),
            position: vec![0; count],
            edges,
            files,
            first_output: numbering.first_output.clone(),
            workflow,
        };
        dag.topological = dag.order_by(|task| task);
        if dag.topological.len() < count
            && let Some(fault) = validate::cycle_faults(&dag.workflow, &numbering).into_iter().next()
        {
            return Err(fault);
        }
        for (place, task) in dag.topological.iter().enumerate() {
            dag.position[task.index()] = place as u32;
        }
        Ok(dag)
    }

    /// The workflow as it was written.
    pub fn workflow(&self) -> &Workflow {
        &self.workflow
    }

    /// The task as it was written.
    #[inline]
    pub fn task(&self, task: TaskId) -> &Task {
        &self.workflow.tasks[task.index()]
    }

    /// How many tasks it has.
    #[inline]
    pub fn task_count(&self) -> usize {
        self.work.len()
    }

    /// A repeated edge counts once.
    pub fn edge_count(&self) -> usize {
        self.edges.len()
    }

    /// The seconds that all tasks take on one core of speed 1.
    pub fn total_work(&self) -> f64 {
        self.work.iter().sum()
    }

    /// The bytes on all edges. A file counts once for each reader.
    pub fn edge_bytes(&self) -> f64 {
        self.edges.iter().fold(0.0, |sum, edge| sum + edge.bytes)
    }

    /// The most work on any one path.
    pub fn critical_path(&self) -> f64 {
        self.upward_ranks(|task| self.work[task.index()], |_| 0.0).into_iter().fold(0.0, f64::max)
    }

    /// Every task, in the workflow's order.
    pub fn tasks(&self) -> impl DoubleEndedIterator<Item = TaskId> + ExactSizeIterator + Clone + use<> {
        (0..self.task_count()).map(TaskId::new)
    }

    /// The tasks that `task` waits for.
    #[inline]
    pub fn parents(&self, task: TaskId) -> &[TaskId] {
        &self.parents[task.index()]
    }

    /// The tasks that wait for `task`.
    #[inline]
    pub fn children(&self, task: TaskId) -> &[TaskId] {
        &self.children[task.index()]
    }

    #[inline]
    pub(crate) fn in_edges(&self, task: TaskId) -> impl Iterator<Item = EdgeId> + Clone + use<> {
        self.parents.span(task.index()).map(EdgeId::new)
    }

    #[inline]
    pub(crate) fn out_edges(&self, task: TaskId) -> &[EdgeId] {
        &self.out_edges[task.index()]
    }

    #[inline]
    pub(crate) fn edge(&self, edge: EdgeId) -> Dependency {
        self.edges[edge.index()]
    }

    #[inline]
    pub(crate) fn edge_files(&self, edge: EdgeId) -> &[FileId] {
        &self.edge_files[edge.index()]
    }

    #[inline]
    pub(crate) fn file(&self, file: FileId) -> Datum {
        self.files[file.index()]
    }

    pub(crate) fn file_name(&self, file: FileId) -> &str {
        let Datum { producer, stated: (task, place), .. } = self.file(file);
        let task = self.task(task);
        let list = if producer.is_some() { &task.outputs } else { &task.inputs };
        &list[place as usize].name
    }

    #[inline]
    pub(crate) fn outputs(&self, task: TaskId) -> impl Iterator<Item = FileId> + Clone + use<> {
        self.output_span(task.index()).map(FileId::new)
    }

    /// The files that `task` reads and no task writes.
    #[inline]
    pub(crate) fn inputs(&self, task: TaskId) -> &[FileId] {
        &self.inputs[task.index()]
    }

    /// All the files that no task writes.
    pub(crate) fn all_inputs(&self) -> impl Iterator<Item = FileId> + use<> {
        (self.first_output[self.task_count()] as usize..self.files.len()).map(FileId::new)
    }

    /// Every file that `task` reads, each once.
    pub(crate) fn reads(&self, task: TaskId) -> impl Iterator<Item = FileId> {
        self.in_edges(task).flat_map(|edge| self.edge_files(edge)).chain(self.inputs(task)).copied()
    }

    /// The files that `task` writes and no task reads.
    pub(crate) fn results(&self, task: TaskId) -> impl Iterator<Item = FileId> {
        self.outputs(task).filter(|&file| self.file(file).is_final)
    }

    /// The bytes of `task`'s results, if it has any.
    pub(crate) fn result_bytes(&self, task: TaskId) -> Option<f64> {
        self.results(task).map(|file| self.file(file).bytes).reduce(|sum, bytes| sum + bytes)
    }

    #[inline]
    fn output_span(&self, task: usize) -> Range<usize> {
        self.first_output[task] as usize..self.first_output[task + 1] as usize
    }

    /// Takes, again and again, the task of least `key` whose parents are taken. Ties go by topological position.
    pub(crate) fn order_by<K: Ord>(&self, key: impl Fn(TaskId) -> K) -> Vec<TaskId> {
        let entry = |task: TaskId| Reverse((key(task), self.position[task.index()], task));
        let mut waiting: Vec<_> = self.tasks().map(|task| self.parents(task).len()).collect();
        let mut ready: BinaryHeap<_> = self.tasks().filter(|task| waiting[task.index()] == 0).map(entry).collect();
        let mut order = Vec::with_capacity(self.task_count());
        while let Some(Reverse((_, _, task))) = ready.pop() {
            order.push(task);
            for &child in self.children(task) {
                waiting[child.index()] -= 1;
                if waiting[child.index()] == 0 {
                    ready.push(entry(child));
                }
            }
        }
        order
    }

    /// The same, and quicker, for a `key` that as a rule does not fall from parent to child.
    pub(crate) fn order_by_rising<K: Ord>(&self, key: impl Fn(TaskId) -> K) -> Vec<TaskId> {
        let keys: Vec<_> = self.tasks().map(&key).collect();
        if self.edges.iter().any(|edge| keys[edge.parent.index()] > keys[edge.child.index()]) {
            return self.order_by(key);
        }
        let mut sorted: Vec<_> = keys.into_iter().zip(self.position.iter().copied()).collect();
        sorted.sort_unstable();
        sorted.into_iter().map(|(_, place)| self.topological[place as usize]).collect()
    }

    /// For each task, the costliest path from its start to an exit.
    pub(crate) fn upward_ranks(
        &self,
        task_cost: impl Fn(TaskId) -> f64,
        edge_cost: impl Fn(Dependency) -> f64,
    ) -> Vec<f64> {
        self.ranks_to_end(task_cost, edge_cost, |_| 0.0)
    }

    /// The same, where a path may also end with the `exit_cost` of any task on it.
    pub(crate) fn ranks_to_end(
        &self,
        task_cost: impl Fn(TaskId) -> f64,
        edge_cost: impl Fn(Dependency) -> f64,
        exit_cost: impl Fn(TaskId) -> f64,
    ) -> Vec<f64> {
        let mut ranks = vec![0.0; self.task_count()];
        for &task in self.topological.iter().rev() {
            let edges = self.out_edges(task).iter().map(|&edge| self.edge(edge));
            let below = edges.map(|edge| edge_cost(edge) + ranks[edge.child.index()]).fold(exit_cost(task), f64::max);
            ranks[task.index()] = task_cost(task) + below;
        }
        ranks
    }
}

/// The outputs, and then the files that no task writes, which are known by their name alone.
struct FileTable {
    files: Vec<Datum>,
    /// Which task reads which of the files that no task writes.
    inputs: Vec<(usize, FileId)>,
}

impl FileTable {
    fn new(workflow: &Workflow) -> Self {
        let (mut files, mut inputs) = (Vec::with_capacity(workflow.output_count()), Vec::new());
        let mut by_name = FxHashMap::default();
        let numbered = || (0..).map(TaskId::new).zip(&workflow.tasks);
        for (id, task) in numbered() {
            for (place, file) in (0..).zip(&task.outputs) {
                files.push(Datum { producer: Some(id), bytes: file.bytes, is_final: true, stated: (id, place) });
            }
        }
        for (id, task) in numbered() {
            for (place, file) in (0..).zip(&task.inputs) {
                // With no producer to state its size, the first reader's stands.
                let known = by_name.entry(file.name.as_str()).or_insert_with(|| {
                    files.push(Datum { producer: None, bytes: file.bytes, is_final: false, stated: (id, place) });
                    FileId::new(files.len() - 1)
                });
                inputs.push((id.index(), *known));
            }
        }
        inputs.sort_unstable();
        inputs.dedup();
        Self { files, inputs }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::workflow;

    #[test]
    fn parents_come_first_whatever_the_keys() {
        // c is written first, and comes after b.
        let tasks = [("c", 1.0), ("a", 1.0), ("b", 1.0), ("d", 1.0)];
        let dag = Dag::new(workflow(&tasks, &[("a", "b", 1.0), ("b", "c", 1.0)])).unwrap();
        for (keys, wanted) in
            [([0, 0, 0, 0], "abcd"), ([2, 0, 2, 1], "adbc"), ([0, 1, 3, 2], "adbc"), ([0, 5, 0, 4], "dabc")]
        {
            let key = |task: TaskId| keys[task.index()];
            for order in [dag.order_by(key), dag.order_by_rising(key)] {
                assert_eq!(String::from_iter(order.iter().map(|&task| dag.task(task).id.as_str())), wanted);
            }
        }
    }
}
