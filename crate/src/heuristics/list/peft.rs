use ndarray::Array2;

use super::{FAMILY, Ranking, in_rank_order};
use crate::heuristics::{Cost, Heuristic, Mode};
use crate::method::Method;
use crate::model::{Instance, TaskId};
use crate::planning::decisions::Column;
use crate::planning::estimator::{Booking, Slot};
use crate::planning::ranks::{mean_over_nodes, mean_transfer_time};
use crate::planning::{Choice, PlanBuilder};
use crate::{Error, Result};

pub const PEFT: Heuristic = Heuristic {
    method: Method {
        name: "peft",
        family: FAMILY,
        summary: "Looks ahead with a table of the least time that must follow each task on each node, and puts it \
                  where its finish plus that time is least.",
        source: "Arabnejad and Barbosa (2014)",
        params: &[],
    },
    booking: Booking::INSERT,
    cost: Cost::EveryNode,
    mode: Mode::Batch(place),
};

/// 400 MB of table.
const MOST_COSTS: usize = 50_000_000;

fn place(builder: &mut PlanBuilder) -> Result<()> {
    let instance = builder.instance;
    let costs = optimistic_costs(instance)?;
    let mean = |task: TaskId| mean_over_nodes(instance, task, |node| costs[[task.index(), node.index()]]);
    let ranks: Vec<_> = instance.dag.tasks().map(mean).collect();
    let ranking =
        Ranking { ranks: &ranks, measure: "Mean optimistic cost", reason: "has the most time still to follow it" };
    in_rank_order(builder, &ranking, |builder, task| {
        // The completion and the optimistic cost both count the collection of its results.
        let outlook = |slot: &Slot| {
            slot.completion - instance.collection_time(task, slot.node()) + costs[[task.index(), slot.node().index()]]
        };
        builder.show(task, Column::seconds("Finish + optimistic cost"), outlook);
        let slot = builder.estimator.best_by(instance, task, outlook);
        Choice { slot, reason: "gives the least sum of its finish and the time that must follow" }
    });
    Ok(())
}

/// By task and node, the least time from the task's finish there to the end, if no node were ever busy.
/// O((tasks + edges) × nodes).
fn optimistic_costs(instance: &Instance) -> Result<Array2<f64>> {
    let (dag, transfer_time) = (&*instance.dag, mean_transfer_time(instance));
    let (tasks, nodes) = (dag.task_count(), instance.cluster.node_count());
    if tasks * nodes > MOST_COSTS {
        return Err(Error::new(format!("peft: {tasks} tasks × {nodes} nodes are more than its limit of {MOST_COSTS}")));
    }
    let (mut costs, mut from_start) = (Array2::<f64>::zeros((tasks, nodes)), vec![0.0; nodes]);
    for &task in dag.topological.iter().rev() {
        from_start.fill(f64::INFINITY);
        for node in instance.nodes_for(task) {
            let cost = &mut costs[[task.index(), node.index()]];
            *cost = cost.max(instance.collection_time(task, node));
            from_start[node.index()] = instance.run_time(task, instance.usual_placement(task, node)) + *cost;
        }
        let least = from_start.iter().copied().fold(f64::INFINITY, f64::min);
        for edge in dag.in_edges(task).map(|edge| dag.edge(edge)) {
            let elsewhere = least + transfer_time(edge);
            for (cost, here) in costs.row_mut(edge.parent.index()).iter_mut().zip(&from_start) {
                *cost = cost.max(here.min(elsewhere));
            }
        }
    }
    Ok(costs)
}
