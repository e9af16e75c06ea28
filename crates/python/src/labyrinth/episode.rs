//! One environment's game, in which house players move by themselves.

use maze_arena::labyrinth::batch::GameRecord;
use maze_labyrinth::{
    Answer, Call, Deal, Game, House, HouseStrategy, Player, StrategyPlayer, Transcript, Turn,
};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};

/// Who chooses a player's turns.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Agent,
    House(House),
    /// The Python policy with this number.
    Policy(usize),
}

/// What all the episodes of an environment have in common.
pub(super) struct Settings {
    pub(super) deal: Deal,
    /// The name and the role of each player, by seat unless the seats are drawn.
    pub(super) players: Vec<(String, Role)>,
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
}

pub(super) struct Episode {
    pub(super) seed: u64,
    pub(super) game: Game,
    pub(super) turns: Vec<Turn>,
    /// By seat, since they were last cleared.
    pub(super) rewards: Vec<f64>,
    /// The seat in which an agent last moved.
    pub(super) mover: usize,
    /// The seat that is to move and its role, unless the episode has ended.
    pub(super) due: Option<(usize, Role)>,
    /// The agents that have not been ejected.
    agents: usize,
    seats: Vec<Seat>,
}

impl Episode {
    pub(super) fn new(settings: &Settings, seed: u64) -> Self {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        let game = settings.deal.game_without_gems(random.next_u64());
        let seats = settings.players.iter().enumerate().map(|(player, &(_, role))| {
            let house = match role {
                Role::House(it) => Some(StrategyPlayer::new("", it.strategy(random.next_u64()))),
                Role::Agent | Role::Policy(_) => None,
            };
            Seat { player, role, house }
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
            agents: seats.iter().filter(|seat| seat.role == Role::Agent).count(),
            seats,
        };
        episode.advance(settings, None);
        episode
    }

    /// The game before its first call.
    pub(super) fn start(&self, settings: &Settings) -> Game {
        settings.deal.game_without_gems(Xoshiro256PlusPlus::seed_from_u64(self.seed).next_u64())
    }

    /// Takes `turn` for the seat that is due, and goes on until Python must choose another.
    pub(super) fn advance(&mut self, settings: &Settings, mut turn: Option<Turn>) {
        self.due = None;
        while let Some((seat, call)) = self.game.due() {
            let Seat { role, ref mut house, .. } = self.seats[seat];
            match call {
                _ if self.agents == 0 && !settings.plays_to_the_end => return,
                Call::Setup { state: None, .. } => self.rewards[seat] += settings.treasure_reward,
                Call::Win(true) => self.rewards[seat] += 1.0 / self.game.winners().count() as f64,
                _ => {}
            }
            let answer = match (house, call) {
                (Some(house), _) => house.call(call),
                (None, Call::TakeTurn(_)) => match turn.take() {
                    Some(turn) => Answer::Turn(turn),
                    None => return self.due = Some((seat, role)),
                },
                (None, _) => Answer::Done,
            };
            let ejections = self.game.ejections().len();
            self.game.answer(&answer);
            if let Answer::Turn(turn) = answer {
                self.turns.push(turn);
                self.mover = if role == Role::Agent { seat } else { self.mover };
            }
            if self.game.ejections().len() > ejections {
                self.rewards[seat] -= 1.0;
                self.agents -= usize::from(role == Role::Agent);
            }
        }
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
