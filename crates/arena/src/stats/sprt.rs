//! Wald's sequential probability ratio test, which stops as soon as the answer is known.

use serde::{Deserialize, Serialize};

use super::elo::expected_score;
use super::estimate::t_95;
use super::ratio::{Ratio, Tempered};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, clap::Args)]
#[serde(default)]
#[group(id = "test", requires = "sprt")]
#[command(
    next_help_heading = "Sequential test",
    arg(clap::arg!(--sprt "Stop as soon as it is known whether the first of two bots is stronger than the second").group("test").display_order(0))
)]
#[allow(missing_docs, reason = "clap would show it as the command's summary")]
pub struct Sprt {
    /// The lead that counts as no gain
    #[arg(long, value_name = "ELO", allow_negative_numbers = true, default_value_t = Sprt::default().elo0)]
    pub elo0: f64,
    /// The lead that counts as a gain; one between the two may get either answer
    #[arg(long, value_name = "ELO", allow_negative_numbers = true, default_value_t = Sprt::default().elo1)]
    pub elo1: f64,
    /// The chance of announcing a gain when the lead is --elo0
    #[arg(long, value_name = "P", default_value_t = Sprt::default().alpha)]
    pub alpha: f64,
    /// The chance of missing a lead of --elo1
    #[arg(long, value_name = "P", default_value_t = Sprt::default().beta)]
    pub beta: f64,
}

/// An answer of the test.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Hypothesis {
    /// There is no gain of the size asked for.
    H0,
    /// There is a gain.
    H1,
}

/// How far a test has come.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct SprtStatus<Test = Sprt> {
    /// The test's parameters.
    #[serde(flatten)]
    pub test: Test,
    /// The evidence for H1 over H0: a log-likelihood ratio.
    pub llr: f64,
    /// The log-likelihood ratios at which H0 and H1 are accepted.
    pub bounds: [f64; 2],
    /// The answer, once there is one.
    pub accepted: Option<Hypothesis>,
}

impl Default for Sprt {
    fn default() -> Self {
        Self { elo0: 0.0, elo1: 10.0, alpha: 0.05, beta: 0.05 }
    }
}

impl Sprt {
    pub(crate) fn validate(self) -> Result<(), String> {
        let Self { elo0, elo1, alpha, beta } = self;
        if !(-1000.0 <= elo0 && elo0 < elo1 && elo1 <= 1000.0) {
            return Err(format!(
                "elo0 ({elo0}) must be below elo1 ({elo1}), and both between -1000 and 1000"
            ));
        }
        if ![alpha, beta].iter().all(|&rate| 0.0 < rate && rate < 0.5) {
            return Err(format!(
                "alpha ({alpha}) and beta ({beta}) must be above 0 and below 0.5, such as 0.05"
            ));
        }
        Ok(())
    }

    /// Tests the first bot's share of the points, assuming that its mean over deals is normal.
    pub(crate) fn weigh(self, score: &Ratio) -> SprtStatus {
        let (score0, score1) = (expected_score(self.elo0), expected_score(self.elo1));
        let llr = score.tempered().map_or(0.0, |Tempered { mean, variance }| {
            (score1 - score0) * (2.0 * mean - score0 - score1) / (2.0 * variance)
        });
        SprtStatus::new(self, llr, self.alpha, self.beta)
    }
}

/// A test of whether one mean is lower than another by a share `gain` of it, or not at all.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct GainTest {
    /// The share that counts as a gain.
    pub gain: f64,
}

impl GainTest {
    /// Weighs the share that has been `saved`, with error rates of 5%.
    ///
    /// There are few mazes, and bots often differ by far more than `gain`. So each hypothesis is
    /// weighed against a mixture of all sizes of effect, which a large one rejects much sooner.
    pub(crate) fn weigh(self, saved: &Ratio) -> SprtStatus<Self> {
        /// An imaginary cluster this far off keeps a few equal results from looking certain.
        const SURPRISE: f64 = 0.15;
        let clusters = saved.effective_clusters();
        let llr = saved.mean().filter(|_| clusters >= 2.0).and_then(|mean| {
            let ([_, high], t) = (mean.interval?, t_95(saved.clusters())?);
            // Shares are compared on a logarithmic scale, which treats the two bots symmetrically.
            let [saved, wanted] = [mean.value, self.gain].map(|share| -libm::log1p(-share));
            let error = (high - mean.value) / t / (1.0 - mean.value);
            let variance = error.powi(2) + (SURPRISE / clusters).powi(2);
            let evidence = |excess: f64| {
                // The Bayes factor of Student's t.
                let fit = excess.max(0.0).powi(2) / variance / (clusters - 1.0);
                let gained = libm::log1p(fit) - libm::log1p(fit / (clusters + 1.0));
                ((clusters * gained - libm::log1p(clusters)) / 2.0).max(0.0)
            };
            Some(evidence(saved) - evidence(wanted - saved))
        });
        SprtStatus::new(self, llr.unwrap_or_default(), 0.05, 0.05)
    }
}

impl<Test> SprtStatus<Test> {
    fn new(test: Test, llr: f64, alpha: f64, beta: f64) -> Self {
        let [lower, upper] = [beta / (1.0 - alpha), (1.0 - beta) / alpha].map(libm::log);
        let accepted = if llr >= upper {
            Some(Hypothesis::H1)
        } else {
            (llr <= lower).then_some(Hypothesis::H0)
        };
        Self { test, llr, bounds: [lower, upper], accepted }
    }

    pub(crate) fn has_passed(&self) -> bool {
        self.accepted == Some(Hypothesis::H1)
    }
}
