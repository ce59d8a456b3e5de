//! An agent's network, and the file that stores it.

use std::sync::LazyLock;

use ndarray::{Array2, Axis, concatenate};
use serde::{Deserialize, Serialize};

use super::env::FEATURES;
use super::mlp::Mlp;
use crate::{Error, Result};

const VERSION: u64 = 2;
/// The features of version 1, which are the first of today's.
const FIRST_FEATURES: usize = 36;
/// Several times what an agent takes.
const MOST_BYTES: usize = 1_000_000;

/// What `dqn` or `gprl` has learned. It fits any workflow and platform.
#[derive(Clone, Debug, PartialEq)]
pub struct Agent {
    pub(super) network: Mlp,
    /// Whether it has learned as a DQN alone. A policy gradient keeps the order of a state's scores, but not their gaps.
    pub(crate) has_q_values: bool,
    pub(super) episodes: u64,
}

#[derive(Serialize, Deserialize)]
struct Saved {
    partita_agent: u64,
    episodes: u64,
    /// FNV-1a over the weights' bits.
    checksum: u32,
    #[serde(alias = "builder")]
    network: SavedNetwork,
    #[serde(default)]
    has_q_values: bool,
    /// Version 1 had a second network, for the search's moves. Only the checksum needs it.
    #[serde(default, skip_serializing)]
    chooser: SavedNetwork,
}

#[derive(Default, Serialize, Deserialize)]
struct SavedNetwork {
    /// The inputs, then each layer's width.
    sizes: Vec<usize>,
    /// For each layer, its weights by input, then its biases.
    weights: Vec<f32>,
}

impl Agent {
    /// The one that ships with Partita, which has seen synthetic workflows only.
    pub fn pretrained() -> &'static Self {
        static SHIPPED: LazyLock<Agent> =
            LazyLock::new(|| Agent::read(include_str!("pretrained.json")).expect("a test reads the shipped agent"));
        &SHIPPED
    }

    pub(super) fn network(&self) -> Mlp {
        self.network.clone()
    }

    /// The episodes that it has learned from.
    pub fn episodes(&self) -> u64 {
        self.episodes
    }

    /// Reads what [`write`](Self::write) wrote, in this release or an earlier one.
    pub fn read(text: &str) -> Result<Self> {
        if text.len() > MOST_BYTES {
            return Err(Error::new(format!(
                "this is no Partita agent: an agent's file has at most {MOST_BYTES} bytes"
            )));
        }
        let damaged = |error: serde_json::Error| match error.is_eof() {
            true => Error::new("the agent's file is cut off"),
            false => Error::new(format!("the agent's file is damaged: {error}")),
        };
        let inputs = match serde_json::from_str::<serde_json::Value>(text).map_err(damaged)?["partita_agent"].as_u64() {
            Some(1) => FIRST_FEATURES,
            Some(VERSION) => FEATURES,
            Some(other) => {
                return Err(Error::new(format!(
                    "the agent's file has version {other}, and this Partita reads up to version {VERSION}"
                )));
            }
            None => return Err(Error::new("this is no Partita agent: it lacks \"partita_agent\"")),
        };
        let saved: Saved = serde_json::from_str(text).map_err(damaged)?;
        let mut network = saved.network.checked(inputs)?;
        if checksum(saved.network.weights.iter().chain(&saved.chooser.weights)) != saved.checksum {
            return Err(Error::new("the agent's file is damaged: its weights do not match their checksum"));
        }
        // It pays no heed to features that are newer than it is.
        let (weights, biases) = network.layers[0].view().split_at(Axis(0), inputs);
        network.layers[0] = concatenate![Axis(0), weights, Array2::zeros((FEATURES - inputs, biases.ncols())), biases];
        Ok(Self { network, has_q_values: saved.has_q_values, episodes: saved.episodes })
    }

    /// The agent's file, which is JSON.
    pub fn write(&self) -> String {
        let weights: Vec<_> = self.network.layers.iter().flatten().copied().collect();
        let saved = Saved {
            partita_agent: VERSION,
            episodes: self.episodes,
            checksum: checksum(weights.iter()),
            has_q_values: self.has_q_values,
            network: SavedNetwork { sizes: self.network.sizes(), weights },
            chooser: SavedNetwork::default(),
        };
        serde_json::to_string(&saved).expect("numbers can be written") + "\n"
    }
}

