//! A scenario in its stored form, which files, links and the browser's storage share.
//!
//! A field is added as an optional one and needs no new version. Any other change needs a new version, and a step
//! that reads the old one.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{Destination, KeptResult, PartitionChoice, Scenario, SchedulerChoice, View};
use crate::Result;
use crate::generate::Recipe;
use crate::model::{Platform, Workflow, is_default, limits};
use crate::predict::Calibration;

/// What a file or a link holds.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Saved {
    /// The workflow, the platform and the user's choices.
    pub scenario: Scenario,
    /// A plan that was saved with it.
    pub result: Option<KeptResult>,
    /// What was skipped in reading it.
    pub warnings: Vec<String>,
}

/// A workflow, a platform, and the methods chosen for them. Units are seconds, bytes and bytes per second.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct Document<'a> {
    /// The version of this format.
    #[serde(rename = "partita_scenario", default, skip_serializing_if = "is_default")]
    pub version: u32,
    /// The workflow's name if absent.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// The generator that made the workflow. It is dropped if `workflow` is not what it makes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub recipe: Option<Recipe>,
    #[serde(default)]
    pub partition: PartitionChoice,
    #[serde(default)]
    pub scheduler: SchedulerChoice,
    /// Decides all that is random in partitioning and scheduling.
    #[serde(default = "first_seed")]
    pub seed: u32,
    /// If absent, the recipe's, or else the default platform.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub platform: Option<Platform>,
    /// What recorded runs say of the platform's engine.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub calibration: Option<Calibration>,
    /// If absent, the recipe makes it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub workflow: Option<Cow<'a, Workflow>>,
    /// The tasks that were moved to another subgraph by hand, by id.
    #[serde(default, skip_serializing_if = "is_default")]
    pub moved: BTreeMap<String, Destination>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub view: View,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub result: Option<KeptResult>,
}

fn first_seed() -> u32 {
    1
}

impl<'a> Document<'a> {
    /// It states the methods even if they are the defaults, which a later release may change.
    pub fn new(version: u32, scenario: &'a Scenario, result: Option<&KeptResult>) -> Self {
        let Scenario { name, workflow, recipe, platform, calibration, partition, moved, scheduler, seed, view } =
            scenario;
        Self {
            version,
            name: Some(name.clone()),
            recipe: recipe.clone(),
            partition: partition.clone(),
            scheduler: scheduler.clone(),
            seed: *seed,
            platform: Some(platform.clone()),
            calibration: calibration.clone(),
            workflow: Some(Cow::Borrowed(workflow)),
            moved: moved.clone(),
            view: view.clone(),
            result: result.cloned(),
        }
    }

    /// Fills in what is absent.
    pub fn open(self, warnings: Vec<String>) -> Result<Saved> {
        let Self {
            version: _,
            name,
            mut recipe,
            partition,
            mut scheduler,
            seed,
            platform,
            calibration,
            workflow,
            moved,
            view,
            mut result,
        } = self;
        calibration.iter().try_for_each(Calibration::check)?;
        view.lesson.iter().try_for_each(super::Lesson::check)?;
        let record = result.as_mut().and_then(|result| result.made_under.as_mut()).map(|setup| &mut setup.scheduler);
        for choice in record.into_iter().chain([&mut scheduler]) {
            crate::learn::upgrade(&choice.name, &mut choice.settings);
        }
        let workflow = match (workflow, &recipe) {
            (Some(workflow), _) => {
                recipe.take_if(|recipe| !recipe.makes(&workflow));
                workflow.into_owned()
            }
            (None, Some(recipe)) => recipe.workflow()?,
            (None, None) => return Err(crate::Error::new("the scenario has neither a \"workflow\" nor a \"recipe\"")),
        };
        let platform = match (platform, &recipe) {
            (Some(platform), _) => platform,
            (None, Some(recipe)) => recipe.platform()?,
            (None, None) => Platform::default_for(&workflow).0,
        };
        let name = name.unwrap_or_else(|| workflow.name.clone());
        let scenario =
            Scenario { name, workflow, recipe, platform, calibration, partition, moved, scheduler, seed, view };
        Ok(Saved { scenario, result, warnings })
    }
}

/// Enough of a document to hold it to the limits.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Census {
    workflow: Option<limits::Lengths>,
    platform: Option<limits::Lengths>,
}

impl Census {
    pub fn check(&self) -> Result<()> {
        self.workflow.iter().chain(&self.platform).try_for_each(limits::Lengths::check)
    }
}

/// The fields that a reader did not know: the first, and how many there were.
pub(super) type Unknown = Option<(String, usize)>;

pub(super) fn parse<T: DeserializeOwned>(json: &[u8]) -> serde_json::Result<(T, Unknown)> {
    let mut unknown = None;
    let note = |path: serde_ignored::Path| {
        if !matches!(&path, serde_ignored::Path::Map { key, .. } if key == "$schema") {
            // A "?" in a path stands for an option.
            unknown.get_or_insert_with(|| (path.to_string().replace("?.", ""), 0)).1 += 1;
        }
    };
    let value = serde_ignored::deserialize(&mut serde_json::Deserializer::from_slice(json), note)?;
    Ok((value, unknown))
}
