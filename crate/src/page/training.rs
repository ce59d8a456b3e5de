//! Long work runs in a second worker, on a copy of the scenario, and sends its best plan back to the first.

use std::ops::Range;
use std::sync::Arc;

use serde::Serialize;
use tsify::Tsify;

use super::Session;
use super::agent::{Thumbnail, TrainingStart};
use super::session::Stage;
use crate::learn::{BUILD_SHARE, EPISODES};
use crate::method::Setting;
use crate::model::Instance;
use crate::partition::Partition;
use crate::planning::Curve;
use crate::scenario::{Baselines, KeptResult, Scenario, Setup, file};
use crate::schedule::{self, Job, Progress};
use crate::sim::Plan;
use crate::text::paragraph;
use crate::{Error, Result};

/// What a curve is compared with. It stays as it was at the start, whatever is edited meanwhile.
#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
pub struct Yardsticks {
    pub baselines: Baselines,
    pub lower_bound: f64,
    /// Whether the scenario has disturbances. The curve is then of the first plan without them, and so are these.
    pub leaves_out_disturbances: bool,
}

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct TrainingReport {
    pub progress: Progress,
    #[tsify(type = "LearningCurve")]
    pub curve: Curve,
    /// The time spent at work, without pauses.
    pub seconds: f64,
    pub is_done: bool,
}

/// The session of the worker that holds the scenario.
impl Session {
    /// Notes the scenario as it is now, which is the one that [`Self::keep_trained`] takes its plans to be for.
    pub fn begin_training(&mut self) -> Result<Yardsticks> {
        let basis = self.basis()?;
        let (lower_bound, is_disturbed) = (basis.instance.bounds().lower_bound, basis.instance.is_disturbed());
        let mut baselines = Baselines::default();
        if is_disturbed {
            let calm = Arc::new(basis.instance.calm());
            while baselines.try_next(&calm, &basis.setup) {}
        } else {
            self.advance_through(Stage::Baselines);
            baselines.clone_from(&self.results.baselines);
        }
        self.trained_on = Some(basis);
        Ok(Yardsticks { baselines, lower_bound, leaves_out_disturbances: is_disturbed })
    }

    /// The same for a training that goes on, and that began on the scenario of `snapshot`.
    pub fn resume_training(&mut self, snapshot: &str) -> Result<()> {
        self.trained_on = Some(Self::copy_of(snapshot)?.basis()?);
        Ok(())
    }

    /// Keeps what [`Training::best`] gave.
    pub fn keep_trained(&mut self, best: &[u8]) -> Result<()> {
        let basis = self.trained_on.clone().ok_or_else(|| Error::new("the plan is for another scenario"))?;
        self.keep_for(read_plan(best)?, Some(basis.instance), &basis.setup);
        Ok(())
    }

    /// Keeps a plan that another worker made for the scenario as it is now.
    pub fn keep_plan(&mut self, plan: &[u8]) -> Result<()> {
        self.keep(read_plan(plan)?)
    }

    /// The kept plan, if it is the chosen scheduler's and up to date, for a training to go on from.
    pub fn current_plan(&mut self) -> Option<Vec<u8>> {
        self.current_result().filter(|result| result.scheduler == self.scenario.scheduler.name).as_ref().map(write_plan)
    }

    /// The scenario, for [`Self::copy_of`].
    pub fn snapshot(&self) -> String {
        file::write(&self.scenario, None)
    }

    /// A session for long work, on a scenario file and any plan in it.
    pub fn copy_of(text: &str) -> Result<Self> {
        let saved = file::read(text)?;
        let mut session = Self::hidden(saved.scenario);
        saved.result.into_iter().for_each(|result| session.restore_kept(result));
        Ok(session)
    }

    /// No page shows it, so its updates are empty.
    pub(super) fn hidden(scenario: Scenario) -> Self {
        let mut session = Self::default();
        session.open(scenario);
        session.is_shown = false;
        session
    }
}

