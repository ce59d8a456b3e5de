//! A learning scheduler at work on one scenario: perhaps the heuristics, then learning, then perhaps the local search.

use std::sync::Arc;

use super::env::{ActionKind, Env};
use super::learning::{Found, Learning, Opening, Origin};
use super::multi_start::MultiStart;
use super::policy::Policy;
use super::robust::RolloutReward;
use super::{Agent, Rollouts, Trainer};
use crate::model::Instance;
use crate::partition::{Partition, granularities, more_granularities};
use crate::planning::reward::{Evaluation, Reward, Weights};
use crate::planning::{Budget, Curve, Planned, Point, Problem, Stepper, split_subgraphs};
use crate::random::Random;
use crate::search::local::{LocalSearch, RandomMoves};
use crate::sim::Plan;
use crate::text::paragraph;
use crate::{Result, heuristics};

pub const MOVES_AN_EPISODE: u64 = 16;
/// A step simulates about this many tasks at most, so that it stays short.
const MOST_TASKS_A_STEP: u64 = 20_000;
const MOST_RESTARTS: usize = 6;
/// The greedy policy is tried after every episode at first, and later after this many.
const EVALUATION_PERIOD: usize = 16;
/// On a budget in seconds, a last pass on every level is made only if it adds at most one to this many episodes.
const EPISODES_A_FINAL_PASS: usize = 10;

/// Which plan a scheduler answers with, until a search takes over.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Answer {
    /// That of its policy as it is now, with no exploration.
    Greedy,
    /// The best of one such pass on each partition.
    BestPass,
    /// The best of all its episodes and of the heuristics.
    BestFound,
}

pub struct Setup<'a> {
    pub answer: Answer,
    pub weights: Weights,
    pub actions: Vec<ActionKind>,
    /// If given, the only level.
    pub partition: Option<Partition>,
    pub policy: Box<dyn Policy + Send>,
    pub opening: Opening,
    /// What the policy was made from, unless it starts from nothing.
    pub agent: Option<&'a Agent>,
    pub exploration: f64,
    /// Of the budget, the share that goes to learning.
    pub build_share: f64,
    pub temperature_scale: f64,
    pub rollout_share: f64,
}

pub struct Training {
    learning: Learning,
    /// With the share of the budget at which it began.
    search: Option<(MultiStart, f64)>,
    answer: Answer,
    /// The user's.
    partition: Option<Partition>,
    /// The heuristics that it has yet to run, and those that the budget left no time for.
    untried: std::vec::IntoIter<&'static str>,
    omission: Option<String>,
    /// The heuristics' plans, and the request's.
    outsiders: Vec<Found>,
    /// What it would answer now.
    best: Found,
    /// The loss of that before any move.
    built_loss: f64,
    build_share: f64,
    temperature_scale: f64,
    /// These two are of the agent that it began with.
    earlier_episodes: u64,
    has_q_values: bool,
    /// The passes in which a policy that goes on from earlier work found its level again.
    uncounted: usize,
    has_begun: bool,
    seed: u32,
    random: Random,
}

impl Training {
    pub fn new(problem: Problem, setup: Setup) -> Result<Self> {
        let (instance, answer) = (problem.instance, setup.answer);
        let levels = if setup.opening == Opening::Revisions { more_granularities } else { granularities };
        let partitions = setup.partition.map_or_else(|| levels(instance), |partition| vec![partition]);
        // It stands in for as long as the policy has no plan that can run.
        let heft = heuristics::run("heft", problem)?;
        let reference = match problem.partition {
            Some(_) => heuristics::run("heft", Problem::new(instance))?.run.measures,
            None => heft.run.measures,
        };
        let reward = Reward { weights: setup.weights, reference };
        let env = Env::with_reward(Arc::new(instance.clone()), reward, setup.actions, &partitions);
        let evaluation = env.evaluator.goal.evaluation(&heft.run.measures);
        let best = Found { evaluation, plan: heft.plan, origin: Origin::Heuristic("heft") };
        let starts = (answer == Answer::BestFound).then(|| heuristics::affordable(instance, problem.seconds));
        let (untried, omission) = starts.unwrap_or_default();
        let mut training = Self {
            learning: Learning::new(env, setup.policy, setup.opening, setup.exploration),
            search: None,
            answer,
            partition: problem.partition.cloned(),
            untried: untried.into_iter(),
            omission,
            outsiders: Vec::from_iter((answer == Answer::BestFound).then(|| best.clone())),
            built_loss: best.evaluation.loss,
            build_share: setup.build_share,
            temperature_scale: setup.temperature_scale,
            earlier_episodes: setup.agent.map_or(0, Agent::episodes),
            has_q_values: setup.agent.is_none_or(|agent| agent.has_q_values),
            uncounted: 0,
            has_begun: false,
            seed: problem.seed,
            random: Random::new(problem.seed),
            best,
        };
        if answer == Answer::Greedy {
            while !training.learning.is_opened() {
                training.learning.open(&mut training.random)?;
            }
            training.uncounted = training.learning.episodes;
            training.learning.evaluate(&mut training.random)?;
        }
        if let Some(plan) = problem.earlier.cloned().filter(|plan| is_usable(instance, plan)) {
            training.consider(instance, plan, Origin::Earlier);
        }
        training.choose_answer();
        Ok(training)
    }

