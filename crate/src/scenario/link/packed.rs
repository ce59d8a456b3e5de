//! Makes a document compress well. What can be worked out again is left out, and ids and sizes move into columns,
//! which leaves a skeleton that repeats itself. Fields that this file does not name travel as they are.
//!
//! The order in which the columns are filled is part of the format.

use std::borrow::Cow;
use std::collections::{HashMap, VecDeque};
use std::mem::take;

use serde::{Deserialize, Serialize};

use super::Flaw;
use crate::generate::presets::{self, Preset};
use crate::model::{Task, Workflow, is_default};
use crate::scenario::saved::Document;
use crate::scenario::{KeptResult, Position, Saved, Scenario, own_file_name};

/// A number stands for an id of any length, so the text that a link spells out needs a limit of its own.
const MOST_TEXT: usize = 256_000_000;

#[derive(Serialize, Deserialize)]
pub(super) struct Packed<'a> {
    #[serde(rename = "s")]
    skeleton: Document<'a>,
    /// The platform, if it is a preset.
    #[serde(skip_serializing_if = "Option::is_none")]
    preset: Option<String>,
    /// The tasks' ids, unless a recipe makes them, and then every other id that is mentioned.
    #[serde(default, skip_serializing_if = "is_default")]
    ids: Vec<String>,
    /// For each of [`mentions`], a place among all the ids.
    #[serde(default, skip_serializing_if = "is_default")]
    mentions: Vec<usize>,
    /// The values of [`amounts`].
    #[serde(default, skip_serializing_if = "is_default")]
    amounts: Vec<f64>,
    /// By task, unless none has one.
    #[serde(default, skip_serializing_if = "is_default")]
    positions: Vec<Option<Position>>,
}

impl<'a> Packed<'a> {
    pub fn new(scenario: &'a Scenario, result: Option<&KeptResult>) -> Self {
        let mut skeleton = Document::new(0, scenario, result);
        skeleton.name.take_if(|name| *name == scenario.workflow.name);
        skeleton.recipe.take_if(|recipe| !recipe.makes(&scenario.workflow));
        if let Some(recipe) = &skeleton.recipe {
            skeleton.workflow = None;
            skeleton.platform.take_if(|platform| recipe.platform().is_ok_and(|own| own == *platform));
        }
        let is_platform = |preset: &&Preset| skeleton.platform.take_if(|own| *own == preset.platform()).is_some();
        let preset = presets::ALL.iter().find(is_platform).map(|preset| preset.name.to_owned());

        let mut ids: Vec<_> = scenario.workflow.tasks.iter().map(|task| task.id.clone()).collect();
        let mut positions: Vec<_> = ids.iter().map(|id| skeleton.view.positions.remove(id)).collect();
        if positions.iter().all(Option::is_none) {
            positions.clear();
        }
        let amounts = skeleton.workflow.as_mut().map(Cow::to_mut).map_or_else(Vec::new, |workflow| {
            shorten_file_names(workflow);
            workflow.tasks.iter_mut().for_each(|task| task.id.clear());
            amounts(&mut workflow.tasks).into_iter().map(take).collect()
        });
        let mut places: HashMap<_, _> = ids.iter().cloned().zip(0..).collect();
        let place = |id: &mut String| {
            *places.entry(take(id)).or_insert_with_key(|id| {
                ids.push(id.clone());
                ids.len() - 1
            })
        };
        let mentions = mentions(&mut skeleton).into_iter().map(place).collect();
        if skeleton.recipe.is_some() {
            ids.drain(..scenario.workflow.tasks.len());
        }
        Self { skeleton, preset, ids, mentions, amounts, positions }
    }

    pub fn open(self) -> Result<Saved, Flaw> {
        let Self { mut skeleton, preset, mut ids, .. } = self;
        let newer = |error: crate::Error| Flaw::Newer(error.message);
        if let Some(name) = preset {
            skeleton.platform = Some(Preset::named(&name).map_err(newer)?.platform());
        }
        let made = skeleton.recipe.as_ref().map(|recipe| recipe.workflow()).transpose().map_err(newer)?;
        ids.splice(..0, made.iter().flat_map(|workflow| &workflow.tasks).map(|task| task.id.clone()));

        let mut text = Allowance(MOST_TEXT);
        for (mention, place) in paired(mentions(&mut skeleton), self.mentions)? {
            *mention = text.spend(ids.get(place).ok_or(Flaw::Damaged)?.clone())?;
        }
        let placed = ids.iter().zip(self.positions).filter_map(|(id, position)| Some((id.clone(), position?)));
        skeleton.view.positions.extend(placed);
        if let Some(workflow) = skeleton.workflow.as_mut().map(Cow::to_mut) {
            paired(amounts(&mut workflow.tasks), self.amounts)?.for_each(|(amount, value)| *amount = value);
            ids.truncate(workflow.tasks.len());
            paired(workflow.tasks.iter_mut().collect(), ids)?.for_each(|(task, id)| task.id = id);
            restore_file_names(workflow, &mut text)?;
        }
        skeleton.workflow = skeleton.workflow.or(made.map(Cow::Owned));
        skeleton.open(Vec::new()).map_err(|_| Flaw::Damaged)
    }
}

