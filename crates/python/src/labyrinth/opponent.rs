//! A user's own bot as an opponent in an environment.
//!
//! In a match a failing bot is ejected. Here it raises, so the agent does not train on free wins.

use std::sync::Mutex;
use std::time::Duration;

use maze_arena::bot::{Bot, Pool, Stop};
use maze_arena::labyrinth::batch::Config;
use maze_arena::labyrinth::remote::BotPlayer;
use maze_labyrinth::{Answer, Call, Coordinate, House};
use pyo3::prelude::*;

use super::bot::Methods;
use super::state::PyState;
use super::values::{row_column, turn};
use crate::errors::from_batch;

/// What makes a player for each game.
pub(super) enum OwnBot {
    /// A Python bot's `_bots.PythonBot.make` function.
    Python(Py<PyAny>),
    /// A command, and its processes that are kept between games.
    Command(Box<Bot<House>>, Pool),
}

pub(super) enum OwnPlayer {
    /// The bot's methods, and its goal.
    Python(Methods, Coordinate),
    /// A command's player. The mutex is only there for `Sync`, which a Python class requires.
    Command(Mutex<BotPlayer>),
}

impl OwnBot {
    pub(super) fn start(&self) -> PyResult<OwnPlayer> {
        Ok(match self {
            Self::Python(make) => {
                let methods = Python::attach(|py| make.call0(py)?.extract(py))?;
                OwnPlayer::Python(methods, Coordinate::default())
            }
            Self::Command(bot, pool) => {
                let timeout = Duration::from(Config::default().timeout);
                let player = BotPlayer::start(bot, 0, timeout, Some(pool), &Stop::new());
                OwnPlayer::Command(player.map_err(from_batch)?.into())
            }
        })
    }
}

impl OwnPlayer {
    /// Makes `call`. `turns` counts the turns that all players have taken so far.
    pub(super) fn call(&mut self, call: Call<'_>, turns: u32) -> PyResult<Answer> {
        match self {
            Self::Python(Methods(setup, take_turn, win), own_goal) => Python::attach(|py| {
                match call {
                    Call::Setup { state, goal } => {
                        *own_goal = goal;
                        if let Some(setup) = setup {
                            setup.call1(py, (state.cloned().map(PyState), row_column(goal)))?;
                        }
                    }
                    Call::TakeTurn(state) => {
                        let arguments = (PyState(state.clone()), row_column(*own_goal));
                        return turn(take_turn.call1(py, arguments)?.bind(py)).map(Answer::Turn);
                    }
                    Call::Win(won) => {
                        if let Some(win) = win {
                            win.call1(py, (won,))?;
                        }
                    }
                }
                Ok(Answer::Done)
            }),
            Self::Command(player) => {
                let player = player.get_mut().expect("it is never locked");
                let answer = player.call(call, turns);
                if let Call::Win(_) = call {
                    player.finish(0);
                }
                Ok(answer)
            }
        }
    }
}
