//! The loop that `merge` and `merge-work` share: join the neighbours of highest score, again and again.

mod detours;
mod leaders;
mod leftovers;
mod lists;
mod pieces;
mod prefetch;
mod queue;

use detours::Detours;
pub use pieces::Piece;
use pieces::Pieces;
use queue::Queue;

use super::goal::Goal;
use super::{Draft, Partition};
use crate::model::{Dag, EdgeId, TaskId};

/// A search for a cycle that ran out of steps may succeed on the smaller graph of a later round.
const ACYCLIC_ROUNDS: usize = 4;

/// Scores two pieces, in either order, from the bytes between them.
pub trait Score: Fn(f64, &Piece, &Piece) -> f64 {}
impl<S: Fn(f64, &Piece, &Piece) -> f64> Score for S {}

/// Two subgraphs becoming one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Join {
    /// A task of each.
    pub tasks: [TaskId; 2],
    /// The bytes between them, as the method counts them.
    pub bytes: f64,
    /// `None` for leftovers, which are joined by size alone.
    pub score: Option<f64>,
}

pub struct Joiner<'a, S> {
    dag: &'a Dag,
    pieces: Pieces,
    queue: Queue<S>,
    /// Present if the pieces must form no cycle.
    detours: Option<Detours>,
    joins: Vec<Join>,
    /// The links that the last join changed.
    changed: Vec<usize>,
}

impl<'a, S: Score> Joiner<'a, S> {
    pub fn new(dag: &'a Dag, bytes: impl Fn(EdgeId) -> f64, score: S) -> Self {
        let pieces = Pieces::new(dag, bytes);
        Self {
            dag,
            queue: Queue::new(&pieces, score),
            pieces,
            detours: None,
            joins: Vec::with_capacity(dag.task_count()),
            changed: Vec::new(),
        }
    }

    /// Has each task count for its entry of `sizes` in place of its work.
    pub fn with_sizes(mut self, sizes: &[f64]) -> Self {
        self.pieces.vertices.iter_mut().zip(sizes).for_each(|(vertex, &size)| vertex.total.work = size);
        self
    }

    /// Lets the score see the memory and cores that the tasks need.
    pub fn with_needs(mut self) -> Self {
        for (vertex, task) in self.pieces.vertices.iter_mut().zip(&self.dag.workflow().tasks) {
            vertex.total.memory = task.memory.unwrap_or_default().min;
            vertex.total.cores = task.cores.unwrap_or_default().min.into();
        }
        self
    }

    pub fn total_work(&self) -> f64 {
        self.pieces.remaining().map(|piece| self.pieces.total(piece).work).sum()
    }

    pub fn partition(&self) -> Partition {
        let labels = self.pieces.labels();
        Partition::from_labels(self.dag, |task| labels[task.index()])
    }

    /// Joins neighbours of at most `cap` joint work, down to `count` pieces. Says whether it joined any.
    pub fn join_under(&mut self, cap: f64, count: usize) -> bool {
        let before = self.count();
        self.queue.cap = cap;
        self.queue.fill(&mut self.pieces);
        while self.count() > count
            && let Some(link) = self.queue.pop(&mut self.pieces)
        {
            if self.detours.as_mut().is_some_and(|detours| detours.may_exist(&self.pieces, link)) {
                continue;
            }
            self.join_across(link);
        }
        self.count() < before
    }

    /// Joins with no cap. Gives the partition before the first join that scores under each of the falling `scores`.
    pub fn snapshots(mut self, scores: impl Iterator<Item = f64>) -> Vec<Partition> {
        let (mut scores, mut partitions) = (scores.peekable(), Vec::new());
        self.queue.fill(&mut self.pieces);
        while let Some(&least) = scores.peek()
            && let Some(link) = self.queue.pop(&mut self.pieces)
        {
            let score = self.score(link);
            if score < least {
                partitions.push(self.partition());
                while scores.next_if(|&least| score < least).is_some() {}
            }
            self.join_across(link);
        }
        partitions
    }

    /// Joins until `goal` is met, or no pair that exchanges `floor` bytes is left to join.
    pub fn reach(mut self, goal: &Goal, floor: f64) -> Draft {
        let cap = goal.cap(self.total_work());
        self.queue.floor = floor;
        self.detours = goal.acyclic.then(|| Detours::new(&self.pieces));
        for _ in 0..if goal.acyclic { ACYCLIC_ROUNDS } else { 1 } {
            if !self.join_under(cap, goal.parts) {
                break;
            }
        }
        let mut warnings = Vec::new();
        match self.count() {
            left if left == goal.parts => {}
            left if floor > 0.0 => warnings.push(format!(
                "joining stopped at {left} subgraphs: no pair that could be joined exchanges {floor} bytes, the floor"
            )),
            _ if goal.acyclic => self.join_in_order(goal.parts),
            _ if cap.is_finite() => self.join_evenly(goal.parts),
            _ => self.join_smallest(goal.parts),
        }
        Draft { partition: self.partition(), warnings, joins: self.joins, scoring: None }
    }

    fn count(&self) -> usize {
        self.dag.task_count() - self.joins.len()
    }

    fn score(&self, link: usize) -> f64 {
        let [a, b] = self.pieces.links[link].ends();
        (self.queue.score)(self.pieces.links[link].bytes, self.pieces.total(a), self.pieces.total(b))
    }

    fn join_across(&mut self, link: usize) {
        let [a, b] = self.pieces.links[link].ends();
        let before = [*self.pieces.total(a), *self.pieces.total(b)];
        let kept = self.join([a, b], Some(self.score(link)));
        self.queue.joined(&mut self.pieces, [kept, a ^ b ^ kept], before[usize::from(kept == b)], &self.changed);
    }

    /// Returns the piece that both now are.
    fn join(&mut self, [a, b]: [usize; 2], score: Option<f64>) -> usize {
        let (kept, absorbed) = if self.pieces.degree(a) >= self.pieces.degree(b) { (a, b) } else { (b, a) };
        self.changed.clear();
        prefetch::neighbours(&self.pieces, absorbed);
        let bytes = self.pieces.absorb(kept, absorbed, &mut self.changed);
        self.joins.push(Join { tasks: [a, b].map(TaskId::new), bytes, score });
        kept
    }
}
