//! What fits in a budget of seconds. A heuristic cannot be broken off, so its time is foretold from the instance's size.

use super::{ALL, baselines};
use crate::model::Instance;

/// Of a budget, the share that may go to the heuristics after HEFT.
const SHARE: f64 = 0.5;
/// Generous seconds for a task or an edge: to simulate it, to estimate it on a node, the same with links booked, and
/// to take it through the agent's partitions.
const SIMULATING: f64 = 0.5e-6;
const ESTIMATING: f64 = 50e-9;
const BOOKING: f64 = 130e-9;
const PARTITIONING: f64 = 6e-6;
/// Searching a class takes about as long as trying this many nodes.
const NODES_A_CLASS: f64 = 25.0;

/// What a heuristic does to place a task.
#[derive(Clone, Copy)]
pub enum Cost {
    /// It tries the few nodes of each class that could be best, without or with booking the links.
    ByClass,
    BookingByClass,
    EveryNode,
    /// It also compares the ready tasks, in a table of tasks by nodes.
    Table,
}

/// About how long each kind of work takes on an instance.
pub struct Effort<'a>(pub &'a Instance);

impl Effort<'_> {
    /// To make a heuristic's plan, and to simulate it both ways.
    pub fn heuristic(&self, name: &str) -> f64 {
        let on_every_node = ESTIMATING * self.size() * self.nodes();
        let planning = match ALL.iter().find(|one| one.method.name == name).map(|one| one.cost) {
            Some(Cost::ByClass) => ESTIMATING * self.size() * self.nodes_tried(),
            Some(Cost::BookingByClass) => self.booking(),
            Some(Cost::Table) => on_every_node + super::batch::seconds_for_table(self.0),
            Some(Cost::EveryNode) | None => on_every_node,
        };
        planning + self.simulations(2.0)
    }

    /// Beyond HEFT, for a search to set itself up and take its first step.
    pub fn least_search(&self) -> f64 {
        ESTIMATING * self.0.dag.task_count() as f64 * self.nodes() + self.simulations(6.0)
    }

    /// The same for a training, whose first step is an episode.
    pub fn least_training(&self) -> f64 {
        PARTITIONING * self.size() + 2.0 * self.booking() + self.simulations(6.0)
    }

    fn size(&self) -> f64 {
        (self.0.dag.task_count() + self.0.dag.edge_count()) as f64
    }

    fn nodes(&self) -> f64 {
        self.0.cluster.node_count() as f64
    }

    fn nodes_tried(&self) -> f64 {
        self.0.classes().map_or(self.nodes(), |classes| self.nodes().min(NODES_A_CLASS * classes.firsts.len() as f64))
    }

    fn booking(&self) -> f64 {
        BOOKING * self.size() * self.nodes_tried()
    }

    /// The more links are busy together, the more an event takes.
    fn simulations(&self, count: f64) -> f64 {
        let sharing = if self.0.cluster.is_shared() { self.nodes().min(128.0) / 24.0 } else { 0.0 };
        count * SIMULATING * self.size() * (1.0 + sharing)
    }
}

/// The [`baselines`] that there is time to start from, with HEFT first, and a note if that is not all of them.
pub fn affordable(instance: &Instance, seconds: Option<f64>) -> (Vec<&'static str>, Option<String>) {
    let (effort, mut left) = (Effort(instance), SHARE * seconds.unwrap_or(f64::INFINITY));
    let (kept, skipped): (Vec<_>, Vec<_>) = baselines(instance).iter().partition(|&&name| {
        let cost = if name == "heft" { 0.0 } else { effort.heuristic(name) + effort.simulations(3.0) };
        let fits = cost <= left;
        left -= if fits { cost } else { 0.0 };
        fits
    });
    (kept, (!skipped.is_empty()).then(|| format!("Its budget left no time to start from {}.", skipped.join(", "))))
}
