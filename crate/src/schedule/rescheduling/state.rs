//! A disturbed run between its scheduler's answers: when to ask, what to ask, and what the answers were.

use std::sync::Arc;

use crate::heuristics::repair;
use crate::learn::Rollouts;
use crate::model::{Instance, Placement, TaskId, limits};
use crate::schedule::{Job, OnFailure, Online, Outcome, Request, ReschedulingPolicy, is_long};
use crate::sim::{Disturbances, Execution, Live, LiveRules, Plan, Revision, Risks, Snapshot, Stop};
use crate::text::paragraph;
use crate::{Error, Result, units};

/// Online, a search or an agent reviews its plan this often in a run, unless it is told when.
const USUAL_REVIEWS: usize = 16;
/// A review starts from a plan that still stands, so it gets only this share of the budget.
const REVIEW_SHARE: f64 = 0.1;
/// A budget in seconds is for the whole run. Of what is left, the first plan gets this share if more may follow, and
/// each of those the next.
const FIRST_SHARE: f64 = 0.5;
const REPLAN_SHARE: f64 = 0.2;
/// Once quick answers have planned this many tasks in all, the rest get no search or training.
const MOST_HASTY_TASKS: usize = 4000;
/// With more, one rollout would outlast a step.
const MOST_ROLLOUT_TASKS: usize = 2000;
const IN_REPLANNING: &str = "In replanning";

/// All that it takes to run on without the jobs.
#[derive(Clone)]
pub struct State {
    live: Live,
    request: Request,
    risks: Option<Risks>,
    first_share: f64,
    /// A plan to follow for as long as it has an answer.
    script: Option<Plan>,
    /// The scheduler's outcome for the whole workflow, if it was ever asked about that.
    opening: Option<Outcome>,
    revisions: Vec<Revision>,
    notes: Vec<String>,
    stop: Stop,
    /// When the scheduler was last needed, and how many tasks had finished by then.
    asked_at: f64,
    finishes_then: usize,
}

impl State {
    pub fn new(instance: &Arc<Instance>, request: &Request, script: Option<Plan>) -> Self {
        let keeps_placements = request.coping.on_failure == OnFailure::Wait;
        let rules = LiveRules { keeps_placements, is_online: request.coping.online.is_some() && !keeps_placements };
        let may_change = instance.platform().failures.is_some() || !instance.platform().events.is_empty();
        let has_arrivals = instance.dag.workflow().tasks.iter().any(|task| task.arrival > 0.0);
        let may_replan = rules.is_online || has_arrivals || (may_change && !keeps_placements);
        Self {
            first_share: if may_replan { FIRST_SHARE } else { 1.0 },
            live: Live::new(Arc::clone(instance), request.seed, rules),
            request: request.clone(),
            risks: Risks::of(instance.platform()),
            script,
            opening: None,
            revisions: Vec::new(),
            notes: Vec::new(),
            stop: Stop::Disturbance,
            asked_at: 0.0,
            finishes_then: 0,
        }
    }

    pub fn answers(&self) -> usize {
        usize::from(self.opening.is_some()) + self.revisions.len()
    }

    /// Runs on until the scheduler is needed, or to the end. A budget in seconds has had `spent` of them.
    pub fn next_question(&mut self, spent: f64) -> Result<Option<(Snapshot, Job)>> {
        while self.stop != Stop::Done {
            self.stop = self.live.advance(f64::INFINITY)?;
            if self.stop == Stop::Done || (self.stop == Stop::News && !self.is_review_due()) {
                continue;
            }
            (self.asked_at, self.finishes_then) = (self.live.present.now(), self.live.present.finishes());
            match self.live.present.reconsider()? {
                Some(snapshot) if !self.follow_script(&snapshot) => match self.put(&snapshot, spent) {
                    Ok(job) => return Ok(Some((snapshot, job))),
                    // Only storage blocks a plan, and the run itself may find room where the scheduler found none.
                    Err(blockage) if !blockage.tasks.is_empty() => {
                        let plan = repair(&snapshot, None);
                        self.revise(snapshot.assignments(&plan), plan.execution);
                    }
                    Err(fault) => return Err(fault),
                },
                Some(_) => {}
                None => self.live.present.reinstate(),
            }
        }
        Ok(None)
    }

    /// A review waits for a task to finish, since until then there is little new to know.
    fn is_review_due(&self) -> bool {
        let Online { interval, count, .. } = self.request.coping.online.unwrap_or_default();
        let finished = self.live.present.finishes() - self.finishes_then;
        let has_ticked =
            |interval: f64| (self.live.present.now() / interval).floor() > (self.asked_at / interval).floor();
        let count = count
            .map(|count| count as usize)
            .or(interval.is_none().then_some(self.live.present.known().div_ceil(USUAL_REVIEWS)));
        let is_due = interval.is_some_and(has_ticked) || count.is_some_and(|count| finished >= count);
        // Reviews can be done without, so they leave half of the limit to the changes.
        finished > 0 && is_due && self.answers() < limits::REPLANS.most / 2
    }

