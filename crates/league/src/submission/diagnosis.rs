//! Why a bot failed its trial, where its own messages do not say.

use std::time::Duration;

use maze_arena::bot::Limits;
use maze_arena::{labyrinth, mouse};
use maze_mouse::Kind;

use super::build::Tools;
use super::shared::sandbox;
use crate::error::Result;
use crate::league::League;
use crate::round::trial_within;
use crate::rules::{Entry, Rules};

impl League {
    /// Says that `entry` is a bot for the other game, if it makes a legal move in that game. Otherwise
    /// returns `failure`, with the league's packages if the bot lacked one.
    pub(super) fn explain_failure(
        &self,
        rules: &Rules,
        entry: &Entry,
        failure: String,
    ) -> Result<String> {
        let timeout = "2".parse().expect("it is a number of seconds");
        let (other, theirs, ours) = match rules {
            Rules::Labyrinth { .. } => {
                let config = mouse::batch::Config { timeout, ..Default::default() };
                let rules = Rules::Mouse { mazes: Kind::Walls, config: config.into() };
                (rules, "the hidden maze", "Labyrinth")
            }
            Rules::Mouse { .. } => {
                let config = labyrinth::batch::Config { timeout, ..Default::default() };
                (Rules::Labyrinth { config }, "Labyrinth", "the hidden maze")
            }
        };
        if trial_within(Duration::ZERO, &other, entry)?.is_none() {
            return Ok(format!("it is a bot for {theirs}, and this league plays {ours}"));
        }
        let sandbox = sandbox(&self.folder, Limits::BUILD)?;
        Ok(Tools::new("/usr".as_ref(), sandbox, false).with_packages(failure))
    }
}
