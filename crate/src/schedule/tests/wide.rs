//! Wide clusters, and budgets in seconds.

use std::sync::Arc;

use crate::method::Setting;
use crate::model::{Failures, Instance, Network, Platform, Workflow};
use crate::schedule::{Job, Online, Outcome, Request};
use crate::testing::{instance, platform, random_scenario, wide_scenario, workflow};

fn request(scheduler: &str, seconds: f64) -> Request {
    Request { seconds: Some(seconds), ..Request::new(scheduler) }
}

#[test]
fn taking_nodes_by_class_changes_no_plan() {
    for seed in 0..6 {
        let (workflow, alike) = wide_scenario(seed, 250);
        // These rules take no notice of a price, but it leaves no two nodes alike.
        let mut unlike = alike.clone();
        unlike.nodes.iter_mut().zip(1..).for_each(|(node, price)| node.price_per_hour = price.into());
        let [alike, unlike] = [alike, unlike].map(|platform| Arc::new(instance(workflow.clone(), platform)));
        assert!(alike.classes().is_some() && unlike.classes().is_none());
        for scheduler in ["heft", "heft-contention", "min-min", "max-min", "min-max"] {
            for online in [None, Some(Online::default())] {
                let mut request = Request::new(scheduler);
                request.coping.online = online;
                let [by_class, by_node] = [&alike, &unlike].map(|instance| {
                    let outcome = Job::start(Arc::clone(instance), &request).and_then(|job| job.outcome());
                    outcome.map(|outcome| outcome.plan.placements).ok()
                });
                assert!(by_class == by_node, "seed {seed}, {scheduler}, {online:?}");
            }
        }
    }
}

fn calm(change: impl FnOnce(&mut Platform)) -> Arc<Instance> {
    let chains = (0..200).map(|number| crate::model::Task { id: number.to_string(), work: 5.0, ..Default::default() });
    let mut platform = platform(Network::Shared, &[(1.0, 1), (1.3, 1), (1.7, 1)], 1e6);
    change(&mut platform);
    Arc::new(instance(Workflow::new("", chains.collect(), Vec::new()), platform))
}

#[test]
fn a_budget_too_short_to_begin_gives_the_plan_of_heft_and_says_so() {
    let (workflow, platform) = random_scenario(3, 60);
    let instance = Arc::new(instance(workflow, platform));
    let heft = Job::start(Arc::clone(&instance), &Request::new("heft")).unwrap().outcome().unwrap();
    for scheduler in ["sa", "gprl", "dqn", "optimal"] {
        let mut job = Job::start(Arc::clone(&instance), &request(scheduler, 1e-9)).unwrap();
        assert!(job.step(0.0).unwrap());
        let outcome = job.outcome().unwrap();
        assert_eq!(outcome.plan.placements, heft.plan.placements);
        assert!(outcome.note.unwrap().starts_with(&format!("Its budget left {scheduler} no time to begin")));
    }
}

#[test]
fn a_search_names_the_heuristics_that_it_had_no_time_for() {
    for scheduler in ["sa", "optimal"] {
        let note =
            |seconds| Job::start(calm(|_| ()), &request(scheduler, seconds)).unwrap().outcome().unwrap().note.unwrap();
        assert!(note(0.005).contains("Its budget left no time to start from"), "{scheduler}");
        assert!(!note(100.0).contains("no time"), "{scheduler}");
    }
}

#[test]
fn a_budget_too_short_to_begin_still_chooses_by_what_was_asked_for() {
    // One task of an hour. HEFT takes half of that at 10 an hour, where the plan so far takes all of it at 1.
    let mut platform = platform(Network::Ideal, &[(1.0, 1), (2.0, 1)], 1e6);
    (platform.nodes[0].price_per_hour, platform.nodes[1].price_per_hour) = (1.0, 10.0);
    let instance = Arc::new(instance(workflow(&[("a", 3600.0)], &[]), platform));
    let outcome = |request: &Request| Job::start(Arc::clone(&instance), request).unwrap().outcome().unwrap();
    let cheap = outcome(&Request::new("round-robin")).plan;
    let asking = |scheduler, settings: &[(&str, Setting)]| {
        let mut request = Request { earlier: Some(cheap.clone()), ..request(scheduler, 1e-9) };
        request.settings.extend(settings.iter().map(|(name, value)| (name.to_string(), value.clone())));
        let Outcome { run, note, .. } = outcome(&request);
        (run.measures.cost, note.unwrap().contains("costs more than the budget"))
    };
    assert_eq!([asking("sa", &[]), asking("gprl", &[])], [(5.0, false); 2]);
    assert_eq!(asking("sa", &[("cost-weight", Setting::Number(9.0))]), (1.0, false));
    assert_eq!(asking("sa", &[("budget", Setting::Number(0.5))]), (1.0, true));
    assert_eq!(asking("gprl", &[("preset", Setting::Choice("cheapest".into()))]), (1.0, false));
}

#[test]
fn a_budget_in_seconds_is_for_all_the_replanning_together() {
    let failures = Failures { mean_uptime: 60.0, mean_downtime: Some(5.0) };
    let mut job = Job::start(calm(|platform| platform.failures = Some(failures)), &request("ga", 1.0)).unwrap();
    // A clock on which every step of a search takes 10 ms.
    let mut elapsed = 0.0;
    while !job.step(elapsed).unwrap() {
        elapsed += if job.progress().share < 1.0 { 0.01 } else { 0.0 };
    }
    assert!(job.progress().replans > 10);
    assert!((0.9..1.2).contains(&elapsed), "{elapsed}");
}
