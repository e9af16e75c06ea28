//! A figure with its 95% interval.

use statrs::distribution::{ContinuousCDF, StudentsT};

/// A figure and how sure it is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    /// The best guess.
    pub value: f64,
    /// The ends of its 95% interval, or `None` when there are too few results to give one.
    pub interval: Option<[f64; 2]>,
}

impl Estimate {
    /// The figure and its interval, as two fields of a summary.
    pub(crate) fn split(estimate: Option<Self>) -> (Option<f64>, Option<[f64; 2]>) {
        (estimate.map(|it| it.value), estimate.and_then(|it| it.interval))
    }

    /// The same estimate on another scale; `rescale` must be increasing.
    pub(crate) fn map(self, rescale: impl Fn(f64) -> f64) -> Self {
        Self { value: rescale(self.value), interval: self.interval.map(|ends| ends.map(&rescale)) }
    }
}

/// The half-width of a 95% interval, in standard errors, when the error is known exactly.
pub(super) const Z_95: f64 = 1.959_963_984_540_054;

/// The half-width of a 95% interval when the error is estimated from `clusters`: Student's t.
pub(super) fn t_95(clusters: u64) -> Option<f64> {
    // Beyond this the quantile is within 0.02% of its limit, and finding it gets slow.
    const MANY: u64 = 10_000;
    let degrees_of_freedom = clusters.min(MANY) as f64 - 1.0;
    let t = StudentsT::new(0.0, 1.0, degrees_of_freedom).ok()?.inverse_cdf(0.975);
    // Rounded, since the last digits depend on the system's mathematical library.
    Some((t * 1e6).round() / 1e6)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn t_matches_the_printed_tables() {
        assert_eq!((t_95(0), t_95(1)), (None, None));
        for (clusters, expected) in [(2, 12.706), (5, 2.776), (31, 2.042), (u64::MAX, 1.960)] {
            assert!((t_95(clusters).unwrap() - expected).abs() < 0.001, "{clusters} clusters");
        }
    }
}
