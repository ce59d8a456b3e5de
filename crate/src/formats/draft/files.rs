//! Ties the files that tasks name to the edges that carry them.

use std::mem::{replace, take};

use rustc_hash::FxHashMap;

use super::{Draft, Edges, FileLinks, NEGATIVE_SIZE, Use};
use crate::formats::report::Report;
use crate::formats::source::{FILE_USES, check_spelled, check_values};
use crate::formats::table::is_unknown;
use crate::model::{File, Rows};
use crate::units::{Mark, Quantity};
use crate::{Result, units};

pub const NO_SIZE: &str = "# [file has|files have] no size, taken as 0 bytes";
const NOT_FROM_A_PARENT: &str =
    "# [file is|files are] read by a task that is no child of the writer, and taken to be there from the start";

/// What is known of the files of one name.
#[derive(Clone, Default)]
struct Name {
    last_reader: Option<usize>,
    /// Its size where no parent writes it.
    input_bytes: Option<f64>,
    is_disputed: bool,
}

impl Draft<'_> {
    /// Numbers the names, so that each use of one is looked up once. Gives their count.
    fn number_names(&mut self) -> usize {
        let mut numbers = FxHashMap::default();
        for Use { name, number, .. } in self.jobs.iter_mut().flat_map(|job| job.writes.iter_mut().chain(&mut job.reads))
        {
            let next = numbers.len();
            *number = *numbers.entry(name.as_str()).or_insert(next);
        }
        numbers.len()
    }

    /// Gives each written file one size: its producer's last word, or else what a reader says.
    /// By name, gives the writers in order, each with that size.
    fn settle_outputs(&mut self, names: usize, report: &mut Report) -> Rows<(usize, f64)> {
        let mut read_sizes = vec![None; names];
        for file in self.jobs.iter().flat_map(|job| &job.reads).filter(|file| file.bytes.is_some()) {
            read_sizes[file.number] = file.bytes;
        }
        let (mut last_writer, mut written) = (vec![usize::MAX; names], Vec::new());
        for (place, job) in self.jobs.iter_mut().enumerate() {
            let mut files = take(&mut job.writes);
            files.reverse();
            files.retain(|file| replace(&mut last_writer[file.number], place) != place);
            job.task.outputs.reserve_exact(files.len());
            for Use { name, number, bytes } in files.into_iter().rev() {
                let bytes = size(bytes.or(read_sizes[number]), &name, report);
                written.push((number, (place, bytes)));
                job.task.outputs.push(File::new(name, bytes));
            }
        }
        Rows::group(names, written.into_iter())
    }

    /// Puts each file that a task reads on the edges from the parents that write it, or else among its inputs.
    pub(super) fn connect_files(&mut self, edges: &mut Edges, report: &mut Report) -> Result<()> {
        let count = self.number_names();
        let (writers, mut names) = (self.settle_outputs(count, report), vec![Name::default(); count]);
        let stated_parents = edges.parents(self.jobs.len());
        // These two are of the child at hand. By task, its edge to that child.
        let (mut parents, mut edge_from) = (Vec::new(), vec![None; self.jobs.len()]);
        let (mut carried, mut spelled, mut sums) = (0, 0, FxHashMap::default());
        for child in 0..self.jobs.len() {
            parents.drain(..).for_each(|parent| edge_from[parent] = None);
            for &(parent, edge) in &stated_parents[child] {
                parents.push(parent);
                edge_from[parent] = Some(edge);
            }
            for Use { name, number, bytes } in take(&mut self.jobs[child].reads) {
                let (known, writers) = (&mut names[number], &writers[number]);
                if known.last_reader.replace(child) == Some(child) {
                    continue;
                }
                if let (&[(parent, _)], true) = (writers, self.links_by_files != FileLinks::Never)
                    && parent != child
                    && edge_from[parent].is_none()
                {
                    parents.push(parent);
                    edge_from[parent] = Some(edges.add(parent, child)?);
                    let ends = format!("{} → {}", self.jobs[parent].task.id, self.jobs[child].task.id);
                    spelled += ends.len();
                    if self.links_by_files == FileLinks::ByGuess {
                        report.count(
                            "# undeclared [edge was|edges were] added from a file's writer to its reader",
                            &ends,
                        );
                    }
                }
                let carried_before = carried;
                for (edge, stated) in suppliers(writers, &parents, &edge_from) {
                    (carried, spelled) = (carried + 1, name.len().saturating_add(spelled));
                    check_values(carried).and(check_spelled(spelled))?;
                    let files = &mut edges.list[edge].files;
                    // Most edges carry one file, and a first push would make room for four.
                    files.reserve_exact(usize::from(files.is_empty()));
                    files.push(name.clone());
                    if edges.list[edge].size.is_some() {
                        *sums.entry(edge).or_insert(0.0) += stated;
                    }
                    if bytes.is_some_and(|bytes| bytes.max(0.0) != stated) && !replace(&mut known.is_disputed, true) {
                        report.count("# [file is|files are] stated with several sizes; the writer's is used", &name);
                    }
                }
                if carried == carried_before {
                    let bytes = *known.input_bytes.get_or_insert_with(|| {
                        if writers.iter().any(|&(writer, _)| writer != child) {
                            report.count(NOT_FROM_A_PARENT, &name);
                        }
                        size(bytes, &name, report)
                    });
                    self.jobs[child].task.inputs.push(File::new(name, bytes));
                }
            }
        }
        self.size_edges(edges, &sums)
    }

    /// Gives an edge that has a size and no files a file of its own. `sums` are the bytes of the others' files.
    fn size_edges(&mut self, edges: &mut Edges, sums: &FxHashMap<usize, f64>) -> Result<()> {
        for (place, edge) in edges.list.iter_mut().enumerate() {
            let Some((bytes, at)) = edge.size else { continue };
            let name = [&self.jobs[edge.parent].task.id, " → ", &self.jobs[edge.child].task.id].concat();
            match sums.get(&place) {
                Some(&sum) if (sum - bytes).abs() > 1e-9 * sum => {
                    let [stated, sum] = units::bytes_apart([bytes, sum]);
                    let cause = format_args!("the edge {name} has {stated}, but its files have {sum}: remove its size");
                    return Err(self.fault(at, cause));
                }
                None if bytes != 0.0 => {
                    edge.files = vec![name.clone()];
                    self.jobs[edge.parent].task.outputs.push(File::new(name, bytes));
                }
                _ => {}
            }
        }
        Ok(())
    }
}

