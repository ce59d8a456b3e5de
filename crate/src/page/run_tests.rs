//! A run's name, its marks, its file and its link all agree with what made it.

use proptest::prelude::*;
use serde_json::{Value, json};

use super::session::Stage;
use super::{ExportFormat, Session, Training, TrainingStart};
use crate::formats::Source;
use crate::model::Network;
use crate::random::Random;
use crate::scenario::{Saved, Scenario, budget_of, file, link};
use crate::schedule::grid::{architecture, select};
use crate::schedule::{self, HEURISTICS};
use crate::testing::{platform, random_scenario, seeded, workflow};

fn opened(scenario: Scenario) -> Session {
    let mut session = Session::default();
    session.open(scenario);
    session
}

fn reopened(saved: crate::Result<Saved>) -> Session {
    let mut session = Session::default();
    session.open_saved(saved.unwrap());
    session
}

fn edit(session: &mut Session, edit: Value) {
    session.edit(serde_json::from_value(edit).unwrap(), None).unwrap();
}

fn choose(session: &mut Session, choice: Value) {
    edit(session, json!({"kind": "set-scheduler", "choice": choice}));
}

/// Works until the count is `goal` or the budget is spent, and keeps the best plan.
fn train(session: &mut Session, goal: Option<u32>) -> crate::Result<()> {
    session.resume_training(&session.snapshot())?;
    let mut training = Training::start(session, &TrainingStart::default(), None)?;
    training.advance(1.0, goal, || 0.0)?;
    session.keep_trained(&training.best()?)
}

fn shown(session: &mut Session) -> (String, f64) {
    session.shown().map(|shown| (shown.label.clone(), shown.run.measures.makespan)).unwrap()
}

fn annealing(evaluations: u32) -> Value {
    json!({"name": "sa", "settings": {"evaluations": evaluations}})
}

/// Two tasks of 12 s, on nodes of speeds 2 and 3.
fn pair() -> Scenario {
    Scenario::new(workflow(&[("a", 12.0), ("b", 12.0)], &[]), platform(Network::Ideal, &[(2.0, 1), (3.0, 1)], 1.0))
}

fn searched_pair() -> Session {
    let mut session = opened(pair());
    choose(&mut session, annealing(20));
    train(&mut session, None).unwrap();
    session
}

#[test]
fn a_plan_is_never_shown_under_choices_that_it_was_not_made_for() {
    let under = |grid| json!({"kind": "set-scheduler", "choice": {"name": "sa", "grid": grid}});
    let whole = json!({"kind": "set-partition", "choice": {"method": "merge", "parts": 1, "whole": true}});
    let fastest = json!({"select": {"name": "fuzzy", "settings": {"lambda": 1}}});
    // Side by side the tasks take 6 s, and in turn on the fast node 8 s.
    for (change, label, makespan) in [
        (under(fastest), "heft (rule fuzzy)", 8.0),
        (under(json!({"architecture": {"name": "central"}})), "heft (central)", 6.0),
        (under(json!({"replicate": true})), "heft (replicas)", 6.0),
        (whole, "heft (merge subgraphs)", 8.0),
    ] {
        let mut session = searched_pair();
        edit(&mut session, change);
        let mut session = reopened(file::read(&session.file()));
        assert_eq!(shown(&mut session), (label.to_owned(), makespan));
        assert!(session.kept_view().unwrap().conflict.is_some());
        session.return_to_kept().unwrap();
        assert_eq!(shown(&mut session), ("sa (evaluations 20)".to_owned(), 6.0));
        assert!(session.current_result().is_some());
    }
}

#[test]
fn a_plan_stays_current_past_another_scheduler_and_another_budget_but_not_another_seed() {
    let mut session = searched_pair();
    choose(&mut session, json!({"name": "heft"}));
    let mut session = reopened(file::read(&session.file()));
    choose(&mut session, annealing(500));
    assert!(session.current_plan().is_some());
    edit(&mut session, json!({"kind": "set-seed", "seed": 2}));
    let mut session = reopened(link::read(&session.link(true).unwrap()));
    assert!(session.current_plan().is_none());
    assert_eq!(session.kept_view().unwrap().differences, ["seed 1"]);
    edit(&mut session, json!({"kind": "set-seed", "seed": 1}));
    assert!(session.current_plan().is_some());
}

