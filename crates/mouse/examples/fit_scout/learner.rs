//! Back-propagation and Adam for the scout's networks.

use rand::RngExt;

use crate::Random;
use crate::scout::network::{Inputs, NARROW, Network, UPPER_WEIGHTS, WIDE, add_scaled};

/// Adam's rates of forgetting, for the gradient and for its square.
const FORGETTING: [f32; 2] = [0.1, 0.002];
/// The pull of each weight towards zero, in proportion to the learning rate.
const DECAY: f32 = 0.05;
/// The first weights lie within this of zero.
const FIRST_SPREAD: f32 = 0.25;

/// Random weights, but for the last layer: the output starts at zero.
pub(crate) fn untrained(inputs: usize, random: &mut Random) -> Network {
    let mut weights = vec![0.0; Network::size(inputs)];
    weights.fill_with(|| random.random_range(-FIRST_SPREAD..FIRST_SPREAD));
    weights[UPPER_WEIGHTS - 2 * NARROW..UPPER_WEIGHTS].fill(0.0);
    Network(weights)
}

/// A network's inputs, as one stretch or as a pair of cases.
pub(crate) trait Case {
    fn for_each(&self, visit: &mut impl FnMut(usize, f32));

    /// The first layer's sums.
    fn sums(&self, network: &Network, sums: [f32; WIDE]) -> [f32; WIDE];

    fn output(&self, network: &Network) -> f32 {
        network.output(&self.sums(network, [0.0; WIDE]))
    }
}

impl<const N: usize> Case for &Inputs<N> {
    fn for_each(&self, visit: &mut impl FnMut(usize, f32)) {
        Inputs::for_each(self, visit);
    }

    fn sums(&self, network: &Network, sums: [f32; WIDE]) -> [f32; WIDE] {
        network.absorb(sums, self)
    }
}

impl<A: Case, B: Case> Case for (A, B) {
    fn for_each(&self, visit: &mut impl FnMut(usize, f32)) {
        self.0.for_each(visit);
        self.1.for_each(visit);
    }

    fn sums(&self, network: &Network, sums: [f32; WIDE]) -> [f32; WIDE] {
        self.1.sums(network, self.0.sums(network, sums))
    }
}

pub(crate) struct Learner {
    gradient: Vec<f32>,
    /// By weight: running means of the gradient and of its square.
    moments: Vec<[f32; 2]>,
    /// The weight that those means have gathered since they began at zero.
    gathered: [f32; 2],
    /// The full learning rate.
    rate: f32,
    /// The second layer's weights as of the last step, by narrow unit.
    downward: [[f32; WIDE]; NARROW],
}

impl Learner {
    pub(crate) fn new(network: &Network, rate: f32) -> Self {
        let size = network.0.len();
        Self {
            gradient: vec![0.0; size],
            moments: vec![[0.0; 2]; size],
            gathered: [0.0; 2],
            rate,
            downward: downward(network),
        }
    }

    /// Notes that the output for this case should rise by `wish`.
    pub(crate) fn note(&mut self, network: &Network, case: impl Case, wish: f32) {
        let sums = case.sums(network, [0.0; WIDE]);
        let narrow = network.narrow_layer(&sums);
        let (weights, _) = network.0[..UPPER_WEIGHTS].as_chunks::<NARROW>();
        let (upper, lower) = self.gradient.split_at_mut(UPPER_WEIGHTS);
        let (upper, lower) = (upper.as_chunks_mut::<NARROW>().0, lower.as_chunks_mut::<WIDE>().0);
        add_scaled(&mut upper[WIDE + 1], &narrow, wish);
        let narrow_wishes: [f32; NARROW] = std::array::from_fn(|unit| {
            f32::from(narrow[unit] > 0.0) * wish * weights[WIDE + 1][unit]
        });
        add_scaled(&mut upper[WIDE], &narrow_wishes, 1.0);
        let mut wide_wishes = [0.0; WIDE];
        for unit in 0..WIDE {
            add_scaled(&mut upper[unit], &narrow_wishes, sums[unit].max(0.0));
        }
        for (above, wish) in narrow_wishes.into_iter().enumerate() {
            add_scaled(&mut wide_wishes, &self.downward[above], wish);
        }
        let wide_wishes =
            std::array::from_fn(|unit| if sums[unit] > 0.0 { wide_wishes[unit] } else { 0.0 });
        case.for_each(&mut |place, value| add_scaled(&mut lower[place], &wide_wishes, value));
    }

    /// Moves the weights towards all that has been noted since the last step, at `pace` times the
    /// full rate.
    pub(crate) fn step(&mut self, network: &mut Network, pace: f32) {
        let blend = |means: [f32; 2], new: [f32; 2]| {
            [0, 1].map(|order| means[order] + FORGETTING[order] * (new[order] - means[order]))
        };
        self.gathered = blend(self.gathered, [1.0; 2]);
        for ((weight, gradient), moments) in
            network.0.iter_mut().zip(&mut self.gradient).zip(&mut self.moments)
        {
            // The offset keeps the means for an unused weight from sinking into slow subnormals.
            let gradient = std::mem::take(gradient) + 1e-15;
            *moments = blend(*moments, [gradient, gradient * gradient]);
            let spread = (moments[1] / self.gathered[1]).sqrt() + 1e-6;
            *weight +=
                pace * self.rate * (moments[0] / self.gathered[0] / spread - DECAY * *weight);
        }
        self.downward = downward(network);
    }
}

fn downward(network: &Network) -> [[f32; WIDE]; NARROW] {
    std::array::from_fn(|narrow| std::array::from_fn(|wide| network.0[wide * NARROW + narrow]))
}
