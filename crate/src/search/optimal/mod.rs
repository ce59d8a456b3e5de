//! `optimal`: branch and bound over every strict plan.
//!
//! Any schedule, with its tasks taken in order of start, gives a strict plan that is no longer. So it is enough to append
//! tasks to nodes, and only in order of start. `tables` has the times, `partial` a plan in the making with its lower
//! bound, and this file walks the tree.

mod partial;
mod tables;
#[cfg(test)]
mod tests;

use crate::method::{Method, Param};
use crate::model::Instance;
use crate::partition::Partition;
use crate::planning::{
    Budget, Curve, PlanBuilder, Planned, Point, Problem, Scheduler, Stepper, plan_by_steps, split_subgraphs,
};
use crate::sim::{Plan, settle};
use crate::text::paragraph;
use crate::{Result, heuristics, units};
use partial::{Branch, Partial};
use tables::Tables;

pub const PARTIAL_PLANS: Param =
    Param::whole("evaluations", "How many partial plans it may look at.", [1, 1_000_000_000], 2_000_000);
const START: Param =
    Param::choice("start", "The first plan to beat: the best heuristic's, or a random one.", &["best", "random"]);

const METHOD: Method = Method {
    name: "optimal",
    family: "Exact",
    summary: "Branch and bound: rules out every shorter plan, for about a dozen tasks on the ideal network. If its budget \
              ends first, it says how far off it may be.",
    source: "Land and Doig (1960), on plans in order of start",
    params: &[PARTIAL_PLANS, START],
};

/// Past these, no budget would end the search, and one evaluation would be slow.
const MOST_TASKS: usize = 40;
const MOST_NODES: usize = 16;
const EVALUATIONS_A_STEP: u64 = 2000;
/// Sums in another order differ by less than this share.
const ROUNDING: f64 = 1e-9;

pub struct Optimal;

impl Scheduler for Optimal {
    fn method(&self) -> &Method {
        &METHOD
    }

    fn plan(&self, builder: &mut PlanBuilder) -> Result<()> {
        plan_by_steps(builder, &PARTIAL_PLANS, |problem| Ok(Box::new(BranchAndBound::start(problem)?)))
    }
}

pub struct BranchAndBound {
    /// Absent if the instance is too large to search.
    partial: Option<Partial>,
    /// For each task placed and for the next, the branches not yet taken, with the most promising last.
    open: Vec<Vec<Branch>>,
    best: Plan,
    makespan: f64,
    /// Whose plan `best` is, until the search has found a better one.
    author: Option<&'static str>,
    /// Why the end of the search would prove nothing.
    doubt: Option<String>,
    /// The heuristics that the budget left no time for.
    omission: Option<String>,
    partition: Option<Partition>,
    evaluations: u64,
}

impl BranchAndBound {
    pub fn start(problem: Problem) -> Result<Self> {
        let Problem { instance, values, partition, .. } = problem;
        let (names, omission) = match values.choice(&START) {
            "random" => (vec!["random"], None),
            _ => heuristics::affordable(instance, problem.seconds),
        };
        let known = heuristics::known_plans(problem, &names)?.into_iter();
        let first = known.map(|(name, made)| (name, made.plan, made.run.measures.makespan));
        let (author, best, makespan) = first.min_by(|a, b| a.2.total_cmp(&b.2)).expect("there is at least one");

        let is_small = instance.dag.task_count() <= MOST_TASKS && instance.cluster.node_count() <= MOST_NODES;
        let partial = is_small.then(|| Partial::new(Tables::new(instance, partition)));
        let doubt = match &partial {
            Some(partial) => partial.tables.omission.map(|omission| format!("it does not allow for {omission}")),
            None => Some(format!("it searches only up to {MOST_TASKS} tasks and {MOST_NODES} nodes")),
        };
        let open = partial.iter().map(|partial| partial.branches(0.0)).collect();
        let partition = partition.cloned();
        Ok(Self { partial, open, best, makespan, author: Some(author), doubt, omission, partition, evaluations: 0 })
    }

