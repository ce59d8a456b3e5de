//! Brings what a node's next tasks will read into the cache, as a plan visits them in no order of place.

use super::Plan;
use super::simulator::Simulator;
use crate::cache::prefetch;
use crate::model::{Instance, NodeId, TaskId};

/// The arrays of fewer tasks stay in the cache anyway.
const FEWEST_TASKS: usize = 20_000;
const BATCH: usize = 32;
/// The processor itself fetches ahead along tasks that are this close to each other.
const NEAR: usize = 8;

impl Simulator {
    /// `node` has just started a task.
    #[inline]
    pub(super) fn look_ahead(&self, instance: &Instance, plan: &Plan, node: NodeId) {
        let state = &self.nodes[node.index()];
        if self.tasks.len() >= FEWEST_TASKS && state.started.is_multiple_of(BATCH) {
            let coming = state.tasks.get(state.started..).unwrap_or_default();
            self.prefetch(instance, plan, &coming[..coming.len().min(BATCH)]);
        }
    }

    #[inline(never)]
    fn prefetch(&self, instance: &Instance, plan: &Plan, tasks: &[TaskId]) {
        if tasks.windows(2).all(|pair| pair[0].index().abs_diff(pair[1].index()) <= NEAR) {
            return;
        }
        let dag = &*instance.dag;
        let own = |task: TaskId| {
            let timing = &self.tasks[task.index()];
            (timing.missing ^ plan.placements[task.index()].cores) as usize ^ timing.ready.to_bits() as usize
        };
        prefetch(tasks, |task| own(task) ^ dag.children(task).len() ^ dag.outputs(task).count());
        let files = Vec::from_iter(tasks.iter().filter_map(|&task| dag.outputs(task).next()));
        let children = Vec::from_iter(tasks.iter().flat_map(|&task| dag.children(task).iter().take(4)).copied());
        prefetch(&files, |file| dag.file(file).bytes.to_bits() as usize ^ dag.readers[file.index()].len());
        prefetch(&files, |file| dag.readers[file.index()].first().map_or(0, |reader| reader.index()));
        prefetch(&children, |child| own(child) ^ instance.ready_time(child, 0.0).to_bits() as usize);
    }
}
