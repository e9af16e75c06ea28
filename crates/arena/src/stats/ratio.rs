//! One total divided by another, with a cluster-robust interval.

use std::collections::HashMap;

use super::estimate::{Estimate, Z_95, t_95};

/// A running ratio, such as moves per run or points per game.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Ratio {
    closed: Sums,
    open: Cluster,
}

/// A [`Ratio`] whose clusters may come in any order, so that it must keep them.
#[derive(Clone, Debug, Default, derive_more::Deref)]
pub(crate) struct UnorderedRatio {
    #[deref]
    ratio: Ratio,
    clusters: HashMap<u64, Cluster>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Cluster {
    id: u64,
    amount: i64,
    weight: i64,
}

/// Sums over clusters, from which a variance can be computed without keeping the clusters.
#[derive(Clone, Copy, Debug, Default)]
struct Sums {
    clusters: u64,
    amount: i128,
    weight: i128,
    amount_squared: i128,
    weight_squared: i128,
    product: i128,
}

/// A share's mean and the variance of that mean, both tempered by imaginary clusters.
pub(super) struct Tempered {
    pub(super) mean: f64,
    pub(super) variance: f64,
}

impl Ratio {
    /// Adds to the numerator (`amount`) and the denominator (`weight`), one cluster after another.
    #[inline]
    pub(crate) fn add(&mut self, cluster: u64, amount: i64, weight: i64) {
        if cluster != self.open.id {
            self.closed.add(self.open, 1);
            self.open = Cluster { id: cluster, ..Cluster::default() };
        }
        self.open.amount += amount;
        self.open.weight += weight;
    }

    /// The ratio, or `None` while the denominator is zero.
    pub(crate) fn value(&self) -> Option<f64> {
        let sums = self.sums();
        (sums.clusters > 0).then(|| sums.amount as f64 / sums.weight as f64)
    }

    /// The ratio with a cluster-robust Student's t interval.
    pub(crate) fn mean(&self) -> Option<Estimate> {
        let (sums, value) = (self.sums(), self.value()?);
        let clusters = sums.clusters as f64;
        let interval = t_95(sums.clusters).map(|t| {
            let spread = sums.squared_residuals(value) * clusters / (clusters - 1.0);
            let margin = t * spread.sqrt() / sums.weight as f64;
            [value - margin, value + margin]
        });
        Some(Estimate { value, interval })
    }

    /// The mean of amounts that are never negative and now and then very large, such as moves.
    ///
    /// A sample that has missed the large ones has both a low mean and a small spread. So the
    /// interval is on a logarithmic scale, and reaches further up by Johnson's term for skew.
    pub(crate) fn skewed_mean(&self) -> Option<Estimate> {
        /// Fewer clusters say too little about the large amounts.
        const LEAST_CLUSTERS: u64 = 8;
        /// For a skewness of 4, twice that of an exponential distribution.
        const SKEW: f64 = 4.0 * (2.0 * Z_95 * Z_95 + 1.0) / 6.0 / Z_95;
        let (Estimate { value, interval }, clusters) = (self.mean()?, self.clusters());
        let widen = |[_, high]: [f64; 2]| {
            let margin = if value > 0.0 { high / value - 1.0 } else { 0.0 };
            [-margin, margin * (1.0 + SKEW / (clusters as f64).sqrt())]
                .map(|end| value * libm::exp(end))
        };
        Some(Estimate {
            value,
            interval: interval.filter(|_| clusters >= LEAST_CLUSTERS).map(widen),
        })
    }

    /// Kish's effective number of clusters. It is near 1 if one cluster outweighs the rest.
    pub(super) fn effective_clusters(&self) -> f64 {
        let Sums { weight, weight_squared, .. } = self.sums();
        (weight as f64).powi(2) / weight_squared as f64
    }

    pub(super) fn clusters(&self) -> u64 {
        self.sums().clusters
    }