#[test]
fn a_dropped_plan_comes_back_only_to_its_own_scenario() {
    let mut session = searched_pair();
    let dropped = session.file();
    session.forget_kept();
    choose(&mut session, json!({"name": "mct"}));
    assert!(session.take_plan_from(&dropped).unwrap() && session.current_plan().is_some());
    assert!(!opened(Scenario::default()).take_plan_from(&dropped).unwrap());
}

#[test]
fn one_more_step_of_any_search_loses_nothing() {
    let (workflow, platform) = random_scenario(7, 12);
    for (name, budget) in schedule::methods().filter_map(|method| Some((method.name, budget_of(method.name)?))) {
        let mut session = opened(Scenario::new(workflow.clone(), platform.clone()));
        // From a random plan, there is much to lose.
        let settings = if budget == "episodes" { json!({}) } else { json!({"start": "random"}) };
        choose(&mut session, json!({"name": name, "settings": settings}));
        let spent = if budget == "episodes" { 6 } else { 300 };
        train(&mut session, Some(spent)).unwrap();
        let (before, plan) = (shown(&mut session).1, session.current_plan().unwrap());
        let start = TrainingStart { spent, ..TrainingStart::default() };
        let mut training = Training::start(&mut session, &start, Some(&plan)).unwrap();
        assert!(training.advance(0.0, None, || 0.0).unwrap().progress.count >= spent.into(), "{name}");
        session.keep_trained(&training.best().unwrap()).unwrap();
        assert!(shown(&mut session).1 <= before, "{name}");
    }
}

#[test]
fn no_heuristic_beats_the_best_heuristic() {
    let mut session = opened(Scenario::default());
    session.advance_through(Stage::Baselines);
    let baselines = session.results.baselines.clone();
    let makespans = HEURISTICS.iter().map(|name| {
        choose(&mut session, json!({"name": name}));
        shown(&mut session).1
    });
    assert_eq!(makespans.reduce(f64::min), baselines.best().map(|best| best.measures.makespan));
    assert_eq!(baselines.tried, baselines.all);
}

#[test]
fn an_exported_workflow_has_the_name_on_screen() {
    let mut session = opened(pair());
    edit(&mut session, json!({"kind": "set-name", "name": "Renamed"}));
    for format in ["wfformat", "dot"] {
        assert!(session.export(ExportFormat(format.into())).unwrap().text.contains("\"Renamed\""));
    }
}

/// The task starts on the fast node, which is lost at 1 s, and then takes 6 s on the other.
#[test]
fn a_schedule_that_does_not_run_as_it_was_exported_says_so_both_times() {
    let mut scenario = pair();
    scenario.workflow.tasks.truncate(1);
    scenario.platform.events.push(crate::model::Event::outage(1.0, "n1", f64::INFINITY));
    for format in ["schedule-csv", "schedule-json"] {
        let mut session = opened(scenario.clone());
        let written = session.export(ExportFormat(format.into())).unwrap();
        assert_eq!((shown(&mut session).1, written.warnings.len()), (7.0, 1));
        session.import(&[Source::from_text("schedule", &written.text).unwrap()], Default::default()).unwrap();
        assert_eq!(shown(&mut session).1, 6.0);
        assert!(session.kept_view().unwrap().mismatch.unwrap().contains("7 s in the plan's file, and at 6 s here"));
    }
}

fn pick<T: Clone>(random: &mut Random, items: impl IntoIterator<Item = T>) -> T {
    let items: Vec<_> = items.into_iter().collect();
    items[random.below(items.len())].clone()
}

