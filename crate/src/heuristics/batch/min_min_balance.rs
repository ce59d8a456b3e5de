use std::cmp::Reverse;

use super::{Batches, FAMILY, LEAST_COMPLETION, WINDOW};
use crate::Result;
use crate::heuristics::{Cost, Heuristic, Mode};
use crate::method::{Method, Param};
use crate::model::{Instance, NodeId, TaskId};
use crate::planning::decisions::TaskChoice;
use crate::planning::estimator::{Booking, Estimator, Slot};
use crate::planning::{Choice, PlanBuilder};

const MEMBERSHIP: Param = Param::number(
    "membership",
    "How far from the mean load towards the heaviest or lightest a node must be to count as heavy or light.",
    [0.0, 1.0],
    0.5,
);
const TRIALS: Param =
    Param::automatic("trials", "The most moves to try. Unless set, 1000, and fewer on large workflows.", [0.0, 1e6]);

pub const MIN_MIN_BALANCE: Heuristic = Heuristic {
    method: Method {
        name: "min-min-balance",
        family: FAMILY,
        summary: "Runs min-min, then moves tasks from heavily to lightly loaded nodes while the latest finish falls.",
        source: "Our reading of a published idea",
        params: &[MEMBERSHIP, TRIALS, WINDOW],
    },
    booking: Booking::APPEND,
    cost: Cost::Table,
    mode: Mode::Batch(place),
};

/// Unless `trials` is set, they may look at this many tasks, edges and nodes in all.
const EFFORT: usize = 50_000_000;

/// A task, with its subgraph if it has one, and where it might go.
struct Move {
    task: TaskId,
    to: NodeId,
}

fn place(builder: &mut PlanBuilder) -> Result<()> {
    Batches::new(&[LEAST_COMPLETION]).map(builder)?;
    let (instance, dag) = (builder.instance, &*builder.instance.dag);
    let size = dag.task_count() * instance.cluster.node_count() + dag.edge_count();
    let mut trials =
        builder.values.given(&TRIALS).map_or((EFFORT / size.max(1)).clamp(10, 1000), |trials| trials as usize);
    let order = builder.estimator.decided().to_vec();
    let first: Vec<_> = dag.tasks().map(|task| builder.estimator.placed(task).node()).collect();
    let mut nodes = first.clone();
    let mut estimator = builder.estimator.clone();
    'improving: loop {
        let ends = node_ends(instance, &estimator);
        let standing = latest_first(&ends);
        for Move { task, to } in moves(instance, &estimator, &ends, builder.values.number(&MEMBERSHIP)) {
            let Some(left) = trials.checked_sub(1) else { break };
            trials = left;
            let from = std::mem::replace(&mut nodes[task.index()], to);
            estimator.restart();
            for &task in &order {
                let slot = slot_on(instance, &mut estimator, task, nodes[task.index()]);
                estimator.commit(instance, task, slot);
            }
            if latest_first(&node_ends(instance, &estimator)) < standing {
                continue 'improving;
            }
            nodes[task.index()] = from;
        }
        break;
    }
    if nodes != first {
        let notes = std::mem::take(&mut builder.notes);
        builder.restart();
        builder.notes = notes;
        for (place, &task) in order.iter().enumerate() {
            let slot = slot_on(instance, builder.estimator, task, nodes[task.index()]);
            let is_moved = slot.node() != first[task.index()];
            let reason =
                if is_moved { "was lightly loaded, and took it from min-min's choice" } else { "was min-min's choice" };
            builder.commit(task, Choice { slot, reason }, || {
                TaskChoice::of_queue(dag, &order[place..], "is next in min-min's order")
            });
        }
    }
    Ok(())
}

fn slot_on(instance: &Instance, estimator: &mut Estimator, task: TaskId, node: NodeId) -> Slot {
    let options = estimator.options_preferring(instance, task, Some(node));
    *options.iter().min_by_key(|slot| slot.completion.to_bits()).expect("a task has an option")
}

/// By node, its last planned completion.
fn node_ends(instance: &Instance, estimator: &Estimator) -> Vec<f64> {
    let mut ends = vec![0.0_f64; instance.cluster.node_count()];
    for &task in estimator.decided() {
        let end = &mut ends[estimator.placed(task).node().index()];
        *end = end.max(estimator.done_at(instance, task));
    }
    ends
}

/// Compared in this order, a move also counts if it relieves one of two nodes that end last together.
fn latest_first(ends: &[f64]) -> Vec<f64> {
    let mut sorted = ends.to_vec();
    sorted.sort_by(|a, b| b.total_cmp(a));
    sorted
}

/// Moves from heavy to light nodes that look like a gain: from the heaviest node first, and the best of those first.
fn moves(instance: &Instance, estimator: &Estimator, ends: &[f64], membership: f64) -> Vec<Move> {
    let (least, most) =
        ends.iter().fold((f64::INFINITY, 0.0_f64), |(least, most), &end| (least.min(end), most.max(end)));
    let mean = ends.iter().sum::<f64>() / ends.len() as f64;
    // A node is wholly medium at the mean, and from there grows linearly into heavy or light.
    let is_like = |extreme: f64, node: NodeId| (ends[node.index()] - mean) / (extreme - mean) >= membership;
    let light: Vec<_> = instance.cluster.nodes().filter(|&node| is_like(least, node)).collect();
    let mut is_seen = vec![false; instance.dag.task_count()];
    let mut found = Vec::new();
    for &task in estimator.decided() {
        let (from, subgraphs) = (estimator.placed(task).node(), estimator.subgraphs());
        let part = subgraphs.map_or(task.index(), |all| all.partition.part_of(task));
        if std::mem::replace(&mut is_seen[part], true) || !is_like(most, from) {
            continue;
        }
        let load = |node| {
            let rest = subgraphs.map_or(0.0, |all| all.rest(instance, task, node));
            (instance.core_seconds(task, node) + rest) / f64::from(instance.cluster.node(node).cores)
        };
        let pair_end = |to: NodeId| (ends[from.index()] - load(from)).max(ends[to.index()] + load(to));
        let open = light.iter().copied().filter(|&to| instance.fits(task, to));
        if let Some(to) = open.min_by_key(|&to| pair_end(to).to_bits()).filter(|&to| pair_end(to) < ends[from.index()])
        {
            found.push(((Reverse(ends[from.index()].to_bits()), pair_end(to).to_bits()), Move { task, to }));
        }
    }
    found.sort_by_key(|&(promise, _)| promise);
    found.into_iter().map(|(_, found)| found).collect()
}
