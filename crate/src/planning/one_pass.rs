//! Runs a scheduler that decides in one pass, and sees to it that its plan is not blocked by storage.

use std::sync::Arc;

use super::estimator::{Estimator, StoragePolicy, Subgraphs};
use super::{Outcome, PlanBuilder, Problem, Scheduler};
use crate::Result;
use crate::model::{Dag, Instance, NodeId, TaskId};
use crate::partition::Partition;
use crate::sim::{Plan, Run, settle};
use crate::text::paragraph;

/// Also gives the storage policy under which the plan was made, unless the plan is the fallback.
pub fn plan(scheduler: &dyn Scheduler, problem: Problem) -> Result<(Outcome, Option<StoragePolicy>)> {
    let Problem { instance, partition, .. } = problem;
    let subgraphs = partition.map(|partition| Arc::new(Subgraphs::new(instance, partition)));
    let mut estimator = Estimator::new(instance, scheduler.booking());
    let mut attempt = |policy| -> Result<_> {
        estimator.reset(subgraphs.clone(), policy);
        let mut builder = PlanBuilder::new(problem, &mut estimator);
        Ok((builder.build(scheduler)?, builder.estimator.decided().to_vec(), builder.notes))
    };
    let outcome = |(plan, run): (Plan, Run), mut notes: Vec<String>, policy| {
        notes.extend(partition.and_then(|partition| split_subgraphs(instance, partition, &plan)));
        let note = paragraph(notes);
        Ok((Outcome { plan, run, partition: partition.cloned(), note }, policy))
    };

    let (plan, _, notes) = attempt(StoragePolicy::None)?;
    let blockage = match settled(instance, plan) {
        Ok(ran) => return outcome(ran, notes, Some(StoragePolicy::None)),
        Err(blockage) => blockage,
    };
    let depth_first = depth_first_order(&instance.dag);
    for policy in [StoragePolicy::Live, StoragePolicy::Total, StoragePolicy::None] {
        let (plan, decided, mut notes) = attempt(policy)?;
        let orders = [plan.order.clone(), decided, depth_first.clone()];
        if let Some(ran) = orders.into_iter().find_map(|order| settled(instance, Plan { order, ..plan.clone() }).ok()) {
            notes.push("Its usual plan ran out of storage, so it planned again to spare storage.".into());
            return outcome(ran, notes, Some(policy));
        }
    }
    let gathered = |node| settled(instance, gathered_on(instance, node, depth_first.clone())).ok();
    let mut roomiest: Vec<_> = instance.cluster.nodes().collect();
    roomiest.sort_by(|&a, &b| instance.cluster.storage(b).total_cmp(&instance.cluster.storage(a)));
    let note = "Its own plans ran out of storage. This is a fallback: depth first, on one node where possible.";
    roomiest.into_iter().take(4).find_map(gathered).map_or(Err(blockage), |ran| outcome(ran, vec![note.into()], None))
}

fn settled(instance: &Instance, mut plan: Plan) -> Result<(Plan, Run)> {
    let run = settle(instance, &mut plan)?;
    Ok((plan, run))
}

/// Follows each result to its readers before it starts another branch, so that few files are alive at once.
fn depth_first_order(dag: &Dag) -> Vec<TaskId> {
    let (mut order, mut is_seen) = (Vec::with_capacity(dag.task_count()), vec![false; dag.task_count()]);
    for exit in dag.tasks().filter(|&task| dag.children(task).is_empty()) {
        let mut path = vec![(exit, dag.parents(exit).iter())];
        while let Some((task, parents)) = path.last_mut() {
            match parents.find(|parent| !std::mem::replace(&mut is_seen[parent.index()], true)) {
                Some(&parent) => path.push((parent, dag.parents(parent).iter())),
                None => {
                    order.push(*task);
                    path.pop();
                }
            }
        }
    }
    order
}

fn gathered_on(instance: &Instance, node: NodeId, order: Vec<TaskId>) -> Plan {
    let place = |task| {
        let elsewhere = instance.nodes_for(task).next().filter(|_| !instance.fits(task, node));
        instance.usual_placement(task, elsewhere.unwrap_or(node))
    };
    Plan { placements: instance.dag.tasks().map(place).collect(), order, ..Plan::default() }
}

/// Says so if `plan` has a subgraph on more than one node.
pub fn split_subgraphs(instance: &Instance, partition: &Partition, plan: &Plan) -> Option<String> {
    let (members, node) = (partition.members(&instance.dag), |task: &TaskId| plan.placements[task.index()].node);
    let is_split = |&part: &usize| members[part].iter().any(|task| node(task) != node(&members[part][0]));
    let first = (0..partition.count()).find(is_split)?;
    let id = &instance.dag.task(members[first][0]).id;
    Some(match (0..partition.count()).filter(is_split).count() {
        1 => format!("The subgraph of task \"{id}\" fits no one node, so it is split."),
        count => format!("{count} subgraphs, such as that of task \"{id}\", fit no one node, so they are split."),
    })
}
