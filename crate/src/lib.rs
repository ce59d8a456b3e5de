//! Partita's engine: read a workflow, cut it into subgraphs, plan it on a platform, and simulate the plan.
//!
//! It has no browser, no I/O and no clock. Units are seconds, bytes and bytes per second.
//!
//! ```
//! use std::sync::Arc;
//!
//! use partita::formats::{self, Options, Source};
//! use partita::model::{Dag, Instance, Platform};
//! use partita::schedule::{Job, Request};
//!
//! let table = Source::from_text("tasks.csv", "id,work,parents\nfetch,1 min,\nalign,2 min,fetch")?;
//! let workflow = formats::import(&[table], &Options::default())?.workflow;
//! let instance = Arc::new(Instance::new(Dag::new(workflow)?, Platform::default())?);
//! let outcome = Job::start(instance, &Request::new("heft"))?.finish(|| 0.0)?;
//! // Both tasks go to the fastest default node, of speed 3.
//! assert_eq!(outcome.run.measures.makespan, 60.0);
//! # Ok::<(), partita::Error>(())
//! ```

#![warn(missing_docs)]

mod cache;
mod error;
pub mod experiment;
pub mod formats;
pub mod generate;
mod heuristics;
mod json;
pub mod learn;
pub mod method;
pub mod model;
#[cfg(feature = "page")]
#[doc(hidden)]
pub mod page;
pub mod partition;
mod planning;
pub mod predict;
mod random;
pub mod scenario;
pub mod schedule;
mod search;
pub mod sim;
#[cfg(test)]
mod testing;
mod text;
pub mod units;

pub use error::{Error, Result};
