//! Observers, each on a thread of its own.

use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::Duration;

use crate::game::{Answer, Game};

/// Watches a whole game, goals included.
///
/// It follows a copy of the game on a thread of its own, so it may be slow, hang or panic with no
/// effect on the players.
pub trait Observer: Send {
    /// Called with each answer, before the state that it leads to.
    fn answer(&mut self, _answer: &Answer) {}

    /// Called with the game at its start, and after each turn and each ejection.
    fn state(&mut self, game: &Game);

    /// Called once, with the finished game.
    fn end(&mut self, game: &Game);
}

pub(crate) struct ObserverThreads {
    senders: Vec<Sender<Answer>>,
    /// Disconnects when the last observer's thread ends.
    all_done: Receiver<()>,
}

impl ObserverThreads {
    pub(crate) fn spawn(observers: Vec<Box<dyn Observer>>, game: &Game) -> Self {
        let (running, all_done) = mpsc::channel();
        let start = |mut observer: Box<dyn Observer>| {
            let (sender, answers) = mpsc::channel();
            let (game, running) = (game.clone(), running.clone());
            let spawned = thread::Builder::new().name("observer".to_owned()).spawn(move || {
                follow(&mut *observer, game, answers);
                drop(running);
            });
            spawned.ok().map(|_| sender)
        };
        Self { senders: observers.into_iter().filter_map(start).collect(), all_done }
    }

    /// Passes on an answer, never waiting. An observer that has panicked is dropped.
    pub(crate) fn send(&mut self, answer: &Answer) {
        self.senders.retain(|sender| sender.send(answer.clone()).is_ok());
    }

    /// Waits up to `timeout` in total for the observers to finish.
    pub(crate) fn join(self, timeout: Duration) {
        drop(self.senders);
        let _ = self.all_done.recv_timeout(timeout);
    }
}

fn follow(observer: &mut dyn Observer, mut game: Game, answers: Receiver<Answer>) {
    observer.state(&game);
    for answer in answers {
        observer.answer(&answer);
        game.answer(&answer);
        if answer != Answer::Done {
            observer.state(&game);
        }
    }
    observer.end(&game);
}
