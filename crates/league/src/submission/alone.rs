//! The part of a Labyrinth bot's trial in which its rivals are ejected.

use maze_arena::batch;
use maze_arena::bot::{Bot, Stop};
use maze_arena::labyrinth::remote::check::{Finding, leave_alone};

use crate::error::{Error, Result};
use crate::rules::{Entry, Rules};

/// Tries `entry` with its rival ejected. Returns the message if it fails.
pub(super) fn trial_alone(rules: &Rules, entry: &Entry) -> Result<Option<String>> {
    let (Rules::Labyrinth { config }, Entry::Command(command)) = (rules, entry) else {
        return Ok(None);
    };
    let deal = config.deal.for_players(2).map_err(Error::invalid)?;
    let mut command = (**command).clone();
    config.tell_limits(&mut command);
    let bot = Bot::Command(command);
    let finding = leave_alone(&bot, deal, config.timeout.into(), &Stop::new());
    let Finding::Failed { method, fault, .. } = finding.map_err(batch::Error::from)? else {
        return Ok(None);
    };
    let cause = format!("{} in {method}: {}", fault.kind, fault.detail);
    Ok(Some(format!("it failed its trial when left alone in plmt, its rival ejected: {cause}")))
}
