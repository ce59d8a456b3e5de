//! Writing text into cells. Each call is one step to undo, and a bad cell refuses all of it.

use std::collections::{HashMap, HashSet};

use rustc_hash::FxHashSet;

use super::Block;
use super::column::{Column, output_name};
use crate::formats::cells::{is_unknown, split_ids};
use crate::model::{File, Guess, Task};
use crate::page::Session;
use crate::scenario::edit::{Applied, Edit};
use crate::units::counted;
use crate::{Error, Result};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Origin {
    /// An empty cell gives its field the default.
    Typed,
    /// An empty cell states nothing, as in a file.
    Pasted,
}

impl Session {
    /// Puts `text` in every cell of the block.
    pub fn fill_cells(&mut self, block: &Block, text: &str) -> Result<Applied> {
        let row = vec![text.trim().to_owned(); block.columns.len()];
        Ok(self.write_rows(block, &vec![row.as_slice(); block.tasks.len()], Origin::Typed)?.1)
    }

    /// Rows past the block's end become new tasks. Gives the id that each row's task then has.
    pub(super) fn write_rows(
        &mut self,
        block: &Block,
        rows: &[&[String]],
        origin: Origin,
    ) -> Result<(Vec<String>, Applied)> {
        let cell = |row: usize, column| rows[row].get(block.columns.iter().position(|other| *other == column)?);
        let (mut tasks, mut notes) = self.read_rows(block, rows, origin)?;
        let ids: Vec<_> = tasks.iter().map(|task| task.id.clone()).collect();
        let known: FxHashSet<_> = self.workflow_view.ids.iter().chain(&ids).map(String::as_str).collect();
        let parents = |(row, id): (usize, &String)| Some((id.clone(), split_ids(cell(row, Column::Parents)?, &known)));
        let parents: Vec<_> = ids.iter().enumerate().filter_map(parents).collect();
        let names: Vec<_> = block.tasks.iter().cloned().zip(ids.iter().cloned()).collect();

        // As in a task table, a row that gets children and states its output has one file, which they all read.
        let mut children = HashMap::<_, Vec<_>>::new();
        for (child, parents) in &parents {
            parents.iter().for_each(|parent| children.entry(parent).or_default().push(child.clone()));
        }
        let gainers = self.gaining_children(&names, &parents);
        let outputs =
            tasks.iter().enumerate().filter(|(_, task)| gainers.contains(&task.id)).filter_map(|(row, task)| {
                let is_sized = cell(row, Column::Output).is_some_and(|text| !is_unknown(text));
                let bytes = is_sized.then(|| task.outputs.iter().map(|file| file.bytes).sum());
                let file = bytes.map(|bytes| File::new(output_name(&task.id), bytes));
                (is_sized || row >= block.tasks.len()).then(|| (task.id.clone(), file, children[&task.id].clone()))
            });
        let outputs = outputs.collect();

        // Renaming follows the revision, since it also renames the files that the revised copies still name.
        let added = tasks.split_off(block.tasks.len());
        tasks.iter_mut().zip(&block.tasks).for_each(|(task, id)| task.id.clone_from(id));
        notes.extend((!added.is_empty()).then(|| format!("the paste added {}", counted(added.len(), "task"))));
        let mut edits = vec![Edit::ReviseTasks { tasks }, Edit::RenameTasks { names }];
        edits.extend(added.iter().map(|task| Edit::AddTask { id: Some(task.id.clone()), at: None, parent: None }));
        edits.extend([Edit::ReviseTasks { tasks: added }, Edit::SetOutputs { tasks: outputs }]);
        edits.push(Edit::SetParents { tasks: parents });
        let mut applied = self.edit(Edit::Batch { edits }, None)?;
        applied.notes.extend(notes);
        Ok((ids, applied))
    }

