//! One environment's game, in which house players and the user's own bots move by themselves.

use maze_arena::labyrinth::batch::GameRecord;
use maze_labyrinth::{
    Answer, Call, Deal, Ejection, Game, House, HouseStrategy, Player, StrategyPlayer, Transcript,
    Turn,
};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};

use super::opponent::{OwnBot, OwnPlayer};

/// Who chooses a player's turns.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Agent,
    House(House),
    /// The Python policy with this number.
    Policy(usize),
    /// The bot at this index of [`Settings::own_bots`].
    Own(usize),
}

/// What all the episodes of an environment have in common.
pub(super) struct Settings {
    pub(super) deal: Deal,
    /// The name and the role of each player, by seat unless the seats are drawn.
    pub(super) players: Vec<(String, Role)>,
    pub(super) own_bots: Vec<OwnBot>,
    pub(super) draws_seats: bool,
    pub(super) treasure_reward: f64,
    /// Whether opponents play on once every agent has been ejected.
    pub(super) plays_to_the_end: bool,
}

struct Seat {
    /// The index in [`Settings::players`].
    player: usize,
    role: Role,
    house: Option<StrategyPlayer<HouseStrategy>>,
    /// The user's own bot in this seat, which is started at its first call.
    own: Option<Box<OwnPlayer>>,
}

pub(super) struct Episode {
    pub(super) seed: u64,
    pub(super) game: Game,
    pub(super) turns: Vec<Turn>,
    /// The rewards of each seat since they were last cleared.
    pub(super) rewards: Vec<f64>,
    /// The seat in which an agent last moved.
    pub(super) mover: usize,
    /// The seat that is to move and its role, unless the episode has ended.
    pub(super) due: Option<(usize, Role)>,
    /// How one of the user's own bots failed, which ended the episode.
    pub(super) failure: Option<PyErr>,
    /// The agents that have not been ejected.
    agents: usize,
    seats: Vec<Seat>,
}

impl Episode {
    /// Deals the game of `seed` and replays `turns`. Opponents are called again, to rebuild memory.
    pub(super) fn new(settings: &Settings, seed: u64, turns: &[Turn]) -> Self {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut game = settings.deal.game_without_gems(random.next_u64());
        if !settings.own_bots.is_empty() {
            game = game.with_standard_gems();
        }
        let seats = settings.players.iter().enumerate().map(|(player, &(_, role))| {
            let house = match role {
                Role::House(it) => Some(StrategyPlayer::new("", it.strategy(random.next_u64()))),
                Role::Agent | Role::Policy(_) | Role::Own(_) => None,
            };
            Seat { player, role, house, own: None }
        });
        let mut seats: Vec<_> = seats.collect();
        if settings.draws_seats {
            seats.shuffle(&mut random);
        }
        let mut episode = Self {
            seed,
            game,
            turns: Vec::with_capacity(32),
            rewards: vec![0.0; seats.len()],
            mover: seats.iter().position(|seat| seat.role == Role::Agent).unwrap_or(0),
            due: None,
            failure: None,
            agents: seats.iter().filter(|seat| seat.role == Role::Agent).count(),
            seats,
        };
        episode.turns.extend(turns);
        episode.advance(settings, None);
        episode
    }

    /// The game before its first call.
    pub(super) fn start(&self, settings: &Settings) -> Game {
        settings.deal.game_without_gems(Xoshiro256PlusPlus::seed_from_u64(self.seed).next_u64())
    }

    /// Takes `turn` for the seat that is due, and goes on until Python must choose another.
    pub(super) fn advance(&mut self, settings: &Settings, turn: Option<Turn>) {
        self.turns.extend(turn);
        self.due = None;
        if let Err(error) = self.make_calls(settings) {
            self.failure = Some(error);
        }
    }

    /// Makes the calls that are due. A turn that `turns` already has is taken from there.
    fn make_calls(&mut self, settings: &Settings) -> PyResult<()> {
        while let Some((seat, call)) = self.game.due() {
            let Seat { player, role, ref mut house, ref mut own } = self.seats[seat];
            match call {
                _ if self.agents == 0 && !settings.plays_to_the_end => break,
                Call::Setup { state: None, .. } => self.rewards[seat] += settings.treasure_reward,
                Call::Win(true) => self.rewards[seat] += 1.0 / self.game.winners().count() as f64,
                _ => {}
            }
            let (is_turn, turns) = (matches!(call, Call::TakeTurn(_)), self.game.turns());
            let given = self.turns.get(turns as usize).copied().filter(|_| is_turn);
            let mut answer = match (house, role) {
                (Some(house), _) => house.call(call),
                (None, Role::Own(number)) => match own {
                    Some(own) => own.call(call, turns)?,
                    None => {
                        own.insert(settings.own_bots[number].start()?.into()).call(call, turns)?
                    }
                },
                (None, _) if is_turn && given.is_none() => {
                    self.due = Some((seat, role));
                    break;
                }
                (None, _) => Answer::Done,
            };
            match (given, &answer) {
                (Some(turn), _) => answer = Answer::Turn(turn),
                (None, &Answer::Turn(turn)) => self.turns.push(turn),
                (None, _) => {}
            }
            let ejections = self.game.ejections().len();
            self.game.answer(&answer);
            self.mover = if is_turn && role == Role::Agent { seat } else { self.mover };
            if let Some(Ejection { fault, .. }) = self.game.ejections().get(ejections) {
                if let Role::Own(_) | Role::Policy(_) = role {
                    let name = &settings.players[player].0;
                    return Err(PyRuntimeError::new_err(format!(
                        "the opponent {name} failed: {fault}"
                    )));
                }
                self.rewards[seat] -= 1.0;
                self.agents -= usize::from(role == Role::Agent);
            }
        }
        Ok(())
    }

    pub(super) fn drop_own_players(&mut self) {
        self.seats.iter_mut().for_each(|seat| seat.own = None);
    }

    /// The seat that is to move or, at the end, the one in which an agent last moved.
    pub(super) fn observer(&self) -> usize {
        self.due.map_or(self.mover, |(seat, _)| seat)
    }

    /// The record of a game that has ended.
    pub(super) fn record(&self, settings: &Settings) -> GameRecord {
        let names = self.seats.iter().map(|seat| settings.players[seat.player].0.clone()).collect();
        let transcript = Transcript::new(self.turns.clone(), Vec::new());
        GameRecord::new(names, &self.start(settings).with_standard_gems(), &transcript, &self.game)
    }
}
