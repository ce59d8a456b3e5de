//! Ranks, tests and profiles against SciPy and by hand; ready plans and agents; tables for a paper.

use super::*;

/// The summary of runs with these makespans, by scheduler and then by seed.
fn summary_of(makespans: &[Vec<f64>]) -> Summary {
    let entry = |place| json!({"name": "heft", "label": format!("s_{place} & <co>")});
    let design =
        design(json!({"schedulers": (0..makespans.len()).map(entry).collect::<Value>(), "seeds": makespans[0].len()}));
    let result = |cell: usize| {
        let makespan = makespans[cell % makespans.len()][cell / makespans.len()];
        CellResult { fault: None, figures: [(Measure::Makespan, makespan)].into(), ..CellResult::failed(cell, "") }
    };
    design.summary(&(0..design.cell_count()).map(result).collect::<Vec<_>>())
}

/// `scripts/scipy-cases` wrote the file.
#[test]
fn the_tests_by_rank_are_scipys() {
    let file: Value = serde_json::from_str(include_str!("scipy.json")).unwrap();
    for case in file["cases"].as_array().unwrap() {
        let makespans: Vec<Vec<f64>> = serde_json::from_value(case["makespans"].clone()).unwrap();
        let Ranking { standings, friedman, tests, .. } = summary_of(&makespans).ranking;
        let found: [(_, Vec<_>); 4] = [
            ("mean_ranks", standings.iter().map(|standing| standing.mean_rank).collect()),
            ("friedman", friedman.iter().flat_map(|test| [test.statistic, test.p]).collect()),
            ("wilcoxon", tests.iter().flat_map(|test| [test.wilcoxon.statistic, test.wilcoxon.p]).collect()),
            ("holm", tests.iter().map(|test| test.holm).collect()),
        ];
        for (name, found) in found {
            let expected: Vec<f64> = serde_json::from_value(case[name].clone()).unwrap();
            let agree =
                found.len() == expected.len() && found.iter().zip(&expected).all(|(a, b)| (a - b).abs() <= 1e-9 * b);
            assert!(agree, "{name} of {} instances: {found:?}, not {expected:?}", makespans[0].len());
        }
    }
}

#[test]
fn a_profile_gives_the_share_within_each_factor_of_the_best() {
    let standings = summary_of(&[vec![10.0, 10.0, 30.0, 12.0], vec![10.0, 20.0, 20.0, 48.0]]).ranking.standings;
    assert_eq!(standings[0].profile, [[1.0, 0.75], [1.5, 1.0]]);
    assert_eq!(standings[1].profile, [[1.0, 0.5], [2.0, 0.75], [4.0, 1.0]]);
}

#[test]
fn slr_speed_up_and_efficiency_are_those_worked_by_hand() {
    // One task is on the slow node and three on the fast: 10 s. One takes 10/3 s at best, and all four 40/3 s.
    let design = design(json!({}));
    let means = &design.summary(&run_all(&design)).ranking.standings[0].means;
    let measures = [Measure::ScheduleLengthRatio, Measure::Speedup, Measure::Efficiency];
    assert_near(measures.map(|measure| means[&measure].value), &[3.0, 4.0 / 3.0, 2.0 / 3.0]);
}

#[test]
fn a_figure_speaks_of_intervals_only_if_it_has_some() {
    let has_intervals = |seeds: u32| {
        let sweeps = json!([{"vary": "bandwidth", "values": [1e6, 2e6]}]);
        let design = design(json!({"schedulers": [{"name": "random"}], "seeds": seeds, "sweep": sweeps}));
        design.summary(&run_all(&design)).figures().iter().any(|figure| figure.svg.contains("intervals"))
    };
    assert!(has_intervals(6) && !has_intervals(1));
}

#[test]
fn labels_stay_text_in_latex_and_svg() {
    let summary = summary_of(&[vec![1.0, 2.0], vec![2.0, 5.0]]);
    assert!(summary.latex().contains(r"s\_1 \& "), "{}", summary.latex());
    let figures = summary.figures();
    assert!(!figures.is_empty());
    for figure in figures {
        assert!(figure.svg.contains(">s_1 &amp; &lt;co&gt;<") && !figure.svg.contains("<co>"), "{}", figure.name);
    }
}

#[test]
fn ready_plans_run_beside_our_schedulers() {
    let on_slow = ["a", "b", "c", "d"].map(|id| json!({"id": id, "node": "slow"}));
    let with = |name: &str| json!({"schedulers": [{"name": "heft"}, {"name": "theirs", "plans_by_name": {name: {"tasks": on_slow}}}]});
    let results = run_all(&design(with("four")));
    assert_near(results.iter().map(|result| result.figures[&Measure::Makespan]), &[10.0, 40.0]);
    assert!(try_design(with("five")).err().unwrap().message.contains("no plan called \"four.seed=1\" or \"four\""));
}

#[test]
fn an_agent_takes_the_place_of_the_shipped_one() {
    let agent = include_str!("../../../../tests/released/v1/agent.json");
    let entries = json!([{"name": "gprl-instant"}, {"name": "gprl-instant", "label": "old", "agent_text": agent}]);
    let results = run_all(&design(json!({"scenarios": [example("montage", json!({}))], "schedulers": entries})));
    assert_ne!(results[0].figures[&Measure::Makespan], results[1].figures[&Measure::Makespan]);
    let refusal = try_design(json!({"schedulers": [{"name": "heft", "agent_text": agent}]})).err().unwrap();
    assert!(refusal.message.contains("take an agent"));
}

#[test]
fn a_python_schedulers_results_open_where_it_cannot_run() {
    let results = run_all(&design(json!({"schedulers": [{"name": "python:Mine"}]})));
    assert!(results[0].fault.as_ref().unwrap().contains("only in Python"));
}

#[test]
fn every_parameter_of_an_example_is_swept_together_and_the_ccr_is_exact() {
    let sweep = json!([
        {"vary": "ccr", "values": [0.5, 5]},
        {"vary": "tasks", "values": [20, 30]},
        {"vary": "bandwidth", "values": [1e6, 1e7]},
        {"vary": "example", "parameter": "shape", "values": [0.5, 2]},
    ]);
    let design = design(json!({"scenarios": [example("random", json!({}))], "sweep": sweep}));
    for cell in 0..16 {
        let instance = design.instance(cell).unwrap();
        assert_eq!(instance.dag().task_count(), [20, 30][cell / 4 % 2]);
        assert!((crate::generate::ccr(&instance).unwrap() / [0.5, 5.0][cell / 8] - 1.0).abs() < 1e-12);
    }
}
