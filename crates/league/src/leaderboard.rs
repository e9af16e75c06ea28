//! What anyone may see of the standings. Nothing here reads more than a row for each version.

use maze_arena::batch::sort_by_rank;
use maze_arena::record::GameKind;
use maze_arena::stats::WIN;
use rusqlite::Row;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::error::Result;
use crate::league::League;

/// How many of the top entrants have their rating history charted.
const CHARTED: usize = 6;

/// A history is thinned to about this many points.
const HISTORY_POINTS: usize = 200;

const NAME: &str = "coalesce(public_name, name)";
const FIGURES: &str = "number, games, ejected, total_score, rating, rating_low, rating_high";

/// The standings of the current versions.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Leaderboard {
    /// Which game.
    #[ts(type = "\"labyrinth\" | \"mouse\"")]
    pub game: GameKind,
    /// How many games or runs have been played.
    pub games: i64,
    /// Whether the entries are frozen for the final.
    pub frozen: bool,
    /// Whether these are the standings of the final, in which a house bot has no rank among others.
    pub is_final: bool,
    /// Those who have a bot, best first, and then those with no rating yet.
    pub bots: Vec<Standing>,
    /// The names of those who have none.
    pub waiting: Vec<String>,
}

/// An entrant's row.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct Standing {
    /// The entrant's id.
    pub id: i64,
    /// The entrant's name.
    pub name: String,
    /// One more than the number of bots that are clearly better.
    pub rank: Option<usize>,
    /// Those of its current version.
    #[serde(flatten)]
    pub figures: Figures,
}

/// How one version has done.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
#[ts(rename = "VersionFigures")]
pub struct Figures {
    /// Its number, from 1.
    pub version: u32,
    /// How many games or runs it has played.
    pub games: u32,
    /// From how many it was ejected.
    pub ejected: u32,
    /// Its mean share of the win, or its runs' mean score.
    pub score: Option<f64>,
    /// In Elo points.
    pub rating: Option<f64>,
    /// The 95% interval of that.
    pub rating_interval: Option<[f64; 2]>,
}

/// An entrant's page.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Profile {
    /// The entrant's name.
    pub name: String,
    /// Latest first.
    pub versions: Vec<PastVersion>,
    /// The current versions that its own has met, best first.
    pub rivals: Vec<HeadToHead>,
    /// Its ratings over time.
    pub history: RatingHistory,
}

/// A version, current or replaced.
#[derive(Clone, Debug, Serialize, TS)]
pub struct PastVersion {
    /// When it entered, in seconds since 1970.
    pub created: i64,
    /// Whether its owner can download it.
    pub has_code: bool,
    /// As they last stood.
    #[serde(flatten)]
    pub figures: Figures,
}

/// The results against one rival.
#[derive(Clone, Debug, Serialize, TS)]
pub struct HeadToHead {
    /// The rival's id.
    pub id: i64,
    /// The rival's name.
    pub name: String,
    /// The wins, in games or on mazes with both. A shared win counts in part.
    pub won: f64,
    /// The rival's.
    pub lost: f64,
}

/// One entrant's ratings over time, through all its versions.
#[derive(Clone, Debug, Serialize, TS)]
pub struct RatingHistory {
    /// The entrant's name.
    pub name: String,
    /// Seconds since 1970, the rating then, and the number of the version that had it.
    pub points: Vec<(i64, f64, u32)>,
}

impl Figures {
    /// Reads a row that begins with [`FIGURES`].
    fn read(row: &Row) -> rusqlite::Result<Self> {
        let (version, games, ejected, total, rating, low, high): (_, u32, _, f64, _, _, _) =
            row.try_into()?;
        let score = (games > 0).then(|| total / f64::from(games));
        let rating_interval = Option::zip(low, high).map(Into::into);
        Ok(Self { version, games, ejected, score, rating, rating_interval })
    }
}

