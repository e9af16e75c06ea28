//! Telling apart a server's players who have the same name.
//!
//! The protocol identifies a client only by its name, with a new connection for each game. So a
//! player is identified by its name, its IP address, and a tag that `connect` derives from its bot.

use std::collections::{HashMap, HashSet};
use std::net::IpAddr;

use maze_labyrinth::House;
use serde::{Deserialize, Serialize};

use crate::batch::item_seed;
use crate::bot::Bot;

/// A tag is this many spaces and tabs after the name, which any JSON reader skips.
const TAG_LENGTH: usize = 32;

/// A checksum that is the same in each game of one player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct PlayerId(u64);

impl PlayerId {
    /// The id of the client at `address`. `following` is what it sent after `name`: perhaps a tag.
    pub(super) fn of_client(name: &str, address: IpAddr, following: &[u8]) -> Self {
        let is_tag = |tag: &&[u8]| tag.iter().all(|byte| b" \t".contains(byte));
        let tag = following.get(..TAG_LENGTH).filter(is_tag).unwrap_or_default();
        Self::of(&[name.as_bytes(), address.to_canonical().to_string().as_bytes(), tag])
    }

    /// The id of a bot: its name and, for a command, its line and directory.
    pub(super) fn of_bot(bot: &Bot<House>) -> Self {
        let Bot::Command(command) = bot else { return Self::of(&[bot.to_string().as_bytes()]) };
        let directory = std::path::absolute(command.directory.as_deref().unwrap_or(".".as_ref()));
        let directory = directory.unwrap_or_default().into_os_string();
        let [name, line] = [command.name(), command.line()].map(str::as_bytes);
        Self::of(&[name, line, directory.as_encoded_bytes()])
    }

    fn of(parts: &[&[u8]]) -> Self {
        let bytes = parts.iter().flat_map(|part| part.iter().chain(&[0]));
        // JavaScript's numbers hold 53 bits.
        Self(bytes.fold(0, |sum, &byte| item_seed(sum, byte.into())) >> 11)
    }
}

/// The tag of `bot`, to follow its name.
pub(super) fn tag(bot: &Bot<House>) -> String {
    let PlayerId(bits) = PlayerId::of_bot(bot);
    (0..TAG_LENGTH).map(|bit| if bits >> bit & 1 == 1 { '\t' } else { ' ' }).collect()
}

/// What results call each player: its name, or `name#2` and so on if another player has that.
#[derive(Clone, Debug, Default)]
pub(super) struct Labels {
    /// Each player's labels. It has several if it has taken several seats of one game.
    of_player: HashMap<PlayerId, Vec<String>>,
    taken: HashSet<String>,
    /// The last number that was added to each name.
    numbers: HashMap<String, usize>,
}

impl Labels {
    /// Notes a label from an earlier game. Nobody else will get it.
    pub(super) fn reserve(&mut self, label: &str, player: Option<PlayerId>) {
        if let (true, Some(player)) = (self.taken.insert(label.to_owned()), player) {
            self.of_player.entry(player).or_default().push(label.to_owned());
        }
    }

    /// The label of `player` in a game where the labels `seated` are in use.
    pub(super) fn assign(&mut self, name: &str, player: PlayerId, seated: &[String]) -> String {
        let mut own = self.of_player.get(&player).into_iter().flatten();
        if let Some(label) = own.find(|label| !seated.contains(label)) {
            return label.clone();
        }
        let mut label = name.to_owned();
        while self.taken.contains(&label) {
            let number = self.numbers.entry(name.to_owned()).or_insert(1);
            *number += 1;
            label = format!("{name}#{number}");
        }
        self.reserve(&label, Some(player));
        label
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_label_stays_with_its_player() {
        let client = |last, tag: &str| {
            PlayerId::of_client("ada", [10, 0, 0, last].into(), tag.repeat(TAG_LENGTH).as_bytes())
        };
        let mut labels = Labels::default();
        labels.reserve("ada#2", None);
        let players =
            [client(1, "\n"), client(2, ""), client(1, "\t"), client(1, ""), client(2, "")];
        let given = players.map(|player| labels.assign("ada", player, &[]));
        assert_eq!(given, ["ada", "ada#3", "ada#4", "ada", "ada#3"]);
        assert_eq!(labels.assign("ada", players[0], &given), "ada#5");
    }
}
