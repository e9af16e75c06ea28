//! The trials, and the advice that goes with each.

use std::time::Duration;

use maze_labyrinth::{Call, Deal, FaultKind, House, Size};

use super::alone::leave_alone;
use super::bot_under_test::{BotUnderTest, Checked, Finding};
use super::kept;
use super::positions::{on_the_goal, open, pushed_off, tempting_undo, turned_spare, walled_in};
use crate::bot::{Bot, StartError, Stop};
use crate::labyrinth::remote::BotPlayer;

/// One thing that a bot must get right.
#[derive(Clone, Copy, Debug)]
pub struct Trial {
    /// What it tries, in a few words.
    pub title: &'static str,
    /// The rule that it is about.
    pub rule: &'static str,
    script: Script,
}

#[derive(Clone, Copy, Debug)]
enum Script {
    OneProcess(fn(&mut BotUnderTest) -> Checked),
    Alone,
    Kept,
}

/// How many of the first trials are basic. If a bot fails one, the later trials mean nothing.
pub const BASIC_TRIALS: usize = 2;

/// Every trial, the basic ones first.
pub const TRIALS: [Trial; 14] = [
    Trial {
        title: "setup",
        rule: r#"Read ["setup",[state,goal]] from standard input, and print "void"."#,
        script: Script::OneProcess(|bot| bot.set_up(&open((3, 5)))),
    },
    Trial {
        title: "take-turn",
        rule: r#"You are the first in plmt. Answer "PASS" or a move such as [0,"LEFT",90,{"row#":3,"column#":5}]."#,
        script: Script::OneProcess(|bot| bot.solve(&open((3, 5)))),
    },
    Trial {
        title: "win",
        rule: r#"Answer ["win",[true]] and ["win",[false]] with "void" before exiting."#,
        script: Script::OneProcess(|bot| {
            bot.set_up(&walled_in())?;
            bot.call(Call::Win(true)).map(drop)
        }),
    },
    Trial {
        title: "a later goal",
        rule: r#"Each later goal comes as ["setup",[false,goal]], with no state. Head for it next."#,
        script: Script::OneProcess(|bot| {
            bot.solve(&open((3, 5)))?;
            let later = open((5, 3));
            bot.call(Call::Setup { state: None, goal: later.goal })?;
            bot.take_turn(&later)
        }),
    },
    Trial {
        title: "turning the spare",
        rule: "The spare turns counter-clockwise: 90 degrees makes ┐ into ┌.",
        script: Script::OneProcess(|bot| bot.solve(&turned_spare())),
    },
    Trial {
        title: "pushed off the edge",
        rule: "Avatars ride with their tile. One that is pushed off lands on the inserted tile, \
               at the far end, and walks from there.",
        script: Script::OneProcess(|bot| bot.solve(&pushed_off())),
    },
    Trial {
        title: "must not undo",
        rule: "Never slide the row or column of the state's last in the opposite direction.",
        script: Script::OneProcess(|bot| bot.solve(&tempting_undo())),
    },
    Trial {
        title: "must not stand still",
        rule: "A move must leave the tile on which the slide puts the avatar, even if that is its goal.",
        script: Script::OneProcess(|bot| bot.solve(&on_the_goal())),
    },
    Trial {
        title: "must pass",
        rule: r#"When no slide lets the avatar leave its tile, answer "PASS"."#,
        script: Script::OneProcess(|bot| bot.solve(&walled_in())),
    },
    Trial {
        title: "a non-square board, 5x9",
        rule: BOARD_SIZE,
        script: Script::OneProcess(|bot| bot.play(5, 9, 2)),
    },
    Trial {
        title: "a non-square board, 8x4",
        rule: BOARD_SIZE,
        script: Script::OneProcess(|bot| bot.play(8, 4, 2)),
    },
    Trial {
        title: "a game of four",
        rule: "Work from the state in each call: the others slide the board between your turns.",
        script: Script::OneProcess(|bot| bot.play(7, 7, 4)),
    },
    Trial {
        title: "left alone",
        rule: "An ejected player leaves plmt, and the game goes on. You may be the only one in it.",
        script: Script::Alone,
    },
    Trial {
        title: "one game after another",
        rule: r#"After answering "again", forget that game, and seed any random numbers anew."#,
        script: Script::Kept,
    },
];

const BOARD_SIZE: &str = "Take the numbers of rows and of columns from the board's connectors. \
                          LEFT and RIGHT slide an even row; UP and DOWN an even column.";

impl Trial {
    /// Puts a fresh player of `bot` through the trial, with `timeout` for each call.
    pub fn run(
        &self,
        bot: &Bot<House>,
        timeout: Duration,
        stop: &Stop,
    ) -> Result<Finding, StartError> {
        let script = match self.script {
            Script::OneProcess(script) => script,
            Script::Alone => {
                let deal = Deal::new(Size::STANDARD, 2, 0).expect("the board is large enough");
                return leave_alone(bot, deal, timeout, stop);
            }
            Script::Kept => return kept::compare(bot, timeout, stop),
        };
        let mut bot_under_test = BotUnderTest::new(BotPlayer::start(bot, 0, timeout, None, stop)?);
        Ok(script(&mut bot_under_test).err().unwrap_or(bot_under_test.finding))
    }

    /// What else to look at after a fault of `kind`, in any trial.
    pub fn hint(kind: FaultKind) -> Option<&'static str> {
        match kind {
            FaultKind::Timeout => Some("Flush standard output after each reply."),
            FaultKind::BadReply => Some(
                "Print one JSON value for each call, with the quotes and the letter case shown, \
                 and send all else to standard error.",
            ),
            FaultKind::Disconnected => Some("Keep reading calls until standard input ends."),
            _ => None,
        }
    }
}
