//! Playing one game of a match.

use std::time::Instant;

use maze_labyrinth::referee::play_until;
use maze_labyrinth::{
    Answer, Call, House, HouseStrategy, Player, Round, StrategyPlayer, Transcript,
};
use smallvec::SmallVec;

use super::call_times::CallTimes;
use super::notation::Dealt;
use super::plan::{MatchPlan, SCHEDULE};
use super::record::GameRecord;
use super::result::GameResult;
use super::tally::Standings;
use crate::batch::{Batch, Error, InvalidSetting, Options, Played, check_range, item_seed};
use crate::bot::{Bot, Pool, StartError, Stop};
use crate::labyrinth::config::Config;
use crate::labyrinth::remote::BotPlayer;

/// A match that is ready for [`batch::run`](crate::batch::run).
pub struct Match {
    plan: MatchPlan,
    /// House players never look at the gems, never fail, and are not timed.
    is_house_only: bool,
    /// The kept processes of each bot.
    pools: Vec<Pool>,
}

/// A bot's player for one game.
enum Seat {
    House(StrategyPlayer<HouseStrategy>),
    Timed(BotPlayer, CallTimes),
}

/// A game's players. They are on the stack, so that no two threads write to one cache line.
type Seats = SmallVec<[Seat; 6]>;

impl Match {
    /// Checks the settings and plans the match. `options` decide the seed. A single bot plays
    /// against `euclid`.
    pub fn new(
        mut bots: Vec<Bot<House>>,
        mut config: Config,
        options: &Options,
    ) -> Result<Self, InvalidSetting> {
        options.check_whole(config.sprt.is_some())?;
        let resumed = options.resumed_settings();
        config.seed = options.choose_seed(resumed.as_ref());
        // A resumed match keeps its schedule, and its length unless `games` is given.
        let earlier = |name: &str| Some(resumed.as_ref()?[name].as_u64());
        config.games = config
            .games
            .or(earlier("games").flatten())
            .or(options.only.map(|index| index.saturating_add(1)));
        config.schedule = config.schedule.or(earlier("schedule").unwrap_or(Some(SCHEDULE)));
        bots.extend((bots.len() == 1).then_some(Bot::House(House::Euclid)));
        check_range("`rounds`", config.rounds, 1..=Round::LAST)?;
        for bot in &mut bots {
            if let Bot::Command(command) = bot {
                config.tell_limits(command);
            }
        }
        let is_house_only = bots.iter().all(|bot| matches!(bot, Bot::House(_)));
        let pools = bots.iter().map(|_| Pool::default()).collect();
        Ok(Self { plan: MatchPlan::new(bots, config)?, is_house_only, pools })
    }

    #[inline]
    fn seat(&self, bot: usize, seat: usize, seed: u64, stop: &Stop) -> Result<Seat, StartError> {
        // The seed depends on the seat and not the bot, so that rotating the seats cancels luck.
        let seed = item_seed(seed, seat as u64);
        Ok(match &self.plan.bots[bot] {
            Bot::House(house) => Seat::House(StrategyPlayer::new("", house.strategy(seed))),
            other => {
                let (clock, pool) = (self.plan.config.clock(), Some(&self.pools[bot]));
                let player = BotPlayer::start(other, seed, clock, pool, stop)?;
                Seat::Timed(player, CallTimes::new(seat))
            }
        })
    }

    #[inline]
    fn play(&self, index: u64, recorded: bool, stop: &Stop) -> Result<Played<Standings>, Error> {
        let (deal, bots) = self.plan.schedule.game(index);
        let (seed, mut seats) = (item_seed(self.plan.config.seed, deal), Seats::new());
        for (seat, &bot) in bots.iter().enumerate() {
            seats.push(self.seat(bot.into(), seat, seed, stop)?);
        }
        let mut game = self.plan.deal.game_without_gems(seed);
        game.set_last_round(self.plan.config.rounds);
        if self.is_house_only && !recorded {
            // This fast path has its own closure, which is inlined and counts no turns for a log.
            let ask =
                |seat: usize, call: Call| (!stop.is_requested()).then(|| seats[seat].call(call, 0));
            play_until(&mut game, ask, |_, _| ());
            return Ok((GameResult::new(index, game.turns(), game.winners(), game.ending()), None));
        }
        let mut turns = 0;
        let ask = |seat: usize, call: Call| {
            let answer = (!stop.is_requested()).then(|| seats[seat].call(call, turns));
            turns += u32::from(matches!(call, Call::TakeTurn(_)));
            answer
        };
        if !self.is_house_only {
            game = game.with_standard_gems();
        }
        let (dealt, mut transcript) = (Dealt::of(&game), Transcript::default());
        play_until(&mut game, ask, |_, answer| transcript.push(answer));
        let names = bots.iter().map(|&bot| self.plan.roster.label(bot.into()).to_owned());
        let mut record = GameRecord::of_deal(names.collect(), dealt, &transcript, &game);
        (record.index, record.deal) = (Some(index), Some(deal));
        for seat in &mut seats {
            if let Seat::Timed(player, times) = seat {
                player.check_sandbox()?;
                record.call_times.push(*times);
                record.stderr.extend(player.finish(times.seat));
            }
        }
        let unplayed = if record.ejections.is_empty() {
            Vec::new()
        } else {
            // Only a game that was stopped does not replay, and that is not counted.
            record.ejected_unplayed().unwrap_or_default()
        };
        Ok((GameResult::of(&record, unplayed), recorded.then(|| Box::new(record))))
    }
}

impl Batch for Match {
    type Tally = Standings;

    fn plan(&self) -> &MatchPlan {
        &self.plan
    }

    fn worker(
        &self,
        recorded: bool,
        stop: &Stop,
    ) -> impl FnMut(u64) -> Result<Played<Standings>, Error> {
        move |index| self.play(index, recorded, stop)
    }
}

impl Seat {
    #[inline]
    fn call(&mut self, call: Call<'_>, turns: u32) -> Answer {
        match self {
            Self::House(player) => player.call(call),
            Self::Timed(player, times) => {
                let began = Instant::now();
                let answer = player.call(call, turns);
                times.add(began.elapsed(), player.take_start_up());
                answer
            }
        }
    }
}
