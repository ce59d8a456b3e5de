//! Builds a plan task by task, and estimates on the way when a task would run on each node. Every heuristic and the
//! agent decide from these estimates; none is ever shown as a result.

mod by_class;
mod calendar;
mod engine;
mod spans;
mod storage;
mod subgraphs;
#[cfg(test)]
mod tests;
mod traffic;

use std::sync::Arc;

pub use by_class::Host;
use by_class::Vacancies;
use calendar::Calendar;
use engine::EngineEstimate;
use storage::StorageEstimate;
pub use storage::StoragePolicy;
pub use subgraphs::Subgraphs;
pub use traffic::Arrival;
use traffic::{Holder, Traffic};

use crate::model::{Instance, NodeId, Placement, TaskId};
use crate::sim::Plan;

/// How estimates book cores and links.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Booking {
    insertion: bool,
    contention: bool,
    link_insertion: bool,
}

impl Booking {
    /// A task goes after the last on its core, and every transfer has its path to itself.
    pub const APPEND: Self = Self { insertion: false, contention: false, link_insertion: false };
    /// A task may also go into idle time before tasks that are placed, as in HEFT.
    pub const INSERT: Self = Self { insertion: true, ..Self::APPEND };
    /// On a shared network, transfers also queue for links, and a file goes to a node once.
    pub const CONTEND: Self = Self { contention: true, ..Self::INSERT };
    /// A transfer may also go into idle time on a link, which is slower to work out.
    pub const CONTEND_IN_GAPS: Self = Self { link_insertion: true, ..Self::CONTEND };
}

/// An estimate of when a task would run on one node, in seconds.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Slot {
    pub(crate) placement: Placement,
    /// When it is released, has its data, and is out of any engine's queue.
    pub ready: f64,
    /// When it also has its cores and memory.
    pub start: f64,
    /// When it has run.
    pub finish: f64,
    /// What a scheduler should keep small: `finish`, plus the time to hand in results and, if the task takes its
    /// subgraph along, the work that the node would then still owe.
    pub completion: f64,
    /// The seconds of transfer that it adds, with each path to itself.
    pub transfer: f64,
}

impl Slot {
    /// Where it would run.
    #[inline]
    pub fn node(&self) -> NodeId {
        self.placement.node
    }
}

/// Keeps its buffers from plan to plan, all for the instance that it was made for.
#[derive(Clone, Debug)]
pub struct Estimator {
    booking: Booking,
    /// By task. Only those in `decided` mean anything.
    slots: Vec<Slot>,
    decided: Vec<TaskId>,
    calendars: Vec<Calendar>,
    traffic: Traffic,
    engine: Option<EngineEstimate>,
    storage: StorageEstimate,
    subgraphs: Option<Arc<Subgraphs>>,
    /// By subgraph, the node that it went to.
    homes: Vec<Option<NodeId>>,
    /// By node, the core-seconds of unplaced tasks whose subgraphs went there.
    owed: Vec<f64>,
    options: Vec<Slot>,
    vacancies: Vacancies,
    /// The nodes that hold data of the task in hand.
    holders: Vec<Holder>,
    /// What running tasks hold from the start, and for how long.
    under_way: Vec<(Placement, f64)>,
    link_count: usize,
    file_count: usize,
}

impl Estimator {
    pub fn new(instance: &Instance, booking: Booking) -> Self {
        let (dag, cluster) = (&*instance.dag, &instance.cluster);
        let mut estimator = Self {
            booking: Booking { contention: booking.contention && cluster.is_shared(), ..booking },
            slots: vec![Slot::default(); dag.task_count()],
            decided: Vec::with_capacity(dag.task_count()),
            calendars: cluster.nodes().map(|node| Calendar::new(cluster, node)).collect(),
            traffic: Traffic::default(),
            engine: EngineEstimate::of(instance, booking.contention),
            storage: StorageEstimate::default(),
            subgraphs: None,
            homes: Vec::new(),
            owed: vec![0.0; cluster.node_count()],
            options: Vec::new(),
            vacancies: Vacancies::default(),
            holders: Vec::new(),
            under_way: instance.under_way().collect(),
            link_count: cluster.link_capacity.len(),
            file_count: dag.files.len(),
        };
        estimator.reset(None, StoragePolicy::None);
        estimator
    }

