//! Who sits where in which game of a match.

use std::time::Duration;

use maze_labyrinth::{Deal, DealError, Referee, Size};
use serde::{Deserialize, Serialize};

use crate::batch::{
    self, Entrant, InvalidTimeout, MAX_BOTS, MAX_ITEMS, Plan, Roster, repeat_command,
};
use crate::stats::{InvalidSprt, Sprt};

const MAX_GAMES_A_DEAL: usize = 100_000;

/// What a match is to be, apart from its bots.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    /// How many games to play, before rounding up to whole deals.
    pub games: u64,
    /// Decides every deal, and the choices of house players.
    pub seed: u64,
    /// The board's size.
    pub size: Size,
    /// The extra goals in each game.
    pub goals: usize,
    /// The players in each game; by default, all the bots.
    pub seats: Option<usize>,
    /// The seconds that a command may take over one call.
    pub timeout: f64,
    /// The test that may end the match early.
    pub sprt: Option<Sprt>,
}

/// Why there can be no such match.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum SettingsError {
    #[error("a match takes from 2 to {MAX_BOTS} bots, not {0}")]
    Bots(usize),
    #[error(
        "--seats must be from 2 to the number of bots ({bots}), not {seats}; a --bot may be repeated"
    )]
    Seats { seats: usize, bots: usize },
    #[error("--games must be from 1 to {MAX_ITEMS}, not {0}")]
    Games(u64),
    #[error(transparent)]
    Timeout(#[from] InvalidTimeout),
    #[error(
        "every group must meet, which takes over {MAX_GAMES_A_DEAL} games a deal; use fewer --seats or bots"
    )]
    Groups,
    #[error("--sprt compares exactly two bots, not {0}")]
    SprtBots(usize),
    #[error(transparent)]
    Sprt(#[from] InvalidSprt),
    #[error(transparent)]
    Deal(#[from] DealError),
}

/// A match's checked settings. Each deal is played by every group of bots, once with each rotation
/// of the seats.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "Stored", into = "Stored")]
pub struct Schedule {
    pub(super) bots: Vec<Entrant>,
    pub(super) settings: Settings,
    pub(super) roster: Roster,
    pub(super) deal: Deal,
    pub(super) seats: usize,
    pub(super) timeout: Duration,
    games_a_deal: u64,
    /// For each game of a deal in turn, the bot in each seat.
    seatings: Vec<usize>,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    bots: Vec<Entrant>,
    #[serde(flatten)]
    settings: Settings,
}

impl Default for Settings {
    fn default() -> Self {
        let (size, timeout) = (Size::STANDARD, Referee::TIMEOUT.as_secs_f64());
        Self { games: 2000, seed: 0, size, goals: 0, seats: None, timeout, sprt: None }
    }
}

impl Settings {
    fn check(&self, bots: usize, seats: usize) -> Result<(), SettingsError> {
        if !(2..=MAX_BOTS).contains(&bots) {
            Err(SettingsError::Bots(bots))
        } else if !(2..=bots).contains(&seats) {
            Err(SettingsError::Seats { seats, bots })
        } else if !(1..=MAX_ITEMS).contains(&self.games) {
            Err(SettingsError::Games(self.games))
        } else if self.sprt.is_some() && bots != 2 {
            Err(SettingsError::SprtBots(bots))
        } else {
            Ok(self.sprt.map_or(Ok(()), Sprt::validate)?)
        }
    }
}

impl Schedule {
    pub(super) fn new(bots: Vec<Entrant>, settings: Settings) -> Result<Self, SettingsError> {
        let seats = settings.seats.unwrap_or(bots.len());
        settings.check(bots.len(), seats)?;
        let deal = Deal::new(settings.size, seats, settings.goals)?;
        let seatings = seatings(bots.len(), seats).ok_or(SettingsError::Groups)?;
        let games_a_deal = (seatings.len() / seats) as u64;
        let games = settings.games.next_multiple_of(games_a_deal);
        let settings = Settings { games, seats: Some(seats), ..settings };
        let (roster, timeout) = (Roster::new(&bots), batch::timeout(settings.timeout)?);
        Ok(Self { roster, bots, settings, deal, seats, timeout, games_a_deal, seatings })
    }

    /// The deal of game `index`, and the bot in each of its seats.
    #[inline]
    pub(super) fn game(&self, index: u64) -> (u64, &[usize]) {
        let (deal, game) = (index / self.games_a_deal, (index % self.games_a_deal) as usize);
        (deal, &self.seatings[game * self.seats..][..self.seats])
    }

    /// The shell command that plays game `index` again.
    pub(super) fn repeat(&self, index: u64) -> Option<String> {
        let (Settings { seed, size, goals, timeout, .. }, usual) =
            (self.settings, Settings::default());
        let options = [
            (size != usual.size).then(|| format!("--size {size}")),
            (goals != usual.goals).then(|| format!("--goals {goals}")),
            (self.seats != self.bots.len()).then(|| format!("--seats {}", self.seats)),
            (timeout != usual.timeout).then(|| format!("--timeout {timeout}")),
            Some(format!("--seed {seed} --only {index}")),
        ];
        repeat_command(&["maze", "labyrinth", "match"], &self.bots, options)
    }
}

impl Plan for Schedule {
    fn items(&self) -> u64 {
        self.settings.games
    }

    fn stride(&self) -> u64 {
        self.games_a_deal
    }
}

impl TryFrom<Stored> for Schedule {
    type Error = SettingsError;

    fn try_from(Stored { bots, mut settings }: Stored) -> Result<Self, SettingsError> {
        // Rounding up may have taken the number past the limit, and will do so again.
        settings.games = settings.games.min(MAX_ITEMS);
        Self::new(bots, settings)
    }
}

impl From<Schedule> for Stored {
    fn from(Schedule { bots, settings, .. }: Schedule) -> Self {
        Self { bots, settings }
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