/// A plan passes between workers as bytes that the main thread never reads.
pub(super) fn write_plan(result: &KeptResult) -> Vec<u8> {
    serde_json::to_vec(result).expect("a plan holds only text and finite numbers")
}

fn read_plan(plan: &[u8]) -> Result<KeptResult> {
    serde_json::from_slice(plan).map_err(|fault| Error::new(fault.to_string()))
}

/// The chosen scheduler at work on a session's scenario.
pub struct Training {
    instance: Arc<Instance>,
    setup: Setup,
    job: Job,
    seconds: f64,
    /// The count that it goes on from, and the one at which its budget ends.
    counts: Range<u64>,
    agent_name: Option<String>,
    earlier: Option<KeptResult>,
}

impl Training {
    /// `earlier` is the [`Self::best`] of the run that this one goes on from.
    pub fn start(session: &mut Session, start: &TrainingStart, earlier: Option<&[u8]>) -> Result<Self> {
        let basis = session.basis()?;
        let (mut request, end) = start.request(&basis)?;
        // A network that goes on learning finds its plan again, and the earlier one would hide how that changes.
        let is_own_plan =
            schedule::learns_alone(&request.scheduler) && request.agent.is_some() && start.polish_after.is_none();
        let earlier = earlier.filter(|_| !is_own_plan).map(read_plan).transpose()?;
        let mut setup = basis.setup.with_scheduler(&request.scheduler);
        if let Some(learned) = start.polish_after {
            let record = [(EPISODES.name, end as f64), (BUILD_SHARE.name, f64::from(learned) / end as f64)];
            setup.scheduler.settings.extend(record.map(|(name, value)| (name.to_owned(), Setting::Number(value))));
        }
        request.earlier = earlier.as_ref().map(|best| best.plan.run(&basis.instance)).transpose()?.map(|ran| ran.0);
        // Replicas are added to the finished plan.
        request.earlier.iter_mut().for_each(|plan| plan.replicas.clear());
        Ok(Self {
            job: Job::start(basis.instance.clone(), &request)?,
            instance: basis.instance,
            setup,
            seconds: 0.0,
            counts: start.first_count()..end,
            agent_name: start.agent_name.clone(),
            earlier,
        })
    }

    /// Works for `seconds` by `clock` or until the count is `goal`, and in any case until the count rises. A goal
    /// that is already met gives the curve's first point, if that comes before the first episode.
    pub fn advance(&mut self, seconds: f64, goal: Option<u32>, clock: impl Fn() -> f64) -> Result<TrainingReport> {
        let (began, before, first) = (clock(), self.seconds, self.count());
        loop {
            let is_done = self.job.step(self.seconds)?;
            self.seconds = before + clock() - began;
            let is_enough = self.seconds - before >= seconds || goal.is_some_and(|goal| self.count() >= goal.into());
            let is_there = goal.is_some_and(|goal| first >= goal.into()) && !self.job.curve().points.is_empty();
            if is_done || is_there || (self.count() > first && is_enough) {
                return Ok(self.report(is_done));
            }
        }
    }

    fn count(&self) -> u64 {
        self.counts.start + self.job.progress().count
    }

    fn report(&self, is_done: bool) -> TrainingReport {
        let (mut progress, mut curve) = (self.job.progress(), self.job.curve().clone());
        if self.counts.start > 0 {
            let counts = curve.points.iter_mut().map(|point| &mut point.count);
            let counts = counts.chain(curve.marks.iter_mut().map(|mark| &mut mark.count));
            counts.for_each(|count| *count += self.counts.start as f64);
            progress.count = self.count();
            progress.share = (progress.count as f64 / self.counts.end as f64).min(1.0);
        }
        TrainingReport { progress, curve, seconds: self.seconds, is_done }
    }

    /// The file of the agent as trained so far, if the scheduler has one.
    pub fn agent(&self) -> Option<String> {
        self.job.agent().map(|agent| agent.write())
    }