    /// Has the policy learn from disturbed runs.
    pub fn with_rollouts(mut self, rollouts: &Rollouts) -> Self {
        self.learning.rollout_reward = Some(RolloutReward::new(rollouts.clone()));
        self
    }

    fn consider(&mut self, instance: &Instance, mut plan: Plan, origin: Origin) {
        let evaluation = self.learning.env.evaluator.settle(instance, &mut plan);
        self.outsiders.extend(evaluation.map(|evaluation| Found { plan, evaluation, origin }));
    }

    fn learned(&self) -> u64 {
        (self.learning.episodes - self.uncounted) as u64
    }

    fn own_plan(&self) -> Option<&Found> {
        match self.answer {
            Answer::Greedy => self.learning.greedy.as_ref().map(|(found, _)| found),
            Answer::BestPass | Answer::BestFound => self.learning.finds().min_by(by_loss),
        }
    }

    /// On a tie the agent's own plan is the one returned.
    fn choose_answer(&mut self) {
        let plans = self.own_plan().into_iter().chain(&self.outsiders);
        if let Some(best) = plans.min_by(by_loss).cloned() {
            (self.built_loss, self.best) = (best.evaluation.loss, best);
        }
    }

    fn learn(&mut self, budget: &Budget, curve: &mut Curve) -> Result<()> {
        let progress = |count| budget.share(count) / self.build_share.max(1e-9);
        let (now, is_last) = (progress(self.count()), progress(self.count() + 1) >= 1.0);
        let before = self.learning.episodes;
        let evaluation = match self.learning.is_opened() {
            true => self.learning.episode(now.min(1.0), &mut self.random)?,
            false => self.learning.open(&mut self.random)?,
        };
        let Learning { episodes, loss, strayed, .. } = self.learning;
        if episodes == before {
            return Ok(());
        }
        let is_due = episodes.is_multiple_of((episodes / 16).clamp(1, EVALUATION_PERIOD));
        // With a budget in seconds, any of the last episodes may turn out to be the last.
        let is_final = is_last || (is_due && budget.seconds.is_some() && now > 0.9);
        let has_time = budget.seconds.is_none() || episodes >= EPISODES_A_FINAL_PASS * self.learning.env.levels.len();
        if is_final && has_time && self.answer == Answer::Greedy {
            self.learning.evaluate_on_all_levels(&mut self.random)?;
        } else if is_due && (self.answer == Answer::Greedy || loss.is_some()) {
            self.learning.evaluate(&mut self.random)?;
        }
        self.choose_answer();
        let current = evaluation.unwrap_or(self.best.evaluation);
        curve.push(Point { loss: loss.map(f64::from), exploration: Some(strayed), ..self.learning_point(current) });
        Ok(())
    }

    fn start_search(&mut self, instance: &Instance, share: f64) {
        let env = &self.learning.env;
        let mut starts: Vec<_> = match self.answer {
            Answer::Greedy => vec![&self.best],
            _ => self.learning.finds().chain(&self.outsiders).collect(),
        };
        starts.sort_by(by_loss);
        starts.dedup_by_key(|find| find.evaluation.loss);
        // An annealer needs many moves for each task before it shows what it can become.
        let episodes_left = self.learning.episodes as f64 * (1.0 - share) / share.max(1e-3);
        let affordable = 0.5 * episodes_left / instance.dag.task_count() as f64;
        starts.truncate((affordable as usize).clamp(1, MOST_RESTARTS));
        let moves = RandomMoves::new(instance, env.levels.iter().map(|level| level.subgraphs.clone()));
        let search = LocalSearch::new(instance, env.evaluator.goal, moves);
        let starts = starts.into_iter().cloned().collect();
        self.search = Some((MultiStart::new(instance, search, starts, self.temperature_scale), share));
    }

