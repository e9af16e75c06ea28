//! A game that this server referees, among bots and at most one person.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, mpsc};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use maze_arena::bot::{Bot, Stop};
use maze_arena::labyrinth::remote::{BotPlayer, FinishedGame, SeatedGame};
use maze_labyrinth::{Coordinate, Fault, FaultKind, Game, House, Player, State, Turn};

use super::feed::{Broadcast, Feed};
use super::history::History;
use super::scene::Decision;
use crate::error::{ApiError, Result};

/// The limit on players in a game, since each may be a process.
const MAX_SEATS: usize = 16;

/// What records call the person at the page.
pub(crate) const HUMAN: &str = "human";

const LATE: &str = "that turn has been played already";

/// Records each game that is finished on the page. An error says why it could not be recorded.
pub type Recorder = Arc<dyn Fn(FinishedGame) -> Result<(), String> + Send + Sync>;

pub(crate) struct GameSettings {
    /// The bot in each seat. `None` is the human.
    pub(crate) bots: Vec<Option<Bot<House>>>,
    pub(crate) names: Vec<String>,
    pub(crate) seed: u64,
    pub(crate) timeout: Duration,
    pub(crate) recorder: Option<Recorder>,
}

/// A game running on a thread of its own. Dropping it abandons the game.
pub(crate) struct LocalGame {
    pub(crate) feed: Feed,
    turns: mpsc::Sender<Result<Turn, Fault>>,
    /// The first frame for which no turn has been accepted.
    unanswered: AtomicUsize,
    stop: Stop,
    referee: Option<JoinHandle<()>>,
}

impl LocalGame {
    pub(crate) fn open(start: Game, settings: GameSettings) -> Result<Self> {
        let GameSettings { bots, names, seed, timeout, recorder } = settings;
        if bots.len() > MAX_SEATS {
            return Err(ApiError::invalid(format!(
                "a game on the page has at most {MAX_SEATS} players"
            )));
        }
        if bots.len() != start.seats() {
            return Err(ApiError::invalid("choose one player for each seat"));
        }
        let (turns, chosen) = mpsc::channel();
        let mut human = Some(BotPlayer::InProcess(Box::new(Human(chosen))));
        let stop = Stop::new();
        let seat = |(bot, index): (&Option<_>, _)| match bot {
            Some(bot) => BotPlayer::start(bot, seed.wrapping_add(index), timeout, None, &stop)
                .map_err(ApiError::invalid),
            None => human.take().ok_or_else(|| ApiError::invalid("you can take only one seat")),
        };
        let players = bots.iter().zip(0..).map(seat).collect::<Result<Vec<_>>>()?;

        let history =
            History::new(names.clone(), bots.iter().position(Option::is_none), start.clone());
        let (broadcast, feed) = Broadcast::new(history);
        let abandoned = stop.clone();
        let referee = move || {
            let game = SeatedGame::new(start, names.into_iter().zip(players));
            let mut last_answer = None;
            let finished = game.play(&abandoned, |game, answer| match game.due() {
                Some(_) => broadcast.send(answer),
                None => last_answer = Some(answer.clone()),
            });
            // Record the game before showing its end, since the user may then quit at once.
            if let Some(finished) = finished {
                let stderr = finished.stderr.clone();
                broadcast.add_report(stderr, recorder.and_then(|record| record(finished).err()));
            }
            last_answer.iter().for_each(|answer| broadcast.send(answer));
        };
        let referee = thread::Builder::new().name("referee".to_owned()).spawn(referee);
        let referee = Some(referee.map_err(ApiError::internal)?);
        Ok(Self { feed, turns, unanswered: AtomicUsize::new(0), stop, referee })
    }

    /// The game so far, if it is at `frame` and waiting for the human.
    pub(crate) fn human_to_move(&self, frame: usize) -> Result<Arc<History>> {
        let history = self.feed.snapshot();
        let is_due = history.awaits_human() && frame == history.last_frame();
        is_due.then_some(history).ok_or_else(|| ApiError::conflict(LATE))
    }

    /// Hands the referee the human's turn at `frame`. One that is illegal, late or repeated is
    /// refused here, so a slip never ejects the human.
    pub(crate) fn submit(&self, frame: usize, decision: Decision) -> Result<()> {
        let answer = decision.answer(self.human_to_move(frame)?.now().state())?;
        if self.unanswered.fetch_max(frame + 1, Ordering::Relaxed) > frame {
            return Err(ApiError::conflict(LATE));
        }
        self.turns.send(answer).map_err(ApiError::internal)
    }
}

impl Drop for LocalGame {
    fn drop(&mut self) {
        self.stop.request();
        // Wake the referee if it is waiting for the human, then wait for its bots to exit.
        let _ = self.turns.send(Ok(Turn::Pass));
        let _ = self.referee.take().map(JoinHandle::join);
    }
}

/// The person at the page, who has no clock. They learn their goal and the outcome from the feed.
struct Human(mpsc::Receiver<Result<Turn, Fault>>);

impl Player for Human {
    fn name(&mut self) -> Result<String, Fault> {
        Ok(HUMAN.to_owned())
    }

    fn setup(&mut self, _: Option<&State>, _: Coordinate) -> Result<(), Fault> {
        Ok(())
    }

    fn take_turn(&mut self, _: &State) -> Result<Turn, Fault> {
        self.0.recv().map_err(|_| Fault::new(FaultKind::Disconnected, "the game was abandoned"))?
    }

    fn win(&mut self, _: bool) -> Result<(), Fault> {
        Ok(())
    }
}
