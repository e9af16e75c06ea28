//! Playing one game of a match.

use std::time::Instant;

use maze_labyrinth::{
    Answer, Call, Game, House, HouseStrategy, Player, StrategyPlayer, Transcript,
};

use super::notation::Dealt;
use super::record::{CallTimes, EjectionRecord, GameRecord};
use super::result::{Details, GameResult};
use super::schedule::{Schedule, Settings, SettingsError};
use super::tally::Standings;
use crate::batch::{self, Batch, Entrant, Error, Played, item_seed};
use crate::bot::{Bot, StartError, Stop};
use crate::labyrinth::remote::RemotePlayer;

/// One of the bots of a match. The caller's own is a function that makes a player for one game.
pub type Contender = batch::Contender<House, dyn Fn() -> Box<dyn Player> + Send + Sync>;

/// A match that is ready for [`batch::run`](crate::batch::run).
pub struct Match {
    schedule: Schedule,
    contenders: Vec<Contender>,
    /// House players never look at the gems, and are not timed.
    is_house_only: bool,
}

/// A contender's player for one game.
enum Seat {
    House(StrategyPlayer<HouseStrategy>),
    Guest(Box<dyn Player>, CallTimes),
}

/// The games to play when none are asked for: an answer in seconds, whoever plays.
pub fn usual_games(contenders: &[Contender], sprt: bool) -> u64 {
    let is_quick = |contender: &Contender| {
        matches!(
            contender,
            Contender::Bot(Bot::House(House::Euclid | House::Riemann | House::Random))
        )
    };
    match (sprt, contenders.iter().all(is_quick)) {
        (true, _) => 1_000_000,
        (false, true) => 2000,
        (false, false) => 200,
    }
}

impl Match {
    /// Checks that `contenders` can play such a match.
    pub fn new(contenders: Vec<Contender>, settings: Settings) -> Result<Self, SettingsError> {
        let schedule = Schedule::new(contenders.iter().map(Entrant::from).collect(), settings)?;
        let is_house_only = contenders.iter().all(|it| matches!(it, Contender::Bot(Bot::House(_))));
        Ok(Self { schedule, contenders, is_house_only })
    }

    /// Plays game `index`, leaving its players in `seats`.
    #[inline]
    fn play(
        &self,
        index: u64,
        seats: &mut Vec<Seat>,
        recorded: bool,
        stop: &Stop,
    ) -> Result<Played<Standings>, StartError> {
        let (deal, bots) = self.schedule.game(index);
        let seed = item_seed(self.schedule.settings.seed, deal);
        for (seat, &bot) in bots.iter().enumerate() {
            seats.push(self.seat(bot, seat, seed, stop)?);
        }
        let mut game = self.schedule.deal.game_without_gems(seed);
        if self.is_house_only && !recorded {
            referee(&mut game, seats, stop, |_| ());
            let ejections = EjectionRecord::all(&game, &Transcript::default());
            let result = GameResult::new(index, game.turns(), game.winners());
            return Ok((result.with(Details { ejections, ..Details::default() }), None));
        }
        if !self.is_house_only {
            game = game.with_standard_gems();
        }
        let (dealt, mut transcript) = (Dealt::of(&game), Transcript::default());
        referee(&mut game, seats, stop, |answer| transcript.push(answer));
        let names = bots.iter().map(|&bot| self.schedule.roster.label(bot).to_owned());
        let mut record = GameRecord::of_deal(names.collect(), dealt, &transcript, &game);
        (record.index, record.deal) = (Some(index), Some(deal));
        record.call_times = seats.iter().filter_map(Seat::call_times).collect();
        let (ejections, call_times) = (record.ejections.clone(), record.call_times.clone());
        let details = Details { players: Vec::new(), ejections, call_times };
        let result = GameResult::new(index, game.turns(), game.winners()).with(details);
        Ok((result, recorded.then(|| Box::new(record))))
    }

    #[inline]
    fn seat(
        &self,
        bot: usize,
        seat: usize,
        deal_seed: u64,
        stop: &Stop,
    ) -> Result<Seat, StartError> {
        let guest: Box<dyn Player> = match &self.contenders[bot] {
            Contender::Bot(Bot::House(house)) => {
                // Luck goes with the seat, as the deal's does, so that rotation cancels it.
                let strategy = house.strategy(item_seed(deal_seed, seat as u64));
                return Ok(Seat::House(StrategyPlayer::new(house.name(), strategy)));
            }
            Contender::Bot(Bot::Command(command)) => {
                Box::new(RemotePlayer::start(command, self.schedule.timeout, stop)?)
            }
            Contender::InProcess { play, .. } => play(),
        };
        Ok(Seat::Guest(guest, CallTimes { seat, ..CallTimes::default() }))
    }
}

impl Batch for Match {
    type Tally = Standings;

    fn plan(&self) -> &Schedule {
        &self.schedule
    }

    fn worker(
        &self,
        recorded: bool,
        stop: &Stop,
    ) -> impl FnMut(u64) -> Result<Played<Standings>, Error> {
        let mut seats = Vec::new();
        move |index| {
            let played = self.play(index, &mut seats, recorded, stop);
            seats.clear();
            Ok(played?)
        }
    }
}

/// Plays to the end, unless told to stop. Commands keep their own deadline, so no call is guarded.
#[inline]
fn referee(game: &mut Game, seats: &mut [Seat], stop: &Stop, mut witness: impl FnMut(&Answer)) {
    while let Some((seat, call)) = game.due()
        && !stop.is_requested()
    {
        let answer = seats[seat].call(call);
        game.answer(&answer);
        witness(&answer);
    }
}

impl Seat {
    #[inline]
    fn call(&mut self, call: Call<'_>) -> Answer {
        match self {
            Self::House(player) => player.call(call),
            Self::Guest(player, times) => {
                let began = Instant::now();
                let answer = player.call(call);
                times.note(began.elapsed());
                answer
            }
        }
    }

    fn call_times(&self) -> Option<CallTimes> {
        match self {
            Self::House(_) => None,
            Self::Guest(_, times) => Some(*times),
        }
    }
}
