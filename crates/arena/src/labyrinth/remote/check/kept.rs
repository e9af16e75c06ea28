//! The trial of a bot that asks to be kept between games.

use std::time::Duration;

use maze_labyrinth::House;

use super::bot_under_test::{BotUnderTest, Finding};
use crate::bot::{Bot, KeptPlay, StartError, Stop, compare_with_fresh};
use crate::labyrinth::remote::BotPlayer;

/// The rows, columns and players of each game that one process is given, in order.
const GAMES: [(usize, usize, usize); 4] = [(7, 7, 2), (7, 7, 2), (5, 9, 3), (7, 7, 4)];

pub(super) fn compare(
    bot: &Bot<House>,
    timeout: Duration,
    stop: &Stop,
) -> Result<Finding, StartError> {
    // The closure's error holds the trial's result: a failed call, or a failure to start.
    let comparison = compare_with_fresh(GAMES, |(rows, columns, players), pool| {
        let player = BotPlayer::start(bot, 0, timeout, pool, stop).map_err(Err)?;
        let mut bot = BotUnderTest::new(player);
        bot.play(rows, columns, players).map(|()| bot.turns).map_err(Ok)
    });
    let (fresh, kept) = match comparison {
        Ok(KeptPlay::Differs { fresh, kept, .. }) => (fresh, kept),
        Ok(KeptPlay::NotKept | KeptPlay::Same) => return Ok(Finding::Passed),
        Err(result) => return result,
    };
    let difference = fresh.into_iter().zip(kept).find(|(fresh, kept)| fresh != kept);
    Ok(difference.map_or(Finding::Passed, |((position, fresh), (_, kept))| {
        Finding::Remembers(Box::new(position), [fresh, kept])
    }))
}
