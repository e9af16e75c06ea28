//! Turns an in-process player's panic or timeout into a [`Fault`].

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::time::Duration;
use std::{io, thread};

use crate::board::Board;
use crate::fault::{Fault, FaultKind};
use crate::geometry::{Coordinate, Size};
use crate::player::Player;
use crate::state::State;
use crate::turn::Turn;

/// The name of each thread on which a guarded player runs, for a panic hook to recognise.
pub const PLAYER_THREAD: &str = "player";

type Job = Box<dyn FnOnce(&mut dyn Player) + Send>;

/// A player on a thread of its own. All of its code runs there, its destructor too.
pub(crate) struct Guarded {
    /// The thread's job queue or, once the player has failed, its first fault.
    jobs: Result<Sender<Job>, Fault>,
    timeout: Duration,
}

impl Guarded {
    pub(crate) fn new(mut player: Box<dyn Player + Send>, timeout: Duration) -> io::Result<Self> {
        let (jobs, queue) = mpsc::channel::<Job>();
        // Never joined: a thread that hangs must not keep the process alive.
        thread::Builder::new()
            .name(PLAYER_THREAD.to_owned())
            .spawn(move || queue.into_iter().for_each(|job| job(&mut *player)))?;
        Ok(Self { jobs: Ok(jobs), timeout })
    }

    fn guard<T: Send + 'static>(
        &mut self,
        call: impl FnOnce(&mut dyn Player) -> Result<T, Fault> + Send + 'static,
    ) -> Result<T, Fault> {
        let (reply, replies) = mpsc::sync_channel(1);
        // Ignore errors: the wait below reports a dead thread, and a late reply is not needed.
        let _ = self.jobs.as_ref().map_err(Fault::clone)?.send(Box::new(move |player| {
            let result = catch_unwind(AssertUnwindSafe(|| call(player)));
            let _ = reply.send(result.unwrap_or_else(|payload| Err(panicked(&*payload))));
        }));
        let result = replies.recv_timeout(self.timeout).unwrap_or_else(|error| {
            Err(match error {
                RecvTimeoutError::Timeout => {
                    Fault::new(FaultKind::Timeout, format!("no answer in {:?}", self.timeout))
                }
                RecvTimeoutError::Disconnected => Fault::new(FaultKind::Crash, "its thread died"),
            })
        });
        result.inspect_err(|fault| self.jobs = Err(fault.clone()))
    }
}

fn panicked(payload: &(dyn Any + Send)) -> Fault {
    let literal = payload.downcast_ref::<&str>().copied();
    let message = literal.or_else(|| payload.downcast_ref::<String>().map(String::as_str));
    Fault::new(FaultKind::Crash, format!("panicked with {:?}", message.unwrap_or("no message")))
}

impl Player for Guarded {
    fn name(&mut self) -> Result<String, Fault> {
        // `Game` never asks for names, so the first `setup` call reports this fault.
        let name = self.guard(|player| player.name());
        if let Err(fault) = &mut self.jobs {
            fault.detail.push_str(", when asked its name");
        }
        name
    }

    fn propose_board(&mut self, at_least: Size) -> Result<Board, Fault> {
        self.guard(move |player| player.propose_board(at_least))
    }

    fn setup(&mut self, state: Option<&State>, goal: Coordinate) -> Result<(), Fault> {
        let state = state.cloned();
        self.guard(move |player| player.setup(state.as_ref(), goal))
    }

    fn take_turn(&mut self, state: &State) -> Result<Turn, Fault> {
        let state = state.clone();
        self.guard(move |player| player.take_turn(&state))
    }

    fn win(&mut self, won: bool) -> Result<(), Fault> {
        self.guard(move |player| player.win(won))
    }
}
