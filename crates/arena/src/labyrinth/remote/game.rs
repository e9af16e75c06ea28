//! One game among players who keep their own deadlines.

use maze_labyrinth::referee::play_unguarded;
use maze_labyrinth::{Answer, Game, Player, Transcript, Verdict};

/// A game with its players seated.
pub struct SeatedGame {
    /// The game at its start.
    pub game: Game,
    /// The players' names, by seat.
    pub names: Vec<String>,
    players: Vec<Box<dyn Player + Send>>,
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
}

impl SeatedGame {
    /// Seats `players` in the order of play. They must be house or remote players, as nothing here
    /// guards against one who panics or hangs.
    ///
    /// # Panics
    /// If the game has another number of seats.
    pub fn new(game: Game, mut players: Vec<Box<dyn Player + Send>>) -> Self {
        assert_eq!(game.seats(), players.len(), "each seat needs one player");
        let names = players.iter_mut().map(|player| player.name().unwrap_or_default()).collect();
        Self { game, names, players }
    }

    /// Plays to the end and disconnects the players. `on_answer` sees each answer once it has taken
    /// effect, and the game waits for it.
    pub fn play(self, mut on_answer: impl FnMut(&Game, &Answer)) -> FinishedGame {
        let Self { game: start, names, mut players } = self;
        let (mut end, mut transcript) = (start.clone(), Transcript::default());
        play_unguarded(&mut end, &mut players, |game, answer| {
            transcript.push(answer);
            on_answer(game, answer);
        });
        FinishedGame { names, start, transcript, end }
    }
}

impl FinishedGame {
    /// Who won, and who was ejected.
    pub fn verdict(&self) -> Verdict {
        Verdict::new(&self.end, &self.names)
    }
}
