//! What surrounds a scheduler on a grid: which machines it gets, who decides, where data starts, and what to pay for a
//! forecast.

pub mod architecture;
mod bayes;
mod estimates;
pub(crate) mod forecast;
pub mod inputs;
mod replication;
pub mod savings;
pub mod select;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::registry::Entry;
use super::{Outcome, Request};
use crate::Result;
use crate::heuristics::immediate::bayes::BAYES;
use crate::method::{Settings, Values};
use crate::model::{Instance, is_default};
use crate::text::paragraph;

/// Methods that work around a scheduler.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[cfg_attr(feature = "page", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Grid {
    /// The rule that narrows the nodes before the scheduler sees them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub select: Option<MethodChoice>,
    /// If given, the run is online, and each site has the scheduler as its own.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub architecture: Option<MethodChoice>,
    /// When the architecture's schedulers are down.
    #[serde(default, skip_serializing_if = "is_default")]
    pub outages: Vec<SchedulerOutage>,
    /// Whether a task runs again beside its children where that beats moving its output.
    #[serde(default, skip_serializing_if = "is_default")]
    pub replicate: bool,
}

/// A method with its parameters.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[cfg_attr(feature = "page", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct MethodChoice {
    /// The method's name.
    pub name: String,
    /// Its parameters.
    #[serde(default, skip_serializing_if = "is_default")]
    pub settings: Settings,
}

/// A time in which a site's scheduler decides nothing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[cfg_attr(feature = "page", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct SchedulerOutage {
    /// If absent, the head: the central scheduler, the manager, or else the strongest site's scheduler.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub site: Option<String>,
    /// Seconds from the start of the run.
    pub at: f64,
    /// For good if absent.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub down_for: Option<f64>,
}

impl MethodChoice {
    /// The method with all its defaults.
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), settings: Settings::new() }
    }
}

impl SchedulerOutage {
    /// Times are in seconds.
    pub fn new(site: Option<String>, at: f64, down_for: Option<f64>) -> Self {
        Self { site, at, down_for }
    }
}

/// A request's grid options, taken out of it, so that the scheduler and its replannings never meet them.
pub(super) struct GridOptions {
    grid: Grid,
    notes: Vec<String>,
}

impl GridOptions {
    /// Also gives the instance and the request that the scheduler is to see.
    pub fn new(instance: Arc<Instance>, request: &Request) -> Result<(Self, Arc<Instance>, Request)> {
        let mut request = request.clone();
        let mut options = Self { grid: std::mem::take(&mut request.grid), notes: Vec::new() };
        if options.grid.architecture.is_none() && !options.grid.outages.is_empty() {
            options.notes.push("Without an architecture, no scheduler fails.".to_owned());
        }
        if request.scheduler == BAYES.method.name && request.coping.online.is_none() {
            options.notes.push("bayes learns and buys forecasts only online, so this is the plan of mct.".to_owned());
        }
        let Some(choice) = &options.grid.select else { return Ok((options, instance, request)) };
        let machines = select::machines(&instance, choice)?;
        let (kept, all) = (machines.kept.len(), instance.cluster.node_count());
        options.notes.push(format!("{} kept {kept} of {all} nodes.", choice.name));
        options.notes.extend(machines.notes);
        // Worked out now, so that runs on different selections are measured against the same bounds.
        instance.bounds();
        let mut narrowed = Instance::clone(&instance);
        narrowed.leave_out(|node| machines.kept.binary_search(&node.index()).is_err());
        narrowed.selection = Some(choice.name.clone());
        Ok((options, Arc::new(narrowed), request))
    }

    /// The whole run, if it is under an architecture or is `bayes` online.
    pub fn run_online(
        &self,
        instance: &Arc<Instance>,
        scheduler: Entry,
        request: &Request,
        values: Values,
    ) -> Result<Option<Outcome>> {
        match &self.grid.architecture {
            Some(choice) => {
                architecture::run(instance, choice, &self.grid.outages, scheduler, request, values).map(Some)
            }
            None if request.scheduler == BAYES.method.name && request.coping.online.is_some() => {
                bayes::run(instance, request, values).map(Some)
            }
            None => Ok(None),
        }
    }

    pub fn finish(&self, instance: &Instance, mut outcome: Outcome) -> Outcome {
        let replicated = self.grid.replicate.then(|| replication::improve(instance, &mut outcome));
        let notes = self.notes.iter().cloned().chain(outcome.note.take()).chain(replicated);
        Outcome { note: paragraph(notes), ..outcome }
    }
}
