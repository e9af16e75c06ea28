//! The JSON of a public state, and of a whole game.
//!
//! Users keep saved games, so a field of a game may be added but never changed or removed.

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::strict;
use crate::avatar::{Avatar, Color};
use crate::board::Board;
use crate::game::{Ending, Game, Progress, Round, Setup};
use crate::geometry::Coordinate;
use crate::state::State;
use crate::tile::Tile;
use crate::turn::Slide;

#[derive(Deserialize)]
struct AvatarFields {
    current: Coordinate,
    home: Coordinate,
    color: Color,
}

impl<'de> Deserialize<'de> for Avatar {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let AvatarFields { current, home, color } = strict::object(deserializer, "a player")?;
        Ok(Self { current, home, color })
    }
}

#[derive(Serialize, Deserialize)]
struct StateFields<B> {
    board: B,
    spare: Tile,
    plmt: Vec<Avatar>,
    /// The last slide. The field may be `null`, but must be present.
    #[serde(deserialize_with = "Option::deserialize")]
    last: Option<Slide>,
}

impl Serialize for State {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let plmt = self.avatars().copied().collect();
        StateFields { board: self.board(), spare: self.spare(), plmt, last: self.last() }
            .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for State {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let StateFields { board, spare, plmt, last } = strict::object(deserializer, "a state")?;
        Self::new(board, spare, plmt, last).map_err(D::Error::custom)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(expecting = "a player")]
struct PlayerFields {
    current: Coordinate,
    home: Coordinate,
    color: Color,
    goto: Coordinate,
    #[serde(default, skip_serializing_if = "is_default")]
    collected: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    homeward: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    finished: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    played: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    passed: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    won: bool,
}

impl From<(Avatar, Progress)> for PlayerFields {
    fn from((avatar, progress): (Avatar, Progress)) -> Self {
        let Avatar { current, home, color } = avatar;
        let Progress { goal: goto, collected, homeward, finished, played, passed, won } = progress;
        Self { current, home, color, goto, collected, homeward, finished, played, passed, won }
    }
}

impl From<PlayerFields> for (Avatar, Progress) {
    fn from(fields: PlayerFields) -> Self {
        let PlayerFields {
            current,
            home,
            color,
            goto,
            collected,
            homeward,
            finished,
            played,
            passed,
            won,
        } = fields;
        let progress = Progress { goal: goto, collected, homeward, finished, played, passed, won };
        (Avatar { current, home, color }, progress)
    }
}

#[derive(Serialize, Deserialize)]
struct GameFields {
    board: Board,
    spare: Tile,
    plmt: Vec<PlayerFields>,
    #[serde(deserialize_with = "Option::deserialize")]
    last: Option<Slide>,
    #[serde(default)]
    goals: Vec<Coordinate>,
    #[serde(default = "first_round")]
    round: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    last_round: Option<u32>,
    #[serde(default, skip_serializing_if = "is_default")]
    moved: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    ending: Option<Ending>,
}

fn first_round() -> u32 {
    Round::FIRST.number
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl Serialize for Game {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Setup { board, spare, last, players, goals, round } = self.to_setup();
        let plmt = players.into_iter().map(PlayerFields::from).collect();
        let Round { number: round, last: last_round, anyone_moved: moved, ending } = round;
        let last_round = (last_round != Round::LAST).then_some(last_round);
        GameFields { board, spare, plmt, last, goals, round, last_round, moved, ending }
            .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Game {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let GameFields { board, spare, plmt, last, goals, round, last_round, moved, ending } =
            strict::object(deserializer, "a referee's state")?;
        let players = plmt.into_iter().map(Into::into).collect();
        let last_round = last_round.unwrap_or(Round::LAST);
        let round = Round { number: round, last: last_round, anyone_moved: moved, ending };
        Self::new(Setup { board, spare, last, players, goals, round }).map_err(D::Error::custom)
    }
}
