//! The event loop. A simulator keeps its buffers from run to run, so once they have grown a run allocates nothing.

use std::cmp::Reverse;

use super::event_queue::EventQueue;
use super::flows::Flows;
use super::measures::MeasureBuffer;
use super::nodes::{Dispatch, NodeState};
use super::storage::Holds;
use super::submissions::Submissions;
use super::transfers::Transfers;
use super::{Execution, Measures, Plan, Run, TaskRun};
use crate::Result;
use crate::model::{Instance, NodeId, Room, TaskId};

/// A task in the latest run.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Timing {
    /// When it had its inputs and was released.
    pub ready: f64,
    pub start: f64,
    pub finish: f64,
    /// The task that it waited for last: a parent, or the one before it on its node. Itself if there was none.
    pub cause: TaskId,
    pub(super) duration: f64,
    pub(super) node: NodeId,
    /// Its place among its node's tasks.
    pub(super) place: u32,
    /// The parents and transfers that it still waits for.
    pub(super) missing: u32,
}

#[derive(Clone, Copy)]
pub(super) enum Event {
    Finish,
    Ready,
    /// A transfer has waited out the latency.
    Flow,
    Arrival,
    /// Under an engine, a task whose parents are done is released.
    Release,
    /// A job has started up or computed.
    PhaseEnd,
}

const EVENTS: [Event; 6] = [Event::Finish, Event::Ready, Event::Flow, Event::Arrival, Event::Release, Event::PhaseEnd];

/// Runs plans without replicas, all for the instance that it was made for.
#[derive(Clone, Debug)]
pub(crate) struct Simulator {
    pub(super) now: f64,
    pub(super) makespan: f64,
    pub(super) bytes_moved: f64,
    pub(super) tasks: Vec<Timing>,
    pub(super) nodes: Vec<NodeState>,
    pub(super) transfers: Transfers,
    pub(super) flows: Flows,
    /// Only where some node limits its storage.
    pub(super) holds: Option<Holds>,
    /// Only where there is an engine.
    pub(super) submissions: Option<Submissions>,
    events: EventQueue,
    woken: Vec<NodeId>,
    dispatch_rule: Dispatch,
    unfinished: usize,
    limits_memory: bool,
    meter: MeasureBuffer,
}

impl Simulator {
    pub fn new(instance: &Instance) -> Self {
        let cluster = &instance.cluster;
        Self {
            now: 0.0,
            makespan: 0.0,
            bytes_moved: 0.0,
            tasks: vec![Timing::default(); instance.dag.task_count()],
            nodes: cluster.nodes().map(|node| NodeState::new(cluster, node)).collect(),
            transfers: Transfers::new(cluster),
            flows: Flows::new(cluster),
            holds: cluster.limits_storage().then(|| Holds::new(&instance.dag)),
            submissions: Submissions::of(instance),
            events: EventQueue::default(),
            woken: Vec::new(),
            dispatch_rule: Dispatch::Strict,
            unfinished: 0,
            limits_memory: cluster.nodes().any(|node| cluster.memory(node).is_finite()),
            meter: MeasureBuffer::default(),
        }
    }

    /// The makespan, or `None` if the run is blocked for good.
    pub fn run(&mut self, instance: &Instance, plan: &Plan) -> Option<f64> {
        self.run_within(instance, plan, f64::MAX)
    }

    /// Like `run`, but gives up as soon as the makespan is sure to pass `limit`.
    pub fn run_within(&mut self, instance: &Instance, plan: &Plan, limit: f64) -> Option<f64> {
        let is_done = if self.can_sweep(instance, plan) {
            self.sweep(instance, plan, limit)
        } else {
            self.play(instance, plan, limit)
        };
        is_done.then_some(self.makespan)
    }

    /// By task, from the latest run.
    pub fn timings(&self) -> &[Timing] {
        &self.tasks
    }

    /// The measures of the latest run, which was of `plan`.
    pub fn measures(&mut self, instance: &Instance, plan: &Plan) -> Measures {
        self.meter.read(instance, task_runs(instance, plan, &self.tasks), self.makespan, self.bytes_moved)
    }

    pub(super) fn record(&mut self, instance: &Instance, plan: &Plan) -> Result<Run> {
        if !self.play(instance, plan, f64::MAX) {
            return Err(self.blockage(instance, plan));
        }
        let with_phases =
            |run: TaskRun| TaskRun { phases: self.submissions.as_ref().map(|all| all.phases(run.task)), ..run };
        Ok(Run {
            tasks: task_runs(instance, plan, &self.tasks).map(with_phases).collect(),
            transfers: self.transfers.records(instance),
            execution: plan.execution.on(instance),
            order: plan.order.clone(),
            measures: self.measures(instance, plan),
            disturbances: None,
        })
    }

