//! Copying a published final's games from its records into the tables of ordinary games.

use std::collections::{BTreeMap, HashSet};
use std::path::PathBuf;

use maze_arena::batch::{Loader, Plan, Tally};
use maze_arena::labyrinth::batch::Standings;
use maze_arena::mouse::batch::Scoreboard;
use maze_arena::record::{Entry, GameKind, Reader};

use super::store::version_in;
use super::{FINAL_IDS, Finished};
use crate::error::Result;
use crate::league::League;
use crate::privacy::HasOutput;
use crate::versions::Version;

impl League {
    /// Replaces the final's games with those in `records` that only the `qualified` played. The
    /// caller has begun a transaction.
    pub(crate) fn store_final_games(
        &self,
        game: GameKind,
        records: &[PathBuf],
        qualified: &[Version],
    ) -> Result<()> {
        self.drop_final_games()?;
        match game {
            GameKind::Labyrinth => self.copy_games::<Standings>(records, qualified),
            GameKind::Mouse => self.copy_games::<Scoreboard>(records, qualified),
        }
    }

    /// Takes the final's games off the page. The caller has begun a transaction.
    pub(crate) fn drop_final_games(&self) -> Result<()> {
        for rows in ["games WHERE id", "entrant_games WHERE game", "outputs WHERE game"] {
            self.execute(&format!("DELETE FROM {rows} >= ?"), [FINAL_IDS])?;
        }
        Ok(())
    }

    /// Stores the games of `records`. A game in several is taken from the first, as for the marks.
    fn copy_games<T: Tally<Entry: HasOutput>>(
        &self,
        records: &[PathBuf],
        qualified: &[Version],
    ) -> Result<()> {
        let (mut seen, mut rounds) = (HashSet::new(), BTreeMap::<u64, Vec<_>>::new());
        for path in records {
            let mut reader = Reader::open(path)?;
            let stride = T::Plan::of(&reader)?.map_or(1, |plan| plan.stride());
            Loader::<T>::new(&reader)?.read(
                &mut reader,
                Clone::clone,
                |tally, _, row, entry| {
                    let index = T::index(&row);
                    if !seen.insert(index) {
                        return Ok(());
                    }
                    let round = rounds.entry(index / stride).or_default();
                    round
                        .push((FINAL_IDS + index as i64, Finished::new(entry, tally.seats(&row))?));
                    if (round.len() as u64) < stride {
                        return Ok(());
                    }
                    let counts = |(_, game): &(i64, Finished)| {
                        game.seats.iter().all(|seat| version_in(qualified, seat).is_some())
                    };
                    let (ids, mut games): (Vec<_>, Vec<_>) =
                        std::mem::take(round).into_iter().filter(counts).unzip();
                    if T::Entry::GAME == GameKind::Mouse {
                        Finished::race(&mut games);
                    }
                    ids.iter()
                        .zip(games)
                        .try_for_each(|(&id, it)| self.insert_game(id, &it, qualified))
                },
            )?;
        }
        Ok(())
    }
}
