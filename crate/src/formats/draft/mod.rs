//! What every reader fills in: tasks, edges and files as stated. The repairs that all formats share happen here.

mod edges;
mod files;
mod graph;
mod parts;

use std::fmt::Display;
use std::rc::Rc;

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use edges::{DraftEdge, Edges};
pub(super) use files::NO_SIZE;
pub(super) use graph::{Graph, cores_for_load, measured, need, thousandths};
pub(super) use parts::Parts;

use super::report::Report;
use super::source::{FILE_USES, check_spelled, line_of, quoted};
use crate::model::{Edge, Guess, Platform, Recording, Task, Workflow, limits};
use crate::{Error, Result};

pub(super) const NEGATIVE_WORK: &str = "# negative run [time was|times were] taken as 0";
pub(super) const NEGATIVE_SIZE: &str = "# negative [size was|sizes were] taken as 0";
pub(super) const NEGATIVE_MEMORY: &str = "# negative memory [need was|needs were] taken as 0";

#[derive(Default)]
pub(super) struct Draft<'a> {
    text: &'a str,
    /// The file that `text` is from, if the reader was given several.
    pub file: Option<&'a str>,
    parts: Option<Rc<Parts<'a>>>,
    /// Names the format more closely than the table does, as "Snakemake DOT".
    pub dialect: Option<&'static str>,
    pub name: String,
    pub jobs: Vec<Job>,
    links: Vec<Link>,
    /// Numbers the ids that links name, which may come before their tasks.
    ends: FxHashMap<String, u32>,
    /// The length of the ids in all links.
    spelled: usize,
    /// The files that all jobs read or write.
    uses: usize,
    pub links_by_files: FileLinks,
    pub platform: Option<Platform>,
    pub machines: Option<Platform>,
    pub recording: Option<Recording>,
}

/// Whether a file's sole writer becomes a parent of its readers.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum FileLinks {
    #[default]
    Never,
    /// The format says so.
    ByRule,
    /// The file states no edges.
    ByGuess,
}

#[derive(Clone, Default)]
pub(super) struct Job {
    /// Its `work`, `inputs` and `outputs` are set from the fields below.
    pub task: Task,
    pub work: Option<f64>,
    pub reads: Vec<Use>,
    pub writes: Vec<Use>,
    /// The size of a file that all its children read.
    pub output: Option<f64>,
    /// The one of the [`Parts`] whose tasks take its place.
    pub nested: Option<usize>,
    /// Its byte offset in the file.
    pub at: usize,
}

#[derive(Clone)]
pub(super) struct Use {
    pub name: String,
    pub bytes: Option<f64>,
    /// Stands for its name, once all jobs are known.
    number: usize,
}

struct Link {
    parent: u32,
    child: u32,
    /// The size of a file of the edge's own, in formats that name no files.
    bytes: Option<f64>,
    at: usize,
}

impl Job {
    pub fn new(id: impl Into<String>, work: Option<f64>, at: usize) -> Self {
        Self { task: Task::new(id, 0.0), work, at, ..Self::default() }
    }

    /// Sets those that are stated. A run time measured on several cores holds them all.
    pub fn need(&mut self, cores: Option<f64>, memory: Option<f64>, report: &mut Report) {
        let cores = cores.map(|cores| whole_cores(cores, &self.task.id, report));
        let memory = memory.map(|bytes| report.not_negative(bytes, NEGATIVE_MEMORY, &self.task.id));
        need(&mut self.task, cores, memory);
    }
}

pub(super) fn whole_cores(cores: f64, task: &str, report: &mut Report) -> u32 {
    if cores.fract() != 0.0 || cores < 1.0 {
        report.count("# core [count was|counts were] rounded up to a whole number of 1 or more", task);
    }
    (cores.ceil() as u32).max(1)
}

impl Use {
    pub fn new(name: impl Into<String>, bytes: Option<f64>) -> Self {
        Self { name: name.into(), bytes, number: 0 }
    }
}

