//! The Elo scale: 400 points are odds of ten to one.

/// The lead in Elo of a player that takes `score` of the points; infinite at 0 and 1.
pub(crate) fn elo(score: f64) -> f64 {
    elo_of_odds(score / (1.0 - score))
}

pub(super) fn elo_of_odds(odds: f64) -> f64 {
    400.0 * libm::log10(odds)
}

/// The inverse of [`elo`].
pub(super) fn expected_score(elo: f64) -> f64 {
    1.0 / (1.0 + libm::pow(10.0, -elo / 400.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn known_points_of_the_scale() {
        assert_eq!([elo(0.0), elo(0.5), elo(1.0)], [f64::NEG_INFINITY, 0.0, f64::INFINITY]);
        assert!((elo(10.0 / 11.0) - 400.0).abs() < 1e-9);
        assert!((expected_score(elo(0.64)) - 0.64).abs() < 1e-12);
    }
}
