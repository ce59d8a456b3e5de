//! Workflows and platforms in two forms: as people write them, by id, and checked and flattened for the engine.
//!
//! | Written | Checked |
//! | --- | --- |
//! | [`Workflow`] | [`Dag`] |
//! | [`Platform`] | `Cluster` |
//! | both | [`Instance`] |

mod bounds;
mod classes;
mod cluster;
mod dag;
mod disturbances;
mod engine;
mod free_ids;
mod holders;
mod ids;
mod instance;
pub(crate) mod limits;
mod numbering;
mod past;
mod platform;
mod recording;
mod rows;
mod stream;
mod timing;
pub(crate) mod validate;
mod workflow;

pub(crate) use bounds::Bounds;
pub(crate) use classes::Classes;
pub(crate) use cluster::{Cluster, Path};
pub use dag::Dag;
pub(crate) use dag::Dependency;
pub use disturbances::{Event, Failures};
pub(crate) use engine::Access;
pub use engine::Engine;
pub(crate) use free_ids::FreeIds;
pub(crate) use ids::{EdgeId, FileId, LinkId};
pub use ids::{NodeId, TaskId};
pub use instance::Instance;
pub(crate) use instance::Placement;
pub(crate) use numbering::Numbering;
pub(crate) use past::Delivery;
pub use platform::{Network, Node, PairLink, Platform};
pub use recording::{PlannedSpan, Recording, TaskRecord};
pub(crate) use rows::Rows;
pub(crate) use timing::Room;
pub use workflow::{Cores, Edge, File, Guess, Memory, Task, Workflow};

/// Lets serde leave out fields that hold their neutral value.
pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
