use std::cmp::Reverse;

use super::{FAMILY, Ranking, in_rank_order};
use crate::Result;
use crate::heuristics::immediate::earliest_completion;
use crate::heuristics::{Cost, Heuristic, Mode};
use crate::method::Method;
use crate::model::{Instance, NodeId, TaskId};
use crate::planning::estimator::Booking;
use crate::planning::ranks::{mean_collection_time, mean_run_time, mean_transfer_time};
use crate::planning::{Choice, PlanBuilder, upward_ranks};

pub const CPOP: Heuristic = Heuristic {
    method: Method {
        name: "cpop",
        family: FAMILY,
        summary: "Keeps the critical path on the one node that runs it fastest, and puts every other task where it \
                  finishes earliest.",
        source: "Topcuoglu, Hariri and Wu (2002)",
        params: &[],
    },
    booking: Booking::INSERT,
    cost: Cost::EveryNode,
    mode: Mode::Batch(place),
};

fn place(builder: &mut PlanBuilder) -> Result<()> {
    let instance = builder.instance;
    let upward = upward_ranks(instance);
    let path = critical_path(instance, &upward);
    let mut priorities: Vec<_> = downward_ranks(instance).iter().zip(&upward).map(|(down, up)| down + up).collect();
    let mut is_critical = vec![false; upward.len()];
    let length = priorities.iter().copied().fold(0.0, f64::max);
    for task in &path {
        // They are equal but for rounding, which must not order them.
        (priorities[task.index()], is_critical[task.index()]) = (length, true);
    }
    let path_node = fastest_for(instance, &path);
    let ranking = Ranking { ranks: &priorities, measure: "Upward + downward rank", reason: "lies on the longest path" };
    in_rank_order(builder, &ranking, |builder, task| {
        let kept =
            is_critical[task.index()].then(|| builder.estimator.options_preferring(instance, task, path_node)[0]);
        match kept.filter(|slot| Some(slot.node()) == path_node) {
            Some(slot) => Choice { slot, reason: "runs the critical path fastest, and this task is on it" },
            None => builder.ask(task, earliest_completion),
        }
    });
    Ok(())
}

/// For each task, the costliest path from an entry to its start.
fn downward_ranks(instance: &Instance) -> Vec<f64> {
    let (dag, transfer_time) = (&*instance.dag, mean_transfer_time(instance));
    let mut ranks = vec![0.0_f64; dag.task_count()];
    for &task in &dag.topological {
        let finish = ranks[task.index()] + mean_run_time(instance, task);
        for edge in dag.out_edges(task).iter().map(|&edge| dag.edge(edge)) {
            ranks[edge.child.index()] = ranks[edge.child.index()].max(finish + transfer_time(edge));
        }
    }
    ranks
}

fn critical_path(instance: &Instance, upward: &[f64]) -> Vec<TaskId> {
    let (dag, transfer_time) = (&*instance.dag, mean_transfer_time(instance));
    let standing =
        |task: TaskId, before: f64| ((before + upward[task.index()]).to_bits(), Reverse(dag.position[task.index()]));
    let entry = dag.tasks().filter(|&task| dag.parents(task).is_empty()).max_by_key(|&task| standing(task, 0.0));
    let next = |&task: &TaskId| {
        let edges = dag.out_edges(task).iter().map(|&edge| dag.edge(edge));
        let longest = edges.max_by_key(|&edge| standing(edge.child, transfer_time(edge)))?;
        (transfer_time(longest) + upward[longest.child.index()] >= mean_collection_time(instance, task))
            .then_some(longest.child)
    };
    std::iter::successors(entry, next).collect()
}

/// The node that runs `path` and hands in its result soonest, of those that can take the most of it.
fn fastest_for(instance: &Instance, path: &[TaskId]) -> Option<NodeId> {
    instance.cluster.nodes().min_by_key(|&node| {
        let fitting = path.iter().filter(|&&task| instance.fits(task, node));
        let seconds =
            fitting.clone().fold(0.0, |sum, &task| sum + instance.run_time(task, instance.usual_placement(task, node)));
        let collection = path.last().map_or(0.0, |&last| instance.collection_time(last, node));
        (Reverse(fitting.count()), (seconds + collection).to_bits())
    })
}
