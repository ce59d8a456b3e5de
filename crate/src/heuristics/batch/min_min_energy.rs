use super::{Batches, FAMILY, LEAST_COMPLETION, WINDOW};
use crate::Result;
use crate::heuristics::{Cost, Heuristic, Mode};
use crate::method::{Method, Param};
use crate::model::{Instance, TaskId};
use crate::planning::decisions::Column;
use crate::planning::estimator::{Booking, Slot};
use crate::planning::{Choice, PlanBuilder};

const DEADLINE: Param =
    Param::automatic("deadline", "Seconds by which the workflow must end. Unless set, slack decides.", [0.0, 1e12]);
const SLACK: Param = Param::number(
    "slack",
    "Without a deadline, how much later than min-min it may end: 0.25 is a quarter.",
    [0.0, 100.0],
    0.25,
);

pub const MIN_MIN_ENERGY: Heuristic = Heuristic {
    method: Method {
        name: "min-min-energy",
        family: FAMILY,
        summary: "Places the shortest ready task on the node that adds the least energy and still meets the deadline.",
        source: "Our reading of a published idea",
        params: &[DEADLINE, SLACK, WINDOW],
    },
    booking: Booking::APPEND,
    cost: Cost::Table,
    mode: Mode::Batch(place),
};

/// Short tasks can fill the frugal nodes until the long ones are late. The plan is then made again to an earlier aim.
const AIMS: [f64; 5] = [1.0, 0.75, 0.5, 0.25, 0.0];

fn place(builder: &mut PlanBuilder) -> Result<()> {
    let (instance, batches) = (builder.instance, Batches::new(&[LEAST_COMPLETION]));
    if instance.platform().nodes.iter().all(|node| node.busy_power.unwrap_or(node.idle_power) == 0.0) {
        builder.notes.push("No node states its power, so this is the plan of min-min.".into());
        return batches.map(builder);
    }
    batches.map(builder)?;
    let (quickest, unavoidable) = (builder.estimator.end(instance), late_tasks(builder));
    let deadline = builder.values.given(&DEADLINE).unwrap_or(quickest * (1.0 + builder.values.number(&SLACK)));
    let latest = latest_finishes(instance, deadline);
    for aim in AIMS {
        builder.restart();
        let mut in_use = vec![None; instance.cluster.node_count()];
        batches.map_with(builder, |builder, task| {
            let choice = most_frugal(builder, task, aim * latest[task.index()], &in_use);
            let span = &mut in_use[choice.slot.node().index()];
            *span = Some(widened(*span, &choice.slot));
            choice
        });
        if builder.estimator.end(instance) <= deadline && late_tasks(builder) <= unavoidable {
            return Ok(());
        }
    }
    builder.notes.push("It found no plan that meets the deadline, so this is the plan of min-min.".into());
    Ok(())
}

fn late_tasks(builder: &PlanBuilder) -> usize {
    let is_late = |&task: &TaskId| builder.estimator.placed(task).finish > builder.instance.demand(task).deadline;
    builder.instance.dag.tasks().filter(is_late).count()
}

/// By task, when it must finish if it and all that follows it are to be in time, each on its fastest node.
fn latest_finishes(instance: &Instance, deadline: f64) -> Vec<f64> {
    let dag = &*instance.dag;
    let mut latest: Vec<_> = dag.tasks().map(|task| instance.demand(task).deadline.min(deadline)).collect();
    for &task in dag.topological.iter().rev() {
        let times = instance.nodes_for(task).map(|node| instance.run_time(task, instance.usual_placement(task, node)));
        let start = latest[task.index()] - times.fold(f64::INFINITY, f64::min);
        dag.parents(task).iter().for_each(|parent| latest[parent.index()] = latest[parent.index()].min(start));
    }
    latest
}

/// `in_use` has each node's first start and last finish so far.
fn most_frugal(builder: &mut PlanBuilder, task: TaskId, latest: f64, in_use: &[Option<[f64; 2]>]) -> Choice {
    let instance = builder.instance;
    let energy = |slot: &Slot| {
        let (node, span) = (instance.cluster.node(slot.node()), in_use[slot.node().index()]);
        let length = |[from, until]: [f64; 2]| until - from;
        let load = instance.core_seconds(task, slot.node()) / f64::from(node.cores);
        let longer = length(widened(span, slot)) - span.map_or(0.0, length);
        node.idle_power * longer + (node.busy_power.unwrap_or(node.idle_power) - node.idle_power) * load
    };
    let is_in_time = |slot: &Slot| latest > 0.0 && slot.completion <= latest;
    builder.show(task, Column::joules("Added energy"), energy);
    let slot = builder
        .estimator
        .best_by(instance, task, |slot| (if is_in_time(slot) { energy(slot) } else { f64::INFINITY }, slot.completion));
    let reason = if is_in_time(&slot) {
        "adds the least energy of those that are in time"
    } else {
        "completes it earliest, and none is in time"
    };
    Choice { slot, reason }
}

fn widened(span: Option<[f64; 2]>, slot: &Slot) -> [f64; 2] {
    span.map_or([slot.start, slot.finish], |[from, until]| [from.min(slot.start), until.max(slot.finish)])
}
