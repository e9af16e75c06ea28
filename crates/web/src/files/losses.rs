//! The analysis of a record's games, which goes on only while the page asks for more of it.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use maze_arena::bot::Stop;
use maze_arena::labyrinth::batch::{BotAnalysis, CostlyTurn, GameAnalysis, RecordAnalysis};
use serde::Serialize;
use ts_rs::TS;

use super::games::Line;
use super::listing::Listing;
use crate::error::{ApiError, Result};

/// A request starts analysing no more games after this long.
const SLICE: Duration = Duration::from_millis(700);

#[derive(Default)]
pub(super) struct Losses(Mutex<Analysed>);

/// What has been found in the first entries of a record.
#[derive(Default)]
pub(super) struct Analysed {
    /// The analysis so far, in which each game is identified by its entry index.
    record: RecordAnalysis,
    /// By entry and then seat: the loss of the costliest turn.
    pub(super) worst: Vec<Vec<f32>>,
}

#[derive(Serialize, TS)]
pub(crate) struct RecordLosses {
    /// How many games have been analysed.
    games: usize,
    bots: Vec<BotLosses>,
}

#[derive(Serialize, TS)]
struct BotLosses {
    name: String,
    mistakes: u64,
    blunders: u64,
    /// The entry, the game's number, the turn and the loss of each, the worst first.
    costliest: Vec<(usize, u64, u32, f32)>,
}

impl Losses {
    pub(super) fn analysed(&self) -> MutexGuard<'_, Analysed> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Analyses some more of the games of `listing`, and reports on all so far.
    pub(super) fn extend(&self, listing: &Listing<Line>) -> Result<RecordLosses> {
        let (began, first) = (Instant::now(), self.analysed().worst.len());
        for entry in (first..listing.lines.len()).take_while(|_| began.elapsed() < SLICE) {
            let game = GameAnalysis::new(&listing.entry(entry)?, &Stop::new());
            let game = game.ok().flatten().ok_or_else(ApiError::changed_file)?;
            self.analysed().add(entry, game);
        }
        let turn = |CostlyTurn { game, turn }: &CostlyTurn| {
            (*game as usize, listing.number(*game as usize), turn.number, turn.loss)
        };
        let bot = |bot: &BotAnalysis| BotLosses {
            name: bot.name.clone(),
            mistakes: bot.mistakes,
            blunders: bot.blunders,
            costliest: bot.costliest.iter().map(turn).collect(),
        };
        let Analysed { record, worst } = &*self.analysed();
        Ok(RecordLosses { games: worst.len(), bots: record.bots.iter().map(bot).collect() })
    }
}

impl Analysed {
    /// Counts `game`, unless another tab's request has counted it.
    fn add(&mut self, entry: usize, game: GameAnalysis) {
        if entry == self.worst.len() {
            let mut worst = vec![0.0; game.players.len()];
            game.turns.iter().for_each(|turn| worst[turn.seat] = turn.loss.max(worst[turn.seat]));
            self.worst.push(worst);
            self.record.add(entry as u64, game);
        }
    }
}