    /// A ratio that lies between 0 and 1, with an interval that also holds near those ends.
    pub(crate) fn share(&self) -> Option<Estimate> {
        let (value, Tempered { mean, variance }) = (self.value()?, self.tempered()?);
        let margin = Z_95 * variance.sqrt();
        let interval = [(mean - margin).clamp(0.0, value), (mean + margin).clamp(value, 1.0)];
        Some(Estimate { value, interval: Some(interval) })
    }

    /// The Agresti-Coull adjustment: adds about two lost and two won clusters to the real ones, so
    /// that a short run of equal results does not look certain.
    pub(super) fn tempered(&self) -> Option<Tempered> {
        const OF_EACH: f64 = Z_95 * Z_95 / 2.0;
        let sums = self.sums();
        if sums.clusters == 0 {
            return None;
        }
        let size = sums.weight as f64 / sums.clusters as f64;
        let weight = sums.weight as f64 + 2.0 * OF_EACH * size;
        let mean = (sums.amount as f64 + OF_EACH * size) / weight;
        let imaginary = OF_EACH * size * size * (mean.powi(2) + (1.0 - mean).powi(2));
        let variance = (sums.squared_residuals(mean) + imaginary) / (weight * weight);
        Some(Tempered { mean, variance })
    }

    fn sums(&self) -> Sums {
        let mut sums = self.closed;
        sums.add(self.open, 1);
        sums
    }
}

impl UnorderedRatio {
    pub(crate) fn add(&mut self, id: u64, amount: i64, weight: i64) {
        let cluster = self.clusters.entry(id).or_default();
        self.ratio.closed.add(*cluster, -1);
        *cluster = Cluster { id, amount: cluster.amount + amount, weight: cluster.weight + weight };
        self.ratio.closed.add(*cluster, 1);
    }
}

impl Sums {
    #[inline]
    fn add(&mut self, cluster: Cluster, times: i128) {
        let (amount, weight) = (i128::from(cluster.amount), i128::from(cluster.weight));
        self.clusters = self.clusters.wrapping_add_signed(times as i64 * i64::from(weight != 0));
        self.amount += times * amount;
        self.weight += times * weight;
        self.amount_squared += times * amount * amount;
        self.weight_squared += times * weight * weight;
        self.product += times * amount * weight;
    }

    /// The sum over clusters of (amount - ratio × weight)².
    fn squared_residuals(&self, ratio: f64) -> f64 {
        let expanded = self.amount_squared as f64 - 2.0 * ratio * self.product as f64
            + ratio * ratio * self.weight_squared as f64;
        expanded.max(0.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ratio(results: &[(u64, i64)]) -> Ratio {
        let mut ratio = Ratio::default();
        results.iter().for_each(|&(cluster, amount)| ratio.add(cluster, amount, 1));
        ratio
    }

    #[test]
    fn single_results_give_the_textbook_interval() {
        let estimate = ratio(&[(0, 2), (1, 4), (2, 4), (3, 5), (4, 10)]).mean().unwrap();
        let [low, high] = estimate.interval.unwrap();
        assert_eq!(estimate.value, 5.0);
        assert!((low - 1.275).abs() < 0.001 && (high - 8.725).abs() < 0.001, "{low} {high}");
    }

    #[test]
    fn repeating_a_result_within_its_cluster_adds_no_certainty() {
        let once = ratio(&[(0, 2), (1, 4), (2, 9)]);
        let twice = ratio(&[(0, 2), (0, 2), (1, 4), (1, 4), (2, 9), (2, 9)]);
        assert_eq!(once.mean(), twice.mean());
    }

    #[test]
    fn too_few_results_give_no_figure() {
        assert_eq!((ratio(&[]).mean(), ratio(&[]).share()), (None, None));
        assert_eq!(ratio(&[(7, 1), (7, 3)]).mean(), Some(Estimate { value: 2.0, interval: None }));
    }

    #[test]
    fn a_clean_sweep_leaves_room_for_doubt() {
        let sweep: Vec<_> = (0..10).map(|cluster| (cluster, 1)).collect();
        let [low, high] = ratio(&sweep).share().unwrap().interval.unwrap();
        assert!((low - 0.679).abs() < 0.001, "{low}");
        assert_eq!(high, 1.0);
    }
}
