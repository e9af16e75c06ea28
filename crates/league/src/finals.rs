//! The final: frozen entries, an ordinary batch, and marks from its records.

use std::collections::HashMap;
use std::fs;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use maze_arena::batch::{self, Options, Records};
use maze_arena::bot::Sandbox;
use maze_arena::labyrinth::batch::Standings;
use maze_arena::mouse::batch::Scoreboard;
use maze_arena::record::{Reader, Shard};
use maze_arena::stats::Ratings;
use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::games::Seat;
use crate::leaderboard::{Figures, Leaderboard, Standing};
use crate::league::{League, setting};
use crate::ratings::fit;
use crate::rules::{Rules, Tournament};
use crate::scoring::Scoring;
use crate::versions::Version;

const FOLDER: &str = "final";
const PLAN: &str = "plan.json";
const MAX_GAMES: u64 = 100_000;

/// All that it takes to play the final. It has a file of its own, since the machines of a cluster
/// cannot share an SQLite database.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Final {
    #[serde(skip)]
    league: PathBuf,
    rules: Rules,
    entries: Vec<Version>,
    /// How many games or runs each entrant plays, at least.
    pub games: u64,
    seed: u64,
}

impl League {
    /// Closes the league to new entrants, versions and games, and draws the final, in which each
    /// entrant plays `games`. If it is frozen already, that final stands.
    pub fn freeze(&self, games: u64) -> Result<Final> {
        if !(1..=MAX_GAMES).contains(&games) {
            return Err(Error::invalid(format!("`games` must be from 1 to {MAX_GAMES}")));
        }
        let transaction = self.transaction()?;
        let plan = setting(&self.database, "final")?.map_or_else(|| self.draw_final(games), Ok)?;
        self.set("final", &plan)?;
        transaction.commit()?;
        let folder = self.subfolder(FOLDER)?;
        let mut file = tempfile::NamedTempFile::new_in(&folder).map_err(Error::at(&folder))?;
        file.write_all(&serde_json::to_vec(&plan)?).map_err(Error::at(&folder))?;
        file.persist(folder.join(PLAN)).map_err(|error| Error::at(&folder)(error.error))?;
        Ok(Final { league: self.folder.clone(), ..plan })
    }

    /// Opens the league again. The final's folder is kept under another name, which is given.
    pub fn reopen(&self) -> Result<Option<PathBuf>> {
        let folder = self.folder.join(FOLDER);
        let mut names = (1..).map(|number| self.folder.join(format!("{FOLDER}-{number}")));
        let kept = names.find(|path| !path.exists()).filter(|_| folder.exists());
        kept.iter().try_for_each(|kept| fs::rename(&folder, kept)).map_err(Error::at(&folder))?;
        self.execute("DELETE FROM settings WHERE name = 'final'", [])?;
        Ok(kept)
    }

    /// The standings of the final, which must have been played whole.
    pub fn marks(&self) -> Result<Leaderboard> {
        let unplayed = || Error::invalid("there is no final yet; play it with `maze league final`");
        let plan: Final = setting(&self.database, "final")?.ok_or_else(unplayed)?;
        let files = fs::read_dir(self.folder.join(FOLDER)).into_iter().flatten().flatten();
        let mut paths: Vec<PathBuf> = files.map(|file| file.path()).collect();
        paths.retain(|path| path.extension().is_some_and(|extension| extension == "jsonl"));
        let (first, others) = paths.split_first().ok_or_else(unplayed)?;
        let header = Reader::open(first)?.header().clone();
        if header.settings.is_none_or(|settings| settings["seed"] != plan.seed) {
            return Err(Error::invalid(format!("{} is not of this final", first.display())));
        }
        let records = Records::open(first, others)?;
        let (games, bots) = match self.rules {
            Rules::Labyrinth { .. } => plan.rank::<Standings>(records)?,
            Rules::Mouse { .. } => plan.rank::<Scoreboard>(records)?,
        };
        Ok(Leaderboard { games, bots, ..self.leaderboard()? })
    }

    pub(crate) fn is_frozen(&self) -> Result<bool> {
        Ok(self
            .database
            .prepare_cached("SELECT 1 FROM settings WHERE name = 'final'")?
            .exists([])?)
    }

