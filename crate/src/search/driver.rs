//! Steps a search: it advances the stage, keeps the curve, and says whose plan the result is.

use super::candidate::Candidate;
use super::context::{Fitness, SearchContext};
use super::space::Space;
use super::start;
use super::start::Start;
use crate::Result;
use crate::method::{Method, Param, Values};
use crate::model::Instance;
use crate::partition::Partition;
use crate::planning::objective::Objective;
use crate::planning::{
    Budget, Curve, PlanBuilder, Planned, Point, Problem, Scheduler, Stepper, plan_by_steps, split_subgraphs,
};
use crate::random::Random;
use crate::text::paragraph;

pub const EVALUATIONS: Param = Param::whole(
    "evaluations",
    "How many plans it may try. On independent tasks, a move for each task counts as one.",
    [1, 1_000_000_000],
    50_000,
);

/// A step simulates about this many tasks and edges, which takes a few milliseconds.
const STEP_SIZE: usize = 100_000;
/// So that even a small budget draws a curve.
const LEAST_STEPS: u64 = 100;

/// One way of searching.
pub trait Strategy {
    /// Goes on by at most one evaluation. `spent` is the share of the budget that is gone. Returns a label for the
    /// curve if it has just handed over to another stage.
    fn advance(&mut self, context: &mut SearchContext, start: &Start, spent: f64) -> Option<&'static str>;

    /// The plan that it is working from, evaluated.
    fn in_hand(&mut self, context: &mut SearchContext) -> &Candidate;
}

/// What a method is made of.
#[derive(Clone, Copy)]
pub struct Recipe {
    /// Without one, it steers by the smoothed objective.
    pub fitness: Option<fn(&Space, Values) -> Fitness>,
    pub strategy: fn(&SearchContext, &Start, Values) -> Result<Box<dyn Strategy>>,
}

pub struct Search {
    context: SearchContext,
    start: Start,
    strategy: Box<dyn Strategy>,
    partition: Option<Partition>,
    has_improved: bool,
    /// What the budget left no time for.
    omission: Option<String>,
}

pub struct Metaheuristic {
    pub method: Method,
    pub(super) recipe: Recipe,
}

impl Scheduler for Metaheuristic {
    fn method(&self) -> &Method {
        &self.method
    }

    fn plan(&self, builder: &mut PlanBuilder) -> Result<()> {
        plan_by_steps(builder, &EVALUATIONS, |problem| Ok(Box::new(self.start(problem)?)))
    }
}

impl Metaheuristic {
    pub fn start(&self, problem: Problem) -> Result<Search> {
        let Problem { instance, values, seed, partition, earlier, .. } = problem;
        let space = Space::new(instance, partition)?;
        let (heuristic_plans, omission) = start::heuristic_plans(problem)?;
        let objective = Objective::new(values, heuristic_plans[0].1.run.measures)?;
        let fitness = self.recipe.fitness.map(|make| make(&space, values));
        let mut context = SearchContext::new(space, objective, fitness, Random::new(seed));
        let mut start = Start::new(&mut context, heuristic_plans, values);
        if let Some(plan) = earlier.cloned() {
            start.admit(&mut context, Some("the run so far"), plan);
            start.initial.sort_by(|a, b| a.fitness[0].total_cmp(&b.fitness[0]));
        }
        let strategy = (self.recipe.strategy)(&context, &start, values)?;
        Ok(Search { context, start, strategy, partition: partition.cloned(), has_improved: false, omission })
    }
}

impl Search {
    fn evaluations_in_a_step(&self, budget: &Budget) -> u64 {
        let dag = self.context.space.dag();
        // Closing a step takes up to three runs, which is as much as many evaluations by loads.
        let least = if self.context.lanes.is_some() { 16 } else { 3 };
        let by_size = (STEP_SIZE / (dag.task_count() + dag.edge_count())).clamp(least, 1000) as u64;
        by_size.min(budget.limit.div_ceil(LEAST_STEPS)).min(budget.left(self.count()))
    }

    fn plot(&mut self, curve: &mut Curve) {
        let (best, current) =
            (self.context.record.measures.makespan, self.strategy.in_hand(&mut self.context).makespan);
        curve.push(Point::new(self.count(), best, if current.is_finite() { current } else { best }));
    }
}

impl Stepper for Search {
    fn step(&mut self, _: &Instance, budget: &Budget, curve: &mut Curve) -> Result<bool> {
        if curve.points.is_empty() {
            self.plot(curve);
        }
        if self.context.is_solved() {
            return Ok(false);
        }
        let end = self.count() + self.evaluations_in_a_step(budget);
        while self.count() < end {
            let spent = budget.share(self.count());
            if let Some(label) = self.strategy.advance(&mut self.context, &self.start, spent) {
                curve.mark(self.count(), label);
            }
        }
        self.has_improved |= self.context.settle_record();
        self.plot(curve);
        Ok(true)
    }

    fn count(&self) -> u64 {
        self.context.evaluations
    }

    fn best(&self, instance: &Instance) -> Planned {
        let record = &self.context.record;
        let unbeaten = (!self.has_improved).then(|| {
            let whose = self.start.author.map_or("the random plan".to_owned(), |name| format!("the plan of {name}"));
            let why = if self.context.is_solved() { "no plan is shorter" } else { "the search has found none better" };
            format!("This is {whose} that it started from: {why}.")
        });
        let split = self.partition.as_ref().and_then(|partition| split_subgraphs(instance, partition, &record.plan));
        let notes = unbeaten
            .into_iter()
            .chain(self.context.objective.shortfalls(&record.measures))
            .chain(split)
            .chain(self.omission.clone());
        Planned { plan: record.plan.clone(), partition: self.partition.clone(), note: paragraph(notes) }
    }

    /// The record has been run in both ways, and has the one that is better by the objective.
    fn keeps_execution(&self) -> bool {
        true
    }
}
