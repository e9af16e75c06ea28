//! Adam with decoupled weight decay (Loshchilov and Hutter, 2019).

const BETA: [f32; 2] = [0.9, 0.998];
const EPSILON: f32 = 1e-6;
const WEIGHT_DECAY: f32 = 0.05;

/// The optimiser's state for one vector of weights.
pub struct Adam {
    /// Running means of the gradient and of its square.
    moments: [Vec<f32>; 2],
    /// `1 - beta^t` for each beta, where `t` is the number of steps so far.
    bias_correction: [f32; 2],
}

impl Adam {
    /// A new optimiser for `len` weights.
    pub fn new(len: usize) -> Self {
        Self { moments: [vec![0.0; len], vec![0.0; len]], bias_correction: [0.0; 2] }
    }

    /// Moves `weights` down the `gradient` of a loss, and sets the gradient to zero.
    pub fn step(&mut self, weights: &mut [f32], gradient: &mut [f32], rate: f32) {
        let blend = |mean: f32, new: f32, beta: f32| beta * mean + (1.0 - beta) * new;
        let correction = [0, 1].map(|order| blend(self.bias_correction[order], 1.0, BETA[order]));
        self.bias_correction = correction;
        let [means, squares] = &mut self.moments;
        for ((weight, gradient), (mean, square)) in
            weights.iter_mut().zip(gradient).zip(means.iter_mut().zip(squares))
        {
            // The offset keeps the moments of an unused weight from becoming slow subnormals.
            let gradient = std::mem::take(gradient) + 1e-15;
            *mean = blend(*mean, gradient, BETA[0]);
            *square = blend(*square, gradient * gradient, BETA[1]);
            let deviation = (*square / correction[1]).sqrt() + EPSILON;
            *weight -= rate * (*mean / correction[0] / deviation + WEIGHT_DECAY * *weight);
        }
    }
}
