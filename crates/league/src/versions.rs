//! The bots that are in play, and their folders.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use maze_arena::bot::{BotCommand, Limits};
use maze_arena::os::try_lock;
use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::league::League;
use crate::rules::Entry;
use crate::submission::shared::{sandbox, with_search_paths};

/// No build and trial take this long, so an older folder in `incoming` was left by a crash.
const ABANDONED: Duration = Duration::from_secs(3600);

/// An entrant's current version. It has a house bot's name or a command.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Version {
    pub(crate) id: i64,
    pub(crate) entrant: i64,
    pub(crate) name: String,
    pub(crate) number: u32,
    pub(crate) house: Option<String>,
    pub(crate) command: Option<String>,
    #[serde(skip)]
    pub(crate) games: u32,
    /// The 95% interval of its rating.
    #[serde(skip)]
    pub(crate) interval: Option<[f64; 2]>,
    /// How long it takes over a game, not counting its rivals' time, if that has been measured.
    #[serde(default)]
    pub(crate) seconds: Option<f64>,
}

impl Entry {
    /// Makes a sandboxed command. The league makes all its commands here, so none lacks a sandbox.
    pub(crate) fn command(league: &Path, name: &str, line: &str, folder: PathBuf) -> Result<Self> {
        let sandbox = sandbox(league, Limits::GAME)?;
        let line = with_search_paths(&sandbox.shown, line);
        let mut command = BotCommand::new(name, &line).map_err(Error::invalid)?;
        command.directory = Some(folder);
        command.sandbox = Some(sandbox);
        Ok(Self::Command(Box::new(command)))
    }
}

impl Version {
    /// The bot that plays for this version, in the league whose folder is `league`.
    pub(crate) fn bot(&self, league: &Path) -> Result<Entry> {
        let (name, house) = (self.name.clone(), self.house.clone().unwrap_or_default());
        match &self.command {
            Some(line) => Entry::command(league, &name, line, bot_folder(league, self.id)),
            None => Ok(Entry::House { name, house }),
        }
    }
}

pub(crate) fn bot_folder(league: &Path, version: i64) -> PathBuf {
    league.join("bots").join(version.to_string())
}

impl League {
    /// Every entrant's current version, in the order in which the entrants were added.
    pub(crate) fn field(&self) -> Result<Vec<Version>> {
        let query = "SELECT versions.id, entrant, name, number, house, command, games, rating_low,
            rating_high, seconds FROM entrants JOIN versions ON versions.id = version ORDER BY entrants.id";
        self.select(query, [], |row| {
            let (id, entrant, name, number, house, command, games, low, high, seconds) =
                row.try_into()?;
            let interval = Option::zip(low, high).map(<[f64; 2]>::from);
            Ok(Version { id, entrant, name, number, house, command, games, interval, seconds })
        })
    }

    /// Deletes what crashes left, and the folders of replaced versions, unless they are `in_play`.
    pub(crate) fn sweep(&self, in_play: impl Fn(i64) -> bool) -> Result<()> {
        let entries = |name| fs::read_dir(self.folder.join(name)).into_iter().flatten().flatten();
        // A removed entrant's last version is kept, so that it can be reinstated.
        let query = "SELECT 1 FROM versions AS old JOIN versions AS new USING (entrant)
            WHERE old.id = ? AND new.id > old.id";
        let mut unwanted = Vec::new();
        for entry in entries("bots") {
            if let Ok(id) = entry.file_name().to_string_lossy().parse()
                && !in_play(id)
                && self.database.prepare_cached(query)?.exists([id])?
            {
                unwanted.push(entry);
            }
        }
        let age = |entry: &fs::DirEntry| entry.metadata().ok()?.modified().ok()?.elapsed().ok();
        unwanted.extend(entries("incoming").filter(|entry| age(entry) > Some(ABANDONED)));
        for entry in unwanted {
            let lock = self.bots_lock()?;
            // A backup holds the lock while it copies the folders.
            if !try_lock(&lock) {
                break;
            }
            // What cannot be deleted now harms nothing, and is tried again.
            let _ = fs::remove_dir_all(entry.path());
        }
        Ok(())
    }
}
