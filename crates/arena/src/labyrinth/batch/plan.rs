//! A match's bots and checked settings, and who sits where in which game.

use maze_labyrinth::{Deal, House};
use serde::{Deserialize, Serialize};

use crate::batch::{
    InvalidSetting, MAX_BOTS, MAX_ITEMS, Plan, Roster, check_range, repeat_command,
};
use crate::bot::Bot;
use crate::labyrinth::config::Config;

const MAX_GAMES_A_DEAL: usize = 100_000;

/// A match's bots and checked settings. Each deal is played by every group of bots, once with each
/// rotation of the seats.
#[derive(Clone, Serialize, Deserialize)]
#[serde(try_from = "Unchecked")]
pub struct MatchPlan {
    pub(super) bots: Vec<Bot<House>>,
    #[serde(flatten)]
    pub(super) config: Config,
    #[serde(skip)]
    pub(super) roster: Roster,
    #[serde(skip)]
    pub(super) deal: Deal,
    #[serde(skip)]
    seats: usize,
    /// For each game of a deal in turn, the bot in each seat.
    #[serde(skip)]
    seatings: Vec<usize>,
}

#[derive(Deserialize)]
struct Unchecked {
    bots: Vec<Bot<House>>,
    #[serde(flatten)]
    config: Config,
}

impl MatchPlan {
    pub(super) fn new(bots: Vec<Bot<House>>, config: Config) -> Result<Self, InvalidSetting> {
        let count = check_range("the number of bots", bots.len(), 2..=MAX_BOTS)?;
        let seats = check_range("`seats`", config.seats.unwrap_or(count), 2..=count)?;
        let deal = config.deal.for_players(seats)?;
        if let Some(test) = config.sprt {
            check_range("with `sprt`, the number of bots", count, 2..=2)?;
            test.validate().map_err(InvalidSetting::new)?;
        }
        let seatings = seatings(count, seats).ok_or_else(|| {
            InvalidSetting::new(
                "every group must meet, which takes too many games; use fewer `seats`",
            )
        })?;
        let stride = (seatings.len() / seats) as u64;
        let games = config.games.unwrap_or_else(|| usual_games(&bots, &config));
        let games = check_range("`games`", games, 1..=MAX_ITEMS / stride * stride)?;
        let config =
            Config { games: Some(games.next_multiple_of(stride)), seats: Some(seats), ..config };
        Ok(Self { roster: Roster::new(&bots), bots, config, deal, seats, seatings })
    }

    /// The deal of game `index`, and the bot in each of its seats.
    #[inline]
    pub(super) fn game(&self, index: u64) -> (u64, &[usize]) {
        let (deal, game) = (index / self.stride(), (index % self.stride()) as usize);
        (deal, &self.seatings[game * self.seats..][..self.seats])
    }

    /// The shell command that plays game `index` again.
    pub(super) fn repeat(&self, index: u64) -> Option<String> {
        let config = Config { games: None, sprt: None, ..self.config.clone() };
        let usual = Config { seats: Some(self.bots.len()), ..Config::default() };
        repeat_command(&["maze", "labyrinth", "match"], &self.bots, [&config, &usual], index)
    }
}

impl Plan for MatchPlan {
    fn items(&self) -> u64 {
        self.config.games.unwrap_or_default()
    }

    #[inline]
    fn stride(&self) -> u64 {
        (self.seatings.len() / self.seats) as u64
    }
}

impl TryFrom<Unchecked> for MatchPlan {
    type Error = InvalidSetting;

    fn try_from(Unchecked { bots, config }: Unchecked) -> Result<Self, InvalidSetting> {
        Self::new(bots, config)
    }
}

/// The games to play when none are asked for: an answer in seconds, whoever plays.
fn usual_games(bots: &[Bot<House>], config: &Config) -> u64 {
    let is_quick = |bot| matches!(bot, &Bot::House(House::Euclid | House::Riemann | House::Random));
    match (config.sprt, bots.iter().all(is_quick)) {
        (Some(_), _) => 1_000_000,
        (None, true) => 2000,
        (None, false) => 200,
    }
}

/// Every rotation of every group of `seats` bots, end to end; `None` if there are too many.
fn seatings(bots: usize, seats: usize) -> Option<Vec<usize>> {
    let mut group: Vec<usize> = (0..seats).collect();
    let mut seatings = Vec::new();
    while seatings.len() / seats + seats <= MAX_GAMES_A_DEAL {
        for first in 0..seats {
            seatings.extend(group[first..].iter().chain(&group[..first]));
        }
        // The next group in dictionary order raises the last member that has room to rise.
        let Some(seat) = (0..seats).rfind(|&seat| group[seat] < bots - seats + seat) else {
            return Some(seatings);
        };
        let raised = group[seat] + 1;
        group.splice(seat.., raised..raised + seats - seat);
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_group_meets_with_every_rotation() {
        assert_eq!(seatings(3, 3).unwrap(), [0, 1, 2, 1, 2, 0, 2, 0, 1]);
        assert_eq!(seatings(3, 2).unwrap(), [0, 1, 1, 0, 0, 2, 2, 0, 1, 2, 2, 1]);
        let six_choose_three = seatings(6, 3).unwrap();
        for (bot, seat) in (0..6).flat_map(|bot| (0..3).map(move |seat| (bot, seat))) {
            assert_eq!(six_choose_three.chunks(3).filter(|game| game[seat] == bot).count(), 10);
        }
        assert_eq!(seatings(64, 32), None);
    }
}
