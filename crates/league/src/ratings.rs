//! Fitting the ratings to the points that are stored.

use std::collections::HashMap;

use maze_arena::stats::{Rating, Ratings};

use crate::error::Result;
use crate::league::{League, setting};

impl League {
    /// Refits the ratings, unless the last fit covers 95% of the games and the same versions.
    pub fn rate_if_stale(&self) -> Result<()> {
        let rated: i64 = setting(&self.database, "rated_games")?.unwrap_or(0);
        let ranks = self.ranks()?;
        let field = self.field()?;
        let is_ranked =
            ranks.len() == field.len() && field.iter().all(|it| ranks.contains_key(&it.id));
        if is_ranked && rated * 100 >= self.game_count()? * 95 { Ok(()) } else { self.rate() }
    }

    /// Each version's rank when the ratings were last fitted, by its id.
    pub(crate) fn ranks(&self) -> Result<HashMap<i64, Option<usize>>> {
        Ok(setting(&self.database, "ranks")?.unwrap_or_default())
    }

    /// Fits the ratings of the current versions to their games with each other.
    pub(crate) fn rate(&self) -> Result<()> {
        let snapshot = self.database.unchecked_transaction()?;
        let (games, field) = (self.game_count()?, self.field()?);
        let places: HashMap<i64, usize> = field.iter().map(|it| it.id).zip(0..).collect();
        let mut ratings = Ratings::default();
        let query = "SELECT rival, deal_group, points FROM points WHERE version = ?";
        for (winner, version) in field.iter().enumerate() {
            for row in self.select(query, [version.id], |row| row.try_into())? {
                let (rival, group, points): (i64, u32, i64) = row;
                if let Some(&rival) = places.get(&rival) {
                    ratings.add(group.into(), winner, rival, points as u64);
                }
            }
        }
        drop(snapshot);
        let fitted = ratings.fit(field.len());

        let transaction = self.transaction()?;
        for (version, rating) in field.iter().zip(&fitted) {
            let rating = rating.as_ref().map(|it| it.estimate);
            let (value, interval) = (rating.map(|it| it.value), rating.and_then(|it| it.interval));
            let [low, high] = interval.map_or([None; 2], |ends| ends.map(Some));
            let update =
                "UPDATE versions SET rating = ?, rating_low = ?, rating_high = ? WHERE id = ?";
            self.execute(update, (value, low, high, version.id))?;
            // A point is added only once the games have grown by 10%, which keeps a history short.
            let note = "INSERT INTO rating_history (version, games, rating) SELECT ?1, ?2, ?3
                WHERE ?3 IS NOT NULL AND ?2 > 1.1 * (SELECT coalesce(max(games), 0) FROM rating_history
                WHERE version = ?1)";
            self.execute(note, (version.id, version.games, value))?;
        }
        let ranks = fitted.iter().map(|rating| rating.as_ref().map(Rating::rank));
        self.set("ranks", &field.iter().map(|it| it.id).zip(ranks).collect::<HashMap<_, _>>())?;
        self.set("rated_games", &games)?;
        Ok(transaction.commit()?)
    }
}
