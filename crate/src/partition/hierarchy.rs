//! The partitions among which the agent chooses. No one granularity, or way of joining, suits every scenario.

use std::cmp::Reverse;

use super::Partition;
use super::joining::{Joiner, Piece};
use super::merge_work::{NEARLY_NOTHING, joiner, shared_bytes};
use crate::model::{Dag, EdgeId, Instance};

/// The share of a task's size in a community that comes from its work. The rest comes from its edges' bytes.
const WORK_SHARE: f64 = 0.3;

/// From single tasks to the whole workflow, in 26 partitions at most.
pub fn granularities(instance: &Instance) -> Vec<Partition> {
    let dag = &*instance.dag;
    let mut partitions = capped(dag);
    // A cap cuts through heavy data, so these have none: they stop where a join saves little beside what the network
    // can move during the shortest run.
    partitions.extend(joiner(dag).snapshots(halvings(4.0 * bytes_a_run(instance) / dag.total_work())));
    partitions.extend(communities(dag, halvings(16.0)));
    partitions.push(Partition::from_labels(dag, |_| ()));
    finest_first(partitions)
}

/// Those, and up to eight in which light subgraphs have joined the neighbours that their data comes from or goes to.
/// One more partition costs a trained agent one pass, but would take many episodes from an agent in training.
pub fn more_granularities(instance: &Instance) -> Vec<Partition> {
    let (dag, mut partitions) = (&*instance.dag, granularities(instance));
    let score = |bytes: f64, a: &Piece, b: &Piece| bytes / a.work.min(b.work).max(NEARLY_NOTHING);
    let joiner = Joiner::new(dag, |edge| shared_bytes(dag, edge), score);
    partitions.extend(joiner.snapshots(halvings(32.0 * bytes_a_run(instance) / dag.total_work())));
    finest_first(partitions)
}

/// What the network can move during the shortest run.
fn bytes_a_run(instance: &Instance) -> f64 {
    instance.bounds().lower_bound / instance.cluster.mean_transfer_cost().1
}

fn finest_first(mut partitions: Vec<Partition>) -> Vec<Partition> {
    partitions.sort_by_key(|partition| Reverse(partition.count()));
    partitions.dedup();
    partitions
}

fn halvings(first: f64) -> impl Iterator<Item = f64> {
    (0..8).map(move |step| first / f64::from(1 << step))
}

/// Single tasks, then `merge-work` under caps of 1/256, 1/128, … 1/2 of all work, without repeats. Each partition
/// joins subgraphs of the one before, and only those that an edge connects.
pub(super) fn capped(dag: &Dag) -> Vec<Partition> {
    let mut joiner = joiner(dag);
    let mut levels = vec![Partition::singletons(dag)];
    for halvings in (1..=8).rev() {
        if joiner.join_under(joiner.total_work() / f64::from(1 << halvings), 1) {
            levels.push(joiner.partition());
        }
    }
    levels
}

/// Joins the pairs that exchange the most times what their sizes would lead one to expect, as modularity does, down to
/// each of the falling `resolutions`. A hub then joins last, where `merge-work` would have it swallow its neighbours.
pub(super) fn communities(dag: &Dag, resolutions: impl Iterator<Item = f64>) -> Vec<Partition> {
    let bytes: Vec<_> = (0..dag.edge_count()).map(|edge| shared_bytes(dag, EdgeId::new(edge))).collect();
    let (both_ends, work) = (2.0 * bytes.iter().sum::<f64>().max(NEARLY_NOTHING), dag.total_work().max(NEARLY_NOTHING));
    let mut sizes: Vec<_> = dag.work.iter().map(|own| WORK_SHARE * own / work + NEARLY_NOTHING).collect();
    for (edge, bytes) in dag.edges.iter().zip(&bytes) {
        for end in [edge.parent, edge.child] {
            sizes[end.index()] += (1.0 - WORK_SHARE) * bytes / both_ends;
        }
    }
    let score = |bytes: f64, a: &Piece, b: &Piece| bytes / both_ends / (a.work * b.work);
    Joiner::new(dag, |edge| bytes[edge.index()], score).with_sizes(&sizes).snapshots(resolutions)
}