    /// Whether the script had an answer.
    fn follow_script(&mut self, snapshot: &Snapshot) -> bool {
        let (Some(script), present) = (&self.script, &self.live.present) else { return false };
        let (at, may_wait) = (present.now(), self.request.coping.on_failure == OnFailure::Wait);
        let recorded = script.revisions.iter().filter(|revision| revision.at == at).cloned();
        let from_plan = (self.answers() == 0 || may_wait).then(|| {
            let asked = script.order.iter().filter(|task| snapshot.tasks().binary_search(task).is_ok());
            let assignments = asked.map(|&task| (task, script.placements[task.index()])).collect();
            Revision { at, assignments, execution: script.execution }
        });
        let answers = |revision: &Revision| {
            let mut tasks: Vec<_> = revision.assignments.iter().map(|entry| entry.0).collect();
            tasks.sort_unstable();
            tasks == snapshot.tasks()
                && (may_wait || revision.assignments.iter().all(|entry| present.is_up(entry.1.node)))
        };
        let Some(revision) = recorded.chain(from_plan).find(answers) else { return false };
        self.revise(revision.assignments, revision.execution);
        true
    }

    fn revise(&mut self, assignments: Vec<(TaskId, Placement)>, execution: Execution) {
        self.live.present.adopt(&assignments, execution);
        self.revisions.push(Revision { at: self.live.present.now(), assignments, execution });
    }

    /// The scheduler is given the snapshot, and nothing of the run's own instance.
    fn put(&self, snapshot: &Snapshot, spent: f64) -> Result<Job> {
        limits::REPLANS.check(self.answers()).map_err(|refusal| refusal.within("schedule this online"))?;
        let partition = self.request.partition.as_ref().map(|whole| snapshot.narrow(whole));
        let mut request = Request { partition, coping: ReschedulingPolicy::default(), ..self.request.clone() };
        let share = if self.answers() > 0 { REPLAN_SHARE } else { self.first_share };
        request.seconds = request.seconds.map(|seconds| (share * (seconds - spent)).max(f64::MIN_POSITIVE));
        if !snapshot.is_whole() {
            request.earlier = None;
        }
        if is_long(&request.scheduler)? {
            request.earlier =
                (self.answers() > 0).then(|| repair(snapshot, request.partition.as_ref())).or(request.earlier);
            let rollouts = |risks| Rollouts::new(&self.live.present, snapshot, risks, request.seed);
            request.rollouts = self.risks.filter(|_| snapshot.tasks().len() <= MOST_ROLLOUT_TASKS).map(rollouts);
        }
        let mut job =
            Job::start(Arc::clone(&snapshot.instance), &request).map_err(|fault| self.in_replanning(fault))?;
        if self.stop == Stop::News {
            job.shorten(REVIEW_SHARE);
        }
        Ok(job)
    }

    fn in_replanning(&self, fault: Error) -> Error {
        let now = self.live.present.now();
        if now > 0.0 { fault.within(format_args!("in replanning after {}", units::duration(now))) } else { fault }
    }

    /// Follows `job`'s best plan. An agent takes what it has learned on to the next question.
    pub fn adopt(&mut self, snapshot: &Snapshot, job: &Job) -> Result<()> {
        let outcome = job.outcome()?;
        self.request.agent = job.agent().map(Arc::new).or(self.request.agent.take());
        let (at, execution) = (self.live.present.now(), outcome.plan.execution);
        let assignments = snapshot.assignments(&outcome.plan);
        self.live.present.adopt(&assignments, execution);
        if snapshot.is_whole() && self.answers() == 0 {
            self.notes.extend(outcome.note.clone());
            self.opening = Some(outcome);
            return Ok(());
        }
        // One replanning's note stands for them all, as there may be hundreds.
        if let Some(note) = outcome.note.filter(|_| !self.notes.iter().any(|note| note.starts_with(IN_REPLANNING))) {
            self.notes.push(format!("{IN_REPLANNING} after {}: {note}", units::duration(at)));
        }
        self.revisions.push(Revision { at, assignments, execution });
        Ok(())
    }

    /// Runs to the end in a moment, whatever the request's budget.
    pub fn finish_quickly(mut self) -> Result<Outcome> {
        let (mut quick, mut tasks) = (0, 0);
        while let Some((snapshot, mut job)) = self.next_question(0.0)? {
            quick += usize::from(job.progress().unit.is_some());
            tasks += snapshot.tasks().len();
            job.hurry();
            while tasks <= MOST_HASTY_TASKS && !job.step(0.0)? {}
            self.adopt(&snapshot, &job)?;
        }
        if quick > 0 {
            let times = if quick == 1 { "once".to_owned() } else { format!("{quick} times") };
            let name = &self.request.scheduler;
            self.notes.push(format!("{name} replanned {times} in haste, on a hundredth of its usual budget at most."));
        }
        let (plan, partition) = match self.opening {
            Some(opening) => (opening.plan, opening.partition),
            None => (self.script.unwrap_or_else(|| self.live.plan_as_run()), self.request.partition),
        };
        let run = self.live.run()?;
        self.notes.extend(run.disturbances.as_ref().and_then(Disturbances::relocation_note));
        let note = paragraph(self.notes);
        Ok(Outcome { plan: Plan { revisions: self.revisions, ..plan }, run, partition, note })
    }
}