    fn point(&self, current: Evaluation) -> Point {
        let best = self.best.evaluation.makespan;
        Point { reward: Some(current.score), ..Point::new(self.count(), best, current.makespan) }
    }

    fn learning_point(&self, current: Evaluation) -> Point {
        let greedy = self.learning.greedy.as_ref().map(|(found, _)| found.evaluation.makespan);
        Point { greedy, ..self.point(current) }
    }

    fn note(&self, instance: &Instance) -> Option<String> {
        let is_improved = self.best.evaluation.loss < self.built_loss;
        let origin = match self.best.origin {
            Origin::Heuristic(name) if is_improved => {
                Some(format!("It started from the plan of {name}, and improved it."))
            }
            Origin::Heuristic(name) if self.answer != Answer::BestFound && self.learning.is_opened() => {
                Some(format!("Its own plans ran out of storage, so this is the plan of {name}."))
            }
            Origin::Heuristic(name) => Some(format!("It found nothing better than the plan of {name}, which this is.")),
            _ if is_improved && self.answer == Answer::Greedy => {
                Some("The local search has polished the plan that it learned.".to_owned())
            }
            Origin::PartitionLevel(_) | Origin::Earlier => None,
        };
        let split = self.partition.as_ref().and_then(|partition| split_subgraphs(instance, partition, &self.best.plan));
        paragraph(origin.into_iter().chain(split).chain(self.omission.clone()))
    }
}

fn by_loss(a: &&Found, b: &&Found) -> std::cmp::Ordering {
    a.evaluation.loss.total_cmp(&b.evaluation.loss)
}

fn is_usable(instance: &Instance, plan: &Plan) -> bool {
    plan.replicas.is_empty() && plan.placements.len() == instance.dag.task_count()
}

impl Stepper for Training {
    fn step(&mut self, instance: &Instance, budget: &Budget, curve: &mut Curve) -> Result<bool> {
        let share = budget.share(self.count());
        if !std::mem::replace(&mut self.has_begun, true) && self.answer == Answer::Greedy {
            curve.push(self.learning_point(self.best.evaluation));
        } else if let Some(name) = self.untried.next() {
            let problem = Problem { partition: self.partition.as_ref(), seed: self.seed, ..Problem::new(instance) };
            if let Some(Ok(outcome)) = (name != "heft").then(|| heuristics::run(name, problem)) {
                self.consider(instance, outcome.plan, Origin::Heuristic(name));
                self.choose_answer();
            }
        } else if let Some((search, began)) = &mut self.search {
            let moves = (MOST_TASKS_A_STEP / instance.dag.task_count() as u64)
                .clamp(1, MOVES_AN_EPISODE - search.moves % MOVES_AN_EPISODE);
            let share = (share - *began) / (1.0 - *began);
            let leader = search.run(instance, moves, share, &mut self.best, &mut self.random);
            curve.push(self.point(leader));
        } else if !self.learning.is_opened() || share < self.build_share {
            self.learn(budget, curve)?;
        } else {
            curve.mark(self.count(), "search");
            self.start_search(instance, share);
        }
        Ok(!(self.answer == Answer::BestPass && self.learning.is_opened()))
    }

    fn count(&self) -> u64 {
        self.learned() + self.search.as_ref().map_or(0, |(search, _)| search.moves / MOVES_AN_EPISODE)
    }

    fn best(&self, instance: &Instance) -> Planned {
        let plan = self.best.plan.clone();
        // Moves at finer granularities may have taken tasks out of the subgraphs that the plan was built from.
        let own = || match self.best.origin {
            Origin::PartitionLevel(level) => {
                let built = self.learning.env.levels[level].partition();
                Some(Partition::from_labels(&instance.dag, |task| {
                    (built.part_of(task), plan.placements[task.index()].node)
                }))
            }
            Origin::Heuristic(_) | Origin::Earlier => None,
        };
        Planned { partition: self.partition.clone().or_else(own), note: self.note(instance), plan }
    }

    fn keeps_execution(&self) -> bool {
        !self.learning.env.evaluator.goal.weights.is_makespan_alone()
    }
}

impl Trainer for Training {
    fn agent(&self) -> Option<Agent> {
        let tried = self.learning.greedy.as_ref().and_then(|(_, network)| network.as_ref());
        let network = tried.or(self.learning.policy.network())?.clone();
        let episodes = self.earlier_episodes.saturating_add(self.learned());
        Some(Agent { network, has_q_values: self.has_q_values, episodes })
    }
}
