//! The settings of a batch of runs.

use maze_mouse::{Rules, Until};
use serde::{Deserialize, Serialize};

use super::mazes::Source;
use super::record::RunRow;
use crate::batch::{Entrant, InvalidTimeout, MAX_BOTS, MAX_ITEMS, Plan, Roster, repeat_command};
use crate::mouse::remote;

/// The highest limit on actions. With it, a run and all that it drew still fit a line of a record.
const MAX_ACTIONS: u32 = 2_000_000;

/// What a batch of runs is to be, apart from its bots and mazes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    /// Decides the choices of house explorers that make random ones.
    pub seed: u64,
    /// When a run ends.
    #[serde(flatten)]
    pub rules: Rules,
    /// The seconds that a command may take over one move.
    pub timeout: f64,
    /// The seconds that a command may take over one run.
    pub max_time: f64,
    /// The most lines that a command may write in one run.
    pub max_lines: u64,
}

/// Why there can be no such batch.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum SettingsError {
    #[error("a batch takes from 1 to {MAX_BOTS} bots, not {0}")]
    Bots(usize),
    #[error("a batch has at most {MAX_ITEMS} runs; use fewer mazes")]
    Runs,
    #[error(
        "no maze was found; name maze files or folders of them, or none for the standard suite"
    )]
    NoMazes,
    #[error("--max-actions must be from 1 to {MAX_ACTIONS}, not {0}")]
    Actions(u32),
    #[error(transparent)]
    Timeout(#[from] InvalidTimeout),
}

/// A batch's checked settings. Runs go maze by maze, then start by start, then bot by bot.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "Stored", into = "Stored")]
pub struct Programme {
    pub(super) stored: Stored,
    pub(super) roster: Roster,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Stored {
    pub(super) bots: Vec<Entrant>,
    pub(super) source: Source,
    pub(super) mazes: u64,
    /// Changes with the contents or the order of the mazes.
    pub(super) maze_checksum: String,
    /// The solvable ones.
    pub(super) starts: u64,
    pub(super) unsolvable_starts: u64,
    #[serde(flatten)]
    pub(super) settings: Settings,
}

impl Default for Settings {
    fn default() -> Self {
        let remote::Settings { rules, timeout, max_time, max_lines, .. } = Default::default();
        let (timeout, max_time) = (timeout.as_secs_f64(), max_time.as_secs_f64());
        Self { seed: 0, rules, timeout, max_time, max_lines }
    }
}

impl Programme {
    /// The number of the start that run `index` is from, and of the bot that makes it.
    pub(super) fn run(&self, index: u64) -> (u64, usize) {
        (index / self.stride(), (index % self.stride()) as usize)
    }

    /// The shell command that makes the run of `row` again, with no other bot or maze file.
    pub(super) fn repeat(&self, row: &RunRow) -> Option<String> {
        let (start, bot) = self.run(row.index);
        let Settings { seed, rules, timeout, max_time, max_lines } = self.stored.settings;
        let usual = Settings::default();
        let path =
            if row.maze.starts_with('-') { format!("./{}", row.maze) } else { row.maze.clone() };
        let (mazes, only): (&[&str], _) = match self.stored.source {
            Source::BlockSuite => (&[], start),
            Source::WallSuite => (&["--suite", "walls"], start),
            Source::Files => (&[&path], row.start_index.into()),
            Source::Memory => return None,
        };
        let options = [
            (rules.until == Until::Exit).then(|| "--until exit".to_owned()),
            rules.max_actions.map(|most| format!("--max-actions {most}")),
            (timeout != usual.timeout).then(|| format!("--timeout {timeout}")),
            (max_time != usual.max_time).then(|| format!("--max-time {max_time}")),
            (max_lines != usual.max_lines).then(|| format!("--max-lines {max_lines}")),
            Some(format!("--seed {seed} --only {only}")),
        ];
        let words = [&["maze", "mouse", "run"], mazes].concat();
        repeat_command(&words, &self.stored.bots[bot..=bot], options)
    }
}

impl Plan for Programme {
    fn items(&self) -> u64 {
        self.stored.starts * self.stride()
    }

    fn stride(&self) -> u64 {
        self.stored.bots.len() as u64
    }
}

impl TryFrom<Stored> for Programme {
    type Error = SettingsError;

    fn try_from(stored: Stored) -> Result<Self, SettingsError> {
        let (bots, actions) = (stored.bots.len(), stored.settings.rules.max_actions);
        if !(1..=MAX_BOTS).contains(&bots) {
            Err(SettingsError::Bots(bots))
        } else if let Some(most) = actions.filter(|most| !(1..=MAX_ACTIONS).contains(most)) {
            Err(SettingsError::Actions(most))
        } else if stored.mazes == 0 {
            Err(SettingsError::NoMazes)
        } else if stored.starts > MAX_ITEMS / bots as u64 {
            Err(SettingsError::Runs)
        } else {
            Ok(Self { roster: Roster::new(&stored.bots), stored })
        }
    }
}

impl From<Programme> for Stored {
    fn from(programme: Programme) -> Self {
        programme.stored
    }
}