    /// Starts a new plan, in which the first task of each subgraph picks the node for all of it.
    pub fn reset(&mut self, subgraphs: Option<Arc<Subgraphs>>, policy: StoragePolicy) {
        self.decided.clear();
        self.vacancies.clear();
        self.calendars.iter_mut().for_each(Calendar::clear);
        for &(placement, seconds) in &self.under_way {
            self.calendars[placement.node.index()].reserve(0.0, seconds, placement, false);
        }
        let files = if self.booking.contention { self.file_count } else { 0 };
        self.traffic.reset(self.link_count, files, self.booking.link_insertion);
        self.engine.iter_mut().for_each(EngineEstimate::clear);
        self.storage.reset(self.calendars.len(), self.file_count, policy);
        self.homes.clear();
        self.homes.resize(subgraphs.as_ref().map_or(0, |subgraphs| subgraphs.partition.count()), None);
        self.owed.fill(0.0);
        self.subgraphs = subgraphs;
    }

    /// Starts again, with the same subgraphs and storage policy.
    pub fn restart(&mut self) {
        self.reset(self.subgraphs.clone(), self.storage.policy);
    }

    /// A slot on each node that `task` may go to, in the platform's order; at least one. Its parents must be placed.
    /// O(nodes × (its edges + cores × log tasks)).
    pub fn options(&mut self, instance: &Instance, task: TaskId) -> &[Slot] {
        self.options_preferring(instance, task, None)
    }

    /// The option on `wanted` alone, if that is one of `task`'s options, and else all of them.
    pub fn options_preferring(&mut self, instance: &Instance, task: TaskId, wanted: Option<NodeId>) -> &[Slot] {
        let mut options = std::mem::take(&mut self.options);
        options.clear();
        let usual = |node| Slot { placement: instance.usual_placement(task, node), ..Slot::default() };
        match self.home(task).filter(|&home| instance.fits(task, home)) {
            Some(home) => options.push(usual(home)),
            None => options.extend(instance.nodes_for(task).map(usual)),
        }
        if let Some(subgraphs) = self.opening(task) {
            prefer(&mut options, |node| subgraphs.is_open(instance, subgraphs.partition.part_of(task), node));
        }
        if self.storage.policy != StoragePolicy::None {
            prefer(&mut options, |node| self.room(instance, task, node) >= 0.0);
        }
        if let Some(wanted) = wanted {
            prefer(&mut options, |node| node == wanted);
        }
        for option in &mut options {
            *option = self.slot(instance, task, option.placement);
        }
        self.options = options;
        &self.options
    }

    /// The options that were last worked out.
    pub fn offered(&self) -> &[Slot] {
        &self.options
    }

    /// The option of least `key`. The first node listed wins a tie.
    pub fn best_by<K: PartialOrd>(&mut self, instance: &Instance, task: TaskId, key: impl Fn(&Slot) -> K) -> Slot {
        let options = self.options(instance, task);
        *options[1..].iter().fold(&options[0], |best, slot| if key(slot) < key(best) { slot } else { best })
    }

    /// When `task` would run with `placement`, whether or not that is among its options.
    #[inline]
    pub fn slot(&mut self, instance: &Instance, task: TaskId, placement: Placement) -> Slot {
        let arrival = if self.booking.contention {
            self.traffic.fetch(instance, &self.slots, task, placement.node, false)
        } else {
            traffic::uncontended(instance, &self.slots, task, placement.node)
        };
        let ready = instance.planned_ready_time(task, arrival.ready);
        self.slot_after(instance, task, placement, Arrival { ready, ..arrival })
    }

    /// The slot of a task that is known to be ready so, which spares a walk over its edges.
    #[inline]
    pub fn slot_after(&mut self, instance: &Instance, task: TaskId, placement: Placement, arrival: Arrival) -> Slot {
        let (cluster, node, Arrival { ready, transfer }) = (&instance.cluster, placement.node, arrival);
        let (ready, start, duration) = self.span(instance, task, placement, ready);
        let collection = instance.collection_time(task, node);
        let owed = self.opening(task).map_or(0.0, |all| self.owed[node.index()] + all.rest(instance, task, node));
        let (finish, cores) = (start + duration, f64::from(cluster.node(node).cores));
        Slot {
            placement,
            ready,
            start,
            finish,
            completion: finish + collection + owed / cores,
            transfer: transfer + collection,
        }
    }

    /// When a task that has its data at `ready` may start, when it does, and for how long it holds its cores.
    #[inline]
    fn span(&mut self, instance: &Instance, task: TaskId, placement: Placement, ready: f64) -> (f64, f64, f64) {
        let (calendar, duration) = (&mut self.calendars[placement.node.index()], instance.run_time(task, placement));
        let Some(engine) = &mut self.engine else {
            return (ready, calendar.earliest(ready, duration, placement), duration);
        };
        let ready = ready.max(engine.may_start(instance, &self.slots, task));
        let start = calendar.earliest(ready, duration, placement);
        let duration = duration + engine.store_wait(instance, task, placement, start, false);
        (ready, calendar.earliest(start, duration, placement), duration)
    }

