//! The fitted numbers: two networks for each kind of maze.

use std::sync::LazyLock;

use super::network::Network;
use super::{appraisal, forecast};
use crate::Kind;

/// A weight is stored as a little-endian `i16` that counts these.
pub(crate) const WEIGHT_UNIT: f32 = 1.0 / 2048.0;

static BLOCKS: LazyLock<Option<Model>> =
    LazyLock::new(|| Model::read(include_bytes!("blocks.weights")));
static WALLS: LazyLock<Option<Model>> =
    LazyLock::new(|| Model::read(include_bytes!("walls.weights")));

#[derive(Clone, Debug)]
pub(crate) struct Model {
    /// Gives the odds that a square is open.
    pub(crate) forecaster: Network,
    /// Gives a lead its score.
    pub(crate) appraiser: Network,
}

impl Model {
    pub(crate) fn fitted(kind: Kind) -> &'static Self {
        let model = match kind {
            Kind::Blocks => &*BLOCKS,
            Kind::Walls => &*WALLS,
        };
        model.as_ref().expect("fit_scout is run after each change to the inputs")
    }

    /// Reads the forecaster's weights and then the appraiser's, if there are the right number.
    pub(crate) fn read(bytes: &[u8]) -> Option<Self> {
        let weight = |&pair| f32::from(i16::from_le_bytes(pair)) * WEIGHT_UNIT;
        let weights: Vec<_> = bytes.as_chunks().0.iter().map(weight).collect();
        let (forecaster, appraiser) = weights.split_at_checked(Network::size(forecast::INPUTS))?;
        let [forecaster, appraiser] = [forecaster, appraiser].map(|part| Network(part.to_vec()));
        (appraiser.0.len() == Network::size(appraisal::INPUTS))
            .then_some(Self { forecaster, appraiser })
    }
}
