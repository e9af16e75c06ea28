//! What a league plays, and the batch that a group of its bots plays under those rules.

use std::sync::Arc;

use maze_arena::batch::Options;
use maze_arena::bot::{Bot, BotCommand, HouseBot};
use maze_arena::labyrinth::batch::{self as labyrinth, Match};
use maze_arena::mouse::batch::{self as mouse, Mazes, Runs};
use maze_arena::mouse::remote::Report;
use maze_arena::record::GameKind;
use maze_labyrinth::StrategyPlayer;
use maze_mouse::{Kind, StartAt, Style};
use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};

/// How many mice run each maze of a round.
const MICE: usize = 4;

/// The game and its settings.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "game", rename_all = "lowercase")]
pub enum Rules {
    /// Labyrinth.
    Labyrinth {
        /// The match settings. `seats` defaults to two, and `seed` and `games` are ignored.
        config: labyrinth::Config,
    },
    /// The hidden maze.
    Mouse {
        /// Which kind of maze is generated.
        mazes: Kind,
        /// The settings of each run. `seed` is ignored.
        config: Box<mouse::Config>,
    },
}

/// A bot of either game, under its entrant's name.
#[derive(Clone, Debug)]
pub(crate) enum Entry {
    House { name: String, house: String },
    Command(Box<BotCommand>),
}

/// Which starts of each maze the mice run from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Starts {
    #[default]
    All,
    /// The starts of one maze give similar results, so ranks are surer with a maze for each run.
    One,
}

/// A batch of either game.
pub enum Tournament {
    /// Labyrinth.
    Labyrinth(Box<Match>),
    /// The hidden maze.
    Mouse(Box<Runs>),
}

impl Rules {
    /// Which game.
    pub fn game(&self) -> GameKind {
        match self {
            Self::Labyrinth { .. } => GameKind::Labyrinth,
            Self::Mouse { .. } => GameKind::Mouse,
        }
    }

    /// Refuses settings under which no batch can be played.
    pub(crate) fn validate(&self) -> Result<()> {
        if let Self::Mouse { config, .. } = self
            && (config.sprt || config.marks != Default::default() || !config.plant.is_empty())
        {
            return Err(Error::invalid("a league takes no `sprt`, `start`, `goal` or `plant`"));
        }
        self.tournament(self.with_opponents(Vec::new()), 1, Starts::All, 0).map(drop)
    }

    /// How many of `entrants` play a round.
    pub(crate) fn group_size(&self, entrants: usize) -> Result<usize> {
        let size = match self {
            Self::Labyrinth { .. } => self.seats(),
            Self::Mouse { .. } => entrants.clamp(1, MICE),
        };
        let advice = "add bots with `maze league add`";
        let too_few =
            format!("too few entrants have a bot: {entrants}, and play needs {size}; {advice}");
        if entrants < size { Err(Error::Invalid(too_few)) } else { Ok(size) }
    }

    /// `bots`, and house bots in the seats that they leave empty.
    pub(crate) fn with_opponents(&self, mut bots: Vec<Entry>) -> Vec<Entry> {
        let house = if self.game() == GameKind::Mouse { "flood-fill" } else { "euclid" };
        let seats = bots.len()..self.seats().min(maze_arena::batch::MAX_BOTS + 1);
        // The double space avoids a clash, since no entrant's name has one.
        let name = |seat| format!("{house}  {seat}");
        bots.extend(seats.map(|seat| Entry::House { name: name(seat), house: house.to_owned() }));
        bots
    }

    /// A batch in which each of `bots` plays at least `games`, on the deals or mazes of `seed`.
    pub(crate) fn tournament(
        &self,
        bots: Vec<Entry>,
        games: u64,
        starts: Starts,
        seed: u64,
    ) -> Result<Tournament> {
        let options = Options { seed: Some(seed), ..Options::default() };
        match self {
            Self::Labyrinth { config } => {
                let (seats, places) = (self.seats(), games.saturating_mul(bots.len() as u64));
                let games = Some(places.div_ceil(seats.max(1) as u64));
                let config = labyrinth::Config { games, seats: Some(seats), ..config.clone() };
                let bots = convert(bots, |house: maze_labyrinth::House| {
                    Arc::new(move |_| {
                        Box::new(StrategyPlayer::new("", house.strategy(rand::random())))
                    })
                })?;
                let games = Match::new(bots, config, &options).map_err(Error::invalid)?;
                Ok(Tournament::Labyrinth(Box::new(games)))
            }
            Self::Mouse { mazes, config } => {
                let bots = convert(bots, |house: maze_mouse::House| {
                    Arc::new(move |maze, start, config| {
                        let (outcome, trace) =
                            house.explore(maze, start, config.rules(), config.seed);
                        Report::new(outcome, trace, None)
                    })
                })?;
                let runs = Runs::new(
                    bots,
                    generate(*mazes, games, starts, seed),
                    *config.clone(),
                    &options,
                );
                Ok(Tournament::Mouse(Box::new(runs.map_err(Error::invalid)?)))
            }
        }
    }

    pub(crate) fn seats(&self) -> usize {
        match self {
            Self::Labyrinth { config } => config.seats.unwrap_or(2),
            Self::Mouse { .. } => 1,
        }
    }
}

/// Converts entries to bots. A house bot becomes a function, since `Bot::House` cannot be renamed.
fn convert<H: HouseBot>(bots: Vec<Entry>, play: impl Fn(H) -> H::Function) -> Result<Vec<Bot<H>>> {
    let bot = |entry| match entry {
        Entry::Command(command) => Ok(Bot::Command(*command)),
        Entry::House { name, house } => {
            let play = Some(play(house.parse().map_err(Error::invalid)?));
            Ok(Bot::InProcess { name, fingerprint: String::new(), play })
        }
    };
    bots.into_iter().map(bot).collect()
}

/// Mazes of each standard style in turn, until they give a mouse `runs`.
fn generate(kind: Kind, runs: u64, starts: Starts, seed: u64) -> Mazes {
    let styles = Style::standard(kind);
    let (mut named, mut left) = (Vec::new(), runs);
    for &style in styles.iter().cycle().skip((seed % styles.len() as u64) as usize) {
        let index = named.len() as u64;
        let mut maze =
            style.generate(style.usual_side(), seed, index).expect("it is the usual side");
        if starts == Starts::One
            && let Some(start) = maze.name_of(maze.starts()[named.len() % maze.starts().len()])
        {
            maze = maze.with_start(StartAt::Corner(start)).expect("it is one of its starts");
        }
        left = left.saturating_sub(maze.starts().len() as u64);
        named.push((format!("{style}-{index:03}"), maze));
        if left == 0 {
            break;
        }
    }
    Mazes::in_memory(named)
}
