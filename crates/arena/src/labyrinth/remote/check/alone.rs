//! The trial of a bot whose rivals have all been ejected.

use std::time::Duration;

use maze_labyrinth::referee::play_until;
use maze_labyrinth::{Answer, Call, Deal, Fault, FaultKind, House, Method};

use super::bot_under_test::{BotUnderTest, Finding};
use crate::bot::{Bot, StartError, Stop};
use crate::labyrinth::remote::BotPlayer;

/// Asks `bot` for a turn in two games of `deal`. Its rivals are ejected before its `setup` in
/// one, and after it in the other.
pub fn leave_alone(
    bot: &Bot<House>,
    deal: Deal,
    timeout: Duration,
    stop: &Stop,
) -> Result<Finding, StartError> {
    for fatal_call in [Method::TakeTurn, Method::Setup] {
        let mut tested = BotUnderTest::new(BotPlayer::start(bot, 0, timeout, None, stop)?);
        let (mut game, mut checked) = (deal.game(1), Ok(()));
        let last_seat = game.seats() - 1;
        let ask = |seat: usize, call: Call| {
            if seat == last_seat {
                let answer = tested.call(call).map_err(|failure| checked = Err(failure));
                answer.ok().filter(|_| call.method() == Method::Setup)
            } else if call.method() == fatal_call {
                Some(Answer::Failed(Fault::new(FaultKind::Disconnected, "it has left")))
            } else {
                Some(Answer::Done)
            }
        };
        play_until(&mut game, ask, |_, _| ());
        if let Err(failure) = checked {
            return Ok(failure);
        }
    }
    Ok(Finding::Passed)
}
