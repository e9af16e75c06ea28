//! The trained weights: two networks for each kind of maze.

use std::sync::LazyLock;

use super::network::Network;
use super::{features, occupancy};
use crate::map::Kind;

/// Weights are stored as little-endian `i16` multiples of this unit.
pub const WEIGHT_UNIT: f32 = 1.0 / 2048.0;

static BLOCKS: LazyLock<Option<Model>> =
    LazyLock::new(|| Model::read(include_bytes!("blocks.weights")));
static WALLS: LazyLock<Option<Model>> =
    LazyLock::new(|| Model::read(include_bytes!("walls.weights")));

#[derive(Clone, Debug)]
pub struct Model {
    /// Predicts the log odds that a square is open.
    pub occupancy: Network,
    /// Scores a frontier candidate.
    pub policy: Network,
}

impl Model {
    pub fn trained(kind: Kind) -> &'static Self {
        let model = match kind {
            Kind::Blocks => &*BLOCKS,
            Kind::Walls => &*WALLS,
        };
        model.as_ref().expect("the weights are trained after each change to the inputs")
    }

    /// Reads the weights of `occupancy` and then of `policy`, if there are the right number.
    pub fn read(bytes: &[u8]) -> Option<Self> {
        let weight = |&pair| f32::from(i16::from_le_bytes(pair)) * WEIGHT_UNIT;
        let weights: Vec<_> = bytes.as_chunks().0.iter().map(weight).collect();
        let (occupancy, policy) = weights.split_at_checked(Network::size(occupancy::INPUTS))?;
        let [occupancy, policy] = [occupancy, policy].map(|part| Network(part.to_vec()));
        (policy.0.len() == Network::size(features::INPUTS)).then_some(Self { occupancy, policy })
    }
}