    /// Places `task` in a slot that was offered since the last commit, or whose node no commit since has touched.
    pub fn commit(&mut self, instance: &Instance, task: TaskId, mut slot: Slot) {
        let (node, mut duration) = (slot.placement.node, instance.run_time(task, slot.placement));
        if self.engine.is_some() {
            // Every commit touches the dispatcher and the store.
            let after_finish = slot.completion - slot.finish;
            (slot.ready, slot.start, duration) = self.span(instance, task, slot.placement, slot.ready);
            (slot.finish, slot.completion) = (slot.start + duration, slot.start + duration + after_finish);
            self.engine.iter_mut().for_each(|engine| engine.commit(instance, &self.slots, task, &slot));
        }
        if self.booking.contention {
            self.traffic.fetch(instance, &self.slots, task, node, true);
        }
        self.calendars[node.index()].reserve(slot.start, duration, slot.placement, self.booking.insertion);
        if let Some(classes) = instance.cluster.classes() {
            self.vacancies.set(classes, node, self.vacancy(instance, node));
        }
        self.storage.place(instance, task, node);
        if let Some(subgraphs) = &self.subgraphs {
            let (part, owed) = (subgraphs.partition.part_of(task), &mut self.owed[node.index()]);
            match self.homes[part] {
                Some(home) if home == node => *owed = (*owed - instance.core_seconds(task, node)).max(0.0),
                None if subgraphs.is_open(instance, part, node) => {
                    *owed += subgraphs.rest(instance, task, node);
                    self.homes[part] = Some(node);
                }
                _ => {}
            }
        }
        self.slots[task.index()] = slot;
        self.decided.push(task);
    }

    /// Places the tasks that stand in for a live run's past, each on its pin.
    pub fn place_stand_ins(&mut self, instance: &Instance) {
        for stand_in in (0..instance.stand_ins()).map(TaskId::new) {
            let slot = self.options(instance, stand_in)[0];
            self.commit(instance, stand_in, slot);
        }
    }

    /// The plan, once every task is placed. Priority is planned start, then planned finish.
    pub fn plan(&self, instance: &Instance) -> Plan {
        let priority = |task: TaskId| (self.placed(task).start.to_bits(), self.placed(task).finish.to_bits());
        let placements = self.slots.iter().map(|slot| slot.placement).collect();
        Plan { placements, order: instance.dag.order_by_rising(priority), ..Plan::default() }
    }

    /// The placed tasks, in the order of the decisions.
    pub fn decided(&self) -> &[TaskId] {
        &self.decided
    }

    /// The slot of a task that is placed.
    #[inline]
    pub fn placed(&self, task: TaskId) -> &Slot {
        &self.slots[task.index()]
    }

    /// When the first of `node`'s cores has nothing more to do.
    pub fn free_at(&self, node: NodeId) -> f64 {
        self.calendars[node.index()].free_at()
    }

    /// The seconds for which `node` is promised to the unplaced tasks of its subgraphs.
    pub fn promised(&self, instance: &Instance, node: NodeId) -> f64 {
        self.owed[node.index()] / f64::from(instance.cluster.node(node).cores)
    }

    /// When a task that is placed has finished and handed in its results.
    pub fn done_at(&self, instance: &Instance, task: TaskId) -> f64 {
        self.placed(task).finish + instance.collection_time(task, self.placed(task).node())
    }

    /// The makespan that the plan so far expects.
    pub fn end(&self, instance: &Instance) -> f64 {
        self.decided.iter().map(|&task| self.done_at(instance, task)).fold(0.0, f64::max)
    }

    pub fn subgraphs(&self) -> Option<&Subgraphs> {
        self.subgraphs.as_deref()
    }

    /// The node that `task`'s subgraph went to, if it has gone to one.
    #[inline]
    pub fn home(&self, task: TaskId) -> Option<NodeId> {
        self.homes[self.subgraphs.as_ref()?.partition.part_of(task)]
    }

    /// The storage that `node` would have left with `task` on it, by the account that the plan's storage policy keeps.
    pub fn room(&self, instance: &Instance, task: TaskId, node: NodeId) -> f64 {
        self.storage.room(instance, task, node)
    }

    /// The subgraphs, if `task` would be the one to pick its subgraph's node.
    #[inline]
    pub fn opening(&self, task: TaskId) -> Option<&Subgraphs> {
        self.subgraphs.as_deref().filter(|_| self.home(task).is_none())
    }
}

/// Keeps only the options on nodes that are `wanted`, if there are any.
fn prefer(options: &mut Vec<Slot>, wanted: impl Fn(NodeId) -> bool) {
    if options.iter().any(|slot| wanted(slot.placement.node)) {
        options.retain(|slot| wanted(slot.placement.node));
    }
}
