//! Onlookers, kept where they cannot harm the game.

use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::Duration;

use crate::game::{Answer, Game};

/// An onlooker, who sees everything, goals included.
///
/// It follows a copy of the game on a thread of its own, so it may be slow, hang or panic without
/// the players noticing.
pub trait Observer: Send {
    /// Is told each answer, before the state that it leads to.
    fn answer(&mut self, _answer: &Answer) {}

    /// Is told the game at its start, and after each turn and each ejection.
    fn state(&mut self, game: &Game);

    /// Is told the finished game, once.
    fn end(&mut self, game: &Game);
}

/// The observers of one game.
pub(crate) struct ObserverThreads {
    feeds: Vec<Sender<Answer>>,
    /// Disconnects when the last observer's thread ends.
    all_left: Receiver<()>,
}

impl ObserverThreads {
    pub(crate) fn spawn(observers: Vec<Box<dyn Observer>>, game: &Game) -> Self {
        let (present, all_left) = mpsc::channel();
        let start = |mut observer: Box<dyn Observer>| {
            let (feed, answers) = mpsc::channel();
            let (game, present) = (game.clone(), present.clone());
            let spawned = thread::Builder::new().name("observer".to_owned()).spawn(move || {
                follow(&mut *observer, game, answers);
                drop(present);
            });
            spawned.ok().map(|_| feed)
        };
        Self { feeds: observers.into_iter().filter_map(start).collect(), all_left }
    }

    /// Passes on an answer, never waiting. An observer who has panicked is forgotten.
    pub(crate) fn send(&mut self, answer: &Answer) {
        self.feeds.retain(|feed| feed.send(answer.clone()).is_ok());
    }

    /// Gives the observers up to `patience`, between them, to catch up with the end.
    pub(crate) fn join(self, patience: Duration) {
        drop(self.feeds);
        let _ = self.all_left.recv_timeout(patience);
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