    pub(crate) fn check_open(&self) -> Result<()> {
        if self.is_frozen()? {
            return Err(Error::invalid("the entries are frozen for the final"));
        }
        Ok(())
    }

    fn draw_final(&self, games: u64) -> Result<Final> {
        let (league, rules, entries) = (self.folder.clone(), self.rules.clone(), self.field()?);
        rules.group_size(entries.len())?;
        let plan = Final { league, rules, entries, games, seed: batch::draw_seed() };
        plan.tournament().map(|_| plan)
    }
}

impl Final {
    /// That of the league in `folder`, if it is frozen. The database is not opened.
    pub fn open(folder: &Path) -> Result<Option<Self>> {
        let path = folder.join(FOLDER).join(PLAN);
        let bytes = match fs::read(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            read => read.map_err(Error::at(&path))?,
        };
        let plan =
            serde_json::from_slice(&bytes).map_err(|cause| Error::at(&path)(cause.into()))?;
        Ok(Some(Self { league: dunce::canonicalize(folder).map_err(Error::at(folder))?, ..plan }))
    }

    /// How many entrants are in it.
    pub fn entrants(&self) -> usize {
        self.entries.len()
    }

    /// The batch.
    pub fn tournament(&self) -> Result<Tournament> {
        if self.entries.iter().any(|version| version.command.is_some()) {
            Sandbox::probe()?;
        }
        let bots = self.entries.iter().map(|version| version.bot(&self.league));
        self.rules.tournament(bots.collect::<Result<_>>()?, self.games, self.seed)
    }

    /// How to play the whole of it, or one shard, into the league's folder, from where it stopped.
    pub fn options(&self, shard: Option<Shard>) -> Options {
        let name = |it: Shard| format!("shard-{}-of-{}.jsonl", it.number(), it.of());
        let out = self.league.join(FOLDER).join(shard.map_or("final.jsonl".to_owned(), name));
        Options { seed: Some(self.seed), out: Some(out), resume: true, shard, ..Options::default() }
    }

    /// Rates the final's games as the league rates its own, and gives their number too.
    fn rank<T: Scoring>(&self, records: Records) -> Result<(i64, Vec<Standing>)> {
        let places: HashMap<&str, usize> =
            self.entries.iter().map(|it| &*it.name).zip(0..).collect();
        let place = |name: &str| {
            places.get(name).copied().ok_or_else(|| Error::invalid("a record is not of this final"))
        };
        let mut ratings = Ratings::default();
        let (mut games, mut totals) = (0, vec![(0, 0, 0.0); places.len()]);
        let (mut deal, mut earlier) = (None, Vec::<Seat>::new());
        let (_, gaps) = records.load::<T, Error>(false, |tally, row| {
            let row = tally.row(&row);
            if deal.replace(T::deal(&row)) != Some(T::deal(&row)) {
                earlier.clear();
            }
            let seats = T::seats(&row, &self.rules);
            for won in T::points(&seats, &earlier) {
                ratings.add(T::deal(&row).0, place(&won.winner)?, place(&won.rival)?, won.points);
            }
            for seat in &seats {
                let (played, ejected, score) = &mut totals[place(&seat.name)?];
                *played += 1;
                *ejected += u32::from(seat.ejected.is_some());
                *score += seat.score;
            }
            games += 1;
            earlier.extend(seats);
            Ok(())
        })?;
        if let Some(gap) = gaps.first() {
            return Err(Error::invalid(format!("the final is not whole: {gap}")));
        }
        let fitted = fit(&ratings, places.len());
        let standing = |(bot, entry): (usize, &Version)| {
            let ((games, ejected, total), rating) = (totals[bot], fitted[bot]);
            let figures = Figures {
                version: entry.number,
                games,
                ejected,
                score: Some(total / f64::from(games)),
                rating: rating.map(|it| it.value),
                rating_interval: rating.and_then(|it| it.interval),
            };
            let above = |value| fitted.iter().flatten().filter(|other| other.value > value).count();
            let rank = rating.map(|it| 1 + above(it.value));
            Standing { id: entry.entrant, name: entry.name.clone(), rank, figures }
        };
        let mut bots: Vec<_> = self.entries.iter().enumerate().map(standing).collect();
        bots.sort_by_key(|bot| bot.rank.unwrap_or(usize::MAX));
        Ok((games, bots))
    }
}
