//! One game among players that enforce their own time limits.

use maze_labyrinth::referee::play_until;
use maze_labyrinth::{Answer, Call, Game, Transcript, Verdict};

use super::bot_player::BotPlayer;
use crate::bot::{LogEntry, Stop};

/// A game with its players seated.
pub struct SeatedGame {
    /// The game at its start.
    pub game: Game,
    /// The players' names, by seat.
    pub names: Vec<String>,
    players: Vec<BotPlayer>,
}

/// A game that has been played.
#[derive(Clone, Debug)]
pub struct FinishedGame {
    /// The players' names, by seat.
    pub names: Vec<String>,
    /// The game at its start.
    pub start: Game,
    /// What the players did.
    pub transcript: Transcript,
    /// The game at its end.
    pub end: Game,
    /// What the commands among the players wrote to standard error.
    pub stderr: Vec<LogEntry>,
}

impl SeatedGame {
    /// Seats `players`, each with its name, in the order of play.
    ///
    /// # Panics
    /// If the game has another number of seats.
    pub fn new(game: Game, players: impl IntoIterator<Item = (String, BotPlayer)>) -> Self {
        let (names, players): (_, Vec<_>) = players.into_iter().unzip();
        assert_eq!(game.seats(), players.len(), "each seat needs one player");
        Self { game, names, players }
    }

    /// Plays to the end and disconnects the players. `on_answer` sees each answer once it has taken
    /// effect, and blocks the game. `None` if `stop`, which the players share, ends the game early.
    pub fn play(
        self,
        stop: &Stop,
        mut on_answer: impl FnMut(&Game, &Answer),
    ) -> Option<FinishedGame> {
        let Self { game: start, names, mut players } = self;
        let (mut end, mut transcript, mut turns) = (start.clone(), Transcript::default(), 0);
        let ask = |seat: usize, call: Call| {
            let answer = players[seat].call(call, turns);
            turns += u32::from(matches!(call, Call::TakeTurn(_)));
            // A reply to `win` counts even after a stop, so that a decided game is not discarded.
            let is_last = matches!((call, &answer), (Call::Win(_), Answer::Done));
            (is_last || !stop.is_requested()).then_some(answer)
        };
        play_until(&mut end, ask, |game, answer| {
            transcript.push(answer);
            on_answer(game, answer);
        });
        let logs = players.iter_mut().enumerate().flat_map(|(seat, player)| player.finish(seat));
        let stderr = logs.collect();
        end.due().is_none().then_some(FinishedGame { names, start, transcript, end, stderr })
    }
}

impl FinishedGame {
    /// Who won, and who was ejected.
    pub fn verdict(&self) -> Verdict {
        Verdict::new(&self.end, &self.names)
    }
}