    #[cfg(any(test, feature = "page"))]
    pub fn makespan(&self) -> f64 {
        self.makespan
    }

    /// No plan is shorter than this.
    pub fn bound(&self, instance: &Instance) -> f64 {
        let searched = self.open.iter().flatten().map(|branch| branch.bound).fold(self.makespan, f64::min);
        let general = instance.bounds().lower_bound.min(self.makespan);
        if self.doubt.is_some() { general } else { general.max(searched) }
    }

    pub fn is_proven(&self, instance: &Instance) -> bool {
        !self.would_gain(self.bound(instance))
    }

    /// Why its plan may not be the shortest.
    pub fn caveat(&self, instance: &Instance) -> Option<&str> {
        (!self.is_proven(instance)).then(|| self.doubt.as_deref().unwrap_or("its budget ended first"))
    }

    fn would_gain(&self, makespan: f64) -> bool {
        makespan < self.makespan * (1.0 - ROUNDING)
    }

    /// Takes the next branch, or goes back from a partial plan that has none left.
    fn visit(&mut self, instance: &Instance) {
        let (Some(partial), Some(branches)) = (&mut self.partial, self.open.last_mut()) else { return };
        let Some(branch) = branches.pop() else {
            self.open.pop();
            return partial.take_back();
        };
        let to_beat = self.makespan * (1.0 - ROUNDING);
        if branch.bound >= to_beat {
            return;
        }
        self.evaluations += 1;
        partial.append(branch);
        let bound = partial.lower_bound(to_beat).max(branch.bound);
        if bound < to_beat && !partial.is_whole() {
            return self.open.push(partial.branches(bound));
        }
        let plan = (bound < to_beat).then(|| partial.plan());
        partial.take_back();
        if let Some(plan) = plan {
            self.try_plan(instance, plan, bound);
        }
    }

    /// Only the simulator says what a plan is worth.
    fn try_plan(&mut self, instance: &Instance, mut plan: Plan, expected: f64) {
        let makespan = settle(instance, &mut plan).map_or(f64::INFINITY, |run| run.measures.makespan);
        if makespan > expected * (1.0 + ROUNDING) {
            self.doubt.get_or_insert_with(|| "its times are not those of the simulator here".to_owned());
        }
        if self.would_gain(makespan) {
            (self.best, self.makespan, self.author) = (plan, makespan, None);
        }
    }

    fn verdict(&self, instance: &Instance) -> String {
        let whole = if self.partition.is_some() { " that keeps the subgraphs whole" } else { "" };
        let chosen = if instance.selection.is_some() { " on the chosen machines" } else { "" };
        let none = format!("no plan{whole}{chosen}");
        let Some(caveat) = self.caveat(instance) else {
            return format!("Proven optimal: without replicas or disturbances, {none} is shorter.");
        };
        let whose = self.author.map(|name| format!(" This is the plan of {name}.")).unwrap_or_default();
        let bound = units::duration(self.bound(instance));
        format!("Not proven optimal, as {caveat}: {none} is shorter than {bound}.{whose}")
    }
}

impl Stepper for BranchAndBound {
    fn step(&mut self, instance: &Instance, budget: &Budget, curve: &mut Curve) -> Result<bool> {
        if curve.points.is_empty() {
            curve.push(Point::new(0, self.makespan, self.makespan));
        }
        let end = self.evaluations + EVALUATIONS_A_STEP.min(budget.left(self.evaluations));
        while self.evaluations < end && !self.open.is_empty() {
            self.visit(instance);
        }
        curve.push(Point::new(self.evaluations, self.makespan, self.makespan));
        Ok(!self.open.is_empty() && !self.is_proven(instance))
    }

    fn count(&self) -> u64 {
        self.evaluations
    }

    fn best(&self, instance: &Instance) -> Planned {
        let split = self.partition.as_ref().and_then(|partition| split_subgraphs(instance, partition, &self.best));
        let note = paragraph([self.verdict(instance)].into_iter().chain(split).chain(self.omission.clone()));
        Planned { plan: self.best.clone(), partition: self.partition.clone(), note }
    }
}