/// The ids in edges and in the result, those of one role together.
fn mentions<'d>(document: &'d mut Document) -> Vec<&'d mut String> {
    let edges = document.workflow.iter_mut().flat_map(|workflow| &mut workflow.to_mut().edges);
    let (mut all, children): (Vec<_>, Vec<_>) = edges.map(|edge| (&mut edge.parent, &mut edge.child)).unzip();
    all.extend(children);
    if let Some(result) = &mut document.result {
        let (tasks, nodes): (Vec<_>, Vec<_>) =
            result.plan.tasks.iter_mut().map(|task| (&mut task.id, &mut task.node)).unzip();
        all.extend(tasks.into_iter().chain(nodes).chain(result.subgraphs.iter_mut().flatten()));
    }
    all
}

/// Every task's work, then every output's size.
fn amounts(tasks: &mut [Task]) -> Vec<&mut f64> {
    let (mut all, outputs): (Vec<_>, Vec<_>) = tasks.iter_mut().map(|task| (&mut task.work, &mut task.outputs)).unzip();
    all.extend(outputs.into_iter().flatten().map(|file| &mut file.bytes));
    all
}

fn paired<A, B>(gaps: Vec<A>, values: Vec<B>) -> Result<impl Iterator<Item = (A, B)>, Flaw> {
    (gaps.len() == values.len()).then(|| gaps.into_iter().zip(values)).ok_or(Flaw::Damaged)
}

/// By parent, the names of its edges' own files, in the order of the edges.
type OwnFiles = HashMap<String, VecDeque<String>>;

/// An edge's own file gets an empty name. Another's is `+` and what follows its producer's id, or else `=` and all of it.
fn shorten_file_names(workflow: &mut Workflow) {
    let shorten = |name: &str, producer: &str| match name.strip_prefix(producer) {
        Some(rest) => format!("+{rest}"),
        None => format!("={name}"),
    };
    let mut own_files = OwnFiles::new();
    for edge in &mut workflow.edges {
        let own = own_file_name(&edge.parent, &edge.child);
        for name in &mut edge.files {
            if *name == own {
                own_files.entry(edge.parent.clone()).or_default().push_back(take(name));
            } else {
                *name = shorten(name, &edge.parent);
            }
        }
    }
    for task in &mut workflow.tasks {
        let expected = own_files.entry(task.id.clone()).or_default();
        for file in &mut task.outputs {
            if expected.front() == Some(&file.name) {
                expected.pop_front();
                file.name.clear();
            } else {
                file.name = shorten(&file.name, &task.id);
            }
        }
    }
}

fn restore_file_names(workflow: &mut Workflow, text: &mut Allowance) -> Result<(), Flaw> {
    let restore = |name: &str, producer: &str| match name.split_at_checked(1) {
        Some(("+", rest)) => Ok(format!("{producer}{rest}")),
        Some(("=", all)) => Ok(all.to_owned()),
        _ => Err(Flaw::Damaged),
    };
    let mut own_files = OwnFiles::new();
    for edge in &mut workflow.edges {
        for name in &mut edge.files {
            if name.is_empty() {
                *name = text.spend(own_file_name(&edge.parent, &edge.child))?;
                own_files.entry(edge.parent.clone()).or_default().push_back(name.clone());
            } else {
                *name = text.spend(restore(name, &edge.parent)?)?;
            }
        }
    }
    for task in &mut workflow.tasks {
        let expected = own_files.entry(task.id.clone()).or_default();
        for file in &mut task.outputs {
            file.name = match file.name.is_empty() {
                true => expected.pop_front().ok_or(Flaw::Damaged)?,
                false => text.spend(restore(&file.name, &task.id)?)?,
            };
        }
    }
    Ok(())
}

/// The bytes of text that may still be spelt out.
struct Allowance(usize);

impl Allowance {
    fn spend(&mut self, text: String) -> Result<String, Flaw> {
        let limit = || format!("its names come to more than the limit of {}", crate::units::bytes(MOST_TEXT as f64));
        self.0 = self.0.checked_sub(text.len()).ok_or_else(|| Flaw::Oversized(limit()))?;
        Ok(text)
    }
}