impl Use {
    /// From `name=size, name`, or a JSON list of the like.
    pub fn list(text: &str, mark: Mark) -> Result<Vec<Self>> {
        let entries: Vec<String> = match serde_json::from_str(text) {
            Ok(entries) => entries,
            Err(_) if is_unknown(text) => Vec::new(),
            Err(_) => {
                // A comma between digits belongs to a size.
                let is_digit =
                    |at: Option<usize>| at.and_then(|at| text.as_bytes().get(at)).is_some_and(u8::is_ascii_digit);
                let ends = text.match_indices([',', ';', '\n']).map(|(at, _)| at);
                let ends = ends.filter(|&at| {
                    !(text[at..].starts_with(',') && is_digit(at.checked_sub(1)) && is_digit(Some(at + 1)))
                });
                let mut start = 0;
                let pieces = ends.chain([text.len()]).map(|end| text[replace(&mut start, end + 1)..end].trim());
                pieces
                    .filter(|piece| !piece.is_empty())
                    .take(FILE_USES.most + 1)
                    .map(|piece| piece.replace(" =", "="))
                    .collect()
            }
        };
        let parse = |entry: String| match entry.rsplit_once('=') {
            Some((name, size)) => Ok(Self::new(name, Some(Quantity::Bytes.parse(size, mark, 1.0)?))),
            None => Ok(Self::new(entry, None)),
        };
        entries.into_iter().map(parse).collect()
    }
}

/// The edges from the parents that write a file, with its size. It walks the shorter list, as either can be huge: a
/// name that every task writes, or a wide fan-in.
fn suppliers<'a>(
    writers: &'a [(usize, f64)],
    parents: &'a [usize],
    edge_from: &'a [Option<usize>],
) -> impl Iterator<Item = (usize, f64)> {
    let (walked, sought) = if writers.len() <= parents.len() { (writers, &[][..]) } else { (&[][..], parents) };
    let found = sought.iter().filter_map(|parent| writers.binary_search_by_key(parent, |writer| writer.0).ok());
    let candidates = walked.iter().chain(found.map(|place| &writers[place]));
    candidates.filter_map(|&(writer, bytes)| Some((edge_from[writer]?, bytes)))
}

fn size(stated: Option<f64>, name: &str, report: &mut Report) -> f64 {
    if stated.is_none() {
        report.count(NO_SIZE, name);
    }
    report.not_negative(stated.unwrap_or(0.0), NEGATIVE_SIZE, name)
}
