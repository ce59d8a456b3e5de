//! A workflow's ids and file names as numbers. Each is looked up once, for the checks and for the flat arrays alike.

use std::collections::hash_map::Entry;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::dag::Dependency;
use super::{FileId, Rows, TaskId, Workflow};

/// It can be made of a faulty workflow too. A repeated name then means the first that has it.
pub(crate) struct Numbering {
    /// By edge as stated, its parent and its child if they are known.
    pub(super) ends: Vec<[Option<TaskId>; 2]>,
    /// By edge as stated, each of its files if its parent writes that.
    pub(super) files: Rows<Option<FileId>>,
    /// Outputs are numbered in the order of their tasks. By task, its first; then their count.
    pub(super) first_output: Vec<u32>,
    output_bytes: Vec<f64>,
    /// By task, whether an earlier one has its id.
    pub(super) is_repeat: Vec<bool>,
    /// By output, whether an earlier one of its task has its name.
    pub(super) is_written_twice: Vec<bool>,
}

impl Numbering {
    pub fn new(workflow: &Workflow) -> Self {
        let Workflow { tasks, edges, .. } = workflow;
        let mut by_id = FxHashMap::with_capacity_and_hasher(tasks.len(), FxBuildHasher);
        let numbered = tasks.iter().zip((0..).map(TaskId::new));
        let is_repeat = numbered.map(|(task, id)| *by_id.entry(task.id.as_str()).or_insert(id) != id).collect();
        let find = |id: &str| by_id.get(id).copied();
        let ends: Vec<_> = edges.iter().map(|edge| [find(&edge.parent), find(&edge.child)]).collect();

        let carrying = ends.iter().zip(0_u32..).filter_map(|(ends, edge)| Some((ends[0]?.index(), edge)));
        let out_edges = Rows::group(tasks.len(), carrying);
        let mut files = Rows::with_lengths(edges.iter().map(|edge| edge.files.len()));
        let (mut first_output, mut output_bytes, mut is_written_twice) = (vec![0], Vec::new(), Vec::new());
        // One task's names at a time stay in the cache, where a table of all the files would not.
        let mut by_name = FxHashMap::default();
        for (place, task) in tasks.iter().enumerate() {
            by_name.clear();
            // Clearing takes time in the capacity, which one task of many files may have left.
            by_name.shrink_to(task.outputs.len().max(64));
            for file in &task.outputs {
                let entry = by_name.entry(file.name.as_str());
                is_written_twice.push(matches!(entry, Entry::Occupied(_)));
                entry.or_insert(FileId::new(output_bytes.len()));
                output_bytes.push(file.bytes);
            }
            first_output.push(output_bytes.len() as u32);
            for &edge in &out_edges[place] {
                for (file, name) in files[edge as usize].iter_mut().zip(&edges[edge as usize].files) {
                    *file = by_name.get(name.as_str()).copied();
                }
            }
        }
        Self { ends, files, first_output, output_bytes, is_repeat, is_written_twice }
    }

    /// Each edge that has both its ends, as its parent and child.
    pub(super) fn whole_edges(&self) -> impl Iterator<Item = (usize, [TaskId; 2])> + Clone {
        self.ends.iter().enumerate().filter_map(|(edge, &[parent, child])| Some((edge, [parent?, child?])))
    }

    /// Those edges by child, then parent, with repeats merged. Also gives which of them carries which file.
    pub fn merged_edges(&self) -> (Vec<Dependency>, Vec<(usize, FileId)>) {
        let pairs = self.whole_edges().map(|(edge, [parent, child])| (child.index(), (parent, edge as u32)));
        let mut by_child = Rows::group(self.is_repeat.len(), pairs);
        let (mut edges, mut files) = (Vec::with_capacity(by_child.items().len()), Vec::new());
        let mut carried = Vec::with_capacity(self.files.items().len());
        for child in (0..self.is_repeat.len()).map(TaskId::new) {
            let stated = &mut by_child[child.index()];
            stated.sort_unstable();
            for repeats in stated.chunk_by(|a, b| a.0 == b.0) {
                files.clear();
                repeats.iter().for_each(|&(_, edge)| files.extend(self.files[edge as usize].iter().flatten()));
                files.sort_unstable();
                files.dedup();
                carried.extend(files.iter().map(|&file: &FileId| (edges.len(), file)));
                let bytes = files.iter().fold(0.0, |sum, file| sum + self.output_bytes[file.index()]);
                edges.push(Dependency { parent: repeats[0].0, child, bytes });
            }
        }
        (edges, carried)
    }
}
