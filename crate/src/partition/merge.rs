//! `merge`: joins subgraphs that exchange much data, and prefers small ones.

use serde::Serialize;

use super::goal::{DEFAULT_PARTS, Goal};
use super::joining::{Joiner, Piece};
use super::{Draft, Partitioner};
use crate::Result;
use crate::method::{Method, Param, Values};
use crate::model::Dag;
use crate::model::limits::{LARGEST_QUANTITY, TASKS};

const ALPHA: Param = Param::number("alpha", "The score for each unit of data that a pair exchanges", [0.0, 1e3], 1.0);
const BETA: Param = Param::number("beta", "The score lost for each task past the threshold", [0.0, 1e3], 0.5);
const THRESHOLD: Param = Param::automatic(
    "threshold",
    "The joint size in tasks that neither adds to a score nor takes from it; by default a subgraph's mean size",
    [0.0, TASKS.most as f64],
);
const UNIT: Param =
    Param::automatic("unit", "The bytes in a unit of data; by default the mean on an edge", [1.0, LARGEST_QUANTITY]);
const FLOOR: Param =
    Param::number("floor", "Pairs that exchange fewer bytes than this stay apart", [0.0, LARGEST_QUANTITY], 0.0);
const LIKENESS: Param =
    Param::number("likeness", "The score for a pair whose tasks need the same memory and cores", [0.0, 1e3], 0.0);

pub const MERGE: Partitioner = Partitioner {
    method: Method {
        name: "merge",
        family: "Joining",
        summary: "Starts from single tasks and keeps joining the two neighbours that exchange the most data, with a \
                  penalty on their size.",
        source: "Partita's own",
        params: &[ALPHA, BETA, THRESHOLD, UNIT, FLOOR, LIKENESS],
    },
    default_parts: DEFAULT_PARTS,
    default_imbalance: None,
    run,
};

/// The parameters of the score, with the automatic ones worked out.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(feature = "page", derive(tsify::Tsify))]
pub struct Scoring {
    alpha: f64,
    beta: f64,
    threshold: f64,
    unit: f64,
    likeness: f64,
}

impl Scoring {
    #[inline]
    fn score(&self, bytes: f64, a: &Piece, b: &Piece) -> f64 {
        let alike = if self.likeness > 0.0 { self.likeness * similarity(a, b) } else { 0.0 };
        self.alpha * bytes / self.unit - self.beta * (f64::from(a.tasks + b.tasks) - self.threshold) + alike
    }
}

fn run(dag: &Dag, goal: &Goal, values: Values) -> Result<Draft> {
    let [alpha, beta, likeness] = [ALPHA, BETA, LIKENESS].map(|param| values.number(&param));
    let threshold = values.given(&THRESHOLD).unwrap_or(dag.task_count() as f64 / goal.parts as f64);
    let unit = values.given(&UNIT).unwrap_or((dag.edge_bytes() / dag.edge_count() as f64).max(1.0));
    let scoring = Scoring { alpha, beta, threshold, unit, likeness };
    let score = |bytes: f64, a: &Piece, b: &Piece| scoring.score(bytes, a, b);
    let joiner = Joiner::new(dag, |edge| dag.edge(edge).bytes, score);
    let joiner = if likeness > 0.0 { joiner.with_needs() } else { joiner };
    Ok(Draft { scoring: Some(scoring), ..joiner.reach(goal, values.number(&FLOOR)) })
}

/// From 0 to 1: smaller / larger of the mean need of a task, averaged over memory and cores.
fn similarity(a: &Piece, b: &Piece) -> f64 {
    let ratio = |need: fn(&Piece) -> f64| {
        let [a, b] = [a, b].map(|piece| need(piece) / f64::from(piece.tasks));
        if a == b { 1.0 } else { a.min(b) / a.max(b) }
    };
    (ratio(|piece| piece.memory) + ratio(|piece| piece.cores)) / 2.0
}
