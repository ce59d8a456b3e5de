//! Finds everything that is wrong with a workflow or a platform, so that an editor can show it all at once.

mod platform;

use std::collections::{HashMap, HashSet};

pub(crate) use platform::{Spot, located_faults};
pub use platform::{engine_fault, platform_faults};

use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};

use super::limits::{self, LARGEST_QUANTITY};
use super::{Numbering, Task, Workflow};
use crate::{Error, Result, units};

/// The values that a field takes.
#[derive(Clone, Copy)]
enum Allowed {
    NotNegative,
    Positive,
    Share,
    PositiveShare,
    Factor,
    Noise,
}
use Allowed::{Factor, Noise, NotNegative, Positive, PositiveShare, Share};

/// Says why `value` will not do for `field`, as the rest of a sentence about its owner.
fn complaint(field: &str, value: f64, allowed: Allowed) -> Option<String> {
    let wanted = match allowed {
        Share if !(0.0..=1.0).contains(&value) => "from 0 to 1".to_owned(),
        PositiveShare if !(value > 0.0 && value <= 1.0) => "more than 0 and at most 1".to_owned(),
        Factor if !(1e-6..=1e6).contains(&value) => "from 0.000001 to 1000000".to_owned(),
        Noise if !(0.0..=10.0).contains(&value) => "from 0 to 10, where 0.3 is 30 %".to_owned(),
        _ if !value.is_finite() => "a finite number".to_owned(),
        NotNegative if value < 0.0 => "0 or more".to_owned(),
        Positive if value <= 0.0 => "more than 0".to_owned(),
        Positive if value < 1.0 / LARGEST_QUANTITY => format!("at least {:.0e}", 1.0 / LARGEST_QUANTITY),
        _ if value > LARGEST_QUANTITY => format!("at most {LARGEST_QUANTITY:e}"),
        _ => return None,
    };
    let is_plain = value == 0.0 || (1e-6..1e15).contains(&value.abs());
    let shown = if is_plain { format!("{value}") } else { format!("{value:e}") };
    Some(format!("has {field} {shown}, which must be {wanted}"))
}

