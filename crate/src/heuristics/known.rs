//! The plans that there are before any search.

use super::run;
use crate::Result;
use crate::planning::{Outcome, Problem};
use crate::sim::settle;

/// Those of the heuristics `names` that take the problem on, and then its earlier plan, each after whose plan it is.
/// There is at least one.
pub fn known_plans(problem: Problem, names: &[&'static str]) -> Result<Vec<(&'static str, Outcome)>> {
    let earlier = problem.earlier.cloned().and_then(|mut plan| {
        let run = settle(problem.instance, &mut plan).ok()?;
        Some(("the run so far", Outcome { plan, run, partition: problem.partition.cloned(), note: None }))
    });
    let made = names.iter().filter_map(|&name| Some((name, run(name, problem).ok()?)));
    let plans: Vec<_> = made.chain(earlier).collect();
    Ok(if plans.is_empty() { vec![("heft", run("heft", problem)?)] } else { plans })
}
