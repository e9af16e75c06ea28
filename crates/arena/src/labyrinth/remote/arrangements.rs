//! Balancing the seats that the protocol leaves free.
//!
//! The protocol fixes the order of the clients. The server's own bots may sit anywhere among them.

use std::hash::{BuildHasher, Hash};

use rustc_hash::FxBuildHasher;

/// The number of counters that line-ups are hashed into, so that clients cannot exhaust memory.
const LINE_UPS: usize = 4096;

/// Gives each line-up every arrangement of its fillers in turn.
pub(super) struct Arrangements {
    games: Vec<u32>,
}

impl Arrangements {
    /// `seed` picks the first arrangement, so that servers that host one game are balanced too.
    pub(super) fn new(seed: u64) -> Self {
        Self { games: vec![(seed >> 40) as u32; LINE_UPS] }
    }

    /// The order of play for the next game of `line_up`. The `clients` keep their order.
    pub(super) fn arrange<T>(
        &mut self,
        line_up: impl Hash,
        mut clients: Vec<T>,
        fillers: impl IntoIterator<Item = T>,
    ) -> Vec<T> {
        let games = &mut self.games[FxBuildHasher.hash_one(line_up) as usize % LINE_UPS];
        *games = games.wrapping_add(1);
        let mut arrangement = *games as usize;
        for filler in fillers {
            let choices = clients.len() + 1;
            clients.insert(arrangement % choices, filler);
            arrangement /= choices;
        }
        clients
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn each_line_up_meets_every_arrangement_once() {
        let (mut arrangements, mut seen) = (Arrangements::new(u64::MAX), HashSet::new());
        for _ in 0..3 * 4 {
            let order = String::from_iter(arrangements.arrange("ab", vec!['a', 'b'], ['X', 'Y']));
            assert!(order.find('a') < order.find('b') && seen.insert(order));
            arrangements.arrange("c", vec!['c'], ['X']);
        }
    }
}