/// A cause, after the key of the field that it is about.
type Complaint = (&'static str, String);

/// Each field has its key, and is called by that with spaces.
fn complaints<const N: usize>(fields: [(&'static str, Option<f64>, Allowed); N]) -> Vec<Complaint> {
    let called = |key: &'static str| match key {
        "at" => "time",
        "price_per_hour" => "price",
        "price_per_gb" => "price per GB",
        _ => key,
    };
    let check = |(key, value, allowed): (_, Option<f64>, _)| {
        Some((key, complaint(called(key), value?, allowed)?.replace('_', " ")))
    };
    fields.into_iter().filter_map(check).collect()
}

fn task_complaints(task: &Task) -> Vec<String> {
    let (cores, memory) = (task.cores.unwrap_or_default(), task.memory.unwrap_or_default());
    let found = complaints([
        ("work", Some(task.work), NotNegative),
        ("release time", Some(task.release), NotNegative),
        ("arrival time", Some(task.arrival), NotNegative),
        ("deadline", task.deadline, NotNegative),
        ("cores", Some(cores.min.into()), Positive),
        ("parallel fraction", Some(cores.parallel), Share),
        ("memory", Some(memory.min), NotNegative),
        ("most memory", Some(memory.max).filter(|max| max.to_bits() != memory.min.to_bits()), NotNegative),
        ("memory slow-down", Some(memory.slowdown), NotNegative),
    ]);
    let mut found: Vec<_> = found.into_iter().map(|(_, cause)| cause).collect();
    if cores.min as usize > limits::CORES.most {
        found.push(format!("needs more than the limit of {} cores", limits::CORES.most));
    }
    if cores.max < cores.min {
        found.push(format!("has at least {} cores but at most {}", cores.min, cores.max));
    }
    if memory.max < memory.min {
        let [min, max] = units::bytes_apart([memory.min, memory.max]);
        found.push(format!("has at least {min} of memory but at most {max}"));
    }
    if let Some(record) = task.recorded.as_deref() {
        let planned = record.planned.as_ref();
        let measures = complaints([
            ("recorded submission", record.submitted, NotNegative),
            ("recorded start", record.start, NotNegative),
            ("recorded finish", record.finish, NotNegative),
            ("recorded load", record.cores_used, NotNegative),
            ("recorded peak memory", record.peak_memory, NotNegative),
            ("recorded request for memory", record.asked_memory, NotNegative),
            ("planned start", planned.map(|span| span.start), NotNegative),
            ("planned finish", planned.map(|span| span.finish), NotNegative),
        ]);
        found.extend(measures.into_iter().map(|(_, cause)| cause));
    }
    for (node, seconds) in &task.run_times {
        let cause = seconds.and_then(|seconds| complaint("run time", seconds, NotNegative));
        found.extend(cause.map(|cause| format!("on node \"{node}\" {cause}")));
    }
    for file in task.inputs.iter().chain(&task.outputs) {
        let cause = complaint("size", file.bytes, NotNegative);
        found.extend(cause.map(|cause| format!("uses file \"{}\", which {cause}", file.name)));
    }
    found
}

/// Every fault of `workflow`, in linear time.
pub fn workflow_faults(workflow: &Workflow) -> Vec<Error> {
    if let Err(refusal) = check_size(workflow) {
        return vec![refusal];
    }
    let numbering = Numbering::new(workflow);
    [faults_but_cycles(workflow, &numbering), cycle_faults(workflow, &numbering)].concat()
}

pub(super) fn check_size(workflow: &Workflow) -> Result<()> {
    limits::TASKS.check(workflow.tasks.len()).and(limits::EDGES.check(workflow.edges.len()))
}

pub(super) fn faults_but_cycles(workflow: &Workflow, numbering: &Numbering) -> Vec<Error> {
    let mut faults = Vec::new();
    if workflow.tasks.is_empty() {
        faults.push(Error::new("the workflow has no tasks"));
    }
    if let Some(run) = &workflow.recorded {
        let found =
            complaints([("makespan", run.makespan, Positive), ("job limit", run.max_jobs.map(f64::from), Positive)]);
        faults.extend(found.into_iter().map(|(_, cause)| Error::new(format!("the recorded run {cause}"))));
    }
    for (place, task) in workflow.tasks.iter().enumerate() {
        let id = task.id.as_str();
        if id.is_empty() {
            faults.push(Error::new(format!("task number {} has no id", place + 1)));
        }
        if numbering.is_repeat[place] {
            faults.push(Error { message: format!("the task id \"{id}\" is repeated"), tasks: vec![id.to_owned()] });
        }
        faults.extend(task_complaints(task).iter().map(|cause| Error::in_task(id, cause)));
        let are_repeats = &numbering.is_written_twice[numbering.first_output[place] as usize..];
        for (file, _) in task.outputs.iter().zip(are_repeats).filter(|&(_, &is_repeat)| is_repeat) {
            faults.push(Error::in_task(id, format_args!("writes file \"{}\" twice", file.name)));
        }
    }
    for (place, edge) in workflow.edges.iter().enumerate() {
        let (parent, child) = (edge.parent.as_str(), edge.child.as_str());
        match numbering.ends[place] {
            [None, _] => faults.push(Error::in_task(child, format_args!("has an unknown parent \"{parent}\""))),
            [_, None] => faults.push(Error::in_task(parent, format_args!("has an unknown child \"{child}\""))),
            _ => {
                for (name, _) in edge.files.iter().zip(&numbering.files[place]).filter(|(_, file)| file.is_none()) {
                    let cause = format_args!("reads file \"{name}\", which its parent \"{parent}\" does not write");
                    faults.push(Error::in_task(child, cause));
                }
            }
        }
    }
    faults
}

pub(super) fn cycle_faults(workflow: &Workflow, numbering: &Numbering) -> Vec<Error> {
    let mut graph = DiGraph::with_capacity(workflow.tasks.len(), workflow.edges.len());
    let nodes: Vec<_> = workflow.tasks.iter().map(|task| graph.add_node(task.id.as_str())).collect();
    for (_, [parent, child]) in numbering.whole_edges() {
        graph.add_edge(nodes[parent.index()], nodes[child.index()], ());
    }
    cycles(&graph).into_iter().map(cycle_fault).collect()
}

/// One cycle from each strongly connected component that holds any, starting at its first task in the file.
fn cycles(graph: &DiGraph<&str, ()>) -> Vec<Vec<String>> {
    let mut components = kosaraju_scc(graph);
    components.retain(|members| members.len() > 1 || graph.contains_edge(members[0], members[0]));
    components.sort_by_cached_key(|members| members.iter().min().copied());
    let cycle_in = |members: &Vec<NodeIndex>| {
        let inside: HashSet<_> = members.iter().copied().collect();
        let (mut walk, mut step_of) = (Vec::new(), HashMap::new());
        let mut at = *members.iter().min()?;
        while !step_of.contains_key(&at) {
            step_of.insert(at, walk.len());
            walk.push(at);
            at = graph.neighbors(at).filter(|next| inside.contains(next)).min()?;
        }
        Some(walk[step_of[&at]..].iter().map(|&task| graph[task].to_owned()).collect())
    };
    components.iter().filter_map(cycle_in).collect()
}

/// The error for a cycle through `tasks`, in order.
pub fn cycle_fault(tasks: Vec<String>) -> Error {
    const MOST_SHOWN: usize = 40;
    let mut shown: Vec<_> = tasks.iter().take(MOST_SHOWN).cloned().collect();
    if tasks.len() > MOST_SHOWN {
        shown.push(format!("({} more)", tasks.len() - MOST_SHOWN));
    }
    shown.extend(tasks.first().cloned());
    Error { message: format!("these tasks form a cycle: {}", shown.join(" → ")), tasks }
}
