//! What results mean, in the same terms for both games. The terminal, the page and the league only
//! format these values.

use serde::Serialize;
use ts_rs::TS;

use crate::stats::{Estimate, Placing, Rating};

/// How one bot did in one game or run.
#[derive(Clone, Debug, PartialEq)]
pub struct SeatResult {
    /// The bot's [label](Standing::label).
    pub label: String,
    /// Its share of the win, or the figure by which its run is judged.
    pub score: f64,
    /// Whether its run never reached a goal.
    pub unsolved: bool,
    /// The reason, if it was ejected from the game or its program failed in the run.
    pub ejected: Option<String>,
    /// Whom it beat.
    pub placing: Placing,
}

/// How one bot stands among the others.
#[derive(Clone, Debug, Default, PartialEq, Serialize, TS)]
#[ts(rename = "BotStanding")]
pub struct Standing {
    /// Its name.
    pub name: String,
    /// Its name, with its position among the bots if another has the same: `euclid#2`.
    pub label: String,
    /// One more than the number of bots that are clearly better. None if no result compares it fairly.
    pub rank: Option<usize>,
    /// The positions of those bots, in the order in which the bots were given.
    #[serde(skip)]
    pub better: Vec<usize>,
    /// How many games or runs it played.
    pub games: u64,
    /// In how many of them it was ejected, or its program failed.
    pub ejected: u64,
    /// Its mean share of the win, or the mean of the figure by which its runs are judged.
    pub score: Option<f64>,
    /// The interval of that mean.
    pub score_interval: Option<[f64; 2]>,
    /// Its Elo rating. The field's mean is zero.
    pub rating: Option<f64>,
    /// The interval of its rating.
    pub rating_interval: Option<[f64; 2]>,
}

impl Standing {
    pub(crate) fn set_rating(&mut self, rating: &Rating) {
        (self.rank, self.better) = (Some(rating.rank()), rating.better.clone());
        (self.rating, self.rating_interval) = Estimate::split(Some(rating.estimate));
    }
}

/// Sorts `bots` best first: by the rank, and then the rating, that `key` gives.
pub fn sort_by_rank<Bot>(bots: &mut [Bot], key: impl Fn(&Bot) -> (Option<usize>, Option<f64>)) {
    let order = |bot: &Bot| {
        let (rank, rating) = key(bot);
        (rank.unwrap_or(usize::MAX), -rating.unwrap_or_default())
    };
    bots.sort_by(|a, b| order(a).partial_cmp(&order(b)).expect("ratings are finite"));
}