    /// Each row's task with the row's values, and notes on what was left as it was.
    fn read_rows(
        &self,
        Block { tasks: ids, columns }: &Block,
        rows: &[&[String]],
        origin: Origin,
    ) -> Result<(Vec<Task>, Vec<String>)> {
        let present = &self.scenario.workflow.tasks;
        let by_id: HashMap<_, _> = present.iter().rev().map(|task| (task.id.as_str(), task)).collect();
        let mut free_ids = (present.len() + 1..).map(|n| format!("t{n}")).filter(|id| !by_id.contains_key(id.as_str()));
        // Whole rows that were copied end in their results.
        let skips_results = origin == Origin::Pasted && !columns.iter().all(Column::is_result);
        let (mut tasks, mut kept) = (Vec::new(), 0);
        for (row, cells) in rows.iter().enumerate() {
            let old = ids.get(row).map(|id| by_id.get(id.as_str()).ok_or_else(|| no_such("task", id))).transpose()?;
            let mut task = old.map_or_else(|| Task::new("", f64::NAN), |&old| old.clone());
            let typed_id = columns.iter().zip(*cells).find(|(column, _)| **column == Column::Id).map(|(_, id)| id);
            match typed_id.filter(|id| origin == Origin::Typed || !id.is_empty()) {
                Some(id) => task.id.clone_from(id),
                None if old.is_none() => task.id = free_ids.next().unwrap_or_default(),
                None => {}
            }
            for (place, (column, text)) in columns.iter().zip(*cells).enumerate() {
                let is_blank = if *column == Column::Category { text.is_empty() } else { is_unknown(text) };
                if skips_results && column.is_result() {
                    continue;
                } else if origin == Origin::Pasted && is_blank {
                    kept += usize::from(*column != Column::Id && old.is_some_and(|old| column.is_stated(old)));
                    continue;
                }
                column.set(&mut task, text).and_then(|()| self.check_pin(column, text)).map_err(|fault| {
                    let is_one_text = rows.iter().all(|cells| cells.iter().all(|other| other == text));
                    if is_one_text {
                        fault
                    } else {
                        fault.within(format_args!("row {}, column {}", row + 1, place + 1))
                    }
                })?;
            }
            if task.work.is_nan() {
                let times: Vec<_> = task.run_times.values().flatten().collect();
                let mean = (!times.is_empty()).then(|| times.iter().copied().sum::<f64>() / times.len() as f64);
                (task.work, task.guess) = (mean.unwrap_or(Guess::WORK), mean.is_none().then_some(Guess::Missing));
            }
            tasks.push(task);
        }
        let note =
            (kept > 0).then(|| format!("blanks left {} unchanged. Delete empties a cell", counted(kept, "cell")));
        Ok((tasks, Vec::from_iter(note)))
    }

    /// The tasks to which `parents` gives a child that they did not have, under the new `names`.
    fn gaining_children(&self, names: &[(String, String)], parents: &[(String, Vec<String>)]) -> HashSet<String> {
        let names: HashMap<_, _> = names.iter().map(|(old, new)| (old, new)).collect();
        let edges = if parents.is_empty() { &[][..] } else { &self.scenario.workflow.edges };
        let old: HashSet<_> = edges
            .iter()
            .map(|edge| [&edge.parent, &edge.child].map(|id| names.get(id).copied().unwrap_or(id)))
            .collect();
        let stated = parents.iter().flat_map(|(child, parents)| parents.iter().map(move |parent| [parent, child]));
        stated.filter(|pair| !old.contains(pair)).map(|[parent, _]| parent.clone()).collect()
    }

    pub(super) fn has_node(&self, id: &str) -> bool {
        self.scenario.platform.nodes.iter().any(|node| node.id == id)
    }

    fn check_pin(&self, column: &Column, id: &str) -> Result<()> {
        if *column == Column::Pin && !id.is_empty() && !self.has_node(id) { Err(no_such("node", id)) } else { Ok(()) }
    }
}

fn no_such(noun: &str, id: &str) -> Error {
    Error::new(format!("there is no {noun} \"{id}\""))
}
