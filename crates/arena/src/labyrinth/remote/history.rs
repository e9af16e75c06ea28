//! What a server takes from the games of a record that it continues.

use serde::{Deserialize, Serialize};

use super::identity::{Labels, PlayerId};

/// What a server needs to know of a game in order to continue after it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hosted {
    /// Its number, counted from 0 in the order of starting.
    pub number: u64,
    /// Who played, by seat.
    pub ids: Vec<PlayerId>,
}

/// The games that a record already holds. A server deals none of them again, and gives their
/// players' names to nobody else.
#[derive(Clone, Debug, Default)]
pub struct History {
    pub(super) next_number: u64,
    games: u64,
    pub(super) labels: Labels,
}

impl History {
    /// Adds a game of the players called `names`.
    pub fn push(&mut self, names: &[String], hosted: Option<&Hosted>) {
        self.games += 1;
        let after = hosted.map_or(0, |hosted| hosted.number.saturating_add(1));
        self.next_number = self.next_number.max(after).max(self.games);
        for (seat, name) in names.iter().enumerate() {
            self.labels.reserve(name, hosted.and_then(|hosted| hosted.ids.get(seat).copied()));
        }
    }
}