    /// Whether every task and transfer was done by `limit`.
    fn play(&mut self, instance: &Instance, plan: &Plan, limit: f64) -> bool {
        self.reset(instance, plan);
        self.open_submissions(instance, plan);
        self.stage_inputs(instance);
        for task in turns(instance, plan) {
            if self.tasks[task.index()].missing == 0 && instance.dag.parents(task).is_empty() {
                self.await_ready(instance, plan, task);
            }
        }
        loop {
            // All that happens at one instant is known before any node chooses a task.
            while let Some(event) = self.events.pop_up_to(self.now) {
                let subject = event >> 3;
                match EVENTS[event as usize & 7] {
                    Event::Finish => self.finish(instance, plan, TaskId::new(subject as usize)),
                    Event::Ready => self.enqueue(instance, plan, TaskId::new(subject as usize)),
                    Event::Flow => self.start_flow(instance, subject),
                    Event::Arrival => self.arrive(instance, plan, subject),
                    Event::Release => self.offer(instance, TaskId::new(subject as usize)),
                    Event::PhaseEnd => self.end_phase(instance, plan, TaskId::new(subject as usize)),
                }
            }
            if self.submit(instance, plan) {
                continue;
            }
            while let Some(node) = self.woken.pop() {
                self.dispatch(instance, plan, node);
            }
            let flow_end = self.flows.next_end();
            self.now = flow_end.min(self.events.least());
            if let Some(submissions) = &self.submissions {
                self.now = self.now.min(submissions.next_time());
            }
            if self.now > limit || self.makespan > limit {
                return self.now == f64::INFINITY && self.makespan <= limit && self.is_complete();
            }
            if flow_end == self.now {
                self.end_flows(instance, plan);
            }
        }
    }

    fn is_complete(&self) -> bool {
        self.unfinished == 0 && self.nodes.iter().all(|node| node.incoming.len() == 0)
    }

    fn reset(&mut self, instance: &Instance, plan: &Plan) {
        (self.now, self.makespan, self.bytes_moved, self.unfinished) = (0.0, 0.0, 0.0, plan.order.len());
        self.events.clear();
        self.woken.clear();
        self.flows.reset();
        self.transfers.reset();
        if let Some(holds) = &mut self.holds {
            holds.reset();
        }
        for (id, node) in instance.cluster.nodes().zip(&mut self.nodes) {
            node.reset(&instance.cluster, id);
        }
        let mut needs_differ = self.limits_memory || self.holds.is_some();
        // In the workflow's order, which is that of the arrays.
        for ((task, timing), &placement) in instance.dag.tasks().zip(&mut self.tasks).zip(&plan.placements) {
            *timing = Timing {
                ready: 0.0,
                start: f64::INFINITY,
                finish: f64::INFINITY,
                cause: task,
                duration: instance.run_time(task, placement) + instance.demand(task).remaining,
                node: placement.node,
                place: 0,
                missing: instance.dag.parents(task).len() as u32,
            };
            needs_differ |= placement.cores != 1;
        }
        for task in turns(instance, plan) {
            let timing = &mut self.tasks[task.index()];
            let queue = &mut self.nodes[timing.node.index()].tasks;
            timing.place = queue.len() as u32;
            queue.push(task);
        }

        self.dispatch_rule = match plan.execution.on(instance) {
            Execution::Strict => Dispatch::Strict,
            Execution::WorkConserving if needs_differ => Dispatch::FirstFit,
            Execution::WorkConserving => Dispatch::FirstReady,
        };
        if self.dispatch_rule == Dispatch::FirstFit {
            self.nodes.iter_mut().for_each(|node| node.fitting.reset(node.tasks.len()));
        }
    }

    #[inline]
    pub(super) fn post(&mut self, time: f64, event: Event, subject: u32) {
        self.events.push(time, subject << 3 | event as u32);
    }

    #[inline]
    pub(super) fn wake(&mut self, node: NodeId) {
        if !std::mem::replace(&mut self.nodes[node.index()].is_woken, true) {
            self.woken.push(node);
        }
    }

    /// One of the things that `task` waits for, which `source` made, is there at `time`.
    #[inline]
    pub(super) fn supply(&mut self, instance: &Instance, plan: &Plan, task: TaskId, source: TaskId, time: f64) {
        let timing = &mut self.tasks[task.index()];
        if time >= timing.ready {
            (timing.ready, timing.cause) = (time, source);
        }
        timing.missing -= 1;
        if timing.missing == 0 {
            self.await_ready(instance, plan, task);
        }
    }

