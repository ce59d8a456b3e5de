//! A budget in seconds that is too short for a search or a training to begin.

use super::registry::{Entry, Kind};
use crate::planning::objective::Objective;
use crate::planning::reward::Reward;
use crate::planning::{Outcome, Problem};
use crate::sim::Measures;
use crate::text::paragraph;
use crate::{Result, heuristics, learn};

/// The best, by what the scheduler is after, of the request's plan and of the heuristics that there is time for.
pub fn in_place_of(scheduler: Entry, problem: Problem) -> Result<Outcome> {
    let (names, _) = heuristics::affordable(problem.instance, problem.seconds);
    let mut plans = heuristics::known_plans(problem, &names)?;
    let runs: Vec<_> = plans.iter().map(|(_, outcome)| outcome.run.measures).collect();
    let best_by = |beats: &dyn Fn(&Measures, &Measures) -> bool| {
        (0..runs.len()).fold(0, |best, place| if beats(&runs[place], &runs[best]) { place } else { best })
    };
    let (best, shortfalls) = match scheduler.kind {
        Kind::Search(_) => {
            let objective = Objective::new(problem.values, runs[0])?;
            let best = best_by(&|one, other| objective.score(one, 0.0).beats(objective.score(other, 0.0)));
            (best, objective.shortfalls(&runs[best]).collect())
        }
        Kind::Learner(_) => {
            let reward = Reward { weights: learn::weights(problem.values)?, reference: runs[0] };
            (best_by(&|one, other| reward.loss(one) < reward.loss(other)), Vec::new())
        }
        _ => (best_by(&|one, other| one.makespan < other.makespan), Vec::new()),
    };
    let (author, mut outcome) = plans.swap_remove(best);
    let said =
        format!("Its budget left {} no time to begin, so this is the plan of {author}.", scheduler.method().name);
    outcome.note = paragraph([said].into_iter().chain(shortfalls).chain(outcome.note));
    Ok(outcome)
}
