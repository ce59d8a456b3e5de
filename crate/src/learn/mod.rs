//! Learning to schedule: the environment, the DQN and its rivals, and the file that holds what it has learned.

mod agent;
#[doc(hidden)]
pub mod bench;
mod dqn;
mod env;
mod episode;
#[cfg(feature = "page")]
pub(crate) mod explain;
mod exploration;
mod learning;
mod mlp;
mod multi_start;
mod params;
mod policy;
mod pretraining;
mod product;
mod q_network;
mod replay;
mod robust;
mod schedulers;
#[cfg(test)]
mod tests;
mod training;
#[cfg(feature = "page")]
pub(crate) mod update;

pub use agent::Agent;
pub use env::{Action, ActionKind, Env, FEATURE_NAMES, Observation, Step};
pub(crate) use params::{BUILD_SHARE, EPISODES, upgrade, weights};
pub use pretraining::Pretraining;
pub(crate) use robust::Rollouts;
pub(crate) use schedulers::{ALL, Context, Learner, Trainer};
