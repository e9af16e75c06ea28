//! The analysis of a recorded game, and what many of them say about each bot.

use std::collections::BTreeMap;

use maze_labyrinth::{AnalysedTurn, Analyser, Grade};
use serde::Serialize;

use super::notation::write_turns;
use super::record::GameRecord;
use crate::batch::labels;
use crate::bot::Stop;

/// How many of a bot's costliest turns are kept.
const COSTLIEST: usize = 5;

/// One game, turn by turn.
#[derive(Clone, Debug, Serialize)]
pub struct GameAnalysis {
    /// The players' labels, by seat.
    pub players: Vec<String>,
    /// The winners' seats.
    pub winners: Vec<usize>,
    /// Every turn, in order.
    pub turns: Vec<TurnRow>,
}

/// An analysed turn, with its moves written as in a record.
pub type TurnRow = AnalysedTurn<String>;

impl GameAnalysis {
    /// The analysis of `record`, which must [replay](GameRecord::verify); none if it was stopped.
    pub fn new(record: &GameRecord, stop: &Stop) -> Result<Option<Self>, String> {
        let (start, transcript) = record.verify()?;
        let mut analyser = Analyser::new(start.clone());
        let answers = transcript.replay(start).take_while(|_| !stop.is_requested());
        let turns = answers.filter_map(|(_, answer)| analyser.answer(&answer));
        let turns = turns.map(|turn| turn.map(|it| write_turns(&[it])));
        let (players, winners) = (labels(&record.players), record.winners.clone());
        Ok(Some(Self { players, winners, turns: turns.collect() }).filter(|_| !stop.is_requested()))
    }
}

/// What the games of a record say about each bot.
#[derive(Clone, Debug, Default, Serialize)]
pub struct RecordAnalysis {
    /// How many games were analysed.
    pub games: u64,
    /// In the order in which they first play.
    pub bots: Vec<BotAnalysis>,
    #[serde(skip)]
    indices: BTreeMap<String, usize>,
}

/// One bot's turns over many games.
#[derive(Clone, Debug, Default, Serialize)]
pub struct BotAnalysis {
    /// Its name in the record.
    pub name: String,
    /// How many turns it had.
    pub turns: u64,
    /// The chance of winning that it gave up in a turn, on average.
    pub mean_loss: f64,
    /// Its turns with the grade [`Grade::Mistake`].
    pub mistakes: u64,
    /// Its turns with the grade [`Grade::Blunder`].
    pub blunders: u64,
    /// The turns in which it could have reached its goal.
    pub goals_within_reach: u64,
    /// Those of them in which it did not.
    pub missed_goals: u64,
    /// The bot's results in each seat, in seat order.
    pub seats: Vec<SeatScore>,
    /// Its costliest turns, the worst first.
    pub costliest: Vec<CostlyTurn>,
}

/// A bot's results in one seat.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct SeatScore {
    /// How many games it played there.
    pub games: u64,
    /// Its share of their wins, if there were any games.
    pub score: Option<f64>,
}

/// A turn, and where to find it.
#[derive(Clone, Debug, Serialize)]
pub struct CostlyTurn {
    /// The number of its game.
    pub game: u64,
    /// The turn.
    #[serde(flatten)]
    pub turn: TurnRow,
}

impl RecordAnalysis {
    /// Counts the `game` with this `number`.
    pub fn add(&mut self, number: u64, game: GameAnalysis) {
        self.games += 1;
        let GameAnalysis { players, winners, turns } = game;
        let indices: Vec<usize> = players.into_iter().map(|name| self.index(name)).collect();
        for (seat, &index) in indices.iter().enumerate() {
            let share = if winners.contains(&seat) { 1.0 / winners.len() as f64 } else { 0.0 };
            self.bots[index].add_result(seat, share);
        }
        for turn in turns {
            self.bots[indices[turn.seat]].add_turn(CostlyTurn { game: number, turn });
        }
    }

    fn index(&mut self, name: String) -> usize {
        *self.indices.entry(name).or_insert_with_key(|name| {
            self.bots.push(BotAnalysis { name: name.clone(), ..BotAnalysis::default() });
            self.bots.len() - 1
        })
    }
}

impl BotAnalysis {
    fn add_result(&mut self, seat: usize, share: f64) {
        self.seats.resize(self.seats.len().max(seat + 1), SeatScore::default());
        let SeatScore { games, score } = &mut self.seats[seat];
        *games += 1;
        let mean = score.get_or_insert_default();
        *mean += (share - *mean) / *games as f64;
    }

    fn add_turn(&mut self, costly: CostlyTurn) {
        let TurnRow { loss, grade, goal_within_reach, missed_goal, .. } = costly.turn;
        self.turns += 1;
        self.mean_loss += (f64::from(loss) - self.mean_loss) / self.turns as f64;
        self.mistakes += u64::from(grade == Some(Grade::Mistake));
        self.blunders += u64::from(grade == Some(Grade::Blunder));
        self.goals_within_reach += u64::from(goal_within_reach);
        self.missed_goals += u64::from(missed_goal);
        if loss > 0.0 {
            let rank = self.costliest.partition_point(|worse| worse.turn.loss >= loss);
            self.costliest.insert(rank, costly);
            self.costliest.truncate(COSTLIEST);
        }
    }
}
