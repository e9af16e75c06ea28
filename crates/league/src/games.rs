//! Finished games: stored, counted and listed.

use maze_arena::batch::SeatResult;
use maze_arena::record::{Header, Part};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::entrants::Entrant;
use crate::error::Result;
use crate::league::League;
use crate::rules::Rules;
use crate::versions::Version;

const PAGE_GAMES: u32 = 20;

/// An entrant's output is kept for this many games, and for as many ejections besides.
const KEPT_OUTPUTS: u32 = 20;

/// A game that is ready to be stored.
pub(crate) struct Finished {
    pub(crate) seats: Vec<SeatResult>,
    /// The results of earlier games with which those are compared too.
    pub(crate) earlier: Vec<SeatResult>,
    /// For each seat, what only its owner may see: as text, and within the game's record line.
    pub(crate) outputs: Vec<Option<(String, Option<String>)>>,
    /// Its line of a record file, without any bot's output.
    pub(crate) record: String,
    /// How much of the game's time each seat took, in seconds.
    pub(crate) seconds: Vec<f64>,
}

/// A game in a list.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(rename = "LeagueGame")]
pub struct Game {
    /// Its number in the league, from 1.
    pub id: i64,
    /// When, in seconds since 1970.
    pub finished: i64,
    /// Who played, in the order of play.
    pub seats: Vec<Seat>,
}

/// One bot's part in a game.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
#[ts(rename = "LeagueSeat")]
pub struct Seat {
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

/// What an entrant's bot wrote in one game, and why it was ejected.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(rename = "LeagueOutput")]
pub struct Output {
    /// The game's id.
    pub game: i64,
    /// Whether it was ejected.
    pub ejected: bool,
    /// The reason for the ejection, or else its standard error.
    pub text: String,
}

impl League {
    /// Stores and counts `game`, which `group` played, in one step. If the league's rules are no
    /// longer `rules`, the game is dropped and the result is false.
    pub(crate) fn store(
        &self,
        game: &Finished,
        rules: &Rules,
        group: &[Version],
        deal_group: u32,
    ) -> Result<bool> {
        let version =
            |seat: &SeatResult| group.iter().find(|it| it.name == seat.label).expect("it played");
        let stored = |seat: &SeatResult| {
            let SeatResult { label: name, score, unsolved, ejected, .. } = seat.clone();
            Seat { name, version: version(seat).number, score, unsolved, ejected }
        };
        let seats = serde_json::to_string(&game.seats.iter().map(stored).collect::<Vec<_>>())?;
        let transaction = self.transaction()?;
        if self.rules()? != *rules {
            return Ok(false);
        }
        self.execute("INSERT INTO games (seats, record) VALUES (?, ?)", (seats, &game.record))?;
        let id = self.database.last_insert_rowid();
        for ((seat, output), seconds) in game.seats.iter().zip(&game.outputs).zip(&game.seconds) {
            let (version, ejected) = (version(seat), seat.ejected.is_some());
            self.execute("INSERT INTO entrant_games VALUES (?, ?)", (version.entrant, id))?;
            // `seconds` is a moving mean of about the last 20 games.
            let count = "UPDATE versions SET games = games + 1, ejected = ejected + ?1,
                total_score = total_score + ?2,
                seconds = coalesce(seconds + (?3 - seconds) / min(games + 1, 20), ?3) WHERE id = ?4";
            self.execute(count, (ejected, seat.score, seconds, version.id))?;
            if let Some((text, record)) = output {
                let insert = "INSERT INTO outputs VALUES (?, ?, ?, ?, ?)";
                self.execute(insert, (version.entrant, id, ejected, text, record))?;
                let drop_oldest = "DELETE FROM outputs WHERE rowid IN (SELECT rowid FROM outputs
                    WHERE entrant = ? AND ejected = ? ORDER BY game DESC LIMIT -1 OFFSET ?)";
                self.execute(drop_oldest, (version.entrant, ejected, KEPT_OUTPUTS))?;
            }
        }
        for (index, seat) in game.seats.iter().enumerate() {
            let rivals = game.earlier.iter().chain(&game.seats[..index]);
            for (winner, rival) in rivals.flat_map(|rival| [(seat, rival), (rival, seat)]) {
                let points = winner.placing.takes_from(rival.placing) as i64;
                let add = "INSERT INTO points SELECT ?1, ?2, ?3, ?4 WHERE ?4 > 0
                    ON CONFLICT DO UPDATE SET points = points + ?4";
                self.execute(add, (version(winner).id, version(rival).id, deal_group, points))?;
            }
        }
        transaction.commit()?;
        Ok(true)
    }

    /// How many games have been played.
    pub fn game_count(&self) -> Result<i64> {
        let query = "SELECT coalesce(max(id), 0) FROM games";
        Ok(self.database.query_row(query, [], |row| row.get(0))?)
    }

    /// The latest games of the entrant with the id `entrant` that came `before` that game.
    pub fn games(&self, entrant: i64, before: Option<i64>) -> Result<Vec<Game>> {
        let query = "SELECT id, finished, seats FROM entrant_games JOIN games ON id = game
            WHERE entrant = ? AND game < ? ORDER BY game DESC LIMIT ?";
        let parameters = (entrant, before.unwrap_or(i64::MAX), PAGE_GAMES);
        let game = |(id, finished, seats): (_, _, String)| {
            Ok(Game { id, finished, seats: serde_json::from_str(&seats)? })
        };
        self.select(query, parameters, |row| row.try_into())?.into_iter().map(game).collect()
    }

    /// A record file of the one game `id`. It has no bot's output but that of `owner`.
    pub fn record(&self, id: i64, owner: Option<&Entrant>) -> Result<Option<String>> {
        let query = "SELECT coalesce((SELECT record FROM outputs WHERE entrant = ? AND game = id),
            record) FROM games WHERE id = ?";
        let line: Option<String> =
            self.select(query, (owner.map(|it| it.id), id), |row| row.get(0))?.pop();
        let header = serde_json::to_string(&Header::new(self.rules()?.game(), Part::Whole, None))?;
        Ok(line.map(|line| format!("{header}\n{line}\n")))
    }

    /// What is kept of the output of `owner`'s bots, latest first.
    pub fn outputs(&self, owner: &Entrant) -> Result<Vec<Output>> {
        let query = "SELECT game, ejected, text FROM outputs WHERE entrant = ? ORDER BY game DESC";
        self.select(query, [owner.id], |row| {
            Ok(Output { game: row.get(0)?, ejected: row.get(1)?, text: row.get(2)? })
        })
    }
}
