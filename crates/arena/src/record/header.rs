//! The first line of a record file.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Not;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::part::Part;
use crate::bot::{Fingerprint, PortName, escape};

pub(super) const FORMAT: &str = "maze-arena";

/// The version that this release writes. New fields do not change it; new meanings do.
pub(super) const VERSION: u64 = 1;

const PROGRAM: &str = concat!("maze ", env!("CARGO_PKG_VERSION"));

/// What a record file holds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Header {
    format: String,
    version: u64,
    /// The program that wrote it, and its release. The first release did not say.
    #[serde(default)]
    pub program: String,
    /// Which game.
    pub game: GameKind,
    /// Which part of the batch.
    #[serde(default)]
    pub part: Part,
    /// The settings of the batch, or `None` for games played one by one, as on a server.
    pub settings: Option<Value>,
    /// What the bots were when the batch began, by their labels.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(crate) fingerprints: BTreeMap<String, Fingerprint>,
    /// The changes to bots that a resume was told to allow.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) changes: Vec<String>,
    /// Whether the bots could not change, wherever their folders were.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub(crate) frozen: bool,
}

/// One of the two games.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum GameKind {
    /// Sliding tiles.
    Labyrinth,
    /// The hidden maze.
    Mouse,
}

impl Header {
    /// The header of a file that this release writes.
    pub fn new(game: GameKind, part: Part, settings: Option<Value>) -> Self {
        let (format, program) = (FORMAT.to_owned(), PROGRAM.to_owned());
        Self {
            format,
            version: VERSION,
            program,
            game,
            part,
            settings,
            fingerprints: BTreeMap::new(),
            changes: Vec::new(),
            frozen: false,
        }
    }

    /// The number of games that a match is to have.
    pub(crate) fn games(&self) -> Option<u64> {
        self.settings.as_ref()?["games"].as_u64()
    }

    /// This header with the `games` setting of `other`. A match's length affects none of its games.
    pub(crate) fn with_games_of(&self, other: &Self) -> Self {
        let mut header = self.clone();
        if let (Some(Value::Object(settings)), Some(games)) = (&mut header.settings, other.games())
        {
            settings.insert("games".to_owned(), games.into());
        }
        header
    }

    /// Names the first bot whose fingerprint differs in `now`, and the part that changed.
    pub(crate) fn changed_bot(&self, now: &Self) -> Option<String> {
        now.fingerprints.iter().find_map(|(bot, now)| {
            let part = self.fingerprints.get(bot).cloned().unwrap_or_default().change(now)?;
            Some(escape(format!("the bot {bot} has changed ({part})").as_bytes()))
        })
    }

    /// How the games, settings or parts differ, such as `seed is 5 there but 6 here`, if they do.
    ///
    /// Both are read as settings `S` first, so one that an older file lacks has its default.
    pub(crate) fn differences<S: Serialize + DeserializeOwned>(
        &self,
        here: &Self,
    ) -> Option<String> {
        let source = |header: &Self| match (header.game, &header.settings) {
            (GameKind::Labyrinth, Some(_)) => "a Labyrinth match",
            (GameKind::Labyrinth, None) => "single Labyrinth games",
            (GameKind::Mouse, Some(_)) => "a batch of mouse runs",
            (GameKind::Mouse, None) => "single mouse runs",
        };
        if source(self) != source(here) {
            return Some(format!("{} there but {} here", source(self), source(here)));
        }
        let [old, new] = [self, here].map(|header| {
            let written = header.settings.clone().unwrap_or_default();
            let settings = S::deserialize(&written).map_or(written, |settings| json!(settings));
            let mut settings = settings.as_object().cloned().unwrap_or_default();
            if let Some(Value::Array(bots)) = settings.get_mut("bots") {
                for bot in bots.iter_mut().filter_map(Value::as_object_mut) {
                    if self.frozen || here.frozen {
                        bot.remove("directory");
                    }
                    // A board that is plugged in again may get another port.
                    let command = bot.get("command").and_then(Value::as_str).unwrap_or_default();
                    if command.trim().starts_with(PortName::PREFIX) {
                        bot["command"] = json!("serial:PORT");
                    }
                }
            }
            settings
        });
        let keys: BTreeSet<&String> = old.keys().chain(new.keys()).collect();
        let differing = keys.into_iter().filter(|&key| old.get(key) != new.get(key));
        let describe = |key: &String| match key.strip_suffix("_checksum") {
            Some(input) => format!("the {input} files differ in content or order"),
            None => {
                format!("{key} is {} there but {} here", json!(old.get(key)), json!(new.get(key)))
            }
        };
        let mut differences: Vec<String> = differing.map(describe).collect();
        if self.part != here.part {
            differences
                .push(format!("the part is \"{}\" there but \"{}\" here", self.part, here.part));
        }
        (!differences.is_empty()).then(|| escape(differences.join(", ").as_bytes()))
    }
}
