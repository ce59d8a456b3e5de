//! A workflow as the page draws it. A half-finished one has a view too.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap};

use serde::Serialize;
use tsify::Tsify;

use super::arrays::{Float64Array, Uint32Array};
use crate::model::{Dag, Numbering, Workflow};

/// The graph writes run times on the boxes of so many tasks at most.
const MOST_ANNOTATED: usize = 20;

/// Tasks are known by their place in `ids`, here and in every other view.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Tsify)]
pub struct WorkflowView {
    pub name: String,
    pub ids: Vec<String>,
    /// The distinct categories, in order of appearance.
    pub category_names: Vec<String>,
    /// By task, its place in `category_names`.
    pub categories: Uint32Array,
    pub work: Float64Array,
    /// In a workflow that is small enough to show them, the tasks that have run times of their own, with those by node.
    pub run_times: BTreeMap<u32, BTreeMap<String, Option<f64>>>,
    /// The places of the pinned tasks, each with its node's id.
    pub pins: BTreeMap<u32, String>,
    /// Edges are sorted by child, then parent. Repeats are merged, and one with an unknown end is left out.
    pub edge_parents: Uint32Array,
    pub edge_children: Uint32Array,
    pub edge_bytes: Float64Array,
}

impl WorkflowView {
    /// `dag` is the same workflow, if it is sound.
    pub fn new(workflow: &Workflow, dag: Option<&Dag>) -> Self {
        let tasks = &workflow.tasks;
        let mut category_names = Vec::new();
        let mut numbers = HashMap::new();
        let categories = tasks.iter().map(|task| {
            *numbers.entry(&task.category).or_insert_with(|| {
                category_names.push(task.category.clone());
                category_names.len() as u32 - 1
            })
        });
        let categories = categories.collect();
        let edges: Cow<[_]> =
            dag.map_or_else(|| Numbering::new(workflow).merged_edges().0.into(), |dag| (&dag.edges).into());
        let timed = (0..).zip(tasks).filter(|(_, task)| tasks.len() <= MOST_ANNOTATED && !task.run_times.is_empty());
        Self {
            name: workflow.name.clone(),
            ids: tasks.iter().map(|task| task.id.clone()).collect(),
            category_names,
            categories,
            work: tasks.iter().map(|task| task.work).collect(),
            run_times: timed.map(|(place, task)| (place, task.run_times.clone())).collect(),
            pins: (0..).zip(tasks).filter_map(|(place, task)| Some((place, task.pin.clone()?))).collect(),
            edge_parents: edges.iter().map(|edge| edge.parent.index() as u32).collect(),
            edge_children: edges.iter().map(|edge| edge.child.index() as u32).collect(),
            edge_bytes: edges.iter().map(|edge| edge.bytes).collect(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Edge;
    use crate::testing::workflow;

    #[test]
    fn a_faulty_workflow_keeps_every_edge_that_can_be_drawn() {
        let mut faulty = workflow(&[("a", 1.0), ("b", -2.0)], &[("a", "b", 5.0), ("b", "a", 7.0), ("ghost", "a", 0.0)]);
        faulty.edges.push(Edge::new("a", "b", vec!["a-b".into(), "unwritten".into()]));
        let view = WorkflowView::new(&faulty, None);
        assert_eq!(view.work.0, [1.0, -2.0]);
        assert_eq!((view.edge_parents.0, view.edge_children.0), (vec![1, 0], vec![0, 1]));
        assert_eq!(view.edge_bytes.0, [7.0, 5.0]);
    }
}
