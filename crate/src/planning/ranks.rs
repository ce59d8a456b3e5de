//! Ranks of tasks, at mean run times and transfer times.

use std::cmp::Reverse;

use crate::model::{Dependency, Instance, NodeId, TaskId};

/// For each task, the costliest path from its start to the end of the run, with run times and transfers at their means.
pub fn upward_ranks(instance: &Instance) -> Vec<f64> {
    ranks_with(instance, mean_transfer_time(instance))
}

pub fn ranks_with(instance: &Instance, edge_cost: impl Fn(Dependency) -> f64) -> Vec<f64> {
    let queueing = instance.engine().map_or(0.0, |engine| engine.dispatch + engine.queue_delay);
    instance.dag.ranks_to_end(
        |task| mean_run_time(instance, task) + queueing,
        edge_cost,
        |task| mean_collection_time(instance, task),
    )
}

/// Highest rank first, and never a child before its parent.
pub fn by_rank(instance: &Instance, ranks: &[f64]) -> Vec<TaskId> {
    instance.dag.order_by_rising(|task| Reverse(without_rounding(ranks[task.index()])))
}

/// Ranks that differ only by rounding are a tie, which goes by topological position.
pub(super) fn without_rounding(rank: f64) -> u64 {
    (rank.to_bits() + (1 << 15)) >> 16
}

pub fn mean_run_time(instance: &Instance, task: TaskId) -> f64 {
    mean_over_nodes(instance, task, |node| instance.run_time(task, instance.usual_placement(task, node)))
}

pub fn mean_collection_time(instance: &Instance, task: TaskId) -> f64 {
    instance
        .cluster
        .output_node
        .map_or(0.0, |_| mean_over_nodes(instance, task, |node| instance.collection_time(task, node)))
}

/// Over the nodes that `task` may run on. `figure` must be the same for all nodes of a class.
pub fn mean_over_nodes(instance: &Instance, task: TaskId, figure: impl Fn(NodeId) -> f64) -> f64 {
    let add = |(sum, count), (node, nodes): (NodeId, f64)| (sum + nodes * figure(node), count + nodes);
    let (sum, count) = instance.representatives_for(task).fold((0.0, 0.0), add);
    sum / count
}

/// An edge's time, over pairs of different nodes.
pub fn mean_transfer_time(instance: &Instance) -> impl Fn(Dependency) -> f64 + use<> {
    let (latency, per_byte) = instance.cluster.mean_transfer_cost();
    move |edge| latency + edge.bytes * per_byte
}