impl League {
    /// The counts as they are now, and the ratings as they were last fitted.
    pub fn leaderboard(&self) -> Result<Leaderboard> {
        // One snapshot, so that the counts add up while games are being stored.
        let _snapshot = self.database.unchecked_transaction()?;
        let query = format!(
            "SELECT {FIGURES}, entrant, {NAME}, versions.id FROM entrants
            JOIN versions ON versions.id = version ORDER BY lower({NAME})"
        );
        let ranks = self.ranks()?;
        let mut bots = self.select(&query, [], |row| {
            let rank = ranks.get(&row.get(9)?).copied().flatten();
            Ok(Standing { id: row.get(7)?, name: row.get(8)?, rank, figures: Figures::read(row)? })
        })?;
        sort_by_rank(&mut bots, |bot| (bot.rank, bot.figures.rating));
        let query = &format!(
            "SELECT {NAME} FROM entrants WHERE version IS NULL AND token_hash IS NOT NULL"
        );
        Ok(Leaderboard {
            game: self.rules()?.game(),
            games: self.game_count()?,
            frozen: self.is_frozen()?,
            is_final: false,
            bots,
            waiting: self.select(query, [], |row| row.get(0))?,
        })
    }

    /// The ratings over time of the best few of `leaderboard`.
    pub fn leaders_history(&self, leaderboard: &Leaderboard) -> Result<Vec<RatingHistory>> {
        let leaders = leaderboard.bots.iter().take(CHARTED);
        leaders.map(|leader| self.history(leader.id, &leader.name)).collect()
    }

    /// The page of the entrant with the id `entrant`.
    pub fn profile(&self, entrant: i64) -> Result<Option<Profile>> {
        let query = &format!(
            "SELECT {NAME}, version FROM entrants WHERE id = ? AND token_hash IS NOT NULL"
        );
        let found: Option<(String, Option<i64>)> =
            self.select(query, [entrant], |row| row.try_into())?.pop();
        let Some((name, current)) = found else { return Ok(None) };
        let query = format!(
            "SELECT {FIGURES}, created, EXISTS (SELECT 1 FROM uploads WHERE version = id)
            FROM versions WHERE entrant = ? ORDER BY number DESC LIMIT 200"
        );
        let versions = self.select(&query, [entrant], |row| {
            let (created, has_code) = (row.get(7)?, row.get(8)?);
            Ok(PastVersion { created, has_code, figures: Figures::read(row)? })
        })?;
        let query = &format!(
            "SELECT entrant, {NAME},
            (SELECT total(points) FROM points WHERE version = ?1 AND rival = versions.id) AS won,
            (SELECT total(points) FROM points WHERE version = versions.id AND rival = ?1) AS lost
            FROM entrants JOIN versions ON versions.id = entrants.version ORDER BY rating DESC"
        );
        let mut rivals = self.select(query, [current], |row| {
            let wins = |column| row.get(column).map(|it: f64| it / WIN as f64);
            Ok(HeadToHead { id: row.get(0)?, name: row.get(1)?, won: wins(2)?, lost: wins(3)? })
        })?;
        rivals.retain(|rival| rival.won + rival.lost > 0.0);
        Ok(Some(Profile { history: self.history(entrant, &name)?, name, versions, rivals }))
    }

    fn history(&self, entrant: i64, name: &str) -> Result<RatingHistory> {
        let query = "SELECT time, rating_history.rating, number FROM versions JOIN rating_history
            ON version = id WHERE entrant = ? ORDER BY number, rating_history.games";
        let all: Vec<(i64, f64, u32)> = self.select(query, [entrant], |row| row.try_into())?;
        let step = all.len().div_ceil(HISTORY_POINTS).max(1);
        // A version's last point is always kept, so every version that had a rating is shown.
        let versions = all.chunk_by(|a, b| a.2 == b.2);
        let points = versions.flat_map(|it| it.iter().rev().step_by(step).rev()).copied().collect();
        Ok(RatingHistory { name: name.to_owned(), points })
    }
}