fn checksum<'a>(weights: impl Iterator<Item = &'a f32>) -> u32 {
    let bytes = weights.flat_map(|weight| weight.to_le_bytes());
    bytes.fold(0x811c_9dc5, |sum, byte| (sum ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}

impl SavedNetwork {
    fn checked(&self, inputs: usize) -> Result<Mlp> {
        let fault = |fault: String| Err(Error::new(format!("the agent's network {fault}")));
        let sizes = &self.sizes;
        if !matches!(sizes[..], [first, 1..=1024, 1..=1024, 2] if first == inputs) {
            return fault(format!("has layers of {sizes:?}, and not {inputs} inputs, two hidden layers and 2 outputs"));
        }
        let shapes = sizes.windows(2).map(|pair| (pair[0] + 1, pair[1]));
        let (count, wanted) = (self.weights.len(), shapes.clone().map(|(rows, columns)| rows * columns).sum::<usize>());
        if count != wanted {
            return fault(format!("has {count} weights, where its layers need {wanted}"));
        }
        if self.weights.iter().any(|weight| weight.abs() > 1e6) {
            return fault("has a weight past a million".to_owned());
        }
        let mut weights = self.weights.iter().copied();
        let layers = shapes.map(|shape| Array2::from_shape_simple_fn(shape, || weights.next().unwrap_or(0.0)));
        Ok(Mlp { layers: layers.collect() })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::learn::q_network;
    use crate::random::Random;

    fn untrained() -> Agent {
        Agent { network: q_network::untrained(&mut Random::new(5)), has_q_values: true, episodes: 7 }
    }

    fn released(version: u32) -> String {
        std::fs::read_to_string(format!("{}/../tests/released/v{version}/agent.json", env!("CARGO_MANIFEST_DIR")))
            .unwrap()
    }

    #[test]
    fn an_agent_comes_back_from_its_file_bit_for_bit() {
        assert_eq!(Agent::read(&untrained().write()).unwrap(), untrained());
    }

    #[test]
    fn the_shipped_agent_is_small_and_trained() {
        assert!(include_str!("pretrained.json").len() <= 200_000);
        assert!(Agent::pretrained().episodes() > 0);
    }

    #[test]
    fn an_agent_of_version_1_keeps_its_weights_and_ignores_newer_features() {
        let (agent, stored) =
            (Agent::read(&released(1)).unwrap(), serde_json::from_str::<serde_json::Value>(&released(1)).unwrap());
        let weights: Vec<f32> = serde_json::from_value(stored["builder"]["weights"].clone()).unwrap();
        let mut read: Vec<_> = agent.network.layers.iter().flatten().copied().collect();
        assert!(read.drain(36 * 32..FEATURES * 32).all(|weight| weight == 0.0));
        assert_eq!((read, agent.episodes, agent.has_q_values), (weights, 631_910, false));
        assert_eq!(Agent::read(&agent.write()).unwrap(), agent);
    }

    #[test]
    fn an_agent_of_version_2_opens() {
        let agent = Agent::read(&released(2)).unwrap();
        assert_eq!((agent.episodes, agent.has_q_values), (200, true));
    }

    #[test]
    fn each_kind_of_bad_file_is_named() {
        let text = untrained().write();
        let cuts = (1..200).map(|length| (text[..length].to_owned(), "is cut off"));
        let cases = [
            (text.replacen("\"weights\":[", "\"weights\":[?", 1), "is damaged: expected value at line 1"),
            (text.replacen("\"partita_agent\":2", "\"partita_agent\":3", 1), "has version 3"),
            (text.replacen(",32,", ",4000000000,", 1), "network has layers of"),
            (text.replacen("\"weights\":[", "\"weights\":[1,", 1), "weights, where its layers need"),
            (text.replacen(",0.0,", ",0.5,", 1), "do not match their checksum"),
            ("{\"tasks\": []}".to_owned(), "no Partita agent"),
        ];
        for (bad, complaint) in cuts.chain(cases) {
            let message = Agent::read(&bad).unwrap_err().to_string();
            assert!(message.contains(complaint), "{message}");
        }
    }
}