/// An edit of one of the options that bear on a run.
fn random_option(random: &mut Random, scenario: &Scenario) -> Value {
    let (mut choice, mut platform) = (json!(scenario.scheduler), json!(scenario.platform));
    let node = pick(random, &scenario.platform.nodes).id.clone();
    match random.below(11) {
        0 => return json!({"kind": "set-seed", "seed": random.below(50)}),
        1 | 2 => {
            let method = pick(random, crate::partition::methods()).name;
            let choice = json!({"method": method, "parts": 1 + random.below(5), "whole": true});
            return json!({"kind": "set-partition", "choice": choice});
        }
        3 => platform["noise"] = json!(0.3),
        4 => platform["events"] = json!([{"at": random.between(0.0, 20.0), "node": node, "down_for": 10}]),
        5 => platform["failures"] = json!({"mean_uptime": 300, "mean_downtime": 5}),
        6 => choice["coping"]["on_failure"] = json!("wait"),
        7 => choice["coping"]["online"] = pick(random, [json!({}), json!({"count": 2, "ageing": 0.5})]),
        8 => choice["grid"]["select"] = json!({"name": pick(random, select::methods()).name}),
        9 => choice["grid"]["architecture"] = json!({"name": pick(random, architecture::methods()).name}),
        _ => choice["grid"]["replicate"] = json!(true),
    }
    let edits =
        [json!({"kind": "set-scheduler", "choice": choice}), json!({"kind": "set-platform", "platform": platform})];
    json!({"kind": "batch", "edits": edits})
}

fn set_options(session: &mut Session, random: &mut Random, most: usize) {
    for _ in 0..random.below(most + 1) {
        let option = random_option(random, session.scenario());
        edit(session, option);
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn a_file_and_a_link_give_the_run_s_own_figures(seed: u32) {
        let (mut random, (workflow, platform)) = (Random::new(seed), random_scenario(seed, 10));
        let mut session = opened(Scenario::new(workflow, platform));
        let method = pick(&mut random, schedule::methods());
        let budget = method.params.iter().find(|param| Some(param.name) == budget_of(method.name));
        let settings = budget.map_or(json!({}), |param| json!({param.name: if param.name == "episodes" { 3 } else { 40 }}));
        choose(&mut session, json!({"name": method.name, "settings": settings}));
        set_options(&mut session, &mut random, 5);

        // A long run may be stopped early, and some choices cannot be trained under.
        let goal = random.chance(0.3).then_some(1);
        if train(&mut session, goal).is_ok() && goal.is_none() {
            let basis = session.basis().unwrap();
            let direct = schedule::Job::start(basis.instance, &basis.request).unwrap().finish(|| 0.0).unwrap();
            prop_assert_eq!(&session.shown().unwrap().run.tasks, &direct.run.tasks);
            prop_assert!(session.current_result().is_some());
        }
        set_options(&mut session, &mut random, 2);

        let figures = |session: &mut Session| (session.own_run(), session.current_result().is_some());
        let own = figures(&mut session);
        prop_assert_eq!(&figures(&mut reopened(file::read(&session.file()))), &own);
        prop_assert_eq!(&figures(&mut reopened(link::read(&session.link(true).unwrap()))), &own);
    }
}

#[test]
fn the_first_baseline_is_plain_heft_whatever_is_on_screen() {
    let plain = Scenario::default();
    let instance = crate::testing::instance(plain.workflow.clone(), plain.platform.clone());
    let heft = crate::heuristics::run("heft", crate::planning::Problem::new(&instance)).unwrap().run.measures;
    for (scheduler, whole) in [("heft", false), ("dqn", false), ("heft", true), ("round-robin", false)] {
        let (mut session, mut scenario) = (Session::default(), plain.clone());
        (scenario.scheduler.name, scenario.partition.whole) = (scheduler.to_owned(), whole);
        session.open(scenario);
        let is_heft = session.shown().unwrap().run.measures == heft;
        assert_eq!(is_heft, scheduler != "round-robin" && !whole);
        (0..2).for_each(|_| session.advance());
        let runs = &session.results.baselines.runs;
        assert_eq!((runs[0].scheduler, runs[0].measures, runs[1].scheduler), ("heft", heft, "heft-contention"));
    }
}