    #[inline]
    fn await_ready(&mut self, instance: &Instance, plan: &Plan, task: TaskId) {
        let timing = &mut self.tasks[task.index()];
        let ready = instance.ready_time(task, timing.ready);
        if ready > timing.ready {
            (timing.ready, timing.cause) = (ready, task);
        }
        match ready {
            later if later > self.now => self.post(later, Event::Ready, task.index() as u32),
            _ => self.enqueue(instance, plan, task),
        }
    }

    fn enqueue(&mut self, instance: &Instance, plan: &Plan, task: TaskId) {
        let Timing { node, place, duration, .. } = self.tasks[task.index()];
        let need = self.need(instance, plan, task);
        let state = &mut self.nodes[node.index()];
        match self.dispatch_rule {
            Dispatch::Strict => {}
            // Its children may come before the tasks that are ready now, so it goes before the node chooses.
            _ if duration == 0.0 && state.free.holds(&need) => return self.start(task, &need),
            Dispatch::FirstReady => state.ready.push(Reverse(place)),
            Dispatch::FirstFit => state.fitting.put(place as usize, need),
        }
        self.wake(node);
    }

    #[inline]
    pub(super) fn need(&self, instance: &Instance, plan: &Plan, task: TaskId) -> Room {
        let storage = if self.holds.is_some() { instance.demand(task).output_bytes } else { 0.0 };
        Room::held(&plan.placements[task.index()], self.tasks[task.index()].duration, storage)
    }

    /// Starts what can start on `node`: tasks first, as they are what frees storage, then waiting transfers.
    fn dispatch(&mut self, instance: &Instance, plan: &Plan, node: NodeId) {
        self.nodes[node.index()].is_woken = false;
        while let Some(task) = self.next_task(instance, plan, node) {
            self.start(task, &self.need(instance, plan, task));
            self.look_ahead(instance, plan, node);
        }
        if self.holds.is_some() {
            self.admit_transfers(instance, node);
        }
    }

    #[inline]
    fn next_task(&mut self, instance: &Instance, plan: &Plan, node: NodeId) -> Option<TaskId> {
        let state = &self.nodes[node.index()];
        if self.dispatch_rule == Dispatch::Strict {
            let task = *state.tasks.get(state.started)?;
            let timing = &self.tasks[task.index()];
            let is_ready = timing.missing == 0 && timing.ready <= self.now;
            return (is_ready && state.free.holds(&self.need(instance, plan, task))).then_some(task);
        }
        let state = &mut self.nodes[node.index()];
        let place = match self.dispatch_rule {
            Dispatch::FirstReady if state.free.cores < 1.0 => return None,
            Dispatch::FirstReady => state.ready.pop()?.0 as usize,
            _ => state.fitting.take_first_within(&state.free)?,
        };
        Some(state.tasks[place])
    }

    #[inline]
    fn start(&mut self, task: TaskId, need: &Room) {
        let timing = &mut self.tasks[task.index()];
        let state = &mut self.nodes[timing.node.index()];
        state.take(need);
        state.started += 1;
        if timing.ready < self.now {
            timing.cause = state.latest.unwrap_or(timing.cause);
        }
        if self.dispatch_rule == Dispatch::Strict && timing.ready == self.now {
            state.latest = Some(task);
        }
        let finish = self.now + timing.duration;
        (timing.start, timing.finish) = (self.now, finish);
        if self.start_up(task) {
            return;
        }
        self.makespan = self.makespan.max(finish);
        self.post(finish, Event::Finish, task.index() as u32);
    }

    pub(super) fn finish(&mut self, instance: &Instance, plan: &Plan, task: TaskId) {
        let (node, need) = (self.tasks[task.index()].node, self.need(instance, plan, task));
        let state = &mut self.nodes[node.index()];
        state.give_back(&need);
        state.latest = Some(task);
        self.unfinished -= 1;
        self.wake(node);
        if self.holds.is_some() {
            self.trade_files(instance, task);
        }
        self.send_outputs(instance, plan, task);
        self.end_job(instance, task);
    }
}

/// The plan's order, but with the stand-ins for what is under way first.
#[inline]
fn turns<'a>(instance: &Instance, plan: &'a Plan) -> impl Iterator<Item = TaskId> + use<'a> {
    let stand_ins = instance.stand_ins();
    (0..stand_ins).map(TaskId::new).chain(plan.order.iter().copied().filter(move |task| task.index() >= stand_ins))
}

fn task_runs<'a>(instance: &Instance, plan: &'a Plan, tasks: &'a [Timing]) -> impl Iterator<Item = TaskRun> + use<'a> {
    instance.dag.tasks().zip(&plan.placements).zip(tasks).map(|((task, placement), timing)| TaskRun {
        task,
        node: placement.node,
        cores: placement.cores,
        memory: placement.memory,
        start: timing.start,
        finish: timing.finish,
        phases: None,
    })
}