impl<'a> Draft<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, ..Self::default() }
    }

    pub fn add(&mut self, job: Job) -> Result<()> {
        self.uses += job.reads.len() + job.writes.len();
        let room = limits::TASKS.check(self.jobs.len() + 1).and(FILE_USES.check(self.uses));
        room.map_err(|refusal| self.fault(job.at, refusal))?;
        self.jobs.push(job);
        Ok(())
    }

    pub fn link(&mut self, parent: &str, child: &str, bytes: Option<f64>, at: usize) -> Result<()> {
        // Some formats state each edge at both of its ends.
        if self.links.len() >= 2 * limits::EDGES.most {
            limits::EDGES.check(self.links.len()).map_err(|refusal| self.fault(at, refusal))?;
        }
        self.spelled += parent.len() + child.len();
        check_spelled(self.spelled).map_err(|refusal| self.fault(at, refusal))?;
        let [parent, child] = [parent, child].map(|id| {
            let next = self.ends.len() as u32;
            self.ends.get(id).copied().unwrap_or_else(|| *self.ends.entry(id.to_owned()).or_insert(next))
        });
        limits::TASKS.check(self.ends.len()).map_err(|refusal| self.fault(at, refusal))?;
        self.links.push(Link { parent, child, bytes, at });
        Ok(())
    }

    fn line(&self, at: usize) -> String {
        match self.parts.as_ref().map(|parts| parts.locate(at)) {
            Some((other, at)) if Some(other.name) != self.file => {
                format!("{}, line {}", other.name, line_of(&other.text, at))
            }
            own => format!("line {}", line_of(self.text, own.map_or(at, |(_, at)| at))),
        }
    }

    pub fn fault(&self, at: usize, cause: impl Display) -> Error {
        Error::new(format!("{}: {cause}", self.line(at)))
    }

    /// The ids that links name, by their numbers.
    fn end_ids(&self) -> Vec<&str> {
        let mut ids = vec![""; self.ends.len()];
        self.ends.iter().for_each(|(id, &end)| ids[end as usize] = id);
        ids
    }

    pub fn names_unknown_task(&self) -> bool {
        let known: FxHashSet<_> = self.jobs.iter().map(|job| &job.task.id).collect();
        self.ends.keys().any(|id| !known.contains(id))
    }

    pub fn has_links(&self) -> bool {
        !self.links.is_empty()
    }

    /// Ties files to edges, repairs what can be repaired, and refuses the rest with its line.
    pub fn finish(mut self, report: &mut Report) -> Result<Graph> {
        let names_files = self.jobs.iter().any(|job| !job.reads.is_empty() || !job.writes.is_empty());
        let mut edges = self.stated_edges(report)?;
        self.connect_files(&mut edges, report)?;
        let has_cycle = edges.has_cycle(self.jobs.len());
        let places: Vec<_> = self.jobs.iter().map(|job| job.at).collect();
        let outputs: Vec<_> = self.jobs.iter().map(|job| job.output).collect();
        let lacks_work = self.jobs.iter().map(|job| job.work.is_none()).collect();
        // Where some edges carry named files, the others only order their tasks.
        let carries_files = names_files && edges.list.iter().any(|edge| !edge.files.is_empty());
        let lacks_size = edges.list.iter().map(|edge| !carries_files && edge.size.is_none()).collect();
        let task = |Job { task, work, .. }| Task {
            work: report.not_negative(work.unwrap_or(Guess::WORK), NEGATIVE_WORK, &task.id),
            ..task
        };
        let tasks: Vec<_> = std::mem::take(&mut self.jobs).into_iter().map(task).collect();
        let edge = |DraftEdge { parent, child, files, .. }| Edge::new(&tasks[parent].id, &tasks[child].id, files);
        let edges = edges.list.into_iter().map(edge).collect();
        let mut graph =
            Graph::with_gaps(Workflow::new(std::mem::take(&mut self.name), tasks, edges), lacks_work, lacks_size);
        graph.set_outputs(&outputs)?;
        if let Some(recording) = self.recording.take() {
            graph.record(recording);
        }
        // Short of a cycle the edges are sound as they were made, and checking them by id would take long.
        let Err(error) = (if has_cycle { graph.check() } else { graph.check_tasks() }) else { return Ok(graph) };
        Err(match graph.workflow.tasks.iter().position(|task| Some(&task.id) == error.tasks.first()) {
            Some(task) => error.within(self.line(places[task])),
            None => error,
        })
    }

    fn stated_edges(&mut self, report: &mut Report) -> Result<Edges> {
        let links = std::mem::take(&mut self.links);
        let line = |at| self.line(at);
        let mut by_id = FxHashMap::with_capacity_and_hasher(self.jobs.len(), FxBuildHasher);
        for (place, job) in self.jobs.iter().enumerate() {
            let id = &job.task.id;
            if id.is_empty() {
                return Err(self.fault(job.at, "this task has no id"));
            }
            if let Some(first) = by_id.insert(id.as_str(), place) {
                let cause = format!("is repeated: that id is on {} too", line(self.jobs[first].at));
                return Err(Error::in_task(id, cause).within(line(job.at)));
            }
        }
        // A spreadsheet may have added spaces around an id in one place, or dropped them in another.
        for (place, job) in self.jobs.iter().enumerate().filter(|(_, job)| job.task.id.trim() != job.task.id) {
            by_id.entry(job.task.id.trim()).or_insert(place);
        }
        let find = |id: &str| by_id.get(id).or_else(|| by_id.get(id.trim())).copied();
        let ends: Vec<_> = self.end_ids().into_iter().map(|id| (id, find(id))).collect();
        let pair = |&Link { parent, child, at, .. }: &Link| {
            let ((parent, from), (child, to)) = (ends[parent as usize], ends[child as usize]);
            let unknown =
                |task, role, id| Error::in_task(task, format!("has an unknown {role} {}", quoted(id))).within(line(at));
            let from = from.ok_or_else(|| unknown(child, "parent", parent))?;
            Ok((from as u32, to.ok_or_else(|| unknown(parent, "child", child))? as u32))
        };
        let (mut edges, places) = Edges::new(self.jobs.len(), &links.iter().map(pair).collect::<Result<Vec<_>>>()?)?;
        for (&Link { bytes, at, .. }, place) in links.iter().zip(places) {
            let (Some(bytes), edge) = (bytes, &mut edges.list[place as usize]) else { continue };
            let name = || format!("{} → {}", self.jobs[edge.parent].task.id, self.jobs[edge.child].task.id);
            let bytes = if bytes < 0.0 { report.not_negative(bytes, NEGATIVE_SIZE, &name()) } else { bytes };
            match edge.size {
                Some(_) => {
                    report.count("# repeated [edge counts|edges count] once, with the size stated first", &name())
                }
                None => edge.size = Some((bytes, at)),
            }
        }
        Ok(edges)
    }
}

/// "TRIM" for "TRIM (sample 1)", where Nextflow has added a task's tag.
pub(super) fn without_tag(name: &str) -> &str {
    name.split_once(" (").filter(|_| name.ends_with(')')).map_or(name, |(process, _)| process)
}

/// The program behind a task's name: "mProject" for "mProject_ID0000006", "FASTQC" for "RNASEQ:QC:FASTQC".
pub(super) fn category_of(name: &str) -> &str {
    let name = without_tag(name).rsplit(':').next().unwrap_or(name);
    let mut words = name.split('_');
    if let Some(first) = words.next().filter(|&first| words.next() == Some(first)) {
        return first;
    }
    let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
    let numbered = ["_ID", "_", "-"].iter().find_map(|joint| stem.strip_suffix(joint));
    numbered.filter(|_| stem.len() < name.len()).unwrap_or(name)
}
