//! Finished games, as anyone may list and read them.

mod finals;
mod outputs;
mod store;

use std::cmp::Ordering;
use std::collections::HashMap;

use maze_arena::labyrinth::batch::GameRecord;
use maze_arena::mouse::batch::RunRecord;
use maze_arena::record::{GameKind, Header, Part};
pub use outputs::Output;
use serde::{Deserialize, Serialize};
pub(crate) use store::Finished;
use ts_rs::TS;

use crate::entrants::Entrant;
use crate::error::Result;
use crate::league::League;
use crate::privacy::renamed;

const PAGE_GAMES: u32 = 20;

/// The id of the final's first game. The games of the term, before the final, have lower ids.
const FINAL_IDS: i64 = 1_000_000_000;

/// Which of an entrant's games are listed.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Selection {
    /// Only those with a lower id.
    pub before: Option<i64>,
    /// Only those that it lost, did not solve or was ejected from.
    pub losses: bool,
    /// Those of the published final, in place of the term's.
    #[serde(rename = "final")]
    pub of_final: bool,
}

/// A game in a list.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(rename = "LeagueGame")]
pub struct Game {
    /// What requests call it.
    pub id: i64,
    /// Its number in the term, from 1, or in the final's record.
    pub number: i64,
    /// When it was stored, in seconds since 1970.
    pub finished: i64,
    /// Who played, in the order of play.
    pub seats: Vec<Seat>,
    /// The other runs with which a mouse's was compared, best first.
    pub rivals: Vec<Rival>,
}

/// One bot's part in a game.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
#[ts(rename = "LeagueSeat")]
pub struct Seat {
    /// The entrant's id.
    pub entrant: i64,
    /// The entrant's name.
    pub name: String,
    /// The version's number.
    pub version: u32,
    /// Its share of the win, or its run's score.
    pub score: f64,
    /// Whether its run never reached the goal.
    #[serde(default)]
    pub unsolved: bool,
    /// The reason, if it was ejected.
    pub ejected: Option<String>,
}

/// Another mouse's run from the same start of the same maze.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(rename = "LeagueRival")]
pub struct Rival {
    /// The id of that run.
    pub game: i64,
    /// Its entrant's name.
    pub name: String,
    /// How the first mouse did against it.
    #[ts(type = "\"won\" | \"tied\" | \"lost\"")]
    pub result: &'static str,
}

impl League {
    /// How many games have been played, besides the final's.
    pub fn game_count(&self) -> Result<i64> {
        let query = "SELECT coalesce(max(id), 0) FROM games WHERE id < ?";
        Ok(self.database.prepare_cached(query)?.query_row([FINAL_IDS], |row| row.get(0))?)
    }

    /// The latest games in `selection` of the entrant with the id `entrant`.
    pub fn games(&self, entrant: i64, selection: Selection) -> Result<Vec<Game>> {
        let query = format!(
            "SELECT id, finished, seats FROM entrant_games JOIN games ON id = game
            WHERE entrant = ? AND game >= ? AND game < ? {} ORDER BY game DESC LIMIT ?",
            if selection.losses { "AND lost" } else { "" }
        );
        let (first, end) = if selection.of_final { (FINAL_IDS, i64::MAX) } else { (0, FINAL_IDS) };
        let parameters = (entrant, first, selection.before.unwrap_or(end).min(end), PAGE_GAMES);
        let names = self.names()?;
        let game = |(id, finished, seats): (i64, _, String)| {
            let mut seats: Vec<Seat> = serde_json::from_str(&seats)?;
            rename(&mut seats, &names);
            Ok(Game { id, number: id - first, finished, seats, rivals: self.rivals(id)? })
        };
        self.select(&query, parameters, |row| row.try_into())?.into_iter().map(game).collect()
    }

    /// The runs with which the run `id` was compared, best first.
    pub fn rivals(&self, id: i64) -> Result<Vec<Rival>> {
        let query = "SELECT rival.id, coalesce(public_name, name) AS shown, own.place - rival.place
            FROM games AS own
            JOIN games AS rival ON rival.race = own.race AND rival.id != own.id
            JOIN entrants ON entrants.id = rival.seats ->> '$[0].entrant'
            WHERE own.id = ? ORDER BY rival.place, shown";
        self.select(query, [id], |row| {
            let result = match row.get::<_, i64>(2)?.cmp(&0) {
                Ordering::Less => "won",
                Ordering::Equal => "tied",
                Ordering::Greater => "lost",
            };
            Ok(Rival { game: row.get(0)?, name: row.get(1)?, result })
        })
    }

    /// The game `id` as a record file, with its entrants' current public names. The only bot output
    /// in it is that of `owner`.
    pub fn record(&self, id: i64, owner: Option<&Entrant>) -> Result<Option<String>> {
        let query = "SELECT seats, coalesce((SELECT record FROM outputs
            WHERE entrant = ? AND outcome IN (0, 1, 2) AND game = id), record) FROM games WHERE id = ?";
        let found: Option<(String, String)> =
            self.select(query, (owner.map(|it| it.id), id), |row| row.try_into())?.pop();
        let Some((seats, mut line)) = found else { return Ok(None) };
        let (game, mut seats) = (self.rules()?.game(), serde_json::from_str::<Vec<Seat>>(&seats)?);
        if rename(&mut seats, &self.names()?) {
            let names = seats.into_iter().map(|seat| seat.name).collect();
            line = match game {
                GameKind::Labyrinth => renamed::<GameRecord>(&line, names)?,
                GameKind::Mouse => renamed::<RunRecord>(&line, names)?,
            };
        }
        let header = serde_json::to_string(&Header::new(game, Part::Whole, None))?;
        Ok(Some(format!("{header}\n{line}\n")))
    }

    /// Each entrant's public name, by id.
    fn names(&self) -> Result<HashMap<i64, String>> {
        let query = "SELECT id, coalesce(public_name, name) FROM entrants";
        let rows = self.select(query, [], |row| row.try_into())?;
        Ok(rows.into_iter().collect())
    }
}

/// Gives each seat its entrant's name in `names`, and says whether that changed any.
fn rename(seats: &mut [Seat], names: &HashMap<i64, String>) -> bool {
    let mut has_changed = false;
    for seat in seats {
        if let Some(name) = names.get(&seat.entrant).filter(|name| **name != seat.name) {
            (seat.name, has_changed) = (name.clone(), true);
        }
    }
    has_changed
}
