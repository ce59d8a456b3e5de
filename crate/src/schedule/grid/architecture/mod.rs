//! Who decides: how the schedulers of several sites pass a ready task on until one of them places it.

mod auction;
mod hub;
mod peers;
mod router;
mod site_schedulers;
mod sites;
mod tree;
mod view;

use std::sync::Arc;

pub use sites::{by_strength, site_names};

use super::{MethodChoice, SchedulerOutage};
use crate::heuristics::immediate::bayes::BAYES;
use crate::method::{Method, Values, find};
use crate::model::Instance;
use crate::schedule::registry::Entry;
use crate::schedule::{Outcome, Request, online};
use crate::text::paragraph;
use crate::{Error, Result};
use router::Router;
use site_schedulers::SiteSchedulers;
use sites::Sites;
use view::{GridView, Move, RoutedTask};

const FAMILY: &str = "Who decides";
const SOURCE: &str = "Our reading of a published idea";

const REGISTRY: &[Architecture] = &[CENTRAL, auction::AUCTION, hub::HUB, tree::TREE, peers::PEERS];

struct Architecture {
    method: Method,
    /// Whether it has a scheduler that belongs to no site.
    has_head: bool,
    /// What happens next to a task that has not arrived. `None` leaves it until a node or a scheduler changes.
    route: fn(&mut GridView, &RoutedTask) -> Option<Move>,
}

const CENTRAL: Architecture = Architecture {
    method: Method {
        name: "central",
        family: FAMILY,
        summary: "One scheduler sees every node. While it is down, nothing new is placed.",
        source: SOURCE,
        params: &[],
    },
    has_head: true,
    // The task is reported, and an order goes to its node.
    route: |view, _| view.is_up(view.head()).then(|| Move { trips: 2, messages: 2, ..Move::keep(view.head()) }),
};

/// Every architecture.
pub fn methods() -> impl Iterator<Item = &'static Method> {
    REGISTRY.iter().map(|entry| &entry.method)
}

pub(super) fn run(
    instance: &Arc<Instance>,
    choice: &MethodChoice,
    outages: &[SchedulerOutage],
    scheduler: Entry,
    request: &Request,
    values: Values,
) -> Result<Outcome> {
    let architecture = find(REGISTRY, |entry| entry.method.name, "architecture", &choice.name)?;
    let name = scheduler.method().name;
    if scheduler.budget().is_some() || name == BAYES.method.name {
        return Err(Error::new(format!(
            "{name} cannot be a site's scheduler: choose a one-at-a-time, batch or list scheduler, or no architecture"
        )));
    }
    let sites = Sites::new(instance, outages, architecture.has_head)?;
    let (settings, schedulers) =
        (architecture.method.check(&choice.settings)?, SiteSchedulers::new(&sites, scheduler, request, values));
    let mut router = Router::new(instance, &sites, architecture, settings, schedulers);
    let ran = online::run(instance, request, &mut router);
    let mut outcome = ran.map_err(|fault| match router.culprit() {
        Some(who) => fault.within(format_args!("with {who} down")),
        None => fault,
    })?;
    outcome.run.disturbances.get_or_insert_default().messages = Some(router.messages);
    let ages = request.coping.online.is_some_and(|online| online.ageing > 0.0);
    let notes = [
        Some(format!("It ran online under the {} architecture.", choice.name)),
        outcome.partition.take().map(|_| "Sites pass on single tasks, so subgraphs are not kept whole.".to_owned()),
        ages.then(|| "A site maps each task once, so none ages.".to_owned()),
        outcome.note.take(),
    ];
    Ok(Outcome { note: paragraph(notes.into_iter().flatten()), ..outcome })
}
