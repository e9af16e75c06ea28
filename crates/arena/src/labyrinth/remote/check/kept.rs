//! Finding out whether a kept bot's play depends on its earlier games.

use std::time::Duration;

use maze_labyrinth::House;

use super::bot_under_test::{BotUnderTest, Finding};
use crate::bot::{Bot, Pool, StartError, Stop};
use crate::labyrinth::remote::BotPlayer;

/// The rows, columns and players of each game that one process is given, in order.
const GAMES: [(usize, usize, usize); 4] = [(7, 7, 2), (7, 7, 2), (5, 9, 3), (7, 7, 4)];

/// How many fresh processes must agree on a game before a kept one is blamed for differing.
const FRESH_PROCESSES: usize = 4;

/// Plays several games with one process, and compares each with a fresh process's.
pub(super) fn compare(
    bot: &Bot<House>,
    timeout: Duration,
    stop: &Stop,
) -> Result<Finding, StartError> {
    let play = |(rows, columns, players), pool| {
        let mut bot = BotUnderTest::new(BotPlayer::start(bot, 0, timeout, pool, stop)?);
        let played = bot.play(rows, columns, players);
        Ok(played.map(|()| (bot.asks_to_be_kept(), bot.turns)))
    };
    let pool = Pool::default();
    for (number, game) in GAMES.into_iter().enumerate() {
        let kept = match play(game, Some(&pool))? {
            Ok((false, _)) if number == 0 => break,
            Ok(_) if number == 0 => continue,
            Ok((_, turns)) => turns,
            Err(failure) => return Ok(failure),
        };
        let mut fresh = Vec::new();
        while fresh.len() < FRESH_PROCESSES && !fresh.contains(&kept) {
            match play(game, None)? {
                Ok((_, turns)) => fresh.push(turns),
                Err(failure) => return Ok(failure),
            }
        }
        // A bot that plays at random differs from itself too, which is no fault.
        if fresh.iter().all(|turns| *turns == fresh[0])
            && let Some(((position, first), (_, later))) =
                fresh.swap_remove(0).into_iter().zip(kept).find(|(fresh, kept)| fresh != kept)
        {
            return Ok(Finding::Remembers(Box::new(position), [first, later]));
        }
    }
    Ok(Finding::Passed)
}