    pub fn thumbnail(&self) -> Result<Thumbnail> {
        Ok(Thumbnail::new(&self.instance, &self.job.outcome()?.run))
    }

    /// The best plan so far, for [`Session::keep_trained`].
    pub fn best(&self) -> Result<Vec<u8>> {
        let outcome = self.job.outcome()?;
        let mut result = KeptResult::of(self.setup.clone(), &self.instance, &outcome);
        let began = self.agent_name.iter().map(|name| format!("It began with the saved agent \"{name}\"."));
        result.note = paragraph(began.chain(result.note));
        // Only the earlier run knows where its plan came from.
        if let Some(earlier) = self.earlier.as_ref().filter(|earlier| earlier.plan == result.plan) {
            (result.subgraphs, result.note) = (earlier.subgraphs.clone(), earlier.note.clone());
        } else if let Some(earlier) = self.earlier.as_ref().filter(|_| result.subgraphs.is_empty()) {
            result.subgraphs = split_by_node(&self.instance, &earlier.subgraphs, &outcome.plan);
        }
        Ok(write_plan(&result))
    }
}

/// What is left of `subgraphs` once a search has moved some of their tasks.
fn split_by_node(instance: &Instance, subgraphs: &[Vec<String>], plan: &Plan) -> Vec<Vec<String>> {
    let dag = instance.dag();
    let Some(built) = Partition::from_ids(dag, subgraphs) else { return Vec::new() };
    let split = Partition::from_labels(dag, |task| (built.part_of(task), plan.placements[task.index()].node));
    split.ids(dag).into_iter().map(|ids| ids.into_iter().map(str::to_owned).collect()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scenario::SchedulerChoice;
    use crate::scenario::edit::Edit;

    fn annealing() -> Session {
        let settings = serde_json::from_str(r#"{"evaluations": 600}"#).unwrap();
        let scheduler = SchedulerChoice { name: "sa".into(), settings, ..SchedulerChoice::default() };
        let mut session = Session::default();
        session.open(Scenario { scheduler, ..Scenario::default() });
        session
    }

    /// The best plan and its makespan, from a copy that works in slices of `seconds`.
    fn train(session: &mut Session, seconds: f64) -> (Vec<u8>, f64) {
        session.begin_training().unwrap();
        let mut copy = Session::copy_of(&session.snapshot()).unwrap();
        let mut training = Training::start(&mut copy, &TrainingStart::default(), None).unwrap();
        let mut reports = std::iter::repeat_with(|| training.advance(seconds, None, || 0.0).unwrap());
        let last = reports.find(|report| report.is_done).unwrap();
        (training.best().unwrap(), last.curve.points.last().unwrap().best)
    }

    #[test]
    fn the_plan_on_screen_is_the_one_at_the_end_of_the_curve_however_the_work_is_sliced() {
        let mut session = annealing();
        let (best, makespan) = train(&mut session, 0.0);
        assert_eq!(train(&mut session, 1.0).0, best);
        session.keep_trained(&best).unwrap();
        assert!(session.shown().unwrap().run.measures.makespan <= makespan * (1.0 + 1e-9));
        assert_eq!(session.current_result().unwrap().scheduler, "sa");
    }

    #[test]
    fn a_plan_that_arrives_after_an_edit_is_out_of_date_until_the_edit_is_undone() {
        let mut session = annealing();
        let (best, _) = train(&mut session, 1.0);
        session.edit(Edit::SetNodeCount { count: 5 }, None).unwrap();
        session.keep_trained(&best).unwrap();
        assert!(session.current_result().is_none());
        session.undo();
        assert!(session.current_result().is_some());
    }

    #[test]
    fn a_plan_that_arrives_after_another_scenario_is_opened_is_refused() {
        let mut session = annealing();
        let (best, _) = train(&mut session, 1.0);
        session.open(Scenario::default());
        assert!(session.keep_trained(&best).is_err());
    }
}
